// The way in: a server's address, the requests that enter a room, and Poll.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    public sealed class ClientOptions
    {
        /// <summary>Makes the transport for each connection.</summary>
        public Func<ITransport> Transport { get; set; } = () => new WebSocketTransport();

        /// <summary>Seconds that Pose lags by. The default is 0.1, or two ticks if that is longer.</summary>
        public double? Delay { get; set; }

        /// <summary>Seconds of silence after which a connection counts as lost.</summary>
        public double Timeout { get; set; } = 10;

        /// <summary>Seconds to keep trying after a drop. With 0 it never tries.</summary>
        public double ReconnectFor { get; set; } = 600;

        /// <summary>Seconds that only grow. It is read from any thread.</summary>
        internal Func<double> Clock { get; set; } = () => (double)Stopwatch.GetTimestamp() / Stopwatch.Frequency;
    }

    /// <summary>Use it and its rooms from one thread, and call <see cref="Poll"/> there on every frame.</summary>
    public sealed class Client : IDisposable
    {
        private readonly string url;
        private readonly ClientOptions options;
        private readonly Callbacks callbacks = new Callbacks();
        private readonly List<Room> rooms = new List<Room>();
        private bool polling;

        /// <param name="address">Such as <c>http://127.0.0.1:7350</c> or <c>wss://play.example.com/ws</c>.</param>
        /// <param name="options">Null for the defaults.</param>
        public Client(string address, ClientOptions options = null)
        {
            url = SocketAddress(address ?? "");
            this.options = options ?? new ClientOptions();
        }

        /// <summary>Takes a seat: in a quick match of a game, or in a room by its code.</summary>
        public Task<Room> Join(JoinRequest request) => Enter(request.ToJson());

        /// <summary>Opens a new room, with you as its host.</summary>
        public Task<Room> Create(CreateRequest request) => Enter(request.ToJson());

        /// <summary>Spectates.</summary>
        public Task<Room> Watch(WatchRequest request) => Enter(request.ToJson());

        /// <summary>Takes a seat back, or gives null when there is no such seat any more.</summary>
        public Task<Room> Resume(Ticket ticket) => Enter(ticket.ToRequest());

        /// <summary>
        /// Applies what has arrived, runs the callbacks and completes the tasks. If callbacks throw, the rest still
        /// run, and then the first exception is thrown from here.
        /// </summary>
        public void Poll()
        {
            if (polling) return;
            polling = true;
            try
            {
                // By index, as a callback may enter another room.
                for (int index = 0; index < rooms.Count; ++index) rooms[index].Poll();
                rooms.RemoveAll(room => room.Status == Status.Closed);
            }
            finally
            {
                polling = false;
            }
            callbacks.Rethrow();
        }

        /// <summary>Leaves every room.</summary>
        public void Dispose()
        {
            foreach (Room room in rooms.ToArray()) room.Leave();
        }

        private Task<Room> Enter(JObject request)
        {
            var room = new Room(url, options, callbacks, request);
            rooms.Add(room);
            return room.Enter();
        }

        private static string SocketAddress(string address)
        {
            Match pieces = Regex.Match(
                address.Trim(), @"^(?:http|ws)(s?)://([^?#]+?)(?:/ws)?/?(\?[^#]*)?(?:#.*)?$", RegexOptions.IgnoreCase);
            string socket = $"ws{pieces.Groups[1].Value.ToLowerInvariant()}://{pieces.Groups[2]}/ws{pieces.Groups[3]}";
            if (pieces.Success && Uri.IsWellFormedUriString(socket, UriKind.Absolute)) return socket;
            throw new GamekeeperException(
                "bad_address", $"\"{address}\" is no server's address; use one like http://127.0.0.1:7350");
        }
    }
}
