// A room as one client sees it, built from the server's messages.
using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    /// <summary>
    /// The half of a <see cref="Room"/> that is read. Callbacks run once the whole of a tick is applied.
    /// </summary>
    public abstract class Replica
    {
        /// <summary>A snapshot further ahead than this many ticks is a jump, which is not glided over.</summary>
        private const int MostTicksGlided = 8;

        private readonly ClientOptions options;
        private readonly List<Entity> added = new List<Entity>();
        private readonly List<Entity> changed = new List<Entity>();
        private readonly List<Entity> removed = new List<Entity>();
        private Action<Entity> entityAdded;
        private Fields welcome = new Fields(null);

        internal Replica(ClientOptions options, Callbacks callbacks)
        {
            this.options = options;
            Callbacks = callbacks;
        }

        /// <summary>A new handler is first called, at once, with the entities that are there already.</summary>
        public event Action<Entity> EntityAdded
        {
            add
            {
                entityAdded += value;
                foreach (Entity entity in new List<Entity>(State.Entities.Values)) value(entity);
            }
            remove { entityAdded -= value; }
        }

        public event Action<Entity> EntityChanged;

        /// <summary>It is gone, or out of sight.</summary>
        public event Action<Entity> EntityRemoved;

        public event Action<Phase> PhaseChanged;
        public event Action<Fields> HudChanged;

        /// <summary>After any change, and after the callbacks above.</summary>
        public event Action<State> StateChanged;

        /// <summary>The room's code, which lets a friend in.</summary>
        public string Code => welcome.Text("room");

        public string Game => welcome.Text("game");
        public string Rules => welcome.Text("rules");

        /// <summary>Your id in State.Players. A spectator has none.</summary>
        public string PlayerId => welcome.Text("player");

        /// <summary>It grows when the server has gone back in time after a crash.</summary>
        public long Epoch => welcome.Integer("epoch");

        /// <summary>What never changes: the map or the road.</summary>
        public Fields World { get; internal set; } = new Fields(null);

        public State State { get; } = new State();

        /// <summary>The tick that State is of.</summary>
        public long Tick { get; private set; }

        public double TickRate => Clock.TickRate;

        /// <summary>The room's tick as of the last Poll, with its fraction.</summary>
        public double Now => Clock.Tick;

        /// <summary>The tick to draw. It is far enough back that the next one has usually come.</summary>
        public double RenderTick => Now - DelayTicks;

        /// <summary>Whether the room's ticks have stopped.</summary>
        public bool Paused => Clock.Paused;

        /// <summary>Your entity, or null while you have none.</summary>
        public Entity Me => State.Entities.TryGetValue(State["you"].Text("entity", ""), out Entity me) ? me : null;

        public Fields Hud => State["you"]["hud"];
        public bool IsHost => PlayerId != null && State.Host == PlayerId;

        internal ServerClock Clock { get; } = new ServerClock();
        internal Callbacks Callbacks { get; }
        internal string Token => welcome.Text("token");

        private double DelayTicks => options.Delay * TickRate ?? Math.Max(2, 0.1 * TickRate);

        /// <summary>Seconds until a tick, such as State.PhaseEndsAt. It is 0 for one that is past.</summary>
        public double SecondsUntil(long tick) => Clock.SecondsUntil(tick);

        /// <summary>A mode's status and its timers in seconds; with an entity, those of its buff.</summary>
        public ModeTimer Mode(string id, Entity entity = null) =>
            ModeTimer.Read(((Fields)entity ?? State)["modes"][id], Clock);

        /// <summary>Where to draw an entity: between the two ticks around RenderTick.</summary>
        public Placement Pose(Entity entity) => entity.Trail.At(RenderTick);

        internal void TakeWelcome(Fields message)
        {
            welcome = message;
            Clock.Restart(message.Number("tickRate"));
        }

        internal void TakeSnapshot(long tick, JObject state)
        {
            bool jumps = tick < Tick || tick > Tick + MostTicksGlided;
            Apply(tick, Json.PatchBetween(State.Json, state), jumps);
        }

        internal void TakePatch(long tick, JObject patch) => Apply(tick, patch, jumps: false);

        private void Apply(long tick, JObject patch, bool jumps)
        {
            Tick = tick;
            Json.Patch(State.Json, patch);
            Follow(State.PlayersById, "players", patch, (id, json) => new Player(id, json), null, null, null);
            Follow(State.EntitiesById, "entities", patch, (id, json) => new Entity(id, json), added, changed, removed);
            LayTrails(jumps);
            if (patch.Count == 0) return;

            // A handler that is added meanwhile has been told of this tick's new entities already.
            Action<Entity> earlierHandlers = entityAdded;
            Announce(removed, EntityRemoved);
            Announce(added, earlierHandlers);
            Announce(changed, EntityChanged);
            if (patch["phase"] != null) Callbacks.Call(PhaseChanged, State.Phase);
            if (patch["you"] is JObject you && you["hud"] != null) Callbacks.Call(HudChanged, Hud);
            Callbacks.Call(StateChanged, State);
        }

        /// <summary>
        /// Keeps one view for each member of the state's object of that name, which has just been patched.
        /// </summary>
        private void Follow<T>(Dictionary<string, T> views, string name, JObject patch, Func<string, JToken, T> make,
            List<T> made, List<T> kept, List<T> dropped)
        {
            if (!(patch[name] is JObject changes)) return;
            JToken members = State.Json[name];
            foreach (var change in changes)
            {
                bool known = views.TryGetValue(change.Key, out T view);
                if (members[change.Key] == null)
                {
                    if (views.Remove(change.Key)) dropped?.Add(view);
                }
                else if (known)
                {
                    kept?.Add(view);
                }
                else
                {
                    views[change.Key] = view = make(change.Key, members[change.Key]);
                    made?.Add(view);
                }
            }
        }

        private void LayTrails(bool jumps)
        {
            foreach (Entity entity in jumps ? State.Entities.Values : added) entity.Trail.Reset(entity);
            if (jumps) return;
            bool stepsByCell = Rules == "hunt";
            foreach (Entity entity in changed)
            {
                entity.Trail.Extend(entity, Tick, TickRate, stepsByCell);
                entity.Trail.ForgetBefore(Tick - DelayTicks - TickRate);
            }
        }

        private void Announce(List<Entity> entities, Action<Entity> handlers)
        {
            foreach (Entity entity in entities) Callbacks.Call(handlers, entity);
            entities.Clear();
        }
    }
}
