// The transport for web builds, on the browser's own WebSocket. Its other half is Gamekeeper.jslib.
#if UNITY_WEBGL && !UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Gamekeeper;

/// <summary>
/// The browser calls in even while a hidden tab draws no frames, so the client's own queue bounds the backlog.
/// </summary>
public sealed class BrowserTransport : ITransport
{
    // Any other report is a close code.
    private const int Opened = 0;
    private const int Received = 1;

    private delegate void Reporter(int id, int report, IntPtr utf8, int length);

    private static readonly Reporter KeptReporter = Report;
    private static readonly Dictionary<int, ITransportListener> Listeners = new Dictionary<int, ITransportListener>();
    private static int lastId;

    private readonly int id = ++lastId;

    public void Open(string url, ITransportListener listener)
    {
        Listeners[id] = listener;
        GamekeeperOpen(id, url, KeptReporter);
    }

    public void Send(string text) => GamekeeperSend(id, text);

    public void Close()
    {
        Listeners.Remove(id);
        GamekeeperClose(id);
    }

    [AOT.MonoPInvokeCallback(typeof(Reporter))]
    private static void Report(int id, int report, IntPtr utf8, int length)
    {
        if (!Listeners.TryGetValue(id, out ITransportListener listener)) return;
        var bytes = new byte[length];
        Marshal.Copy(utf8, bytes, 0, length);
        if (report == Opened) listener.Opened();
        else if (report == Received) listener.Received(Encoding.UTF8.GetString(bytes));
        else listener.Closed(report, Encoding.UTF8.GetString(bytes));
    }

    [DllImport("__Internal")]
    private static extern void GamekeeperOpen(int id, string url, Reporter reporter);

    [DllImport("__Internal")]
    private static extern void GamekeeperSend(int id, string text);

    [DllImport("__Internal")]
    private static extern void GamekeeperClose(int id);
}
#endif
