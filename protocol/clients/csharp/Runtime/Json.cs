// The protocol's JSON: reading, writing, patches and parts. Only trees are used, never the serializer, whose
// reflection would need what IL2CPP strips.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    internal static class Json
    {
        private static readonly string[] JoinedLists = { "events", "motion", "rows", "points" };

        /// <exception cref="JsonException">The text is not a JSON object.</exception>
        public static JObject Read(string text)
        {
            using (var reader = new JsonTextReader(new StringReader(text)))
            {
                // By default, a player named 2030-01-02T03:04:05Z would become a date in the machine's own format.
                reader.DateParseHandling = DateParseHandling.None;
                return JObject.Load(reader);
            }
        }

        public static string Write(JObject message)
        {
            var text = new StringWriter(CultureInfo.InvariantCulture);
            using (var writer = new JsonTextWriter(text)) message.WriteTo(writer);
            return text.ToString();
        }

        public static JObject Message(string type) => new JObject { ["type"] = type };

        public static string Word(Enum choice) => choice.ToString().ToLowerInvariant();

        public static JArray List(IEnumerable<string> texts)
        {
            if (texts == null) return null;
            var list = new JArray();
            foreach (string text in texts) list.Add(new JValue(text));
            return list;
        }

        /// <summary>Sets a member, unless the value is null.</summary>
        public static JObject With(this JObject message, string key, JToken value)
        {
            if (value != null && !(value is JValue plain && plain.Value == null)) message[key] = value;
            return message;
        }

        /// <summary>The object under a key, which replaces anything else there.</summary>
        public static JObject ObjectAt(JObject outer, string key)
        {
            if (!(outer[key] is JObject)) outer[key] = new JObject();
            return (JObject)outer[key];
        }

        /// <summary>Applies a JSON Merge Patch in place.</summary>
        public static void Patch(JObject target, JObject patch)
        {
            foreach (var member in patch)
            {
                if (member.Value.Type == JTokenType.Null)
                {
                    target.Remove(member.Key);
                }
                else if (member.Value is JObject inner)
                {
                    Patch(ObjectAt(target, member.Key), inner);
                }
                else
                {
                    target[member.Key] = member.Value;
                }
            }
        }

        /// <summary>The patch that turns one state into another.</summary>
        public static JObject PatchBetween(JObject from, JObject to)
        {
            var patch = new JObject();
            foreach (var member in from)
            {
                if (to[member.Key] == null) patch[member.Key] = JValue.CreateNull();
            }
            foreach (var member in to)
            {
                JToken old = from[member.Key];
                if (JToken.DeepEquals(old, member.Value)) continue;
                patch[member.Key] =
                    old is JObject before && member.Value is JObject after ? PatchBetween(before, after) : member.Value;
            }
            return patch;
        }

        /// <summary>Unlike a patch, a part keeps its nulls, and continues the lists that the last one began.</summary>
        public static void JoinPart(JObject whole, JObject part)
        {
            foreach (var member in part)
            {
                JToken begun = whole[member.Key];
                if (begun is JObject begunObject && member.Value is JObject inner)
                {
                    JoinPart(begunObject, inner);
                }
                else if (begun is JArray list && Array.IndexOf(JoinedLists, member.Key) >= 0)
                {
                    foreach (JToken item in member.Value) list.Add(item);
                }
                else
                {
                    whole[member.Key] = member.Value;
                }
            }
        }
    }
}
