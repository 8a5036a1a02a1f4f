// A room's event handlers, and the subscriptions that a resume repeats.
using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    internal sealed class Topics
    {
        private const int MostStandingRequests = 256;

        private sealed class Listener : IDisposable
        {
            public Topics Owner;
            public string Pattern;
            public Action<GameEvent> Handler;

            public bool Wants(string topic) => Pattern.EndsWith("*", StringComparison.Ordinal)
                ? topic.StartsWith(Pattern.TrimEnd('*'), StringComparison.Ordinal)
                : topic == Pattern;

            public void Dispose()
            {
                Handler = null;
                Owner.listeners = Owner.listeners.FindAll(other => other != this);
            }
        }

        // The list is replaced, never changed, so that a handler may add or remove others.
        private List<Listener> listeners = new List<Listener>();
        private readonly List<JObject> standing = new List<JObject>();

        /// <summary>Requests that last, oldest first. A drop or a crash can lose them.</summary>
        public IReadOnlyList<JObject> Standing => standing;

        public bool IsHeard(string pattern) => listeners.Exists(listener => listener.Pattern == pattern);

        public IDisposable Listen(string pattern, Action<GameEvent> handler)
        {
            var listener = new Listener { Owner = this, Pattern = pattern, Handler = handler };
            listeners = new List<Listener>(listeners) { listener };
            return listener;
        }

        public void Announce(GameEvent heard, Callbacks callbacks)
        {
            foreach (Listener listener in listeners)
            {
                if (listener.Wants(heard.Topic)) callbacks.Call(listener.Handler, heard);
            }
        }

        public void Remember(JObject request)
        {
            standing.RemoveAll(
                old => JToken.DeepEquals(old["topics"], request["topics"]) &&
                    JToken.DeepEquals(old["modes"], request["modes"]));
            standing.Add(request);
            if (standing.Count > MostStandingRequests) standing.RemoveAt(0);
        }

        public void Forget(JObject request) => standing.Remove(request);
    }
}
