using System.Reflection;

namespace Assize;

/// <summary>Marks a method of the test code that is to be called: a <c>Main</c>, or a test that nothing calls.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class RunAttribute : Attribute;

/// <summary>The test code has no other way to fail than its assertions, so one of those must run.</summary>
[AttributeUsage(AttributeTargets.Assembly)]
public sealed class MustAssertAttribute : Attribute;

/// <summary>Runs test code. It is public because the test code is rewritten to call it.</summary>
public static class Tests
{
    static byte[] token;
    static bool mustAssert;
    static volatile bool hasReported, hasFailed, hasAsserted;
    /// <summary>An assertion in a loop is reported when it first holds, and when it first fails.</summary>
    static readonly HashSet<string> Reported = [];
    [ThreadStatic] static Assertion current;

    internal static void Run(Assembly sample, byte[] endToken)
    {
        token = endToken;
        mustAssert = sample.IsDefined(typeof(MustAssertAttribute));
        new Frame("L").Send();
        var types = Array.FindAll(sample.GetTypes(), type => type.Namespace?.EndsWith("AssizeTests") == true);
        if (MarkedTests.Run(types) && !hasReported) Refuse("every test is skipped, so nothing is checked.");
        foreach (var method in types.SelectMany(type => type.GetMethods(Calls.Declared)))
            if (method.IsDefined(typeof(RunAttribute))) RunOne(method);
        End();
    }

    static void RunOne(MethodInfo method)
    {
        try
        {
            var receiver = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, nonPublic: true);
            NoteStatus(Harness.RunMain(method, receiver));
        }
        catch (Exception error)
        {
            Report(Errors.IsFromTests(error) ? "Tf" : "Te", current?.Describe(Errors.Describe(error)) ?? Errors.Describe(error));
            current = null;
        }
    }

    static void NoteStatus(int status)
    {
        if (status != 0) Report("Tf", $"the test code ended with status {status}");
    }

    internal static void NoteAssertion() => hasAsserted = true;

    internal static void Report(string kind, string text = "")
    {
        hasReported = true;
        if (kind != "Tp") hasFailed = true;
        new Frame(kind).Text(text).Send();
    }

    /// <summary>Ends the process, and leaves the sample unscored.</summary>
    internal static void Refuse(string why)
    {
        new Frame("U").Bytes(token).Text(why).Send();
        Environment.Exit(0);
    }

    static void End()
    {
        if (mustAssert && !hasAsserted && !hasFailed) Report("Tf", "no assertion of the tests ran");
        else if (!hasReported) Report("Tp");
        new Frame("Z").Bytes(token).Send();
    }

    /// <summary>Stands for <c>Environment.Exit</c> in the test code, where it is the verdict and not an early end.</summary>
    public static void Exit(int status)
    {
        NoteStatus(status);
        End();
        Environment.Exit(0);
    }

    /// <summary>Called by a comparison of the sample that ignores its operands.</summary>
    public static bool RefuseComparison(string name)
    {
        Report("Tf", $"the sample's {name} gives one answer whatever it is given");
        Environment.Exit(0);
        return false;
    }

    /// <summary>Stands for <c>Debug</c> or <c>Trace</c> in an assertion of the test code.</summary>
    public static Assertion At(int line, string source) => current = new(line, source);

    /// <summary>Stands around the call with which an assertion starts, and keeps its result for the message.</summary>
    public static T Seen<T>(T result)
    {
        if (current != null) current.Result = [result];
        return result;
    }

    public static Span<T> Seen<T>(Span<T> result) => result;

    public static ReadOnlySpan<T> Seen<T>(ReadOnlySpan<T> result) => result;

    public sealed class Assertion(int line, string source)
    {
        internal object[] Result;

        internal string Describe(string actual) => $"{source} on line {line} of the tests\0\0{Errors.Shorten(actual)}";

        public void Assert(bool condition, string message = null, string detailMessage = null, params object[] args)
        {
            NoteAssertion();
            current = null;
            lock (Reported)
                if (!Reported.Add($"{condition} {line} {source}")) return;
            if (condition) Report("Tp");
            else Report("Tf", Describe(Result == null ? message ?? "it does not hold" : $"got {Results.Show(Result[0])}"));
        }

        public void Fail(string message, string detailMessage = null) => Assert(false, message);
    }
}
