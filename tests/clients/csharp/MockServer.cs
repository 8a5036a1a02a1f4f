// A client whose sockets and clock belong to the test. Messages are written with single quotes.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Gamekeeper;
using Newtonsoft.Json.Linq;

internal sealed class MockSocket : ITransport
{
    public readonly List<JObject> Sent = new List<JObject>();
    public string Url;
    public ITransportListener Listener;
    public bool IsClosed;

    public void Open(string url, ITransportListener listener)
    {
        Url = url;
        Listener = listener;
    }

    public void Send(string text) => Sent.Add(Json.Read(text));

    public void Close() => IsClosed = true;

    public List<JObject> All(string type) => Sent.Where(message => (string)message["type"] == type).ToList();
}

internal sealed class MockServer
{
    public const string Address = "ws://front.test/ws";
    public const string Car = "{'entities':{'7':{'kind':'car','x':0,'y':0,'heading':0,'speed':20}},'you':{'entity':'7'}}";

    public readonly List<MockSocket> Sockets = new List<MockSocket>();
    public readonly ClientOptions Options;
    public readonly Client Client;
    public double Time = 1000;
    public string Rules = "race";

    public MockServer(string address = Address)
    {
        Options = new ClientOptions { Transport = NewSocket, Clock = () => Time };
        Client = new Client(address, Options);
    }

    public MockSocket Socket => Sockets.Last();

    /// <summary>It arrives, and waits for a poll.</summary>
    public void Queue(string message) => Socket.Listener.Received(message.Replace('\'', '"'));

    public void Say(string message)
    {
        Queue(message);
        Client.Poll();
    }

    public void Close(int code, string reason = "")
    {
        Socket.Listener.Closed(code, reason);
        Client.Poll();
    }

    /// <summary>Opens the newest socket, and gives the request that the client opens with.</summary>
    public JObject Accept()
    {
        Socket.Listener.Opened();
        Client.Poll();
        return Socket.Sent[0];
    }

    public Task<Room> StartJoin() => Client.Join(new JoinRequest { Game = "race" });

    public void QueueWelcome(string state = Car, int tick = 100, int epoch = 1)
    {
        Queue(
            $"{{'type':'welcome','protocol':1,'room':'R','rules':'{Rules}','tickRate':20,'player':'1','token':'T','epoch':{epoch}}}");
        Queue("{'type':'world'}");
        Queue($"{{'type':'snapshot','tick':{tick},'state':{state}}}");
    }

    public void Welcome(string state = Car, int tick = 100, int epoch = 1)
    {
        QueueWelcome(state, tick, epoch);
        Client.Poll();
    }

    public Room Join(string state = Car)
    {
        Task<Room> joining = StartJoin();
        Accept();
        Welcome(state);
        Check.That(joining.IsCompleted, "the join is complete");
        return joining.Result;
    }

    public void Pass(double seconds)
    {
        Time += seconds;
        Client.Poll();
    }

    /// <summary>Lets time pass until the client opens another socket, and gives how long that took.</summary>
    public double AwaitSocket()
    {
        double from = Time;
        for (int had = Sockets.Count; Sockets.Count == had; Pass(0.005)) Check.That(Time < from + 60, "it connects again");
        return Time - from;
    }

    public static JToken Parse(string text) => Json.Read("{'value':" + text + "}")["value"];

    private ITransport NewSocket()
    {
        Sockets.Add(new MockSocket());
        return Socket;
    }
}
