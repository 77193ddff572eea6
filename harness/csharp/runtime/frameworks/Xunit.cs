// The usual part of xUnit. Tests that use any other are left unscored.
using System.Collections;
using System.Reflection;
using System.Text.RegularExpressions;
using Assize.Frameworks;

namespace Xunit
{
    public class FactAttribute : TestMark
    {
        public string Skip { get; set; }
        internal override bool Skips => Skip != null;
    }

    public class TheoryAttribute : FactAttribute;

    public class TraitAttribute(string name, string value) : Mark;

    public class InlineDataAttribute(params object[] data) : Mark, IRows
    {
        IEnumerable<Row> IRows.Rows(Type holder, MethodInfo test) => [new(data)];
    }

    public class MemberDataAttribute(string memberName, params object[] parameters) : Mark, IRows
    {
        public Type MemberType { get; set; }
        IEnumerable<Row> IRows.Rows(Type holder, MethodInfo test) => Assize.MarkedTests.RowsIn(MemberType ?? holder, memberName, parameters, test);
    }

    public static class Record
    {
        public static Exception Exception(Action testCode) => Check.Thrown(testCode);
        public static Exception Exception(Func<object> testCode) => Check.Thrown(() => testCode());
    }

    public static class Assert
    {
        public static void Equal<T>(T expected, T actual) => Check.Equal(Equality.ByItems(expected, actual), expected, actual);
        public static void Equal<T>(T[] expected, T[] actual) => Equal<object>(expected, actual);
        public static void Equal<T>(IEnumerable<T> expected, IEnumerable<T> actual) => Equal<object>(expected, actual);
        public static void Equal(string expected, string actual, bool ignoreCase = false) =>
            Check.Equal(string.Equals(expected, actual, ignoreCase ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal), expected, actual);
        public static void Equal(double expected, double actual, int precision) => Equal(Math.Round(expected, precision), Math.Round(actual, precision));
        public static void Equal(decimal expected, decimal actual, int precision) => Equal(Math.Round(expected, precision), Math.Round(actual, precision));
        public static void Equal(double expected, double actual, double tolerance) => Check.Equal(Equality.Within(expected, actual, tolerance), expected, actual);
        public static void NotEqual<T>(T expected, T actual) => Check.Unequal(!Equality.ByItems(expected, actual), expected, actual);
        public static void NotEqual<T>(IEnumerable<T> expected, IEnumerable<T> actual) => NotEqual<object>(expected, actual);
        public static void Same(object expected, object actual) => Check.That(expected == actual, "the same object", actual);
        public static void NotSame(object expected, object actual) => Check.That(expected != actual, "another object", actual);

        public static void True(bool? condition, string userMessage = null) => Check.Equal(condition == true, true, condition);
        public static void False(bool? condition, string userMessage = null) => Check.Equal(condition == false, false, condition);
        public static void Null(object value) => Check.Equal(value == null, null, value);
        public static void NotNull(object value) => Check.Unequal(value != null, null, value);
        public static void Fail(string message = null) => Check.Fail("", message);
        public static void InRange<T>(T actual, T low, T high) where T : IComparable =>
            Check.That(low.CompareTo(actual) <= 0 && actual.CompareTo(high) <= 0, "from {0} to {1}", actual, low, high);

        public static T IsType<T>(object value) => Typed<T>(value?.GetType() == typeof(T), value);
        public static T IsAssignableFrom<T>(object value) => Typed<T>(value is T, value);

        static T Typed<T>(bool holds, object value)
        {
            Check.That(holds, typeof(T).Name, value);
            return (T)value;
        }

        public static void Empty(IEnumerable collection) => Check.That(Check.ItemsOf(collection).Count == 0, "nothing", collection);
        public static void NotEmpty(IEnumerable collection) => Check.That(Check.ItemsOf(collection).Count > 0, "an item", collection);
        public static void Contains<T>(T expected, IEnumerable<T> collection) =>
            Check.That(Equality.IsAmong(expected, collection, Equality.ByItems), "to hold {0}", collection, [expected]);
        public static void DoesNotContain<T>(T expected, IEnumerable<T> collection) =>
            Check.That(!Equality.IsAmong(expected, collection, Equality.ByItems), "not to hold {0}", collection, [expected]);
        public static void Contains<T>(IEnumerable<T> collection, Predicate<T> filter) =>
            Check.That(collection.Any(item => filter(item)), "a matching item", collection);
        public static void DoesNotContain<T>(IEnumerable<T> collection, Predicate<T> filter) =>
            Check.That(!collection.Any(item => filter(item)), "no matching item", collection);
        public static void Contains<TKey, TValue>(TKey expected, IDictionary<TKey, TValue> collection) => Contains(expected, collection.Keys);
        public static void DoesNotContain<TKey, TValue>(TKey expected, IDictionary<TKey, TValue> collection) => DoesNotContain(expected, collection.Keys);

        public static T Single<T>(IEnumerable<T> collection)
        {
            var items = Check.ItemsOf(collection);
            Check.That(items.Count == 1, "one item", items);
            return (T)items[0];
        }

        public static void All<T>(IEnumerable<T> collection, Action<T> action)
        {
            NotNull(collection);
            foreach (var item in collection) action(item);
        }

        public static void Collection<T>(IEnumerable<T> collection, params Action<T>[] inspectors)
        {
            var items = Check.ItemsOf(collection);
            Check.That(items.Count == inspectors.Length, "{0} items", items, inspectors.Length);
            foreach (var (item, inspect) in items.Zip(inspectors)) inspect((T)item);
        }

        public static void Contains(string expected, string actual, StringComparison comparisonType = default) =>
            Check.That(actual?.Contains(expected, comparisonType) == true, "to hold {0}", actual, expected);
        public static void DoesNotContain(string expected, string actual, StringComparison comparisonType = default) =>
            Check.That(actual?.Contains(expected, comparisonType) != true, "not to hold {0}", actual, expected);
        public static void StartsWith(string expected, string actual) => Check.That(actual?.StartsWith(expected) == true, "to start with {0}", actual, expected);
        public static void EndsWith(string expected, string actual) => Check.That(actual?.EndsWith(expected) == true, "to end with {0}", actual, expected);
        public static void Matches(string pattern, string actual) => Check.That(actual != null && Regex.IsMatch(actual, pattern), "to match {0}", actual, pattern);

        public static T Throws<T>(Action testCode) where T : Exception => Check.Exactly<T>(testCode);
        public static T Throws<T>(Func<object> testCode) where T : Exception => Check.Exactly<T>(() => testCode());
        public static T ThrowsAny<T>(Action testCode) where T : Exception => Check.OrDerived<T>(testCode);
        public static T ThrowsAny<T>(Func<object> testCode) where T : Exception => Check.OrDerived<T>(() => testCode());
        public static Task<T> ThrowsAsync<T>(Func<Task> testCode) where T : Exception => Task.FromResult(Check.Exactly<T>(Check.Waiting(testCode)));
        public static Task<T> ThrowsAnyAsync<T>(Func<Task> testCode) where T : Exception => Task.FromResult(Check.OrDerived<T>(Check.Waiting(testCode)));
    }
}

namespace Xunit.Abstractions
{
    public interface ITestOutputHelper
    {
        void WriteLine(string format, params object[] args) { }
    }

    sealed class Output : ITestOutputHelper;
}
