using System.Text;
using System.Text.Json;
using Microsoft.Win32.SafeHandles;

namespace Assize;

/// <param name="Form">"calls", "code" or "stdin".</param>
/// <param name="Files">The sample's other source files, by their paths.</param>
/// <param name="IsForSpeed">Build it as a contest judge would.</param>
sealed record Request(string Form, string Code, string Tests, Dictionary<string, string> Files, bool IsForSpeed);

/// <summary>Ends the work on a request. "X" is a program that does not compile, and "U" tests that cannot be run truly.</summary>
sealed class Refusal(char kind, string text) : Exception(text)
{
    public char Kind => kind;
}

/// <summary>
/// The SDK's compiler, kept warm. Its arguments are the compiler's folder, the folder of the standard library's source
/// generators, and the assemblies that samples may use. Each request is JSON, and the answer is "C" and an assembly, or a
/// refusal's kind and text. It never runs what it compiles.
/// </summary>
static class Server
{
    const int StackBytes = 64 << 20;

    static void Main(string[] arguments)
    {
        System.Runtime.Loader.AssemblyLoadContext.Default.Resolving += (context, name) =>
            Path.Join(arguments[0], $"{name.Name}.dll") is var path && File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        new Thread(() => Serve(arguments[1], arguments[2..]), StackBytes).Start();
    }

    static void Serve(string generators, string[] assemblies)
    {
        var compiler = new Compiler(generators, assemblies);
        var requests = new BinaryReader(Console.OpenStandardInput());
        var answers = new FileStream(new SafeFileHandle(3, ownsHandle: false), FileAccess.Write, bufferSize: 0);
        while (requests.ReadBytes(sizeof(int)) is { Length: sizeof(int) } length)
        {
            var request = JsonSerializer.Deserialize<Request>(requests.ReadBytes(BitConverter.ToInt32(length)), Json);
            var (kind, content) = Answer(compiler, request);
            answers.Write([.. BitConverter.GetBytes(1 + content.Length), (byte)kind, .. content]);
        }
    }

    static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web);

    static (char, byte[]) Answer(Compiler compiler, Request request)
    {
        try
        {
            return ('C', compiler.Compile(request));
        }
        catch (Refusal refusal)
        {
            return (refusal.Kind, Encoding.UTF8.GetBytes(refusal.Message));
        }
    }
}
