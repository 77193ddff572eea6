// The usual constraints of NUnit's Assert.That.
using System.Collections;
using System.Text.RegularExpressions;
using Assize;
using Assize.Frameworks;
using Test = System.Func<object, bool>;

namespace NUnit.Framework;

/// <summary>A test of a value, or with <c>isOfException</c>, of what computing it throws.</summary>
public class Constraint(Func<string> describe, Test holds, bool isOfException = false)
{
    internal void Require(Func<object> compute)
    {
        var actual = isOfException ? Check.Thrown(() => compute()) : compute();
        Tests.NoteAssertion();
        if (!holds(actual)) Check.Fail(describe(), actual is Exception error ? Errors.Describe(error) : Results.Show(actual));
    }

    public Words And => new(next => new(() => $"{describe()} and {next.Describe()}", value => holds(value) && next.Holds(value), isOfException));
    public Words With => And;

    internal Func<string> Describe => describe;
    internal Test Holds => holds;
    internal bool IsOfException => isOfException;
}

public class EqualConstraint(Words words, object expected, Constraint exact) : Constraint(exact.Describe, exact.Holds, exact.IsOfException)
{
    public Constraint Within(object amount) => words.Then("about", expected, value => Equality.Within(expected, value, Convert.ToDouble(amount)));
}

/// <summary>The start of a constraint, such as <c>Is.Not</c>. <c>complete</c> applies it to what follows.</summary>
public class Words(Func<Constraint, Constraint> complete)
{
    internal static readonly Words None = new(next => next);

    internal Constraint Then(string what, object about, Test holds) => complete(new(() => $"{what} {Results.Show(about)}".TrimStart(), holds));
    Constraint Then(string what, Test holds) => complete(new(() => what, holds));
    Words Prefixed(string what, Func<Test, Test> change) => new(next => complete(new(() => $"{what} {next.Describe()}", change(next.Holds))));

    public Words Not => Prefixed("not", holds => value => !holds(value));
    public Words All => Prefixed("every item", holds => value => Check.ItemsOf(value).TrueForAll(holds.Invoke));
    public Words Some => Prefixed("some item", holds => value => Check.ItemsOf(value).Exists(holds.Invoke));
    public Words Count => Property("Count");
    public Words Length => Property("Length");
    public Words Message => Property("Message");
    public Words Property(string name) =>
        Prefixed(name, holds => value => holds((value?.GetType().GetProperty(name) ?? throw Check.Mismatch($"a {name}", value)).GetValue(value)));

    public EqualConstraint EqualTo(object expected) => new(this, expected, Then("", expected, value => Equality.ByValue(expected, value)));
    public Constraint True => EqualTo(true);
    public Constraint False => EqualTo(false);
    public Constraint Null => EqualTo(null);
    public Constraint Zero => EqualTo(0);
    public Constraint Empty => Then("empty", value => Check.ItemsOf(value).Count == 0);
    public Constraint SameAs(object expected) => Then("the same object", value => value == expected);
    public Constraint TypeOf<T>() => Then(typeof(T).Name, value => value?.GetType() == typeof(T));
    public Constraint InstanceOf<T>() => Then(typeof(T).Name, value => value is T);
    public Constraint EquivalentTo(IEnumerable expected) => Then("in any order", expected, value => Equality.InAnyOrder(expected, value, Equality.ByValue));
    public Constraint GreaterThan(object bound) => Then("over", bound, value => Check.Compare(value, bound) > 0);
    public Constraint GreaterThanOrEqualTo(object bound) => Then("at least", bound, value => Check.Compare(value, bound) >= 0);
    public Constraint LessThan(object bound) => Then("under", bound, value => Check.Compare(value, bound) < 0);
    public Constraint LessThanOrEqualTo(object bound) => Then("at most", bound, value => Check.Compare(value, bound) <= 0);
    public Constraint InRange(object from, object to) => GreaterThanOrEqualTo(from).And.LessThanOrEqualTo(to);
    public Constraint Member(object item) => Then("holding", item, value => Equality.IsAmong(item, value, Equality.ByValue));
    public Constraint Contains(object part) => Contain(part);
    public Constraint Contain(object part) =>
        Then("holding", part, value => value is string text && part is string piece ? text.Contains(piece) : Equality.IsAmong(part, value, Equality.ByValue));
    public Constraint StartWith(string start) => Then("starting with", start, value => value is string text && text.StartsWith(start));
    public Constraint EndWith(string end) => Then("ending with", end, value => value is string text && text.EndsWith(end));
    public Constraint Match(string pattern) => Then("matching", pattern, value => value is string text && Regex.IsMatch(text, pattern));
}

public static class Is
{
    public static Words Not => Words.None.Not;
    public static Words All => Words.None.All;
    public static Constraint True => Words.None.True;
    public static Constraint False => Words.None.False;
    public static Constraint Null => Words.None.Null;
    public static Constraint Zero => Words.None.Zero;
    public static Constraint Empty => Words.None.Empty;
    public static EqualConstraint EqualTo(object expected) => Words.None.EqualTo(expected);
    public static EqualConstraint EqualTo<T>(T[] expected) => Words.None.EqualTo(expected);
    public static Constraint SameAs(object expected) => Words.None.SameAs(expected);
    public static Constraint TypeOf<T>() => Words.None.TypeOf<T>();
    public static Constraint InstanceOf<T>() => Words.None.InstanceOf<T>();
    public static Constraint EquivalentTo(IEnumerable expected) => Words.None.EquivalentTo(expected);
    public static Constraint GreaterThan(object bound) => Words.None.GreaterThan(bound);
    public static Constraint GreaterThanOrEqualTo(object bound) => Words.None.GreaterThanOrEqualTo(bound);
    public static Constraint LessThan(object bound) => Words.None.LessThan(bound);
    public static Constraint LessThanOrEqualTo(object bound) => Words.None.LessThanOrEqualTo(bound);
    public static Constraint InRange(object from, object to) => Words.None.InRange(from, to);
}

public static class Has
{
    public static Words No => Words.None.Not;
    public static Words All => Words.None.All;
    public static Words Some => Words.None.Some;
    public static Words Count => Words.None.Count;
    public static Words Length => Words.None.Length;
    public static Constraint Member(object item) => Words.None.Member(item);
}

public static class Does
{
    public static Words Not => Words.None.Not;
    public static Constraint Contain(object part) => Words.None.Contain(part);
    public static Constraint StartWith(string start) => Words.None.StartWith(start);
    public static Constraint EndWith(string end) => Words.None.EndWith(end);
    public static Constraint Match(string pattern) => Words.None.Match(pattern);
}

public static class Throws
{
    static readonly Words Thrown = new(next => new(next.Describe, next.Holds, isOfException: true));

    public static Constraint Nothing => Thrown.Null;
    public static Constraint Exception => InstanceOf<Exception>();
    public static Constraint ArgumentException => TypeOf<ArgumentException>();
    public static Constraint ArgumentNullException => TypeOf<ArgumentNullException>();
    public static Constraint InvalidOperationException => TypeOf<InvalidOperationException>();
    public static Constraint TypeOf<T>() => Thrown.TypeOf<T>();
    public static Constraint InstanceOf<T>() => Thrown.InstanceOf<T>();
}
