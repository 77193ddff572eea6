using System.Reflection;

// What the attributes of the three frameworks have in common.
namespace Assize.Frameworks;

[AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
public abstract class Mark : Attribute
{
    public string Description { get; set; }
    public string DisplayName { get; set; }
    public string TestName { get; set; }
    /// <summary>The time limits are Assize's.</summary>
    public int Timeout { get; set; }

    internal virtual bool Skips => false;
}

public abstract class TestMark : Mark
{
    /// <summary>One object serves all the tests of its class.</summary>
    internal virtual bool SharesInstance => false;
}

public enum Moment { BeforeAll, BeforeEach, AfterEach, AfterAll }

public abstract class Hook(Moment moment) : Mark
{
    internal Moment Moment => moment;
}

public abstract class ExpectsException(Type type) : Mark
{
    internal Type Type => type;
    public bool AllowDerivedTypes { get; set; }
}

/// <summary>The arguments of one run of a test.</summary>
public class Row(object[] arguments)
{
    /// <summary>C# passes a lone null as the list itself.</summary>
    internal object[] Arguments => arguments ?? [null];
    /// <summary>Holds the result that the test must return, if it must.</summary>
    internal object[] Expected = [];
}

interface IRows
{
    IEnumerable<Row> Rows(Type holder, MethodInfo test);
}
