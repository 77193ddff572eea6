using System.Linq.Expressions;
using System.Reflection;

namespace Assize;

/// <summary>Calls a method that takes or gives a span, which reflection cannot. An array stands for each.</summary>
static class Spans
{
    public static bool IsSpan(Type type) => type.IsByRefLike && type.IsGenericType;

    public static bool AreTakenBy(MethodInfo method) =>
        IsSpan(method.ReturnType) || Array.Exists(method.GetParameters(), parameter => IsSpan(parameter.ParameterType));

    public static object Invoke(MethodInfo method, object receiver, object[] arguments)
    {
        var given = method.GetParameters().Select(parameter => Passed(arguments[parameter.Position], parameter.ParameterType));
        Expression call = Expression.Call(receiver == null ? null : Expression.Constant(receiver), method, given);
        if (IsSpan(call.Type)) call = Expression.Call(call, call.Type.GenericTypeArguments[0] == typeof(char) ? "ToString" : "ToArray", null);
        if (call.Type == typeof(void)) call = Expression.Block(call, Expression.Constant(null));
        return Expression.Lambda<Func<object>>(Expression.Convert(call, typeof(object))).Compile()();
    }

    static Expression Passed(object argument, Type type) =>
        Expression.Convert(Expression.Constant(argument), type.IsByRef ? type.GetElementType() : type);
}
