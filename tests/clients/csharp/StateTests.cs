// State, callbacks and the queue, against a mock transport.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Gamekeeper;
using Newtonsoft.Json.Linq;

internal static class StateTests
{
    private static List<string> Diary(Room room)
    {
        var diary = new List<string>();
        room.EntityAdded += entity => diary.Add("+" + entity.Id);
        room.EntityChanged += entity => diary.Add("~" + entity.Id);
        room.EntityRemoved += entity => diary.Add("-" + entity.Id);
        room.PhaseChanged += phase => diary.Add(phase.ToString());
        room.HudChanged += hud => diary.Add("hud" + hud);
        room.On("*", heard => diary.Add(heard.Topic));
        return diary;
    }

    public static void CallbacksWaitForPollAndFollowTheWholeTick()
    {
        var server = new MockServer();
        Room room = server.Join();
        List<string> diary = Diary(room);
        room.EntityAdded += entity => diary.Add("lap" + room.Hud.Integer("lap"));
        server.Queue("{'type':'tick','tick':101,'events':[{'n':1,'topic':'round.started'}]," +
            "'patch':{'entities':{'7':null,'8':{'kind':'car'}},'phase':'playing','you':{'hud':{'lap':2}}}}");
        Check.Equal("+7 lap0", string.Join(" ", diary));
        server.Client.Poll();
        Check.Equal("+7 lap0 -7 +8 lap2 Playing hud{\"lap\":2} round.started", string.Join(" ", diary));
    }

    public static void CompactMotionGivesExactlyWhatASnapshotWould()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Say("{'type':'snapshot','tick':101,'state':{'entities':{" +
            "'9':{'x':0.1,'y':0,'heading':0,'speed':20.5},'7':{'x':0,'y':0,'heading':1.001,'speed':1}}}}");
        List<string> diary = Diary(room);
        diary.Clear();
        server.Queue("{'type':'tick','tick':102,'patch':{'entities':{'9':{'gap':2}}},'motion':[9,47,0],'more':true}");
        server.Say("{'type':'tick','tick':102,'motion':[0,-50,-2,0,-35,8,0]}");
        server.Say("{'type':'tick','tick':103,'motion':[7,1,0,0,0]}");
        Check.Equal("~9 ~7 ~7", string.Join(" ", diary));
        server.Say("{'type':'snapshot','tick':104,'state':{'entities':{" +
            "'9':{'x':0.57,'y':0,'heading':0,'speed':20,'gap':2},'7':{'x':0.01,'y':-0.35,'heading':1.009,'speed':1}}}}");
        Check.Equal("~9 ~7 ~7", string.Join(" ", diary));
    }

    public static void NoEventComesBeforeTheGameCouldListen()
    {
        var server = new MockServer();
        Task<Room> joining = server.StartJoin();
        server.Accept();
        server.QueueWelcome();
        server.Say("{'type':'tick','tick':101,'events':[{'n':1,'topic':'player.joined'}]}");
        List<string> diary = Diary(joining.Result);
        server.Client.Poll();
        Check.Equal("+7 player.joined", string.Join(" ", diary));
    }

    public static void WhatATicketMissedIsReportedOnceTheGameCouldListen()
    {
        var server = new MockServer();
        Task<Room> resuming = server.Client.Resume(new Ticket("T", 1, 5));
        server.Accept();
        server.Queue("{'type':'welcome','protocol':1,'tickRate':20,'token':'T','epoch':1,'missed':true}");
        server.Say("{'type':'snapshot','tick':1,'state':{}}");
        int reports = 0;
        resuming.Result.Missed += _ => ++reports;
        server.Pass(0.01);
        server.Pass(0.01);
        Check.Equal(1, reports);
    }

    public static void AHandlerHearsItsTopicsUntilItIsDisposedOf()
    {
        var server = new MockServer();
        Room room = server.Join();
        var heard = new List<string>();
        IDisposable once = null;
        once = room.On("mode.*", happened =>
        {
            heard.Add("once:" + happened.Mode);
            once.Dispose();
        });
        room.On("mode.*", happened => heard.Add("family:" + happened.Mode));
        room.On("mode.failed", happened => heard.Add("exact:" + happened.Mode));
        server.Say("{'type':'tick','tick':101,'events':[{'n':1,'topic':'mode.started','mode':{'id':'a'}}," +
            "{'n':2,'topic':'model.x'},{'n':3,'topic':'mode.failed','mode':{'id':'b'}}]}");
        Check.Equal("once:a family:a family:b exact:b", string.Join(" ", heard));
        Check.Equal(2, server.Socket.All("subscribe").Count);
    }

    public static void ACallbackThatThrowsCostsNoOtherItsCall()
    {
        var server = new MockServer();
        Room room = server.Join();
        room.On("game.a", _ => { throw new InvalidOperationException("the game's own"); });
        List<string> diary = Diary(room);
        server.Queue("{'type':'tick','tick':101,'events':[{'n':1,'topic':'game.a'},{'n':2,'topic':'game.b'}]}");
        Task polling = Task.Run(() => server.Client.Poll());
        Task.WaitAny(polling);
        Check.Equal("the game's own", polling.Exception?.InnerException.Message);
        server.Client.Poll();
        Check.Equal("+7 game.a game.b", string.Join(" ", diary));
    }

    public static void UnknownMessagesFieldsAndWordsAreIgnored()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Say("{'type':'weather','id':{'a':1},'tick':'soon'}");
        server.Say("{'no':'type'}");
        server.Say(
            "{'type':'tick','tick':101,'wind':[1],'patch':{'phase':'overtime','entities':{'7':{'x':-1.5,'wings':2}}}}");
        Check.Equal("Connected Unknown", $"{room.Status} {room.State.Phase}");
        Check.Equal(-1.5f, room.Me.X);
        Check.Equal(2L, room.Me.Integer("wings"));
        Check.Equal("none", room.Me.Text("wings", "none"));
    }

    public static void PartsApplyAsOneAndKeepTheirNulls()
    {
        var server = new MockServer();
        Room room = server.Join();
        List<string> diary = Diary(room);
        server.Say(
            "{'type':'tick','tick':101,'patch':{'entities':{'7':null,'8':{'x':1}}},'events':[{'n':1,'topic':'game.a'}],'more':true}");
        Check.Equal(100L, room.Tick);
        server.Say("{'type':'tick','tick':101,'patch':{'entities':{'8':{'y':2}}},'events':[{'n':2,'topic':'game.b'}]}");
        Check.Equal("+7 -7 +8 game.a game.b", string.Join(" ", diary));
        Check.Same(MockServer.Parse("{'x':1,'y':2}"), room.State.Entities["8"].Json);
    }

    public static void HalfAMessageIsLostWithItsConnection()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Say("{'type':'tick','tick':101,'events':[{'n':5,'topic':'game.a'}],'more':true}");
        server.Close(1006);
        server.AwaitSocket();
        Check.Equal(0, (int)server.Accept()["after"]);
        server.Welcome();
        Check.Equal(Status.Connected, room.Status);
    }

    public static void AnySnapshotReplacesTheStateAndReportsJustTheDifferences()
    {
        var random = new Random(1);
        var server = new MockServer();
        Room room = server.Join("{'entities':{}}");
        List<string> diary = Diary(room);
        var before = new JObject();
        for (int tick = 101; tick < 400; ++tick)
        {
            var after = new JObject();
            foreach (string id in new[] { "1", "2", "3" }.Where(_ => random.Next(4) > 0)) after[id] = new JObject { ["custom"] = RandomValue(random, 2) };
            var state = new JObject { ["entities"] = after, ["custom"] = RandomValue(random, 3) };
            diary.Clear();
            server.Say($"{{'type':'snapshot','tick':{tick},'state':{Json.Write(state)}}}");

            Check.Same(state, room.State.Json);
            Check.Equal(after.Count, room.State.Entities.Count);
            foreach (string id in new[] { "1", "2", "3" })
            {
                string sign = before[id] == null ? "+" : after[id] == null ? "-" : "~";
                Check.Equal(
                    JToken.DeepEquals(before[id], after[id]) ? "" : sign + id,
                    string.Concat(diary.Where(line => line.EndsWith(id))));
                if (after[id] != null) Check.Same(after[id], room.State.Entities[id].Json);
            }
            before = after;
        }
    }

    public static void AGameThatStopsPollingGetsASnapshotAndThenEveryEvent()
    {
        var server = new MockServer();
        Room room = server.Join();
        int changes = 0;
        var heard = new List<long>();
        room.EntityChanged += _ => ++changes;
        room.On("game.*", happened =>
        {
            heard.Add(happened.N);
            Check.That(room.Tick >= happened.Tick, "the state is no older than the event");
        });
        for (int tick = 101; tick <= 10100; ++tick)
        {
            string events = tick % 10 == 0 ? $",'events':[{{'n':{tick},'tick':{tick},'topic':'game.a'}}]" : "";
            server.Queue($"{{'type':'tick','tick':{tick},'patch':{{'entities':{{'7':{{'x':{tick}}}}}}}{events}}}");
        }
        server.Client.Poll();
        server.Say("{'type':'tick','tick':10101,'patch':{'entities':{'7':{'y':5}}}}");
        Check.Equal(100, changes);
        Check.Equal(1, server.Socket.All("resync").Count);

        server.Say("{'type':'snapshot','tick':10102,'state':{'entities':{'7':{'x':9,'y':5}},'you':{'entity':'7'}}}");
        Check.That(
            heard.SequenceEqual(Enumerable.Range(11, 1000).Select(n => 10L * n)),
            "every event came, in order and once");
        Check.Equal(9f, room.Pose(room.Me).X);
    }

    public static void EventsBeyondTheQueuesLimitAreFetchedByAResume()
    {
        var server = new MockServer();
        Room room = server.Join();
        long heard = 0;
        bool missed = false;
        room.On("game.*", happened => Check.Equal(++heard, happened.N));
        room.Missed += _ => missed = true;
        string padding = new string('a', 10000);
        for (int n = 1; n <= 1000; ++n) server.Queue($"{{'type':'tick','tick':{100 + n},'events':[{{'n':{n},'topic':'game.a','data':'{padding}'}}]}}");
        Check.That(!server.Socket.IsClosed, "the seat stays connected until the game is back");
        server.Client.Poll();
        server.AwaitSocket();
        long after = (long)server.Accept()["after"];
        server.Welcome(tick: 1100);
        Check.Near(310, after, 5);
        Check.Equal(after, heard);

        server.Say("{'type':'snapshot','tick':1101,'missed':true,'state':{}}");
        Check.That(missed, "what the server no longer has is reported");
    }

    private static JToken RandomValue(Random random, int depth)
    {
        int sort = random.Next(depth > 0 ? 5 : 2);
        if (sort == 0) return random.Next(2);
        if (sort == 1) return new JArray(Enumerable.Range(0, random.Next(3)));
        var members = new JObject();
        foreach (string key in new[] { "a", "b" }.Where(_ => random.Next(2) > 0)) members[key] = RandomValue(random, depth - 1);
        return members;
    }
}
