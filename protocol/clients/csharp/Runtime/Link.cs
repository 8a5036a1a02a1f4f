// One seat's way to the server: it connects, follows redirects, notices silence, resumes, and matches replies.
using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    /// <summary>What a link tells its room, always from Poll.</summary>
    internal interface ILinkListener
    {
        void Welcomed(Fields welcome);
        void Received(Arrival arrival);
        void Dropped(GamekeeperException cause);
        void Ended(GamekeeperException cause);
    }

    internal sealed class Link
    {
        public const int Protocol = 1;
        private const int MostRedirects = 5;
        private const int MostPendingRequests = 1024;
        private const int LargestRequestBytes = 16384;
        private const double PingSeconds = 1;
        private const double FirstRetrySeconds = 0.2;
        private const double LongestRetrySeconds = 2;
        private const string EntryId = "entry";

        private readonly string address;
        private readonly ClientOptions options;
        private readonly ILinkListener listener;
        private readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());
        private readonly Dictionary<long, Action<GamekeeperException>> pending =
            new Dictionary<long, Action<GamekeeperException>>();

        /// <summary>What each new connection opens with: the game's request, and once welcomed a resume.</summary>
        private JObject entry;
        private ITransport transport;
        private Inbox inbox;
        private List<Arrival> batch = new List<Arrival>();
        private int batchRead;
        private string url;
        private bool opened;
        private bool welcomed;
        private int redirects;
        private int retries;
        /// <summary>A sum of waits, so that the time for which an app was suspended does not count.</summary>
        private double secondsRetrying;
        private double? retryAt;
        /// <summary>When the connection was begun or last pinged.</summary>
        private double askedAt;
        private long lastId;
        private long pingId = -1;

        public Link(string address, ClientOptions options, JObject entry, ILinkListener listener)
        {
            this.address = address;
            this.options = options;
            this.entry = entry;
            this.listener = listener;
        }

        /// <summary>Whether this connection has been welcomed.</summary>
        public bool Ready { get; private set; }

        private bool Resuming => entry["token"] != null;

        /// <summary>Whether it has ended for good.</summary>
        public bool Over { get; private set; }

        /// <summary>The last round trip, in seconds.</summary>
        public double Latency { get; private set; }

        public void Start()
        {
            try
            {
                Encode(entry);
            }
            catch (GamekeeperException refusal)
            {
                End(refusal);
                return;
            }
            Connect(address);
        }

        /// <summary>
        /// Handles what has arrived. If <paramref name="enough"/> says so, the rest waits for the next call.
        /// </summary>
        public void Poll(Func<bool> enough)
        {
            if (inbox != null && batchRead == batch.Count)
            {
                batch = inbox.Exchange(batch);
                batchRead = 0;
            }
            while (batchRead < batch.Count)
            {
                Handle(batch[batchRead++]);
                if (enough()) return;
            }
            if (options.Clock() >= retryAt)
            {
                redirects = 0;
                Connect(address);
            }
            if (inbox != null) WatchForSilence();
        }

        /// <summary>While there is no connection, the message is dropped.</summary>
        public void Send(JObject message)
        {
            if (Ready) transport.Send(Encode(message));
        }

        public void Ping()
        {
            askedAt = options.Clock();
            Send(Json.Message("ping").With("id", pingId = ++lastId));
        }

        /// <summary>Calls back once: with null for <c>ok</c>, or else with the refusal.</summary>
        public void Request(JObject message, Action<GamekeeperException> answered)
        {
            try
            {
                if (!Ready)
                    throw new GamekeeperException("connection_lost", "the room is not connected; try again once it is");
                if (pending.Count >= MostPendingRequests)
                {
                    throw new GamekeeperException(
                        "too_many_requests", $"{MostPendingRequests} requests await replies; call Poll");
                }
                Send(message.With("id", ++lastId));
                pending[lastId] = answered;
            }
            catch (GamekeeperException refusal)
            {
                answered(refusal);
            }
        }

        public void End(GamekeeperException cause)
        {
            if (Over) return;
            Over = true;
            HangUp(cause);
            listener.Ended(cause);
        }

        /// <summary>The server would close for good on a larger one, and cost the player the seat.</summary>
        private static string Encode(JObject message)
        {
            string text = Json.Write(message);
            if (System.Text.Encoding.UTF8.GetByteCount(text) <= LargestRequestBytes) return text;
            throw new GamekeeperException(
                "too_large", $"a request may have {LargestRequestBytes} bytes; send less data");
        }

        private void Connect(string to)
        {
            url = to;
            opened = false;
            retryAt = null;
            askedAt = options.Clock();
            inbox = new Inbox(options.Clock);
            transport = options.Transport();
            transport.Open(url, inbox);
        }

        private void HangUp(GamekeeperException cause)
        {
            transport?.Close();
            transport = null;
            inbox = null;
            retryAt = null;
            Ready = false;
            batch.Clear();
            batchRead = 0;
            var unanswered = new List<Action<GamekeeperException>>(pending.Values);
            pending.Clear();
            foreach (var answered in unanswered)
            {
                answered(
                    new GamekeeperException("connection_lost", "no reply came: " + cause.Message, cause.CloseCode));
            }
        }

        /// <summary>
        /// Only a question that went unanswered counts, as a game that was not polling has asked none.
        /// </summary>
        private void WatchForSilence()
        {
            double now = options.Clock();
            if (Ready && inbox.LastHeard >= askedAt && now - askedAt >= PingSeconds)
            {
                Ping();
            }
            else if (now - Math.Max(askedAt, inbox.LastHeard) > options.Timeout)
            {
                Fail(new GamekeeperException(
                    "timed_out", $"the server said nothing for {options.Timeout} s", GamekeeperException.Broken));
            }
        }

        private void Handle(Arrival arrival)
        {
            if (arrival.Kind == ArrivalKind.Opened)
            {
                opened = true;
                askedAt = options.Clock();
                transport.Send(Json.Write(entry.With("id", EntryId)));
            }
            else if (arrival.Kind == ArrivalKind.Closed)
            {
                Fail(GamekeeperException.FromClose(arrival.CloseCode, arrival.Reason, opened, url));
            }
            else
            {
                HandleMessage(arrival);
            }
        }

        private void HandleMessage(Arrival arrival)
        {
            Fields message = arrival.Message;
            string type = message.Text("type");
            if (type == "welcome") HandleWelcome(message);
            else if (type == "redirect") Follow(message.Text("url", ""));
            else if (type == "error" && !Ready) Fail(GamekeeperException.FromError(message));
            else if (Ready && !Settle(message)) PassOn(arrival);
        }

        private void PassOn(Arrival arrival)
        {
            if (arrival.Message.Integer("id") == pingId) Latency = Math.Max(0, arrival.Time - askedAt);
            if (arrival.Message.Json["events"] is JArray events && events.Count > 0)
            {
                entry["after"] = new Fields(events.Last).Integer("n");
            }
            listener.Received(arrival);
        }

        private bool Settle(Fields reply)
        {
            long id = reply.Integer("id");
            if (!pending.TryGetValue(id, out var answered)) return false;
            pending.Remove(id);
            answered(reply.Text("type") == "error" ? GamekeeperException.FromError(reply) : null);
            return true;
        }

        private void HandleWelcome(Fields welcome)
        {
            long spoken = welcome.Integer("protocol");
            if (spoken != Protocol)
            {
                End(new GamekeeperException("protocol_mismatch",
                    $"the server speaks protocol {spoken}, and this client {Protocol}; update the older one"));
                return;
            }
            entry = new Ticket(welcome.Text("token"), welcome.Integer("epoch"), new Fields(entry).Integer("after"))
                        .ToRequest();
            Ready = welcomed = true;
            redirects = retries = 0;
            secondsRetrying = 0;
            Ping();
            listener.Welcomed(welcome);
        }

        private void Follow(string to)
        {
            // The request is repeated there, tokens and all.
            bool safe = to.StartsWith("wss://", StringComparison.Ordinal) ||
                (to.StartsWith("ws://", StringComparison.Ordinal) && url.StartsWith("ws://", StringComparison.Ordinal));
            if (!safe)
            {
                Fail(new GamekeeperException("bad_redirect",
                    "the server redirected to no WebSocket, or to a less secure one; check its --public-url"));
            }
            else if (++redirects > MostRedirects)
            {
                Fail(new GamekeeperException(
                    "too_many_redirects", "the servers redirect in a circle; check each one's --public-url"));
            }
            else if (Drop(new GamekeeperException("room_moved", "the room is on another server")))
            {
                Connect(to);
            }
        }

        private void Fail(GamekeeperException cause)
        {
            // A join that was cut off may have taken a seat, so it is repeated only when it surely did not.
            bool mayPass = Resuming ? cause.MayPass : cause.Code == "unavailable" || (redirects > 0 && !opened);
            if (!mayPass || secondsRetrying >= (welcomed ? options.ReconnectFor : options.Timeout))
            {
                End(cause);
            }
            else if (Drop(cause))
            {
                // The jitter spreads out the players of a server that has just come back.
                double longest = Math.Min(LongestRetrySeconds, FirstRetrySeconds * Math.Pow(2, retries++));
                double wait = longest * (1 - jitter.NextDouble() / 2);
                secondsRetrying += wait;
                retryAt = options.Clock() + wait;
            }
        }

        /// <summary>Returns false if one of the game's callbacks left the room meanwhile.</summary>
        private bool Drop(GamekeeperException cause)
        {
            HangUp(cause);
            if (!Over) listener.Dropped(cause);
            return !Over;
        }
    }
}
