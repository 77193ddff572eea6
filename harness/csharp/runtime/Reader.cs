using System.Numerics;
using System.Text;

namespace Assize;

/// <summary>A list, a tuple, a set or a map, by its tag. The items of a map are pairs.</summary>
sealed record Items(char Tag, object[] All);

/// <summary>Reads plain values. An integer is a long where it fits one.</summary>
sealed class Reader(byte[] bytes) : BinaryReader(new MemoryStream(bytes))
{
    public bool HasMore => BaseStream.Position < BaseStream.Length;

    public byte[] Sized() => ReadBytes(ReadInt32());

    public object Value() => Value((char)ReadByte());

    object Value(char tag) => tag switch
    {
        'N' => null,
        'T' or 'F' => tag == 'T',
        'i' => (long)ReadInt32(),
        'D' => Integer(Encoding.UTF8.GetString(Sized())),
        'g' => ReadDouble(),
        'y' => Complex(),
        'u' => Encoding.UTF8.GetString(Sized()),
        's' => Sized(),
        '[' or '(' or '<' => Sequence(tag),
        '{' => Map(),
        _ => throw new Misfit("an argument is no plain value"),
    };

    static object Integer(string digits) => long.TryParse(digits, out var small) ? small : (object)BigInteger.Parse(digits);

    object Complex() => new Complex(ReadDouble(), ReadDouble());

    Items Sequence(char tag)
    {
        var items = new object[ReadInt32()];
        for (var at = 0; at < items.Length; at++) items[at] = Value();
        return new(tag, items);
    }

    Items Map()
    {
        List<object> pairs = [];
        for (char tag; (tag = (char)ReadByte()) != '0';) pairs.Add(new Items('(', [Value(tag), Value()]));
        return new('{', pairs.ToArray());
    }
}
