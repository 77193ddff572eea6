using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Assize;

/// <summary>Calls the entry point with each list of arguments.</summary>
static class Calls
{
    public const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

    /// <summary>What is tried for the type parameters of a generic method.</summary>
    static readonly Type[] StandIns = [typeof(int), typeof(long), typeof(double), typeof(string), typeof(bool), typeof(object)];

    public static void Serve(Assembly sample, string entryPoint, Reader input)
    {
        var marker = File.Exists("assize-observe") ? File.ReadAllBytes("assize-observe") : null;
        List<MethodInfo> overloads;
        try
        {
            overloads = Load(sample, entryPoint);
        }
        catch (Exception error)
        {
            new Frame("X").Text(Errors.Describe(error)).Send();
            return;
        }
        if (marker != null) Print(marker);
        new Frame("L").Send();
        while (input.HasMore)
        {
            object[] after = [];
            Frame answer;
            try
            {
                after = ((Items)new Reader(input.Sized()).Value()).All;
                var (method, arguments) = Choose(overloads, after);
                answer = Call(method, arguments, ref after);
            }
            catch (Exception error)
            {
                answer = new Frame("E").Text(Errors.Describe(error));
            }
            if (marker != null) Observe(marker, after);
            answer.Send();
        }
    }

    public static bool IsSameName(string one, string other) =>
        string.Equals(one.Replace("_", ""), other.Replace("_", ""), StringComparison.OrdinalIgnoreCase);

    static List<MethodInfo> Load(Assembly sample, string entryPoint)
    {
        var path = entryPoint.Split('.');
        var (name, holder) = (path[^1], path.Length > 1 ? path[^2] : "Solution");
        List<MethodInfo> found = [];
        foreach (var type in sample.GetTypes())
            foreach (var method in type.GetMethods(Declared))
                if (IsSameName(method.Name, name) && !method.IsAbstract && !type.ContainsGenericParameters) found.Add(method);
        if (found.Count == 0) throw new Misfit($"the code does not define a function named {name}");
        Prefer(found, method => method.Name == name);
        Prefer(found, method => method.DeclaringType.Name == holder);
        RuntimeHelpers.RunClassConstructor(found[0].DeclaringType.TypeHandle);
        return [.. found.SelectMany(Instances)];
    }

    static void Prefer(List<MethodInfo> methods, Predicate<MethodInfo> isBetter)
    {
        if (methods.Exists(isBetter)) methods.RemoveAll(method => !isBetter(method));
    }

    static IEnumerable<MethodInfo> Instances(MethodInfo method)
    {
        if (!method.IsGenericMethodDefinition) return [method];
        List<MethodInfo> instances = [];
        foreach (var type in StandIns)
            try
            {
                instances.Add(method.MakeGenericMethod(Array.ConvertAll(method.GetGenericArguments(), _ => type)));
            }
            catch (ArgumentException)
            {
                // The type does not meet the constraints.
            }
        return instances;
    }

    /// <summary>The overload that takes the values with the least change. Of equals, the first.</summary>
    static (MethodInfo, object[]) Choose(List<MethodInfo> overloads, object[] values)
    {
        (MethodInfo, object[]) best = default;
        var (least, why) = (long.MaxValue, (string)null);
        foreach (var method in overloads)
            try
            {
                var conversion = new Arguments();
                var arguments = conversion.For(method.GetParameters(), values);
                // An overload that is not public is a helper.
                var distance = conversion.Distance + (method.IsPublic ? 0 : 1L << 40);
                if (distance < least) (best, least) = ((method, arguments), distance);
                if (distance == 0) break;
            }
            catch (Misfit misfit)
            {
                if (why == null || method.GetParameters().Length == values.Length) why = misfit.Message;
            }
        return least < long.MaxValue ? best : throw new Misfit($"the arguments do not fit the signature: {why ?? "no type meets its constraints"}");
    }

    /// <summary>What the method gives by <c>out</c> follows its result in a tuple.</summary>
    static Frame Call(MethodInfo method, object[] arguments, ref object[] after)
    {
        var receiver = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, nonPublic: true);
        var parameters = method.GetParameters();
        var given = after.Length;
        var started = CpuMicroseconds();
        try
        {
            var result = Spans.AreTakenBy(method) ? Spans.Invoke(method, receiver, arguments) : Harness.Invoke(method, receiver, arguments);
            var frame = new Frame("V");
            frame.Write((CpuMicroseconds() - started) / 1e6);
            List<object> results = method.ReturnType == typeof(void) ? [] : [result];
            foreach (var parameter in parameters)
                if (parameter.IsOut) results.Add(arguments[parameter.Position]);
            Results.Write(frame, results.Count > 1 ? new Items('(', results.ToArray()) : results.FirstOrDefault());
            return frame;
        }
        finally
        {
            var inputs = arguments.Where((_, at) => !parameters[at].IsOut).Take(given).ToArray();
            if (inputs.Length == given) after = inputs;
        }
    }

    [DllImport("libc", EntryPoint = "clock")]
    static extern nint CpuMicroseconds();

    static void Observe(byte[] marker, object[] arguments)
    {
        Print(marker);
        var frame = new Frame("A");
        try
        {
            Results.Write(frame, arguments);
        }
        catch (Exception error)
        {
            Results.Write(frame = new Frame("A"), Array.ConvertAll(arguments, object (_) => error));
        }
        frame.Send();
    }

    static void Print(byte[] marker)
    {
        Console.Out.Flush();
        Console.OpenStandardOutput().Write(marker);
    }
}
