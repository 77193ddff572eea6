using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Assize;

/// <summary>Converts plain values to the types that a method declares, or throws a <see cref="Misfit"/>.</summary>
sealed class Arguments
{
    /// <summary>How far the types are from the values' own, which decides between overloads.</summary>
    public long Distance;

    public object[] For(ParameterInfo[] parameters, object[] values)
    {
        var arguments = new object[parameters.Length];
        var next = 0;
        foreach (var parameter in parameters)
        {
            var type = parameter.ParameterType;
            var isLast = parameter.Position == parameters.Length - 1;
            if (parameter.IsOut) continue;
            if (isLast && parameter.IsDefined(typeof(ParamArrayAttribute)) && values[next..] is not [Items])
                (arguments[parameter.Position], next) = (To(type, new Items('[', values[next..])), values.Length);
            else if (next < values.Length) arguments[parameter.Position] = To(type, values[next++]);
            else if (parameter.HasDefaultValue) arguments[parameter.Position] = parameter.DefaultValue;
            else next = int.MaxValue - 1;
            if (next > values.Length) break;
        }
        return next == values.Length ? arguments : throw new Misfit($"the function does not take {values.Length} of them");
    }

    object To(Type declared, object value)
    {
        var type = declared.IsByRef ? declared.GetElementType() : declared;
        var underlying = Nullable.GetUnderlyingType(type);
        if (value == null && (underlying != null || !type.IsValueType)) return null;
        try
        {
            if (value != null && Converted(underlying ?? type, value) is { } converted) return converted;
        }
        catch (Exception error) when (error is OverflowException or FormatException or ArgumentException or TargetInvocationException)
        {
            // The type cannot hold it.
        }
        throw new Misfit($"{Errors.Shorten(Results.Show(value), 200)} is not a value of type {Name(type)}");
    }

    static string Name(Type type) =>
        type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GenericTypeArguments.Select(Name))}>" : type.Name;

    object Converted(Type type, object value)
    {
        if (type == value.GetType()) return value;
        if (type == typeof(object)) return Far(Natural(value));
        if (Spans.IsSpan(type)) return To(type.GenericTypeArguments[0].MakeArrayType(), value);
        return value switch
        {
            long whole when type == typeof(int) => checked((int)whole),
            string text => Far(FromText(type, text)),
            byte[] bytes => Far(To(type, new Items('[', Array.ConvertAll(bytes, object (each) => (long)each)))),
            Items items => FromItems(type, items),
            bool or Complex => null,
            _ => Far(FromNumber(type, value)),
        };
    }

    object Far(object converted)
    {
        Distance++;
        return converted;
    }

    object FromNumber(Type type, object number)
    {
        var digits = ((IFormattable)number).ToString(null, CultureInfo.InvariantCulture);
        if (type == typeof(double)) return double.Parse(digits);
        if (type == typeof(decimal)) return Far(decimal.Parse(digits, NumberStyles.Float));
        if (type == typeof(float)) return float.Parse(digits) is var near && float.IsFinite(near) == double.IsFinite(double.Parse(digits)) ? Far(near) : null;
        if (number is double real) digits = double.IsInteger(real) ? (string)Far(Far(real.ToString("F0"))) : null;
        if (digits == null || type == typeof(char)) return null;
        if (type.IsEnum) return Enum.Parse(type, digits);
        return type.GetInterface("IBinaryInteger`1") == null ? null : type.GetMethod("Parse", [typeof(string)]).Invoke(null, [digits]);
    }

    object FromText(Type type, string text)
    {
        if (type == typeof(char)) return char.Parse(text);
        if (type == typeof(StringBuilder)) return new StringBuilder(text);
        if (type.IsEnum) return Enum.Parse(type, text, ignoreCase: true);
        if (type == typeof(byte[])) return Encoding.UTF8.GetBytes(text);
        if (type.Name is nameof(DateTime) or nameof(DateTimeOffset) or nameof(DateOnly) or nameof(TimeOnly) or nameof(TimeSpan) or nameof(Guid))
            return type.GetMethod("Parse", [typeof(string)]).Invoke(null, [text]);
        return ItemType(type) == typeof(char) ? FromItems(type, new('[', [.. text.Select(each => each.ToString())])) : null;
    }

    /// <summary>What an <c>object</c> holds the value as.</summary>
    object Natural(object value) => value switch
    {
        long whole when whole == (int)whole => (int)whole,
        Items { Tag: '{' } map when Array.TrueForAll(map.All, pair => ((Items)pair).All[0] is string) =>
            To(typeof(Dictionary<string, object>), map),
        Items { Tag: '{' } => To(typeof(Dictionary<object, object>), value),
        Items => To(typeof(List<object>), value),
        _ => value,
    };

    static Type ItemType(Type type)
    {
        if (type.IsArray) return type.GetElementType();
        if (type == typeof(string)) return null;
        var generic = type.Name == "IEnumerable`1" ? type : type.GetInterface("IEnumerable`1");
        return generic?.GenericTypeArguments[0] ?? (type.IsAssignableTo(typeof(IEnumerable)) ? typeof(object) : null);
    }

    object FromItems(Type type, Items items)
    {
        if (type.IsArray && type.GetArrayRank() == 2) return Grid(type.GetElementType(), items);
        if (ItemType(type) is not { } itemType) return items.Tag == '{' ? FromMap(type, items) : Constructed(type, items.All);
        var isMap = itemType.Name == "KeyValuePair`2";
        if (items.Tag == '{' && !isMap) return null;
        var array = Array.CreateInstance(itemType, items.All.Length);
        for (var at = 0; at < array.Length; at++) array.SetValue(To(itemType, isMap ? WithTypedKey(itemType, items.All[at]) : items.All[at]), at);
        if (type.IsArray) return array;
        Type[] usual = [
            typeof(List<>).MakeGenericType(itemType),
            isMap ? typeof(Dictionary<,>).MakeGenericType(itemType.GenericTypeArguments) : typeof(HashSet<>).MakeGenericType(itemType),
        ];
        var concrete = type.IsInterface ? Array.Find(usual, type.IsAssignableFrom) : type;
        if (concrete == null) return null;
        if (concrete.GetConstructor([array.GetType()]) is { } copying) return copying.Invoke([array]);
        // A sorted map is made from another map.
        var source = Activator.CreateInstance(usual[isMap ? 1 : 0], [array]);
        return concrete.GetConstructor([source.GetType()])?.Invoke([source]);
    }

    /// <summary>JSON writes every key as text.</summary>
    static object WithTypedKey(Type pair, object entry)
    {
        var isNumeric = pair.GenericTypeArguments[0] is { IsPrimitive: true } key && key != typeof(char);
        return isNumeric && entry is Items { All: [string text, var item] } && long.TryParse(text, out var number) ? new Items('(', [number, item]) : entry;
    }

    Array Grid(Type itemType, Items items)
    {
        var rows = (Array[])To(itemType.MakeArrayType().MakeArrayType(), items);
        var width = rows.FirstOrDefault()?.Length ?? 0;
        if (Array.Exists(rows, row => row?.Length != width)) return null;
        var grid = Array.CreateInstance(itemType, rows.Length, width);
        for (var row = 0; row < rows.Length; row++)
            for (var column = 0; column < width; column++) grid.SetValue(rows[row].GetValue(column), row, column);
        return grid;
    }

    static bool IsComposite(Type type) => type.IsAssignableTo(typeof(ITuple)) || type.Name == "KeyValuePair`2" || Results.IsOfSample(type);

    /// <summary>A tuple, a pair, or a type of the sample, from all that its constructor takes.</summary>
    object Constructed(Type type, object[] values)
    {
        var constructor = Array.Find(type.GetConstructors(), each => each.GetParameters().Length == values.Length);
        return IsComposite(type) ? constructor?.Invoke(For(constructor.GetParameters(), values)) : null;
    }

    /// <summary>A type of the sample. Its constructor takes what it has a name for, and the rest is set.</summary>
    object FromMap(Type type, Items map)
    {
        if (!Results.IsOfSample(type) || type.IsAbstract) return null;
        var entries = map.All.Select(pair => ((Items)pair).All).ToList();
        object[] Named(string name) => entries.Find(entry => entry[0] is string key && Calls.IsSameName(key, name));
        var constructor = type.GetConstructors()
            .Where(each => each.GetParameters().All(parameter => parameter.HasDefaultValue || Named(parameter.Name) != null))
            .MaxBy(each => each.GetParameters().Length);
        if (constructor == null && !type.IsValueType) return null;
        var parameters = constructor?.GetParameters() ?? [];
        var arguments = parameters.Select(each => Named(each.Name) is { } entry ? To(each.ParameterType, entry[1]) : each.DefaultValue);
        var made = constructor?.Invoke([.. arguments]) ?? Activator.CreateInstance(type);
        foreach (var parameter in parameters) entries.Remove(Named(parameter.Name));
        foreach (var member in type.GetMembers(BindingFlags.Public | BindingFlags.Instance))
        {
            if (member is not (FieldInfo or PropertyInfo) || Named(member.Name) is not { } entry) continue;
            if (member is FieldInfo field) field.SetValue(made, To(field.FieldType, entry[1]));
            else if (member is PropertyInfo { CanWrite: true } property) property.SetValue(made, To(property.PropertyType, entry[1]));
            entries.Remove(entry);
        }
        return entries.Count == 0 ? made : null;
    }
}
