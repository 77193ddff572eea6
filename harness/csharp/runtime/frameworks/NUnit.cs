// The usual part of NUnit 3 and 4. Tests that use any other are left unscored.
using System.Collections;
using System.Reflection;
using Assize.Frameworks;

namespace NUnit.Framework
{
    public class TestFixtureAttribute : Mark;
    public class CategoryAttribute(string name) : Mark;
    public class DescriptionAttribute(string text) : Mark;
    public class TimeoutAttribute(int milliseconds) : Mark;
    public class SetUpAttribute() : Hook(Moment.BeforeEach);
    public class TearDownAttribute() : Hook(Moment.AfterEach);
    public class OneTimeSetUpAttribute() : Hook(Moment.BeforeAll);
    public class OneTimeTearDownAttribute() : Hook(Moment.AfterAll);

    public class IgnoreAttribute(string reason) : Mark
    {
        internal override bool Skips => true;
    }

    public class TestAttribute : TestMark
    {
        internal override bool SharesInstance => true;
    }

    public class TestCaseAttribute(params object[] arguments) : TestAttribute, IRows
    {
        readonly Row row = new(arguments);
        public object ExpectedResult { get => row.Expected.FirstOrDefault(); set => row.Expected = [value]; }
        IEnumerable<Row> IRows.Rows(Type holder, MethodInfo test) => [row];
    }

    public class TestCaseSourceAttribute(string sourceName) : TestAttribute, IRows
    {
        IEnumerable<Row> IRows.Rows(Type holder, MethodInfo test) => Assize.MarkedTests.RowsIn(holder, sourceName, [], test);
    }

    public class TestCaseData(params object[] arguments) : Row(arguments)
    {
        public TestCaseData SetName(string name) => this;

        public TestCaseData Returns(object result)
        {
            Expected = [result];
            return this;
        }
    }

    public delegate void TestDelegate();

    public class Assert : Legacy.ClassicAssert
    {
        public static void That(bool condition, string message = null) => IsTrue(condition);
        public static void That<T>(T actual, Constraint constraint, string message = null) => constraint.Require(() => actual);
        public static void That<T>(Func<T> code, Constraint constraint, string message = null) => constraint.Require(() => Awaited(code()));
        public static void That(TestDelegate code, Constraint constraint, string message = null) => constraint.Require(() => { code(); return null; });
        public static void Multiple(TestDelegate code) => code();
        public static void Fail(string message = null) => Check.Fail("", message);

        public static void Pass(string message = null)
        {
            IsTrue(true);
            throw new EndOfTest();
        }

        static object Awaited(object result) => result == null ? null : Assize.Harness.Awaited(result);

        public static T Throws<T>(TestDelegate code, string message = null) where T : Exception => Check.Exactly<T>(code.Invoke);
        public static T Catch<T>(TestDelegate code, string message = null) where T : Exception => Check.OrDerived<T>(code.Invoke);
        public static T ThrowsAsync<T>(Func<Task> code, string message = null) where T : Exception => Check.Exactly<T>(Check.Waiting(code));
        public static void DoesNotThrow(TestDelegate code, string message = null) => That(code, Framework.Throws.Nothing);
    }

    public class CollectionAssert : Legacy.CollectionAssert;
    public class StringAssert : Legacy.StringAssert;
}

namespace NUnit.Framework.Legacy
{
    public class ClassicAssert
    {
        static void That(object actual, Constraint constraint) => constraint.Require(() => actual);

        public static void AreEqual(object expected, object actual, string message = null) => That(actual, Is.EqualTo(expected));
        public static void AreEqual(double expected, double? actual, double delta, string message = null) => That(actual, Is.EqualTo(expected).Within(delta));
        public static void AreNotEqual(object expected, object actual, string message = null) => That(actual, Is.Not.EqualTo(expected));
        public static void AreSame(object expected, object actual, string message = null) => That(actual, Is.SameAs(expected));
        public static void AreNotSame(object expected, object actual, string message = null) => That(actual, Is.Not.SameAs(expected));
        public static void IsTrue(bool? condition, string message = null) => That(condition, Is.True);
        public static void IsFalse(bool? condition, string message = null) => That(condition, Is.False);
        public static void IsNull(object value, string message = null) => That(value, Is.Null);
        public static void IsNotNull(object value, string message = null) => That(value, Is.Not.Null);
        public static void True(bool? condition, string message = null) => IsTrue(condition);
        public static void False(bool? condition, string message = null) => IsFalse(condition);
        public static void Null(object value, string message = null) => IsNull(value);
        public static void NotNull(object value, string message = null) => IsNotNull(value);
        public static void IsEmpty(IEnumerable collection, string message = null) => That(collection, Is.Empty);
        public static void IsNotEmpty(IEnumerable collection, string message = null) => That(collection, Is.Not.Empty);
        public static void Contains(object expected, ICollection actual, string message = null) => That(actual, Has.Member(expected));
        public static void Greater(object one, object other, string message = null) => That(one, Is.GreaterThan(other));
        public static void GreaterOrEqual(object one, object other, string message = null) => That(one, Is.GreaterThanOrEqualTo(other));
        public static void Less(object one, object other, string message = null) => That(one, Is.LessThan(other));
        public static void LessOrEqual(object one, object other, string message = null) => That(one, Is.LessThanOrEqualTo(other));
        public static void IsInstanceOf<T>(object actual, string message = null) => That(actual, Is.InstanceOf<T>());
    }

    public class CollectionAssert
    {
        public static void AreEqual(IEnumerable expected, IEnumerable actual, string message = null) => ClassicAssert.AreEqual(expected, actual);
        public static void AreNotEqual(IEnumerable expected, IEnumerable actual, string message = null) => ClassicAssert.AreNotEqual(expected, actual);
        public static void AreEquivalent(IEnumerable expected, IEnumerable actual, string message = null) => Assert.That(actual, Is.EquivalentTo(expected));
        public static void Contains(IEnumerable collection, object actual, string message = null) => Assert.That(collection, Has.Member(actual));
        public static void IsEmpty(IEnumerable collection, string message = null) => ClassicAssert.IsEmpty(collection);
    }

    public class StringAssert
    {
        public static void Contains(string expected, string actual, string message = null) => Assert.That(actual, Does.Contain(expected));
        public static void StartsWith(string expected, string actual, string message = null) => Assert.That(actual, Does.StartWith(expected));
        public static void EndsWith(string expected, string actual, string message = null) => Assert.That(actual, Does.EndWith(expected));
    }
}
