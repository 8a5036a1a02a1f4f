// The bounded queue between one socket and the game's thread.
using System;
using System.Collections.Generic;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    internal enum ArrivalKind { Opened, Message, FirstShed, Shed, Closed }

    internal struct Arrival
    {
        public ArrivalKind Kind;
        /// <summary>When it came, in seconds: a clock must not depend on when the game polls.</summary>
        public double Time;
        /// <summary>Whole, with its parts joined. One that was shed has lost its patch or state.</summary>
        public Fields Message;
        public int CloseCode;
        public string Reason;
    }

    /// <summary>
    /// While the game does not poll, ticks are kept whole up to a limit. After that they are shed: only their events
    /// stay, as a snapshot can replace the rest. When events reach their own limit the inbox reports a close, so that
    /// the next poll resumes and fetches the remainder from the server.
    /// </summary>
    internal sealed class Inbox : ITransportListener
    {
        private const int MostTicks = 100;
        private const int MostTickChars = 4 << 20;
        private const int MostOtherChars = 2 << 20;
        private const int MostPartChars = 64 << 20;

        private readonly Func<double> clock;
        private readonly object gate = new object();
        private List<Arrival> arrivals = new List<Arrival>();
        private int ticks;
        private int tickChars;
        private int otherChars;
        private bool shedding;
        private double lastHeard;
        private volatile bool closed;

        // The transport's thread alone touches these.
        private JObject parts;
        private int partChars;

        public Inbox(Func<double> clock)
        {
            this.clock = clock;
        }

        /// <summary>When anything last came, even a part.</summary>
        public double LastHeard
        {
            get { lock (gate) return lastHeard; }
        }

        /// <summary>Gives all that has arrived, and takes the list that it gave last time for reuse.</summary>
        public List<Arrival> Exchange(List<Arrival> spent)
        {
            spent.Clear();
            lock (gate)
            {
                List<Arrival> taken = arrivals;
                arrivals = spent;
                ticks = tickChars = otherChars = 0;
                shedding = false;
                return taken;
            }
        }

        public void Opened()
        {
            lock (gate) arrivals.Add(new Arrival { Kind = ArrivalKind.Opened });
        }

        public void Closed(int code, string reason)
        {
            lock (gate)
            {
                if (!closed)
                    arrivals.Add(new Arrival { Kind = ArrivalKind.Closed, CloseCode = code, Reason = reason ?? "" });
                closed = true;
            }
        }

        public void Received(string text)
        {
            if (closed) return;
            lock (gate) lastHeard = clock();
            try
            {
                TakePart(Json.Read(text), text.Length);
            }
            catch (JsonException)
            {
                Closed(
                    1008,
                    "bad_message: what the server sent is not a JSON object; check that this is a Gamekeeper's /ws");
            }
        }

        private void TakePart(JObject part, int chars)
        {
            bool more = new Fields(part).Flag("more");
            part.Remove("more");
            if (parts == null) parts = part;
            else Json.JoinPart(parts, part);
            partChars += chars;
            if (partChars > MostPartChars) Closed(1009, "too_large: the parts of one message exceed 64 MiB");
            if (more || closed) return;
            lock (gate) Add(new Fields(parts), partChars);
            parts = null;
            partChars = 0;
        }

        private void Add(Fields message, int chars)
        {
            string type = message.Text("type");
            if (type == "world" && arrivals.Count < MostTicks)
            {
                Keep(ArrivalKind.Message, message); // It comes once, at any size.
            }
            else if (type != "tick" && type != "snapshot")
            {
                KeepWithinLimit(ArrivalKind.Message, message, chars);
            }
            else if (ticks < MostTicks && tickChars < MostTickChars)
            {
                // The first is free, or a large snapshot would only ever lead to asking for another.
                if (ticks++ > 0) tickChars += chars;
                Keep(ArrivalKind.Message, message);
            }
            else if (!shedding || message.Has("events") || message.Has("ack") || message.Has("missed"))
            {
                message.Json.Remove("patch");
                message.Json.Remove("motion");
                message.Json.Remove("state");
                ArrivalKind kind = shedding ? ArrivalKind.Shed : ArrivalKind.FirstShed;
                KeepWithinLimit(kind, message, message.ToString().Length);
                shedding = true;
            }
        }

        private void KeepWithinLimit(ArrivalKind kind, Fields message, int chars)
        {
            Keep(kind, message);
            otherChars += chars;
            if (otherChars > MostOtherChars) Closed(4003, "too_slow: the game has not called Poll for too long");
        }

        private void Keep(ArrivalKind kind, Fields message) =>
            arrivals.Add(new Arrival { Kind = kind, Time = lastHeard, Message = message });
    }
}
