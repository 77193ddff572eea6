using System.Diagnostics;
using System.Reflection;

namespace Assize;

/// <summary>What the harness itself objects to. Its message is shown as it is.</summary>
sealed class Misfit(string message) : Exception(message);

/// <summary>A <c>Debug.Assert</c> of the sample does not hold.</summary>
sealed class AssertionException(string message) : Exception(message);

/// <summary>Puts an exception into words, with the line as the sample or the test code numbers it.</summary>
static class Errors
{
    const string SampleFile = "assize-sample.cs", TestsFile = "assize-tests.cs";

    /// <summary>They would otherwise end the process, with a long trace.</summary>
    public static void ThrowOnFailedAssertions()
    {
        Trace.Listeners.Clear();
        Trace.Listeners.Add(new Thrower());
    }

    sealed class Thrower : DefaultTraceListener
    {
        public override void Fail(string message, string detail) =>
            throw new AssertionException(string.IsNullOrEmpty(message) ? "an assertion does not hold" : message);
    }

    public static Exception Cause(Exception error) =>
        error is TargetInvocationException or TypeInitializationException && error.InnerException is { } inner ? Cause(inner) : error;

    public static string Describe(Exception thrown)
    {
        var error = Cause(thrown);
        if (error is Misfit) return error.Message;
        var frame = InnermostFrame(error);
        var place = Path.GetFileName(frame?.GetFileName()) switch
        {
            null => "",
            SampleFile => $" (line {frame.GetFileLineNumber()})",
            TestsFile => $" (line {frame.GetFileLineNumber()} of the tests)",
            var file => $" (line {frame.GetFileLineNumber()} of {file})",
        };
        return $"{error.GetType().Name}: {Shorten(error.Message)}{place}";
    }

    /// <summary>Whether the test code threw it, and not the sample or the runtime.</summary>
    public static bool IsFromTests(Exception error) =>
        Cause(error) is not (NullReferenceException or IndexOutOfRangeException)
        && Path.GetFileName(new StackTrace(Cause(error), true).GetFrame(0)?.GetFileName()) == TestsFile;

    static StackFrame InnermostFrame(Exception error) =>
        Array.Find(new StackTrace(error, true).GetFrames(), frame => frame.GetFileName() != null);

    public static string Shorten(string text, int length = 1000) => text.Length <= length ? text : text[..(length - 1)] + "…";
}
