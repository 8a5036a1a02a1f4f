// Runs the public static methods of the class that is named, and prints one line of JSON for each.
using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using Gamekeeper;
using Newtonsoft.Json.Linq;

internal static class Runner
{
    /// <summary>The real server's.</summary>
    public static string Address;

    private static void Main(string[] arguments)
    {
        // Here a half is 0,5, the minus sign is no hyphen, and the lower case of I is not i.
        var culture = new CultureInfo("tr-TR");
        culture.NumberFormat.NegativeSign = "\u2212";
        CultureInfo.DefaultThreadCurrentCulture = Thread.CurrentThread.CurrentCulture = culture;
        Address = arguments.ElementAtOrDefault(1);
        foreach (MethodInfo test in Type.GetType(arguments[0]).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            var result = new JObject { ["test"] = test.Name };
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException thrown)
            {
                result["failure"] = thrown.InnerException.ToString();
            }
            Console.WriteLine(Json.Write(result));
        }
    }
}

internal static class Check
{
    public static void That(bool holds, string claim)
    {
        if (!holds) throw new Exception("not so: " + claim);
    }

    public static void Equal<T>(T expected, T got) => That(Equals(expected, got), $"{got} is {expected}");

    public static void Near(double expected, double got, double margin = 0.001) =>
        That(Math.Abs(expected - got) <= margin, $"{got} is within {margin} of {expected}");

    public static void Same(JToken expected, JToken got) =>
        That(JToken.DeepEquals(expected, got), $"{got} is {expected}");

    public static GamekeeperException Fails(string code, Task task)
    {
        That(task.IsFaulted, $"the task, which is {task.Status}, failed with {code}");
        var refusal = (GamekeeperException)task.Exception.InnerException;
        Equal(code, refusal.Code);
        return refusal;
    }
}
