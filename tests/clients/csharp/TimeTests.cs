// The clock, timers and interpolation, against a mock transport.
using System;
using System.Collections.Generic;
using Gamekeeper;

internal static class TimeTests
{
    private static string Change(int tick, string members) =>
        $"{{'type':'tick','tick':{tick},'patch':{{'entities':{{'7':{{{members}}}}}}}}}";

    public static void ModeTimersAreSecondsThatRunWithNoMessages()
    {
        var server = new MockServer();
        Room room = server.Join("{'phaseEndsAt':110,'entities':{'7':{'modes':{'dash':{'status':'running','endsAt':140}}}},'modes':{" +
            "'boss':{'status':'running','endsAt':300},'lull':{'status':'paused','remaining':30}," +
            "'rain':{'status':'completed','readyAt':160},'open':{'status':'running'}}}");
        server.Pass(1.25);
        Check.Near(8.75, room.Mode("boss").Remaining);
        Check.Near(1.5, room.Mode("lull").Remaining);
        Check.Near(1.75, room.Mode("rain").Cooldown);
        Check.Near(0, room.Mode("rain").Remaining);
        Check.Near(0.75, room.Mode("dash", room.State.Entities["7"]).Remaining);
        Check.Equal(double.PositiveInfinity, room.Mode("open").Remaining);
        Check.Equal(ModeStatus.Idle, room.Mode("dash").Status);
        Check.Equal(0.0, room.SecondsUntil(room.State.PhaseEndsAt));
    }

    public static void TheClockStandsWhileTheRoomIsPausedOrLost()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Say("{'type':'pong','tick':100,'paused':true}");
        server.Pass(3);
        Check.Near(100, room.Now);
        server.Say(Change(101, "'x':1"));
        server.Pass(3);
        Check.Near(101, room.Now);
        server.Say("{'type':'pong','tick':101}");
        server.Pass(1);
        Check.That(!room.Paused, "it runs again");
        Check.Near(122, room.Now);
        server.Close(1006);
        server.Pass(1);
        Check.Near(122, room.Now);
    }

    public static void SteadyMotionIsDrawnSteadilyThroughJitterAndDrift()
    {
        var random = new Random(2);
        var server = new MockServer();
        Room room = server.Join();
        var arrivals = new Queue<double>();
        double last = 0;
        // The server's clock is a little slow, and a message takes up to 40 ms longer than the first did.
        for (int tick = 1; tick <= 1300; ++tick) arrivals.Enqueue(last = Math.Max(last, server.Time + tick * 0.05005 + 0.04 * random.NextDouble()));
        float drawn = 0;
        for (int frame = 0, tick = 0; frame < 12000; ++frame, drawn = room.Pose(room.Me).X)
        {
            for (server.Time += 0.005; arrivals.Peek() <= server.Time; arrivals.Dequeue()) server.Queue(Change(100 + ++tick, "'x':" + tick));
            server.Client.Poll();
            if (frame > 100) Check.Near(0.1, room.Pose(room.Me).X - drawn, 0.011);
        }
        Check.Near(60 / 0.05005 - 2, drawn, 0.5);
    }

    public static void TheClockIsRightAgainOnceAStalledConnectionHasCaughtUp()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Pass(2);
        for (int tick = 101; tick <= 140; ++tick) server.Queue(Change(tick, "'x':" + tick));
        server.Pass(0.05);
        Check.Near(141, room.Now, 0.5);
    }

    public static void AnEntityThatStoodStillSetsOffOnlyInItsTick()
    {
        var server = new MockServer();
        Room room = server.Join();
        server.Time += 5;
        server.Say(Change(200, "'x':1"));
        Check.Near(0, room.Pose(room.Me).X);
        server.Pass(0.075);
        Check.Near(0.5, room.Pose(room.Me).X);
        server.Pass(1);
        Check.Near(1, room.Pose(room.Me).X);
    }

    public static void AHeadingTurnsTheShortWayAndATeleportIsNotGlidedOver()
    {
        var server = new MockServer();
        Room room = server.Join(MockServer.Car.Replace("'heading':0", "'heading':3"));
        server.Time += 0.05;
        server.Say(Change(101, "'heading':-3"));
        server.Time += 0.05;
        server.Say(Change(102, "'x':50"));
        server.Pass(0.025);
        Check.Near(Math.PI, room.Pose(room.Me).Heading);
        Check.Near(0, room.Pose(room.Me).X);
        server.Pass(0.05);
        Check.Near(50, room.Pose(room.Me).X);
    }

    public static void AHuntsStepIsSpreadOverTheTimeThatItTakes()
    {
        var server = new MockServer { Rules = "hunt" };
        Room room = server.Join(MockServer.Car.Replace("'speed':20", "'speed':0"));
        for (int tick = 101; tick <= 120; ++tick)
        {
            server.Pass(0.05);
            if (tick % 5 == 1) server.Say(Change(tick, $"'x':{(tick - 96) / 5},'speed':4"));
            Check.Near(Math.Max(0, (tick - 102) / 5.0), room.Pose(room.Me).X);
        }
    }
}
