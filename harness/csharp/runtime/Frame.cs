using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Assize;

/// <summary>A frame that is being written.</summary>
sealed class Frame : BinaryWriter
{
    static readonly FileStream Channel = new(new SafeFileHandle(3, ownsHandle: false), FileAccess.Write, bufferSize: 0);

    public Frame(string kind) : base(new MemoryStream())
    {
        Write(0);
        Text(kind);
    }

    public Frame Tag(char tag) => Bytes([(byte)tag]);

    public Frame Text(string text) => Bytes(Encoding.UTF8.GetBytes(text));

    public Frame Bytes(byte[] bytes)
    {
        Write(bytes);
        return this;
    }

    public void SizedText(string text)
    {
        var bytes = Encoding.UTF8.GetBytes(text);
        Write(bytes.Length);
        Write(bytes);
    }

    public void Send()
    {
        var length = (int)OutStream.Length;
        OutStream.Position = 0;
        Write(length - sizeof(int));
        lock (Channel) Channel.Write(((MemoryStream)OutStream).GetBuffer(), 0, length);
    }
}
