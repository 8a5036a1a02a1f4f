// A seat or a spectator's place in a room: what can be asked of it, and what is done with each message.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    public enum Status { Connecting, Connected, Reconnecting, Closed }

    /// <summary>
    /// Its tasks fail with a <see cref="GamekeeperException"/>, and complete during Poll: never block on one.
    /// </summary>
    public sealed class Room : Replica, ILinkListener
    {
        /// <summary>Seconds. An uncapped frame rate must not reach the server's limit on messages.</summary>
        private const double LeastInputGap = 0.004;

        private readonly Func<double> time;
        private readonly Link link;
        private readonly Topics topics = new Topics();
        private readonly TaskCompletionSource<Room> entering = new TaskCompletionSource<Room>();
        private readonly bool fromTicket;
        /// <summary>
        /// Events wait here while the state is stale, so that a handler finds the state that they speak of.
        /// </summary>
        private readonly Queue<GameEvent> unheard = new Queue<GameEvent>();
        private bool stale;
        private bool missed;
        private bool justEntered;
        private long lastEvent;
        private JObject controls;
        private long seq;
        private long seqSent;
        private double inputSentAt = double.NegativeInfinity;

        internal Room(string url, ClientOptions options, Callbacks callbacks, JObject request)
            : base(options, callbacks)
        {
            time = options.Clock;
            link = new Link(url, options, request, this);
            fromTicket = request["token"] != null;
            lastEvent = new Fields(request).Integer("after");
        }

        public event Action<Status> StatusChanged;

        /// <summary>An error that no task can carry, such as <c>bad_input</c>. With no handler it is logged.</summary>
        public event Action<GamekeeperException> Refused;

        /// <summary>Some events are gone, because the server kept them no longer.</summary>
        public event Action<Room> Missed;

        public Status Status { get; private set; }

        /// <summary>Why it is reconnecting or closed.</summary>
        public GamekeeperException Error { get; private set; }

        /// <summary>The number of the last input that the server applied.</summary>
        public long Ack { get; private set; }

        /// <summary>Seconds that the last ping took, which includes its wait for the room's tick.</summary>
        public double Latency => link.Latency;

        public Ticket Ticket => new Ticket(Token, Epoch, lastEvent);

        /// <summary>Listens to a topic, such as <c>mode.completed</c> or <c>race.*</c>, and subscribes to it.</summary>
        /// <returns>Dispose of it to stop listening.</returns>
        public IDisposable On(string topic, Action<GameEvent> handler)
        {
            if (!topics.IsHeard(topic)) Stand("subscribe", topic, null, Report);
            return topics.Listen(topic, handler);
        }

        /// <summary>Sets what you mean to do, until the next input. Call it as often as you like.</summary>
        /// <param name="wanted">One of <see cref="Controls"/>.</param>
        /// <returns>Its number, which comes back as <see cref="Ack"/>.</returns>
        public long Input(JObject wanted)
        {
            if (time() - inputSentAt < 1 / TickRate && JToken.DeepEquals(wanted, controls)) return seq;
            controls = new JObject(wanted);
            ++seq;
            SendInput();
            return seq;
        }

        /// <summary>Does a one-off, such as <c>lure</c>.</summary>
        public Task Action(string name, JToken data = null) =>
            Request(Json.Message("action").With("name", name).With("data", data));

        /// <summary>Skips the rest of the lobby. Only the host may.</summary>
        public Task Start() => Request(Json.Message("start"));

        /// <summary>Starts, pauses or ends a mode. Only the host may.</summary>
        public Task CommandMode(ModeAction action, string mode) =>
            Request(Json.Message("mode").With("action", Json.Word(action)).With("mode", mode));

        /// <summary>Sets the level of the bots, or of one team's. Only the host may.</summary>
        public Task SetDifficulty(Difficulty difficulty, string team = null) =>
            Request(Json.Message("difficulty").With("difficulty", Json.Word(difficulty)).With("team", team));

        /// <summary>With modes, the events that are about a mode are narrowed to those.</summary>
        public Task Subscribe(string topic, params string[] modes) =>
            AsTask(answered => Stand("subscribe", topic, modes, answered));

        public Task Unsubscribe(string topic, params string[] modes) =>
            AsTask(answered => Stand("unsubscribe", topic, modes, answered));

        /// <summary>
        /// Gives up the seat, and closes. With no connection, the seat is given up when its hold ends.
        /// </summary>
        public void Leave()
        {
            link.Send(Json.Message("leave"));
            link.End(new GamekeeperException("left", "you left the room"));
        }

        /// <summary>Closes, and leaves the seat held for <see cref="Client.Resume"/>.</summary>
        public void Disconnect() => link.End(new GamekeeperException("disconnected", "you disconnected from the room"));

        internal Task<Room> Enter()
        {
            link.Start();
            return entering.Task;
        }

        internal void Poll()
        {
            justEntered = false;
            // Once for the callbacks, and again with what the messages told.
            Clock.Advance(time());
            // The poll that enters goes no further, so that the game can add its handlers before the first event.
            link.Poll(() => justEntered);
            Clock.Advance(time());
            if (missed && !justEntered && Status != Status.Connecting)
            {
                missed = false;
                Callbacks.Call(Missed, this);
            }
            SendInput();
        }

        void ILinkListener.Welcomed(Fields welcome)
        {
            TakeWelcome(welcome);
            foreach (JObject request in topics.Standing) link.Request(request, _ => { });
            // A turn is spent once, so only what holds is repeated.
            if (controls != null && controls["turn"] == null) seqSent = 0;
            missed |= welcome.Flag("missed");
        }

        void ILinkListener.Received(Arrival arrival)
        {
            Fields message = arrival.Message;
            switch (message.Text("type"))
            {
                case "world":
                    World = message;
                    break;
                case "snapshot":
                case "tick":
                    TakeNews(arrival);
                    break;
                case "pong":
                    Clock.ObservePong(message.Integer("tick"), message.Flag("paused"), arrival.Time);
                    break;
                case "error":
                    Report(GamekeeperException.FromError(message));
                    break;
            }
        }

        void ILinkListener.Dropped(GamekeeperException cause)
        {
            Clock.Restart(TickRate);
            if (Status == Status.Connected) SetStatus(Status.Reconnecting, cause);
        }

        void ILinkListener.Ended(GamekeeperException cause)
        {
            Clock.Restart(TickRate);
            if (cause.Code != "left" && cause.Code != "disconnected") AnnounceEvents();
            unheard.Clear();
            SetStatus(Status.Closed, cause);
            if (fromTicket && (cause.Code == "bad_token" || cause.Code == "room_not_found"))
                entering.TrySetResult(null);
            else entering.TrySetException(cause);
        }

        private void TakeNews(Arrival arrival)
        {
            Fields message = arrival.Message;
            long tick = message.Integer("tick");
            bool isSnapshot = message.Has("state");
            // A repeat of the last tick's number comes later than that tick did, so it does not tell the time.
            if (tick != Tick || isSnapshot) Clock.Observe(tick, arrival.Time);
            if (tick != Tick && Paused) link.Ping();
            if (isSnapshot) Clock.Advance(time());
            Ack = message.Integer("ack", Ack);
            if (message.Has("events"))
            {
                foreach (JToken heard in message.List("events")) unheard.Enqueue(new GameEvent(heard));
            }

            // Every shedding asks anew, since the snapshot that answers the last one may be among what was shed.
            if (arrival.Kind == ArrivalKind.FirstShed) link.Send(Json.Message("resync"));
            stale = arrival.Kind != ArrivalKind.Message || (stale && !isSnapshot);
            if (isSnapshot) TakeSnapshot(tick, message["state"].Json);
            else if (!stale) TakePatch(tick, Motion.WholePatch(State.Json, message));

            if (isSnapshot && link.Ready && Status != Status.Connected) BecomeConnected();
            missed |= message.Flag("missed");
            if (!stale) AnnounceEvents();
        }

        private void BecomeConnected()
        {
            justEntered = Status == Status.Connecting;
            SetStatus(Status.Connected, null);
            entering.TrySetResult(this);
        }

        private void AnnounceEvents()
        {
            while (unheard.Count > 0)
            {
                GameEvent heard = unheard.Dequeue();
                lastEvent = heard.N;
                topics.Announce(heard, Callbacks);
            }
        }

        private void SetStatus(Status status, GamekeeperException error)
        {
            Status = status;
            Error = error;
            Callbacks.Call(StatusChanged, status);
        }

        private void SendInput()
        {
            if (seqSent == seq || !link.Ready || time() - inputSentAt < LeastInputGap) return;
            seqSent = seq;
            inputSentAt = time();
            link.Send(new JObject(controls).With("type", "input").With("seq", seq));
        }

        private Task Request(JObject request) => AsTask(answered => link.Request(request, answered));

        private void Stand(string type, string topic, string[] modes, Action<GamekeeperException> answered)
        {
            JObject request = Json.Message(type).With("topics", Json.List(new[] { topic }));
            if (modes?.Length > 0) request["modes"] = Json.List(modes);
            topics.Remember(request);
            link.Request(request, refusal =>
            {
                // One that a drop cut off goes again after the resume.
                bool refused = refusal != null && refusal.Code != "connection_lost";
                if (refused) topics.Forget(request);
                answered(refused ? refusal : null);
            });
        }

        private void Report(GamekeeperException refusal)
        {
            if (refusal != null) Callbacks.Call(Refused ?? Log, refusal);
        }

        private static void Log(GamekeeperException refusal)
        {
            string line = $"Gamekeeper: {refusal.Code}: {refusal.Message}";
#if UNITY_5_3_OR_NEWER
            UnityEngine.Debug.LogWarning(line);
#else
            Console.Error.WriteLine(line);
#endif
        }

        private static Task AsTask(Action<Action<GamekeeperException>> ask)
        {
            var reply = new TaskCompletionSource<bool>();
            ask(refusal =>
            {
                if (refusal == null) reply.SetResult(true);
                else reply.SetException(refusal);
            });
            return reply.Task;
        }
    }
}
