// The usual part of MSTest. Tests that use any other are left unscored.
using System.Collections;
using System.Reflection;
using Assize.Frameworks;

namespace Microsoft.VisualStudio.TestTools.UnitTesting;

public class TestClassAttribute : Mark;
public class TestMethodAttribute(string displayName = null) : TestMark;
public class DataTestMethodAttribute : TestMark;
public class TestCategoryAttribute(string name) : Mark;
public class DescriptionAttribute(string text) : Mark;
public class TimeoutAttribute(int milliseconds) : Mark;
public class TestInitializeAttribute() : Hook(Moment.BeforeEach);
public class TestCleanupAttribute() : Hook(Moment.AfterEach);
public class ExpectedExceptionAttribute(Type exceptionType, string message = null) : ExpectsException(exceptionType);

public class IgnoreAttribute(string message = null) : Mark
{
    internal override bool Skips => true;
}

public class DataRowAttribute(params object[] data) : Mark, IRows
{
    IEnumerable<Row> IRows.Rows(Type holder, MethodInfo test) => [new(data)];
}

public static class Assert
{
    public static void AreEqual<T>(T expected, T actual, string message = null) => Check.Equal(Equals(expected, actual), expected, actual);
    public static void AreEqual(object expected, object actual, string message = null) => AreEqual<object>(expected, actual);
    public static void AreEqual(double expected, double actual, double delta, string message = null) =>
        Check.Equal(Equality.Within(expected, actual, delta), expected, actual);
    public static void AreEqual(decimal expected, decimal actual, decimal delta, string message = null) =>
        Check.Equal(Math.Abs(expected - actual) <= delta, expected, actual);
    public static void AreEqual(long expected, long actual, long delta, string message = null) => AreEqual((decimal)expected, actual, delta);
    public static void AreNotEqual<T>(T notExpected, T actual, string message = null) => Check.Unequal(!Equals(notExpected, actual), notExpected, actual);
    public static void AreSame(object expected, object actual, string message = null) => Xunit.Assert.Same(expected, actual);
    public static void AreNotSame(object notExpected, object actual, string message = null) => Xunit.Assert.NotSame(notExpected, actual);
    public static void IsTrue(bool? condition, string message = null) => Xunit.Assert.True(condition);
    public static void IsFalse(bool? condition, string message = null) => Xunit.Assert.False(condition);
    public static void IsNull(object value, string message = null) => Xunit.Assert.Null(value);
    public static void IsNotNull(object value, string message = null) => Xunit.Assert.NotNull(value);
    public static void IsInstanceOfType(object value, Type expectedType, string message = null) =>
        Check.That(expectedType.IsInstanceOfType(value), expectedType.Name, value);
    public static void Fail(string message = null) => Check.Fail("", message);

    public static T ThrowsException<T>(Action action, string message = null) where T : Exception => Check.Exactly<T>(action);
    public static T ThrowsException<T>(Func<object> action, string message = null) where T : Exception => Check.Exactly<T>(() => action());
    public static T ThrowsExactly<T>(Action action, string message = null) where T : Exception => Check.Exactly<T>(action);
    public static T Throws<T>(Action action, string message = null) where T : Exception => Check.OrDerived<T>(action);
    public static Task<T> ThrowsExceptionAsync<T>(Func<Task> action, string message = null) where T : Exception => Xunit.Assert.ThrowsAsync<T>(action);
}

public static class CollectionAssert
{
    /// <summary>Collections inside it are compared by their items too.</summary>
    static bool AreSame(object expected, object actual) =>
        expected is ICollection && actual is ICollection ? Equality.InOrder(expected, actual, AreSame) : Equals(expected, actual);

    public static void AreEqual(ICollection expected, ICollection actual, string message = null) => Check.Equal(AreSame(expected, actual), expected, actual);
    public static void AreNotEqual(ICollection notExpected, ICollection actual, string message = null) =>
        Check.Unequal(!AreSame(notExpected, actual), notExpected, actual);
    public static void AreEquivalent(IEnumerable expected, IEnumerable actual, string message = null) =>
        Check.That(Equality.InAnyOrder(expected, actual, Equals), "{0} in any order", actual, [expected]);
    public static void Contains(ICollection collection, object element, string message = null) =>
        Check.That(Equality.IsAmong(element, collection, Equals), "to hold {0}", collection, [element]);
    public static void DoesNotContain(ICollection collection, object element, string message = null) =>
        Check.That(!Equality.IsAmong(element, collection, Equals), "not to hold {0}", collection, [element]);
}

public static class StringAssert
{
    public static void Contains(string value, string substring, string message = null) => Xunit.Assert.Contains(substring, value, StringComparison.Ordinal);
    public static void StartsWith(string value, string substring, string message = null) => Xunit.Assert.StartsWith(substring, value);
    public static void EndsWith(string value, string substring, string message = null) => Xunit.Assert.EndsWith(substring, value);
}
