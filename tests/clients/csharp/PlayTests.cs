// The client with its own transport, against the real server. csharp.test.js defines the games.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Gamekeeper;
using Newtonsoft.Json.Linq;

internal static class GameLoop
{
    public static void Until(this Client client, Func<bool> condition, string claim)
    {
        for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(5))
        {
            Check.That(waited.Elapsed.TotalSeconds < 60, claim);
            client.Poll();
        }
    }

    public static T Settled<T>(this Client client, T task) where T : Task
    {
        client.Until(() => task.IsCompleted, "the task is complete");
        return task;
    }

    public static Room Play(this Client client, string game, string name = "Ada")
    {
        Room room = client.Settled(client.Create(new CreateRequest { Game = game, Name = name })).Result;
        client.Settled(room.Start()).Wait();
        client.Until(() => room.State.Phase == Phase.Playing, "play begins");
        return room;
    }
}

internal static class PlayTests
{
    public static void ItJoinsMovesAndHearsAModeOnTheGamesThread()
    {
        using (var client = new Client(Runner.Address))
        {
            Room room = client.Settled(client.Join(new JoinRequest { Game = "field", Name = "Ada" })).Result;
            var threads = new HashSet<int>();
            var heard = new List<string>();
            room.EntityChanged += _ => threads.Add(Thread.CurrentThread.ManagedThreadId);
            room.On("mode.*", happened => heard.Add(happened.Topic + " " + happened.Mode));
            room.Start();
            client.Until(() => room.State.Phase == Phase.Playing, "play begins");
            float from = room.Me.X;
            long seq = room.Input(Controls.Move(-0.5f, 0));
            client.Until(() => room.Pose(room.Me).X < from - 1, "it is drawn further left");
            Check.Equal(seq, room.Ack);
            Check.Near(2, room.Me.Speed, 0.02);

            client.Settled(room.CommandMode(ModeAction.Start, "boss")).Wait();
            client.Until(() => heard.Contains("mode.started boss"), "the mode is heard of");
            Check.Near(600, room.Mode("boss").Remaining, 30);
            Check.That(room.IsHost && room.Latency > 0, "it is the host, and has measured its latency");
            Check.Equal(Thread.CurrentThread.ManagedThreadId, threads.Single());
        }
    }

    public static void TheOtherRuleSetsTakeItsControls()
    {
        using (var client = new Client(Runner.Address))
        {
            Room race = client.Play("circuit"), hunt = client.Play("maze"), rail = client.Play("yard");
            race.Input(Controls.Drive(0.75f, 0, -0.125f));
            hunt.Input(Controls.Move(Direction.Right));
            rail.Input(Controls.Turn(Turn.Right));
            client.Until(() => race.Me.Speed > 1 && hunt.Me.X == 3 && rail.Hud.Text("turn") == "right", "each obeys");
            Check.Equal(1L, race.Hud.Integer("lap"));
            Check.Equal(race.Me.Id, race.State.Standings.Single().Entity);
            client.Settled(hunt.Action("lure")).Wait();
            client.Settled(hunt.SetDifficulty(Difficulty.Dumb)).Wait();
            client.Until(
                () => hunt.State.Difficulty == "dumb" &&
                    hunt.State.Entities.Values.Any(entity => entity.Kind == "lure"),
                "both show");
        }
    }

    public static void NamesArriveAsTyped()
    {
        using (var client = new Client(Runner.Address))
        {
            Room host = client.Play("field");
            foreach (string name in new[] { "2030-01-02T03:04:05+02:00", "/Date(0)/", "<b>\"İı\\ 🦊", "1,5" })
            {
                var data = new JObject { ["hue"] = -0.25 };
                Room guest =
                    client.Settled(client.Join(new JoinRequest { Room = host.Code, Name = name, Data = data })).Result;
                client.Until(() => host.State.Players.ContainsKey(guest.PlayerId), "the guest is seen");
                Check.Equal(name, host.State.Players[guest.PlayerId].Name);
                Check.Equal(-0.25, host.State.Players[guest.PlayerId].Data.Number("hue"));
                guest.Leave();
                client.Until(() => host.State.Players.Count == 1, "the seat is given up at once");
            }
        }
    }

    public static void AWorldAndASnapshotInPartsArriveWhole()
    {
        using (var client = new Client(Runner.Address))
        {
            Room room = client.Play("vast");
            Check.Equal(400, room.World["grid"].List("rows").Count);
            Check.Equal(2000, room.State.Entities.Values.Count(entity => entity.Kind == "coin"));
        }
    }

    public static void RefusalsCarryTheServersCode()
    {
        using (var client = new Client(Runner.Address))
        {
            Check.Fails("unknown_game", client.Settled(client.Join(new JoinRequest { Game = "chess" })));
            Room room = client.Play("field");
            Check.Fails("unknown_mode", client.Settled(room.CommandMode(ModeAction.Fail, "nothing")));
            Room watcher = client.Settled(client.Watch(new WatchRequest { Room = room.Code })).Result;
            Check.That(watcher.Me == null && watcher.PlayerId == null, "a spectator has no seat");
            Check.Fails("spectator", client.Settled(watcher.Start()));

            var codes = new List<string>();
            room.Refused += refusal => codes.Add(refusal.Code);
            room.Input(Controls.Move(Direction.Up));
            room.On("mode.complted", _ => { });
            client.Until(() => codes.Count == 2, "both are reported");
            Check.Equal("bad_input bad_request", string.Join(" ", codes));

            room.Leave();
            client.Until(() => watcher.Status == Status.Closed, "the room closes");
            Check.Equal("4001 room_closed", $"{watcher.Error.CloseCode} {watcher.Error.Code}");
        }
    }

    public static void AnAddressThatIsNoGamekeepersSocketIsUnreachable()
    {
        var client = new Client(Runner.Address + "/nothing");
        Check.Fails("unreachable", client.Settled(client.Join(new JoinRequest { Game = "field" })));
    }

    public static void ATicketTakesTheSeatInAnotherClient()
    {
        using (var client = new Client(Runner.Address))
        {
            Room first = client.Play("field");
            Room second = client.Settled(client.Resume(first.Ticket)).Result;
            client.Until(() => first.Status == Status.Closed, "the first is closed");
            Check.Equal("replaced", first.Error.Code);
            second.Disconnect();
            Room third = client.Settled(client.Resume(second.Ticket)).Result;
            Check.Equal(first.PlayerId, third.PlayerId);
            Check.Equal(null, client.Settled(client.Resume(new Ticket("wrong", 1, 0))).Result);
        }
    }

    public static void AGameThatStopsPollingLosesNoEvent()
    {
        using (Client client = new Client(Runner.Address), other = new Client(Runner.Address))
        {
            Room room = client.Play("counter");
            List<long> counts = Counts(room);
            int changes = 0;
            client.Until(() => counts.Count > 0, "the count has begun");
            room.StateChanged += _ => ++changes;
            Room watcher = other.Settled(other.Watch(new WatchRequest { Room = room.Code })).Result;
            long from = room.Tick;
            other.Until(() => watcher.Tick > from + 400, "the room goes on");

            client.Until(() => room.Tick > from + 400, "it catches up");
            Check.That(changes < room.Tick - from - 200, $"{changes} changes are far fewer than the ticks");
            Check.That(counts.Count > 390, "the events came");
            CheckUnbroken(counts);
        }
    }

    public static void ADropLosesNeitherTheSeatNorAnEvent()
    {
        WebSocketTransport newest = null;
        using (var client = new Client(Runner.Address, new ClientOptions { Transport = () => newest = new WebSocketTransport() }))
        {
            Room room = client.Play("counter");
            List<long> counts = Counts(room);
            Entity me = room.Me;
            for (int drop = 1; drop <= 3; ++drop)
            {
                int had = counts.Count;
                client.Until(() => counts.Count > had + 10, "the count goes on");
                newest.Close();
                client.Until(() => room.Status == Status.Reconnecting, "the drop is seen");
                client.Until(() => room.Status == Status.Connected, "it resumes");
            }
            client.Until(() => counts.Last() == room.State.Custom.Integer("count"), "the events catch up");
            Check.Equal(me, room.Me);
            CheckUnbroken(counts);
        }
    }

    internal static List<long> Counts(Room room)
    {
        var counts = new List<long>();
        room.On("game.count", happened => counts.Add(happened.Integer("data")));
        return counts;
    }

    internal static void CheckUnbroken(List<long> counts) => Check.That(
        counts.Select((count, index) => count - index).Distinct().Count() == 1, "none is lost or repeated: " + string.Join(" ", counts));
}
