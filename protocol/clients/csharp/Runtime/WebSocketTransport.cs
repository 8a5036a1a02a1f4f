// The default transport, on .NET's ClientWebSocket.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Gamekeeper
{
    /// <summary>Works on the thread pool, so it answers the server's pings while the game is not polling.</summary>
    public sealed class WebSocketTransport : ITransport
    {
        private const int LargestMessageBytes = 1 << 20;
        private const int MostUnsentMessages = 4096;
        private static readonly TimeSpan ClosingTime = TimeSpan.FromSeconds(2);

        // A null asks for the close frame.
        private readonly ConcurrentQueue<string> unsent = new ConcurrentQueue<string>();
        private readonly SemaphoreSlim unsentCount = new SemaphoreSlim(0);
        private readonly CancellationTokenSource abort = new CancellationTokenSource();

        public void Open(string url, ITransportListener listener)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            throw new PlatformNotSupportedException(
                "a browser has no ClientWebSocket; import the WebGL sample, and set ClientOptions.Transport");
#else
            Task.Run(() => Run(url, listener));
#endif
        }

        public void Send(string text)
        {
            if (unsentCount.CurrentCount >= MostUnsentMessages) abort.Cancel();
            else Enqueue(text);
        }

        public void Close()
        {
            Enqueue(null);
            abort.CancelAfter(ClosingTime);
        }

        private void Enqueue(string text)
        {
            unsent.Enqueue(text);
            unsentCount.Release();
        }

        private async Task Run(string url, ITransportListener listener)
        {
            using (var socket = new ClientWebSocket())
            {
                try
                {
                    await socket.ConnectAsync(new Uri(url), abort.Token);
                    listener.Opened();
                    Task writing = Write(socket);
                    await Read(socket, listener);
                    await writing;
                }
                catch (Exception error) // Each runtime has its own types for a socket's failures.
                {
                    listener.Closed(GamekeeperException.Broken, error.GetBaseException().Message);
                }
                abort.Cancel();
            }
        }

        private async Task Read(ClientWebSocket socket, ITransportListener listener)
        {
            var buffer = new ArraySegment<byte>(new byte[16384]);
            var message = new MemoryStream();
            while (true)
            {
                WebSocketReceiveResult piece = await socket.ReceiveAsync(buffer, abort.Token);
                if (piece.MessageType == WebSocketMessageType.Close)
                {
                    listener.Closed(
                        (int?)piece.CloseStatus ?? GamekeeperException.Broken, piece.CloseStatusDescription);
                    Close(); // The server waits for the answer, and the game may not be polling.
                    return;
                }
                message.Write(buffer.Array, 0, piece.Count);
                if (message.Length > LargestMessageBytes)
                    throw new IOException("the server sent a message of over 1 MiB");
                if (!piece.EndOfMessage) continue;
                listener.Received(Encoding.UTF8.GetString(message.GetBuffer(), 0, (int)message.Length));
                message.SetLength(0);
            }
        }

        private async Task Write(ClientWebSocket socket)
        {
            try
            {
                while (true)
                {
                    await unsentCount.WaitAsync(abort.Token);
                    unsent.TryDequeue(out string text);
                    if (text == null) break;
                    var bytes = new ArraySegment<byte>(Encoding.UTF8.GetBytes(text));
                    await socket.SendAsync(bytes, WebSocketMessageType.Text, true, abort.Token);
                }
                await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", abort.Token);
            }
            catch (Exception)
            {
                // The reader reports the end, and is given time to find the server's reason first.
                abort.CancelAfter(ClosingTime);
            }
        }
    }
}
