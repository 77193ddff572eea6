using System.Collections;
using System.Runtime.CompilerServices;

namespace Assize.Frameworks;

/// <summary>The frameworks' ways to compare. MSTest's is <c>object.Equals</c>.</summary>
static class Equality
{
    public static bool IsNumber(object value) => value is IConvertible and not Enum && Convert.GetTypeCode(value) is >= TypeCode.SByte and <= TypeCode.Decimal;

    /// <summary>xUnit's: collections by their items, and sets and maps in any order.</summary>
    public static bool ByItems(object expected, object actual) =>
        Equals(expected, actual) || Structurally(expected, actual, ByItems)
        || IsSet(expected) && IsSet(actual) && InAnyOrder(expected, actual, ByItems);

    /// <summary>NUnit's: collections by their items, and numbers of any types by their values.</summary>
    public static bool ByValue(object expected, object actual) => Within(expected, actual, 0);

    public static bool Within(object expected, object actual, double tolerance)
    {
        if (!IsNumber(expected) || !IsNumber(actual))
            return Equals(expected, actual) || Structurally(expected, actual, (one, other) => Within(one, other, tolerance));
        if (expected is not (double or float) && actual is not (double or float))
            return Math.Abs(Convert.ToDecimal(expected) - Convert.ToDecimal(actual)) <= (decimal)tolerance;
        var (wanted, got) = (Convert.ToDouble(expected), Convert.ToDouble(actual));
        return wanted.Equals(got) || Math.Abs(wanted - got) <= tolerance;
    }

    static bool IsSet(object value) => value?.GetType().GetInterface("ISet`1") != null;

    static bool Structurally(object expected, object actual, Func<object, object, bool> equal) => (expected, actual) switch
    {
        (string, string) => false,
        (IDictionary wanted, IDictionary got) =>
            wanted.Count == got.Count && wanted.Keys.Cast<object>().All(key => got.Contains(key) && equal(wanted[key], got[key])),
        (IEnumerable, IEnumerable) => InOrder(expected, actual, equal),
        (ITuple wanted, ITuple got) => wanted.Length == got.Length && Enumerable.Range(0, got.Length).All(at => equal(wanted[at], got[at])),
        _ => false,
    };

    public static bool InOrder(object expected, object actual, Func<object, object, bool> equal)
    {
        var (wanted, got) = (Check.ItemsOf(expected), Check.ItemsOf(actual));
        return wanted.Count == got.Count && wanted.Zip(got, equal).All(holds => holds);
    }

    public static bool InAnyOrder(object expected, object actual, Func<object, object, bool> equal)
    {
        var left = Check.ItemsOf(actual);
        foreach (var wanted in Check.ItemsOf(expected))
        {
            var at = left.FindIndex(item => equal(wanted, item));
            if (at < 0) return false;
            left.RemoveAt(at);
        }
        return left.Count == 0;
    }

    public static bool IsAmong(object wanted, object all, Func<object, object, bool> equal) => Check.ItemsOf(all).Exists(item => equal(wanted, item));
}
