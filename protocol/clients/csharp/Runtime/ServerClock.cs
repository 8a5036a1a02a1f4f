// The server's tick as a smooth function of this machine's time.
using System;

namespace Gamekeeper
{
    /// <summary>
    /// The network can only delay a message, so the earliest arrivals tell the time best. The estimate takes an early
    /// one at once and a late one a little, and what the game sees follows it smoothly unless it is far off.
    /// </summary>
    internal sealed class ServerClock
    {
        private const double LateWeight = 0.02;
        private const double MostSlew = 0.1;
        private const double JumpSeconds = 0.25;

        // The local times of tick 0: as estimated, and as shown.
        private double? estimate;
        private double origin;
        private double lastAdvance;
        private long? pausedOn;

        public double TickRate { get; private set; } = 1;

        /// <summary>Fractional. It stands still between polls, so that a frame is drawn at one moment.</summary>
        public double Tick { get; private set; }

        public bool Paused => pausedOn != null;

        /// <summary>
        /// It stands still until the next tick is observed, which may be any: a room can stop, or go back.
        /// </summary>
        public void Restart(double tickRate)
        {
            TickRate = tickRate;
            estimate = null;
            pausedOn = null;
        }

        public void Observe(long tick, double arrivedAt)
        {
            if (Paused) pausedOn = tick;
            double sample = arrivedAt - tick / TickRate;
            if (estimate == null) estimate = origin = sample;
            else if (sample - estimate > JumpSeconds) estimate = sample;
            else estimate = Math.Min(sample, estimate.Value + (sample - estimate.Value) * LateWeight);
        }

        /// <summary>Only a pong can tell one step of a paused room from a room that runs again.</summary>
        public void ObservePong(long tick, bool paused, double arrivedAt)
        {
            if (Paused && !paused) Restart(TickRate);
            if (paused) pausedOn = tick;
            // A running room answers in the tick after the one that it names.
            Observe(paused ? tick : tick + 1, arrivedAt);
        }

        public void Advance(double now)
        {
            double most = (now - lastAdvance) * MostSlew;
            lastAdvance = now;
            if (estimate == null) return;
            double error = estimate.Value - origin;
            origin += Math.Abs(error) > JumpSeconds ? error : Math.Max(-most, Math.Min(most, error));
            Tick = pausedOn ?? (now - origin) * TickRate;
        }

        public double SecondsUntil(double tick) => Math.Max(0, (tick - Tick) / TickRate);
    }
}
