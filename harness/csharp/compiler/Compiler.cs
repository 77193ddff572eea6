using System.Reflection;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Emit;

namespace Assize;

/// <summary>Compiles a sample as a new console project would. Only the standard library's symbols are shared between requests.</summary>
sealed class Compiler : IAnalyzerAssemblyLoader
{
    const string AmbiguousName = "CS0104";

    /// <summary>What the SDK imports for every file.</summary>
    static readonly string[] ImpliedUsings =
        ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading", "System.Threading.Tasks"];
    /// <summary>What code without any using directive may also take for granted, as on LeetCode.</summary>
    static readonly string[] UsualUsings = ["System.Text", "System.Text.RegularExpressions", "System.Numerics", "System.Globalization"];
    /// <summary>The standard library's source generators, by the attributes that ask for them.</summary>
    static readonly (string Mark, string File)[] Generators =
        [("GeneratedRegex", "System.Text.RegularExpressions.Generator.dll"), ("JsonSerializable", "System.Text.Json.SourceGeneration.dll")];
    static readonly EmitOptions WithLines = new(debugInformationFormat: DebugInformationFormat.Embedded);

    readonly string generatorFolder;
    readonly CSharpCompilation program, library;

    public Compiler(string generatorFolder, string[] assemblies)
    {
        this.generatorFolder = generatorFolder;
        var options = new CSharpCompilationOptions(
            OutputKind.ConsoleApplication, optimizationLevel: OptimizationLevel.Release, allowUnsafe: true, warningLevel: 0, concurrentBuild: false,
            deterministic: true, nullableContextOptions: NullableContextOptions.Annotations);
        program = CSharpCompilation.Create("assize-sample", null, assemblies.Select(path => MetadataReference.CreateFromFile(path)), options);
        library = program.WithOptions(options.WithOutputKind(OutputKind.DynamicallyLinkedLibrary));
        // Compilations that are derived from these use the symbols that they hold.
        _ = (program.GlobalNamespace, library.GlobalNamespace);
    }

    public byte[] Compile(Request request)
    {
        string[] symbols = request.IsForSpeed ? ["ONLINE_JUDGE"] : ["DEBUG", "TRACE"];
        var options = new CSharpParseOptions(LanguageVersion.Latest, DocumentationMode.None, preprocessorSymbols: ["NET", "NETCOREAPP", .. symbols]);
        var tests = request.Form == "code" ? new TestCode(request.Tests, options.WithPreprocessorSymbols("NET", "DEBUG", "TRACE")) : null;
        var main = Source.Parse(request.Code, Source.SampleFile, options);
        Problems.RequireSyntax(main);
        var isSnippet = !main.All<UsingDirectiveSyntax>().Any();
        var usings = string.Concat(ImpliedUsings.Concat(isSnippet ? UsualUsings : []).Select(name => $"global using global::{name};"));
        var implied = Source.Parse(usings, "", options).SyntaxTree;
        List<CompilationUnitSyntax> sample = [main, .. request.Files.Select(file => Source.Parse(file.Value, file.Key, options))];
        for (var at = 0; at < sample.Count; at++)
        {
            if (request.Form != "stdin" || Sample.IsBareMain(sample[at]))
                sample[at] = Sample.WithHolder(sample[at], tests, tree => program.AddSyntaxTrees([implied, .. sample.Select(root => root.SyntaxTree)]).GetSemanticModel(tree));
            if (tests != null) sample[at] = Sample.ForTests(sample[at], tests);
        }
        var compilation = (request.Form == "stdin" ? program : library).AddSyntaxTrees([implied, .. sample.Select(root => root.SyntaxTree)]);
        if (tests == null) return Emit([compilation], implied, null);
        var layouts = new Layouts(tests, sample, name => IsNamespace(compilation, name)).All();
        return Emit(layouts.Select(text => compilation.AddSyntaxTrees(Source.Parse(text, Source.TestsFile, (CSharpParseOptions)tests.Root.SyntaxTree.Options).SyntaxTree)), implied, tests);
    }

    static bool IsNamespace(Compilation compilation, string name) =>
        name.Split('.').Aggregate(compilation.GlobalNamespace, (outer, part) => outer?.GetNamespaceMembers().FirstOrDefault(each => each.Name == part)) != null;

    /// <summary>The first that compiles. If none does, the problem is that of the first.</summary>
    byte[] Emit(IEnumerable<Compilation> ways, SyntaxTree implied, TestCode tests)
    {
        Refusal first = null;
        foreach (var compilation in ways.Select(WithGenerated))
        {
            if (Emit(compilation, out var errors) is { } assembly) return assembly;
            // What is implied must not break code that is right as it stands.
            if (errors.Exists(error => error.Id == AmbiguousName) && Emit(compilation.RemoveSyntaxTrees(implied), out _) is { } asWritten) return asWritten;
            var lacking = tests == null ? null : errors.Select(error => Frameworks.Unsupported(error, compilation, tests)).FirstOrDefault(what => what != null);
            var isSampleBroken = errors[0].Location.SourceTree?.FilePath != Source.TestsFile;
            first ??= lacking == null || isSampleBroken ? new('X', Problems.Describe(errors)) : new('U', lacking);
        }
        throw first;
    }

    static byte[] Emit(Compilation compilation, out List<Diagnostic> errors)
    {
        var assembly = new MemoryStream();
        var result = compilation.Emit(assembly, options: WithLines);
        errors = Problems.Errors(result.Diagnostics);
        return result.Success ? assembly.ToArray() : null;
    }

    Compilation WithGenerated(Compilation compilation)
    {
        var asked = Generators.Where(each => compilation.SyntaxTrees.Any(tree => tree.ToString().Contains(each.Mark)));
        var generators = asked.SelectMany(each => new AnalyzerFileReference(Path.Join(generatorFolder, each.File), this).GetGenerators(LanguageNames.CSharp)).ToList();
        if (generators.Count == 0) return compilation;
        var driver = CSharpGeneratorDriver.Create(generators, parseOptions: (CSharpParseOptions)compilation.SyntaxTrees.First().Options);
        driver.RunGeneratorsAndUpdateCompilation(compilation, out var whole, out _);
        return whole;
    }

    void IAnalyzerAssemblyLoader.AddDependencyLocation(string path) { }

    Assembly IAnalyzerAssemblyLoader.LoadFromPath(string path) => Assembly.LoadFrom(path);
}
