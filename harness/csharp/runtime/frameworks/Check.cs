using System.Collections;

namespace Assize.Frameworks;

/// <summary>A failed assertion. Its message is what came instead.</summary>
sealed class Failed(string expected, string actual) : Exception(actual)
{
    public string Expected => expected;
}

/// <summary>A test has declared that it passed.</summary>
sealed class EndOfTest : Exception;

/// <summary>What the assertions of the three frameworks are made of.</summary>
static class Check
{
    /// <summary>The first failure in the test that is running.</summary>
    public static volatile Failed Unmet;

    public static void That(bool holds, string expected, object actual, params object[] about)
    {
        Tests.NoteAssertion();
        if (!holds) Fail(string.Format(expected, Array.ConvertAll(about, each => Results.Show(each))), Results.Show(actual));
    }

    public static void Fail(string expected, string actual) => throw (Unmet ??= new Failed(expected, actual ?? "the test failed"));

    public static void Equal(bool holds, object expected, object actual) => That(holds, "{0}", actual, [expected]);

    public static void Unequal(bool holds, object other, object actual) => That(holds, "not {0}", actual, [other]);

    public static List<object> ItemsOf(object all) => all is IEnumerable items ? [.. items.Cast<object>()] : throw Mismatch("a collection", all);

    public static int Compare(object one, object other) =>
        Equality.IsNumber(one) && Equality.IsNumber(other) && one.GetType() != other.GetType()
            ? Convert.ToDouble(one).CompareTo(Convert.ToDouble(other))
            : (one as IComparable ?? throw Mismatch("a value with an order", one)).CompareTo(other);

    public static Failed Mismatch(string expected, object actual) => Unmet ??= new Failed(expected, Results.Show(actual));

    /// <summary>Null if it throws nothing.</summary>
    public static Exception Thrown(Action action)
    {
        try
        {
            action();
            return null;
        }
        catch (Exception error) when (error is not Failed)
        {
            return error;
        }
    }

    public static Exception Throws(Type type, bool exactly, Action action)
    {
        var thrown = Thrown(action);
        Tests.NoteAssertion();
        if (exactly ? thrown?.GetType() != type : !type.IsInstanceOfType(thrown)) Fail(type.Name, thrown == null ? "no exception" : Errors.Describe(thrown));
        return thrown;
    }

    public static T Exactly<T>(Action action) where T : Exception => (T)Throws(typeof(T), exactly: true, action);

    public static T OrDerived<T>(Action action) where T : Exception => (T)Throws(typeof(T), exactly: false, action);

    public static Action Waiting(Func<Task> work) => () => work().GetAwaiter().GetResult();
}
