// The client through restarts of the real server, which csharp.test.js performs when asked.
using System;
using System.Collections.Generic;
using System.Linq;
using Gamekeeper;

internal static class RestartTests
{
    public static void ACleanRestartLosesNeitherTheSeatNorAnEvent()
    {
        using (var client = new Client(Runner.Address))
        {
            Room room = client.Play("counter");
            List<long> counts = PlayTests.Counts(room);
            client.Until(() => counts.Count > 10, "the count has begun");
            string me = room.Me.Id;
            long epoch = room.Epoch;

            Restart(client, room, "SIGTERM");
            long resumedAt = room.State.Custom.Integer("count");
            client.Until(() => counts.Last() > resumedAt + 10, "the count goes on");
            PlayTests.CheckUnbroken(counts);
            Check.Equal(me, room.Me.Id);
            Check.Equal(epoch, room.Epoch);
        }
    }

    public static void AfterACrashItPlaysOnInANewEpoch()
    {
        using (var client = new Client(Runner.Address))
        {
            Room room = client.Play("counter");
            long epoch = room.Epoch;
            client.Until(() => room.State.Custom.Integer("count") > 400, "the room has been saved");
            // These come too late for the last save, so the client must repeat them.
            List<long> counts = PlayTests.Counts(room);
            room.Input(Controls.Move(-1, 0));

            Restart(client, room, "SIGKILL");
            Check.That(room.Epoch > epoch, "the epoch has grown");
            counts.Clear();
            float from = room.Me.X;
            client.Until(() => counts.Count > 10 && room.Pose(room.Me).X < from - 1, "it hears events, and walks on");
        }
    }

    private static void Restart(Client client, Room room, string signal)
    {
        bool dropped = false;
        room.StatusChanged += _ => dropped = true;
        Console.WriteLine("restart with " + signal);
        client.Until(() => dropped && room.Status != Status.Reconnecting, "the resume is over");
        Check.That(room.Status == Status.Connected, "it resumed, and did not end with " + room.Error?.Message);
    }
}
