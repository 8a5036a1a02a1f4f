// Entering, redirects, drops and refusals, against a mock transport.
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Gamekeeper;
using Newtonsoft.Json.Linq;

internal static class LinkTests
{
    private const string Node = "ws://node.test/node/a/ws?ticket=x%2By";
    private const string Redirect = "{'type':'redirect','url':'" + Node + "'}";

    public static void AnAddressLeadsToItsSocket()
    {
        var sockets = new Dictionary<string, string>
        {
            ["http://127.0.0.1:7350"] = "ws://127.0.0.1:7350/ws",
            [" HTTPS://play.test/game/ "] = "wss://play.test/game/ws",
            ["wss://play.test/ws?key=1"] = "wss://play.test/ws?key=1",
            ["ws://[::1]:7350/#room"] = "ws://[::1]:7350/ws",
            ["http://ws"] = "ws://ws/ws",
        };
        foreach (var pair in sockets)
        {
            var server = new MockServer(pair.Key);
            server.StartJoin();
            Check.Equal(pair.Value, server.Socket.Url);
        }
        foreach (string bad in new[] { null, "localhost:7350", "ftp://play.test", "http://", "http://a b" })
        {
            Task making = Task.Run(() => new Client(bad));
            Task.WaitAny(making);
            Check.Fails("bad_address", making);
        }
    }

    public static void ARedirectRepeatsTheRequestAtExactlyThatUrl()
    {
        var server = new MockServer();
        Task<Room> joining = server.StartJoin();
        JObject request = server.Accept();
        server.Say(Redirect);
        Check.That(server.Sockets[0].IsClosed, "the first socket is closed");
        Check.Equal(Node, server.Socket.Url);
        Check.Same(request, server.Accept());
        server.Welcome();
        Check.Equal(Status.Connected, joining.Result.Status);

        server.Close(1006);
        server.AwaitSocket();
        Check.Equal(MockServer.Address, server.Socket.Url);
    }

    public static void ARedirectThatFailsStartsAgainFromTheOriginalAddress()
    {
        var server = new MockServer();
        server.StartJoin();
        server.Accept();
        server.Say(Redirect);
        server.Close(1006);
        server.AwaitSocket();
        Check.Equal(MockServer.Address, server.Socket.Url);
        Check.Equal("join", (string)server.Accept()["type"]);
    }

    public static void RedirectsEndAfterFive()
    {
        var server = new MockServer();
        Task joining = server.StartJoin();
        for (int hop = 0; hop < 6; ++hop)
        {
            server.Accept();
            server.Say(Redirect);
        }
        Check.Fails("too_many_redirects", joining);
        Check.Equal(6, server.Sockets.Count);
    }

    public static void ARedirectNeverGivesUpEncryption()
    {
        var server = new MockServer("https://front.test");
        Task joining = server.StartJoin();
        server.Accept();
        server.Say(Redirect);
        Check.Fails("bad_redirect", joining);
        Check.Equal(1, server.Sockets.Count);
    }

    public static void ARoomThatMovesIsResumedWhereItWent()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Queue(Redirect);
        server.Close(4012, "room_moved: to another node");
        Check.Equal(Node, server.Socket.Url);
        Check.Equal("resume", (string)server.Accept()["type"]);
        server.Welcome();
        Check.Equal(Status.Connected, room.Status);
        Check.Equal(2, server.Sockets.Count);
    }

    public static void AResumeCarriesTheLastEventAndRepeatsSubscriptionsAndInput()
    {
        var server = new MockServer();
        Room room = server.Join();
        var statuses = new List<Status>();
        room.StatusChanged += statuses.Add;
        room.On("mode.*", _ => { });
        room.Input(Controls.Drive(1, 0, -0.5f));
        server.Say("{'type':'tick','tick':101,'events':[{'n':9007199254740991,'topic':'mode.started'}]}");
        Task cutOff = room.Action("reset");
        server.Close(4012, "server_restarting: back soon");
        Check.Fails("connection_lost", cutOff);
        Check.Fails("connection_lost", room.Start());
        Check.Equal("server_restarting", room.Error.Code);

        server.AwaitSocket();
        Check.Same(
            MockServer.Parse("{'type':'resume','token':'T','epoch':1,'after':9007199254740991,'id':'entry'}"),
            server.Accept());
        server.Welcome(tick: 80, epoch: 2);
        Check.Same(new JArray("mode.*"), server.Socket.All("subscribe").Single()["topics"]);
        Check.Equal(-0.5, (double)server.Socket.All("input").Single()["steer"]);
        Check.Equal("Reconnecting Connected", string.Join(" ", statuses));
        Check.Equal(2L, room.Epoch);
        Check.Near(80, room.Now);
    }

    public static void ATurnIsNotSpentTwice()
    {
        var server = new MockServer();
        server.Join().Input(Controls.Turn(Turn.Left));
        Check.Equal("left", (string)server.Socket.All("input").Single()["turn"]);
        server.Close(1006);
        server.AwaitSocket();
        server.Accept();
        server.Welcome();
        Check.Equal(0, server.Socket.All("input").Count);
    }

    public static void RetriesBackOffWithJitterAndThenGiveUp()
    {
        var server = new MockServer();
        server.Options.ReconnectFor = 60;
        Room room = server.Join();
        var waits = new List<double>();
        for (server.Close(1006); room.Status != Status.Closed; server.Close(1006, "refused")) waits.Add(server.AwaitSocket());
        Check.Near(0.15, waits[0], 0.06);
        Check.Near(0.3, waits[1], 0.11);
        foreach (double wait in waits.Skip(4)) Check.Near(1.5, wait, 0.51);
        Check.That(waits.Skip(4).Max() - waits.Skip(4).Min() > 0.1, "the waits differ");
        Check.Near(61, waits.Sum(), 1.4);
        Check.Equal("unreachable", room.Error.Code);
    }

    public static void ACloseIsUnderstoodFromItsCodeAndReasonAlone()
    {
        string[] final = { "1008 rate_limited", "1009 too_large",   "1011 script_failed", "1011 room_failed",
                           "4000 replaced",     "4001 room_closed", "4004 kicked" };
        string[] passing = { "1011 other", "4012 server_restarting", "4013 server_full", "4002 timed_out",
                             "4003 too_slow" };
        foreach (string close in final.Concat(passing))
        {
            var server = new MockServer();
            Room room = server.Join();
            int code = int.Parse(close.Substring(0, 4));
            server.Close(code, close.Substring(5) + ": the cause: in words");
            server.Pass(1);
            Check.Equal(
                $"{close} the cause: in words", $"{room.Error.CloseCode} {room.Error.Code} {room.Error.Message}");
            Check.Equal(final.Contains(close) ? Status.Closed : Status.Reconnecting, room.Status);
            Check.Equal(final.Contains(close) ? 1 : 2, server.Sockets.Count);
        }
    }

    public static void UnavailableIsTriedAgainAndABadTokenIsNot()
    {
        var server = new MockServer();
        Task<Room> joining = server.StartJoin();
        server.Accept();
        server.Say("{'type':'error','id':'entry','code':'unavailable','message':'soon'}");
        server.AwaitSocket();
        server.Accept();
        server.Welcome();
        server.Close(1006);
        server.AwaitSocket();
        server.Accept();
        server.Say("{'type':'error','id':'entry','code':'bad_token','message':'gone'}");
        Check.Equal(Status.Closed, joining.Result.Status);
        Check.Equal("bad_token", joining.Result.Error.Code);
    }

    public static void AJoinThatMayHaveTakenASeatIsNotRepeated()
    {
        var server = new MockServer();
        Task joining = server.StartJoin();
        server.Accept();
        server.Close(1006);
        server.Pass(5);
        Check.Fails("connection_lost", joining);
        Check.Equal(1, server.Sockets.Count);
    }

    public static void SilenceIsADropButNotPollingIsNot()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Say("{'type':'pong','tick':100}");
        server.Pass(3600);
        server.Pass(9);
        Check.Equal(Status.Connected, room.Status);
        server.Pass(2);
        Check.Equal(Status.Reconnecting, room.Status);
        Check.Equal("timed_out", room.Error.Code);
    }

    public static void AnotherProtocolIsNamed()
    {
        var server = new MockServer();
        Task joining = server.StartJoin();
        server.Accept();
        server.Say("{'type':'welcome','protocol':2}");
        Check.That(
            Check.Fails("protocol_mismatch", joining).Message.Contains("protocol 2, and this client 1"),
            "both are named");
    }

    public static void WhatIsNotJsonEndsTheRoomWithItsCause()
    {
        foreach (string text in new[] { "<html>", "[1]", "", "{'type':" })
        {
            var server = new MockServer();
            Room room = server.Join();
            server.Say(text);
            Check.Equal("Closed bad_message", $"{room.Status} {room.Error?.Code}");
        }
    }

    public static void ARequestThatTheServerWouldCloseOnIsNotSent()
    {
        var server = new MockServer();
        Room room = server.Join();
        Check.Fails("too_large", room.Action("chat", new string('é', 8200)));
        Check.Equal(0, server.Socket.All("action").Count);
        Check.Fails("too_large", server.Client.Join(new JoinRequest { Name = new string('a', 17000) }));
        for (int count = 0; count < 1024; ++count) Check.That(!room.Start().IsCompleted, "it awaits its reply");
        Check.Fails("too_many_requests", room.Start());
    }

    public static void InputAtAnyFrameRateStaysUnderTheServersLimitAndEndsOnTheNewest()
    {
        var server = new MockServer();
        Room room = server.Join();
        for (int frame = 1; frame <= 5000; ++frame, server.Pass(0.0002)) room.Input(Controls.Drive(frame / 5000f, 0, 0));
        server.Pass(0.01);
        Check.Near(245, server.Socket.All("input").Count, 10);
        Check.Equal(1.0, (double)server.Socket.All("input").Last()["throttle"]);

        server.Socket.Sent.Clear();
        for (int frame = 0; frame < 1000; ++frame, server.Pass(0.001)) room.Input(Controls.Drive(1, 0, 0));
        Check.Near(20, server.Socket.All("input").Count, 1);
    }

    public static void LeavingFromACallbackStopsTheResume()
    {
        var server = new MockServer();
        Room room = server.Join();
        room.StatusChanged += _ => room.Leave();
        server.Close(1006);
        server.Pass(5);
        Check.Equal("Closed left 1", $"{room.Status} {room.Error.Code} {server.Sockets.Count}");
    }
}
