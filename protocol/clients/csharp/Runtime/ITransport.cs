// What the client needs of a WebSocket, so that a platform can bring its own.
namespace Gamekeeper
{
    /// <summary>One WebSocket connection. It is called on the game's thread, and must never block.</summary>
    public interface ITransport
    {
        /// <summary>Starts to connect. Called once. A failure is reported through the listener's Closed.</summary>
        void Open(string url, ITransportListener listener);

        /// <summary>Sends one text message. Called only after the listener's Opened.</summary>
        void Send(string text);

        /// <summary>Sends what is queued, then closes and frees everything. Called once, even after Closed.</summary>
        void Close();
    }

    /// <summary>May be called from any thread, one call at a time, and runs none of the game's code.</summary>
    public interface ITransportListener
    {
        void Opened();

        /// <summary>One whole WebSocket message.</summary>
        void Received(string text);

        /// <summary>The server's close code and reason, or 1006 and the cause if it sent none.</summary>
        void Closed(int code, string reason);
    }
}
