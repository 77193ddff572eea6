using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Assize;

/// <summary>
/// Writes the file of the tests. They get a namespace of their own, inside the sample's, so that the two may declare the same names.
/// They see the sample's types, the static members of those, and its using directives, as if they stood in its file.
/// </summary>
sealed class Layouts(TestCode tests, List<CompilationUnitSyntax> sample, Func<string, bool> isNamespace)
{
    /// <summary>The names by which tests call a class whose true name they cannot know.</summary>
    static readonly string[] UsualNames = ["Solution", "Problem", "Program", "Kata"];
    /// <summary>What tests lean on, and a sample could declare for itself.</summary>
    static readonly string[] ReliedOn = ["Math", "Environment", "Console"];
    /// <summary>Tests that name one of these mean a published package, and not the sample.</summary>
    static readonly Regex WellKnown = new(
        @"^using (?:static )?(?:System|Microsoft|Xunit|NUnit|FluentAssertions|Shouldly|Moq|NSubstitute|FakeItEasy|AutoFixture|Bogus|FsCheck|Newtonsoft|Unity\w*)\b");

    readonly List<MemberDeclarationSyntax> types = [.. sample.SelectMany(Source.TopLevel).Where(Source.IsType)];

    /// <summary>Best first. In the second, the two mean the same by a type that both declare or use, such as a list's node.</summary>
    public IEnumerable<string> All()
    {
        var own = tests.Root.TopLevel().Where(Source.IsType).ToList();
        yield return Write(own.Select(type => Source.Placed(type)), ReliedOn.Where(IsOfSample).Select(name => $"using {name} = global::System.{name};"), "");
        var (testing, data) = (own.FindAll(HoldsTests), own.FindAll(type => !HoldsTests(type)));
        if (data.Count == 0 && !testing.Exists(type => IsOfSample(type.Name())) && !ReliedOn.Any(IsOfSample)) yield break;
        // The tests' own Program must not hide the sample's.
        var renamed = testing.Select(type => Source.Placed(type, IsOfSample(type.Name()) ? Renamed(type) : null));
        yield return Write(renamed, [], string.Concat(data.Where(type => !IsOfSample(type.Name())).Select(type => Source.Placed(type))));
    }

    bool IsOfSample(string name) => types.Exists(type => type.Name() == name);

    static bool HoldsTests(SyntaxNode type) => type.Names().Any(name => name is "Assize" or "Assert" or "CollectionAssert") || type.All<AttributeSyntax>().Any();

    static string Renamed(SyntaxNode type) => type.ToString().Insert(type.Declared().First().Span.End - type.SpanStart, "OfTests");

    static string Namespace(SyntaxNode node) => string.Join(".", node.Ancestors().OfType<BaseNamespaceDeclarationSyntax>().Reverse().Select(each => each.Name));

    static string FullName(SyntaxNode type) => $"global::{Namespace(type)}.{type.Name()}".Replace("::.", "::");

    string Write(IEnumerable<string> ownTypes, IEnumerable<string> aliases, string sharedTypes)
    {
        var namespaces = types.Select(Namespace).Where(name => name != "").Distinct().ToList();
        var classes = types.OfType<TypeDeclarationSyntax>().Where(type => type.TypeParameterList == null && !type.Modifiers.Any(SyntaxKind.FileKeyword)).ToList();
        var statics = classes.Where(type => type.Members.Any(member => tests.Names.Contains(member.Name() ?? ""))).ToList();
        if (statics.Count > 0)
            aliases = aliases.Concat(UsualNames.Where(name => tests.Needs(name) && !IsOfSample(name)).Select(name => $"using {name} = {FullName(statics[0])};"));
        if (IsOfSample("Assert") || classes.Exists(type => type.Members.Any(member => member.Name() == "Assert")))
            aliases = aliases.Concat(Frameworks.AssertAlias(tests));
        // Tests may import the sample by a name that it does not have.
        var written = tests.Usings.DistinctBy(each => each.Text).Where(each => WellKnown.IsMatch(each.Text) || each.Text.Contains('=') || isNamespace(each.Text[6..^1]));
        var ofSample = sample[0].Usings.Where(each => each.Alias == null && each.GlobalKeyword == default && !Frameworks.IsNamedIn(each.ToString()));
        return $$"""
            using System.Diagnostics; {{string.Concat(ofSample)}} {{string.Concat(namespaces.Select(name => $"using {name};"))}}
            {{Frameworks.Implied(tests)}}
            {{string.Concat(written.Select(each => $"\n#line {each.Line} \"{Source.TestsFile}\"\n{each.Text}"))}}
            #line default
            {{(tests.MustAssert ? "[assembly: global::Assize.MustAssert]" : "")}}
            {{sharedTypes}}
            namespace {{string.Concat(namespaces.Take(1).Select(name => name + "."))}}AssizeTests {
            {{string.Concat(aliases)}} {{string.Concat(statics.Select(FullName).Distinct().Select(name => $"using static {name};"))}}
            {{string.Concat(ownTypes)}} {{LooseTests()}} }
            """;
    }

    /// <summary>A class for the methods and statements that stand outside any.</summary>
    string LooseTests()
    {
        var loose = tests.Root.TopLevel().Where(member => !member.IsType()).Select(Source.Unwrapped).ToList();
        bool IsMember(SyntaxNode node) =>
            node is MemberDeclarationSyntax || node.Modifiers().Any(Source.IsAccess) || node is LocalDeclarationStatementSyntax && node.Modifiers().Any(SyntaxKind.StaticKeyword);
        var statements = loose.FindAll(node => !IsMember(node));
        if (statements.TrueForAll(node => node is LocalFunctionStatementSyntax)) statements.Clear();
        bool IsStart(SyntaxNode node) => node is LocalFunctionStatementSyntax && tests.IsStart(node);
        var members = loose.Except(statements).Select(node => Source.Placed(node, (IsStart(node) ? TestCode.Run : "") + node.AsMember(isStatic: true)));
        var calls = statements.Where(IsStart).Select(function => Source.Placed(function, Call((LocalFunctionStatementSyntax)function)));
        var body = string.Concat(statements.Select(node => Source.Placed(node)).Concat(calls));
        var outer = statements.SelectMany(node => node.DescendantNodesAndSelf(inner => inner is not (LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax))).ToList();
        var givesStatus = outer.Exists(node => node is ReturnStatementSyntax { Expression: not null });
        var awaits = outer.Exists(node => node.ChildTokens().Any(token => token.IsKind(SyntaxKind.AwaitKeyword)));
        var result = awaits ? $"async global::System.Threading.Tasks.Task{(givesStatus ? "<int>" : "")}" : givesStatus ? "int" : "void";
        var start = statements.Count == 0 ? "" : $"{TestCode.Run}static {result} Statements(string[] args) {{ {body} {(givesStatus ? "return 0;" : "")} }}";
        return $"class AssizeLoose {{ {string.Concat(members)} {start} }}";
    }

    static string Call(LocalFunctionStatementSyntax function)
    {
        var call = $"{function.Identifier}({(function.ParameterList.Parameters.Count > 0 ? "args" : "")})";
        return function.ReturnType.ToString().Contains("Task") ? $"{call}.GetAwaiter().GetResult();" : $"{call};";
    }
}
