// Typed views of what every rule set's state and events have. The rest is read through Fields.
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    public enum Phase { Unknown, Lobby, Countdown, Playing, Finished }

    public enum ModeStatus { Unknown, Idle, Running, Paused, Completed, Failed }

    /// <summary>The room as this client sees it. It changes only during Poll.</summary>
    public sealed class State : Fields
    {
        internal State() : base(null) { }

        public Phase Phase
        {
            get
            {
                switch (Text("phase"))
                {
                    case "lobby": return Phase.Lobby;
                    case "countdown": return Phase.Countdown;
                    case "playing": return Phase.Playing;
                    case "finished": return Phase.Finished;
                    default: return Phase.Unknown;
                }
            }
        }

        /// <summary>The tick on which the phase ends at the latest.</summary>
        public long PhaseEndsAt => Integer("phaseEndsAt");

        public int Round => (int)Integer("round");
        public string Difficulty => Text("difficulty");

        /// <summary>The host's player id.</summary>
        public string Host => Text("host");

        public IReadOnlyDictionary<string, Entity> Entities => EntitiesById;
        public IReadOnlyDictionary<string, Player> Players => PlayersById;

        /// <summary>Leader first. Each call makes a new list.</summary>
        public IReadOnlyList<Standing> Standings => Rows("standings", row => new Standing(row));

        /// <summary>Empty unless the phase is Finished. Each call makes a new list.</summary>
        public IReadOnlyList<Standing> Results => Rows("results", row => new Standing(row));

        /// <summary>What the game's script shows.</summary>
        public Fields Custom => this["custom"];

        internal Dictionary<string, Entity> EntitiesById { get; } = new Dictionary<string, Entity>();
        internal Dictionary<string, Player> PlayersById { get; } = new Dictionary<string, Player>();
    }

    /// <summary>It stays the same object for as long as it is in sight, and keeps its last values after that.</summary>
    public sealed class Entity : Fields
    {
        internal Entity(string id, JToken json) : base(json)
        {
            Id = id;
        }

        public string Id { get; }
        public string Kind => Text("kind");
        public float X => (float)Number("x");
        public float Y => (float)Number("y");
        public float Z => (float)Number("z");

        /// <summary>Radians from +x toward +y.</summary>
        public float Heading => (float)Number("heading");

        public float Speed => (float)Number("speed");
        public double Score => Number("score");
        public string Name => Text("name");
        public string Team => Text("team");

        /// <summary>The id of the player whose it is, or null.</summary>
        public string Player => Text("player");

        public bool Bot => Flag("bot");
        public Fields Custom => this["custom"];

        internal Trail Trail { get; } = new Trail();
    }

    public sealed class Player : Fields
    {
        internal Player(string id, JToken json) : base(json)
        {
            Id = id;
        }

        public string Id { get; }
        public string Name => Text("name");
        public string Team => Text("team");
        public bool Connected => Flag("connected");
        public double Score => Number("score");

        /// <summary>The id of its entity, which is new in each round, or null while it waits for one.</summary>
        public string Entity => Text("entity");

        /// <summary>What the player joined with, such as a skin.</summary>
        public Fields Data => this["data"];

        public Fields Custom => this["custom"];
    }

    /// <summary>A row of the standings or the results.</summary>
    public sealed class Standing : Fields
    {
        internal Standing(JToken json) : base(json) { }

        public string Entity => Text("entity");
        public int Place => (int)Integer("place");
    }

    /// <summary>A mode or a buff, at the moment when it was asked for.</summary>
    public struct ModeTimer
    {
        public ModeStatus Status { get; private set; }

        /// <summary>Seconds until it completes. It is 0 unless active, and infinite with no duration.</summary>
        public double Remaining { get; private set; }

        /// <summary>Seconds until it may start again, or 0.</summary>
        public double Cooldown { get; private set; }

        public bool Active => Status == ModeStatus.Running || Status == ModeStatus.Paused;

        internal static ModeTimer Read(Fields mode, ServerClock clock)
        {
            var timer = new ModeTimer
            {
                Status = ReadStatus(mode.Text("status", "idle")),
                Cooldown = clock.SecondsUntil(mode.Number("readyAt", clock.Tick)),
            };
            if (mode.Has("remaining")) timer.Remaining = mode.Number("remaining") / clock.TickRate;
            else if (timer.Active) timer.Remaining = clock.SecondsUntil(mode.Number("endsAt", double.PositiveInfinity));
            return timer;
        }

        private static ModeStatus ReadStatus(string status)
        {
            switch (status)
            {
                case "idle": return ModeStatus.Idle;
                case "running": return ModeStatus.Running;
                case "paused": return ModeStatus.Paused;
                case "completed": return ModeStatus.Completed;
                case "failed": return ModeStatus.Failed;
                default: return ModeStatus.Unknown;
            }
        }
    }

    public sealed class GameEvent : Fields
    {
        internal GameEvent(JToken json) : base(json) { }

        /// <summary>It grows within the room, and may skip.</summary>
        public long N => Integer("n");

        public string Topic => Text("topic", "");
        public long Tick => Integer("tick");

        /// <summary>The id of the entity that it is about, or null.</summary>
        public string Entity => Text("entity");

        /// <summary>The id of the mode that it is about, or null.</summary>
        public string Mode => this["mode"].Text("id");
    }
}
