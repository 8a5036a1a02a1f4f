// Where an entity has lately been, for drawing it between ticks.
using System;
using System.Collections.Generic;

namespace Gamekeeper
{
    /// <summary>A place and a heading, on the server's axes.</summary>
    public struct Placement
    {
        public float X;
        public float Y;
        public float Z;

        /// <summary>Radians from +x toward +y.</summary>
        public float Heading;

        internal static Placement Of(Entity entity) =>
            new Placement { X = entity.X, Y = entity.Y, Z = entity.Z, Heading = entity.Heading };

        internal static Placement Between(Placement from, Placement to, float share) => new Placement
        {
            X = from.X + (to.X - from.X) * share,
            Y = from.Y + (to.Y - from.Y) * share,
            Z = from.Z + (to.Z - from.Z) * share,
            Heading = from.Heading + (float)Math.IEEERemainder(to.Heading - from.Heading, 2 * Math.PI) * share,
        };

        internal double DistanceTo(Placement other) =>
            Math.Sqrt((other.X - X) * (other.X - X) + (other.Y - Y) * (other.Y - Y));
    }

    internal sealed class Trail
    {
        /// <summary>
        /// How much further than its speed explains an entity may move, and still be drawn on the way.
        /// </summary>
        private const double Leeway = 1.5;

        private struct Key
        {
            public double Tick;
            public Placement Placement;
        }

        private readonly List<Key> keys = new List<Key>();
        private float lastSpeed;

        /// <summary>Puts it where it is, with no past.</summary>
        public void Reset(Entity entity)
        {
            keys.Clear();
            keys.Add(new Key { Tick = double.MinValue, Placement = Placement.Of(entity) });
            lastSpeed = entity.Speed;
        }

        /// <summary>
        /// Notes the change that a tick made. On a hunt's grid, that is the start of a step to the next cell.
        /// </summary>
        public void Extend(Entity entity, long tick, double tickRate, bool stepsByCell)
        {
            Placement to = Placement.Of(entity);
            Key last = keys[keys.Count - 1];
            double distance = last.Placement.DistanceTo(to);
            double speed = Math.Max(Math.Abs(entity.Speed), Math.Abs(lastSpeed));
            lastSpeed = entity.Speed;
            if (distance == 0 && (last.Tick >= tick || to.Heading == last.Placement.Heading))
            {
                last.Placement = to;
                keys[keys.Count - 1] = last;
                return;
            }

            // A tick in which nothing changed is not sent, so the move began just one tick ago.
            Placement from = At(tick - 1);
            while (keys[keys.Count - 1].Tick >= tick - 1) keys.RemoveAt(keys.Count - 1);
            keys.Add(new Key { Tick = tick - 1, Placement = from });
            double ticks = stepsByCell && distance > 0 && speed > 0 ? Math.Max(1, distance * tickRate / speed) : 1;
            if (distance > Leeway + 2 * speed / tickRate) ticks = 0;
            keys.Add(new Key { Tick = tick - 1 + ticks, Placement = to });
        }

        public void ForgetBefore(double tick)
        {
            while (keys.Count > 2 && keys[2].Tick <= tick) keys.RemoveAt(1);
        }

        /// <summary>It never guesses ahead: past the last known place, it stays there.</summary>
        public Placement At(double tick)
        {
            int index = keys.Count - 1;
            while (keys[index].Tick > tick) --index;
            if (index == keys.Count - 1) return keys[index].Placement;
            Key from = keys[index], to = keys[index + 1];
            return Placement.Between(from.Placement, to.Placement, (float)((tick - from.Tick) / (to.Tick - from.Tick)));
        }
    }
}
