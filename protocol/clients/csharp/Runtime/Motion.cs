// Turns a tick's compact motion back into the merge patch that it stands for.
using System;
using System.Globalization;
using Newtonsoft.Json.Linq;

namespace Gamekeeper
{
    internal static class Motion
    {
        private static readonly string[] Members = { "x", "y", "heading", "speed" };
        private static readonly double[] Scales = { 100, 100, 1000, 100 };

        /// <summary>The tick's patch with its motion added, given the state before that tick.</summary>
        public static JObject WholePatch(JObject state, Fields tick)
        {
            JObject patch = tick["patch"].Json;
            if (!(tick.Json["motion"] is JArray steps)) return patch;
            long id = 0;
            for (int at = 0; at < steps.Count; at += 1 + Members.Length)
            {
                id += (long)steps[at];
                string key = id.ToString(CultureInfo.InvariantCulture);
                JToken entity = state["entities"][key];
                JObject change = Json.ObjectAt(Json.ObjectAt(patch, "entities"), key);
                for (int index = 0; index < Members.Length; ++index)
                {
                    long step = (long)steps[at + 1 + index];
                    if (step != 0) change[Members[index]] = Add((double)entity[Members[index]], step, Scales[index]);
                }
            }
            return patch;
        }

        /// <summary>Just as a snapshot has it, which takes dividing, and an integer where it is whole.</summary>
        private static JValue Add(double value, long step, double scale)
        {
            double sum = (Math.Round(value * scale) + step) / scale;
            return sum == Math.Floor(sum) ? new JValue((long)sum) : new JValue(sum);
        }
    }
}
