using System.Collections;
using System.Reflection;
using System.Runtime.CompilerServices;
using Assize.Frameworks;

namespace Assize;

/// <summary>Runs the methods that are marked with the attributes of xUnit, NUnit or MSTest.</summary>
static class MarkedTests
{
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.FlattenHierarchy;

    /// <summary>Whether there are any.</summary>
    public static bool Run(Type[] types)
    {
        var found = false;
        foreach (var type in types.Where(type => !type.ContainsGenericParameters && (!type.IsAbstract || type.IsSealed)))
        {
            var tests = Array.FindAll(type.GetMethods(Any), method => method.IsDefined(typeof(TestMark)));
            found |= tests.Length > 0;
            if (tests.Length > 0 && !IsSkipped(type)) Attempt(type.Name, () => RunClass(type, tests));
        }
        return found;
    }

    static bool IsSkipped(MemberInfo member) => member.GetCustomAttributes<Mark>().Any(mark => mark.Skips);

    static void RunClass(Type type, MethodInfo[] tests)
    {
        var marks = tests.SelectMany(test => test.GetCustomAttributes<TestMark>());
        var shared = marks.Any(mark => mark.SharesInstance) ? Instance(type) : null;
        RunHooks(type, shared, Moment.BeforeAll);
        foreach (var test in tests.Where(test => !IsSkipped(test)))
            foreach (var row in Rows(type, test))
            {
                var name = row.Arguments.Length == 0 ? test.Name : $"{test.Name}({string.Join(", ", row.Arguments.Select(each => Results.Show(each)))})";
                if (Attempt(name, () => RunTest(type, shared, test, row))) Tests.Report("Tp");
            }
        RunHooks(type, shared, Moment.AfterAll);
    }

    static object Instance(Type type)
    {
        if (type.IsAbstract) return null;
        if (type.GetConstructor([typeof(Xunit.Abstractions.ITestOutputHelper)]) is { } logging) return logging.Invoke([new Xunit.Abstractions.Output()]);
        if (type.GetConstructor(Any & ~BindingFlags.Static, []) is { } plain) return plain.Invoke([]);
        Tests.Refuse("they use a class whose constructor takes a fixture, which Assize does not support.");
        return null;
    }

    static IEnumerable<Row> Rows(Type type, MethodInfo test)
    {
        if (test.IsGenericMethodDefinition || test.ReturnType == typeof(void) && test.IsDefined(typeof(AsyncStateMachineAttribute)))
            Tests.Refuse($"{test.Name} is generic or async void, which Assize does not support.");
        var sources = test.GetCustomAttributes().OfType<IRows>().ToList();
        if (sources.Count == 0 && test.GetParameters().Length > 0) Tests.Refuse($"{test.Name} has parameters, but no data for them.");
        return sources.Count == 0 ? [new([])] : sources.SelectMany(source => source.Rows(type, test));
    }

    /// <summary>The rows in a static member of the class.</summary>
    public static IEnumerable<Row> RowsIn(Type type, string name, object[] arguments, MethodInfo test)
    {
        var data = type.GetMember(name, Any).FirstOrDefault() switch
        {
            FieldInfo field => field.GetValue(null),
            PropertyInfo property => property.GetValue(null),
            MethodInfo method => Harness.Invoke(method, null, arguments),
            _ => null,
        };
        if (data is not IEnumerable) Tests.Refuse($"{name} gives no data for {test.Name}.");
        foreach (var item in (IEnumerable)data)
            yield return item as Row ?? new(item is object[] row && item.GetType() != test.GetParameters()[0].ParameterType ? row : [item]);
    }

    static void RunTest(Type type, object shared, MethodInfo test, Row row)
    {
        var instance = shared ?? Instance(type);
        try
        {
            RunHooks(type, instance, Moment.BeforeEach);
            var arguments = Passed(test.GetParameters(), row.Arguments);
            object result = null;
            void Call() => result = Harness.Invoke(test, instance, arguments);
            if (test.GetCustomAttribute<ExpectsException>() is { } expects) Check.Throws(expects.Type, !expects.AllowDerivedTypes, Call);
            else Call();
            if (row.Expected is [var expected]) Check.Equal(Equality.ByValue(expected, result), expected, result);
        }
        finally
        {
            RunHooks(type, instance, Moment.AfterEach);
            if (shared == null) (instance as IDisposable)?.Dispose();
        }
    }

    /// <summary>An attribute cannot hold a decimal or a date, so the frameworks convert what it has.</summary>
    static object[] Passed(ParameterInfo[] parameters, object[] given)
    {
        if (parameters is [.., var last] && last.IsDefined(typeof(ParamArrayAttribute)) && given[last.Position..] is not [Array])
        {
            var rest = Array.CreateInstance(last.ParameterType.GetElementType(), given.Length - last.Position);
            Array.Copy(given, last.Position, rest, 0, rest.Length);
            given = [.. given[..last.Position], rest];
        }
        else if (parameters is [{ ParameterType.IsArray: true } only] && given.GetType() == only.ParameterType) given = [given];
        return Array.ConvertAll(parameters, parameter =>
        {
            if (parameter.Position >= given.Length) return parameter.DefaultValue;
            var (value, type) = (given[parameter.Position], Nullable.GetUnderlyingType(parameter.ParameterType) ?? parameter.ParameterType);
            return value is not IConvertible || type.IsInstanceOfType(value) || type.IsEnum ? value : Convert.ChangeType(value, type);
        });
    }

    static void RunHooks(Type type, object instance, Moment moment)
    {
        var hooks = type.GetMethods(Any).Where(method => method.GetCustomAttribute<Hook>()?.Moment == moment);
        // Reflection lists a base class's methods last.
        foreach (var hook in moment is Moment.BeforeAll or Moment.BeforeEach ? hooks.Reverse() : hooks)
            Harness.Invoke(hook, instance, new object[hook.GetParameters().Length]);
    }

    /// <summary>Reports a failure, and gives whether there was none.</summary>
    static bool Attempt(string name, Action action)
    {
        Check.Unmet = null;
        try
        {
            action();
            // The sample may have caught the failure of an assertion in a callback.
            if (Check.Unmet != null) throw Check.Unmet;
            return true;
        }
        catch (Exception thrown)
        {
            var error = Check.Unmet ?? Errors.Cause(thrown);
            if (error is EndOfTest) return true;
            if (error is Failed failed) Tests.Report("Tf", $"{Errors.Shorten(name)}\0{Errors.Shorten(failed.Expected)}\0{Errors.Shorten(failed.Message)}");
            else Tests.Report(Errors.IsFromTests(error) ? "Tf" : "Te", $"{Errors.Shorten(name)}\0\0{Errors.Describe(error)}");
            return false;
        }
    }
}
