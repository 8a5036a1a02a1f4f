// What a game asks for: a way into a room, and its controls.
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    /// <summary>What every way into a room can carry.</summary>
    public abstract class EntryRequest
    {
        /// <summary>Topics to get from the very first tick.</summary>
        public IEnumerable<string> Subscribe { get; set; }

        /// <summary>A JSON Web Token, for a server that asks for one.</summary>
        public string Auth { get; set; }

        internal virtual JObject ToJson() =>
            new JObject().With("subscribe", Json.List(Subscribe)).With("auth", Auth).With("motion", "compact");
    }

    /// <summary>What a player brings to a seat.</summary>
    public abstract class SeatRequest : EntryRequest
    {
        public string Game { get; set; }
        public string Name { get; set; }
        public string Team { get; set; }

        /// <summary>A small object that everybody in the room sees, such as a skin.</summary>
        public JObject Data { get; set; }

        internal override JObject ToJson() =>
            base.ToJson().With("game", Game).With("name", Name).With("team", Team).With("data", Data);
    }

    /// <summary>Set Game for a quick match, or else Room.</summary>
    public sealed class JoinRequest : SeatRequest
    {
        /// <summary>A room's code.</summary>
        public string Room { get; set; }

        internal override JObject ToJson() => base.ToJson().With("type", "join").With("room", Room);
    }

    public sealed class CreateRequest : SeatRequest
    {
        /// <summary>Such as seats, difficulty or laps.</summary>
        public JObject Options { get; set; }

        /// <summary>Whether the room is listed, and takes quick matches.</summary>
        public bool Public { get; set; }

        internal override JObject ToJson() =>
            base.ToJson().With("type", "create").With("options", Options).With("public", Public);
    }

    public sealed class WatchRequest : EntryRequest
    {
        /// <summary>A room's code.</summary>
        public string Room { get; set; }

        /// <summary>The admin token, which lifts the fog. Never ship it in a game.</summary>
        public string Admin { get; set; }

        internal override JObject ToJson() =>
            base.ToJson().With("type", "watch").With("room", Room).With("admin", Admin);
    }

    /// <summary>What takes a seat back, even in another run of the game. Whoever has it can do so.</summary>
    public sealed class Ticket
    {
        public Ticket(string token, long epoch, long after)
        {
            Token = token;
            Epoch = epoch;
            After = after;
        }

        public string Token { get; }
        public long Epoch { get; }

        /// <summary>The number of the last event that was heard.</summary>
        public long After { get; }

        internal JObject ToRequest() =>
            Json.Message("resume").With("token", Token ?? "").With("epoch", Epoch).With("after", After);
    }

    public enum Direction { None, Up, Down, Left, Right }

    public enum Turn { Straight, Left, Right }

    public enum ModeAction { Start, Pause, Resume, Complete, Fail, Cancel }

    public enum Difficulty { Dumb, Normal, Smart }

    /// <summary>The input of each rule set.</summary>
    public static class Controls
    {
        /// <summary>For sandbox: a direction with y down the map, capped at length 1.</summary>
        public static JObject Move(float x, float y) => new JObject { ["move"] = new JArray(x, y) };

        /// <summary>For hunt.</summary>
        public static JObject Move(Direction direction) => new JObject { ["move"] = Json.Word(direction) };

        /// <summary>For race: pedals from 0 to 1, and steering from -1 to 1 with left positive.</summary>
        public static JObject Drive(float throttle, float brake, float steer) =>
            new JObject { ["throttle"] = throttle, ["brake"] = brake, ["steer"] = steer };

        /// <summary>For rail: it is spent at the next junction.</summary>
        public static JObject Turn(Turn turn) => new JObject { ["turn"] = Json.Word(turn) };
    }
}
