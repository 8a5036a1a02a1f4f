// Why a request was refused, or a room was lost.
using System;
using System.Text.RegularExpressions;

namespace Gamekeeper
{
    /// <summary>A refusal by the server, or a failure to reach it.</summary>
    public sealed class GamekeeperException : Exception
    {
        /// <summary>The close code of a connection that ended with no closing handshake.</summary>
        internal const int Broken = 1006;

        private static readonly int[] FinalCloseCodes = { 1002, 1007, 1008, 1009, 4000, 4001, 4004 };
        private static readonly string[] FinalCloseReasons = { "script_failed", "room_failed" };
        private static readonly string[] PassingErrors =
            { "unavailable", "server_busy", "server_full", "too_many_guesses", "too_many_redirects" };

        public GamekeeperException(string code, string message, int? closeCode = null) : base(message)
        {
            Code = code;
            CloseCode = closeCode;
        }

        /// <summary>Stable: the server's code, such as <c>room_full</c>, or one of the client's own.</summary>
        public string Code { get; }

        /// <summary>The WebSocket close code, when the connection ended.</summary>
        public int? CloseCode { get; }

        /// <summary>Whether a later resume could succeed.</summary>
        internal bool MayPass => CloseCode == null
            ? Array.IndexOf(PassingErrors, Code) >= 0
            : Array.IndexOf(FinalCloseCodes, CloseCode.Value) < 0 && Array.IndexOf(FinalCloseReasons, Code) < 0;

        internal static GamekeeperException FromError(Fields error) =>
            new GamekeeperException(error.Text("code"), error.Text("message"));

        /// <summary>
        /// A browser can lose the error that came just before a close, so the reason alone must tell.
        /// </summary>
        internal static GamekeeperException FromClose(int closeCode, string reason, bool opened, string url)
        {
            Match stated = Regex.Match(reason, @"^([a-z_]+)(?:: (.*))?$", RegexOptions.Singleline);
            if (stated.Success && closeCode != Broken)
            {
                return new GamekeeperException(
                    stated.Groups[1].Value, stated.Groups[2].Success ? stated.Groups[2].Value : reason, closeCode);
            }
            // The query is left out, since a redirect's holds a ticket.
            string address = url.Split('?')[0];
            string cause = reason.Length > 0 ? $" ({reason})" : "";
            return opened
                ? new GamekeeperException("connection_lost", $"the connection to {address} was lost{cause}", closeCode)
                : new GamekeeperException(
                    "unreachable", $"cannot connect to {address}{cause}; check that the server runs there", closeCode);
        }
    }
}
