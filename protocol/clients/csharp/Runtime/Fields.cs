// Typed reading of any JSON object from the server.
using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    /// <summary>A JSON object, read by type. A member that is absent or of another type gives the fallback.</summary>
    public class Fields
    {
        internal Fields(JToken json)
        {
            Json = json as JObject ?? new JObject();
        }

        /// <summary>The object itself. Read it, but do not change it.</summary>
        public JObject Json { get; }

        /// <summary>A member that is an object, or an empty one.</summary>
        public Fields this[string key] => new Fields(Json[key]);

        public bool Has(string key) => Json[key] != null;

        public string Text(string key, string fallback = null) => Value(key) as string ?? fallback;

        public bool Flag(string key) => Value(key) is bool flag && flag;

        public double Number(string key, double fallback = 0) => IsNumber(Json[key]) ? (double)Json[key] : fallback;

        public long Integer(string key, long fallback = 0) => (long)Number(key, fallback);

        /// <summary>A member that is a list, or an empty one.</summary>
        public JArray List(string key) => Json[key] as JArray ?? new JArray();

        public override string ToString() => Gamekeeper.Json.Write(Json);

        internal List<T> Rows<T>(string key, Func<JToken, T> read)
        {
            var rows = new List<T>();
            foreach (JToken row in List(key)) rows.Add(read(row));
            return rows;
        }

        private object Value(string key) => (Json[key] as JValue)?.Value;

        private static bool IsNumber(JToken token) =>
            token?.Type == JTokenType.Integer || token?.Type == JTokenType.Float;
    }
}
