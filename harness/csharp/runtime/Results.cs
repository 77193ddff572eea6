using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Assize;

/// <summary>Writes what a method returned as a plain value, and shows values in messages.</summary>
static class Results
{
    const int Deepest = 500, MostShown = 100;

    public static bool IsOfSample(Type type) => type.Assembly.GetName().Name == "assize-sample";

    public static void Write(Frame frame, object value, int depth = 0)
    {
        if (depth > Deepest) throw new Misfit($"the result holds itself, or is nested over {Deepest} deep");
        switch (value)
        {
            case null: frame.Tag('N'); break;
            case bool truth: frame.Tag(truth ? 'T' : 'F'); break;
            case int whole: frame.Tag('i').Write(whole); break;
            case double real: frame.Tag('g').Write(real); break;
            case string or char or StringBuilder or Enum: frame.Tag('u').SizedText(value.ToString()); break;
            // By its shortest decimal, so that 0.1f is 0.1.
            case float or decimal or Half: frame.Tag('g').Write(double.Parse(Digits(value), CultureInfo.InvariantCulture)); break;
            case IFormattable when value.GetType().GetInterface("IBinaryInteger`1") != null:
                if (int.TryParse(Digits(value), CultureInfo.InvariantCulture, out var small)) frame.Tag('i').Write(small);
                else frame.Tag('D').SizedText(Digits(value));
                break;
            default: WriteOther(frame, value, depth); break;
        }
    }

    static string Digits(object number) => ((IFormattable)number).ToString(null, CultureInfo.InvariantCulture);

    static void WriteOther(Frame frame, object value, int depth)
    {
        if (ItemsIn(value) is not var (tag, items))
        {
            frame.Tag('?').SizedText(Errors.Shorten(value.ToString() ?? ""));
            return;
        }
        frame.Tag(tag);
        if (tag != '{') frame.Write(items.Length);
        foreach (var item in tag == '{' ? items.SelectMany(pair => ItemsIn(pair).All) : items) Write(frame, item, depth + 1);
        if (tag == '{') frame.Tag('0');
    }

    /// <summary>Null for what is no container. An object of the sample is a map of its public data.</summary>
    static Items ItemsIn(object value)
    {
        var type = value.GetType();
        if (value is Items items) return items;
        if (value is ITuple tuple) return new('(', [.. Enumerable.Range(0, tuple.Length).Select(at => tuple[at])]);
        if (value is DictionaryEntry entry) return new('(', [entry.Key, entry.Value]);
        if (type.Name == "KeyValuePair`2") return new('(', [type.GetProperty("Key").GetValue(value), type.GetProperty("Value").GetValue(value)]);
        if (value is Array { Rank: 2 } grid)
            return new('[', [.. Enumerable.Range(0, grid.GetLength(0)).Select(row => Row(grid, row))]);
        if (value is IEnumerable all)
        {
            var isMap = value is IDictionary || type.GetInterface("IReadOnlyDictionary`2") != null;
            return new(isMap ? '{' : type.GetInterface("ISet`1") != null ? '<' : '[', all.Cast<object>().ToArray());
        }
        object[] data = IsOfSample(type) && value is not (Exception or Delegate) ? [.. PublicData(value)] : [];
        return data.Length > 0 ? new('{', data) : null;
    }

    static object[] Row(Array grid, int row) => [.. Enumerable.Range(0, grid.GetLength(1)).Select(column => grid.GetValue(row, column))];

    static IEnumerable<Items> PublicData(object value)
    {
        const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;
        foreach (var field in value.GetType().GetFields(Public)) yield return new('(', [field.Name, field.GetValue(value)]);
        // A property that is computed may have the type of its owner, and so never end.
        foreach (var property in value.GetType().GetProperties(Public))
            if (property.CanRead && property.GetIndexParameters().Length == 0 && IsStored(property))
                yield return new('(', [property.Name, property.GetValue(value)]);
    }

    static bool IsStored(PropertyInfo property) =>
        property.CanWrite
        || property.GetMethod.IsDefined(typeof(CompilerGeneratedAttribute))
        || property.DeclaringType.IsDefined(typeof(CompilerGeneratedAttribute));

    /// <summary>It runs no query, which might never end.</summary>
    public static string Show(object value, int depth = 0) => value switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string text => $"\"{text.Replace("\n", "\\n").Replace("\0", "\\0")}\"",
        Items or ITuple or ICollection or IReadOnlyCollection<object> when depth < 5 => ShowItems(ItemsIn(value), depth),
        _ => value.GetType().GetInterface("ISet`1") != null && depth < 5 ? ShowItems(ItemsIn(value), depth) : value.ToString(),
    };

    static string ShowItems(Items items, int depth)
    {
        var shown = string.Join(", ", items.All.Take(MostShown).Select(item => Show(item, depth + 1)));
        return items.Tag == '(' ? $"({shown})" : $"[{shown}{(items.All.Length > MostShown ? ", …" : "")}]";
    }
}
