using System.Text;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Assize;

/// <summary>Small tools for rewriting source text. What is moved keeps its line, by a <c>#line</c> directive.</summary>
static class Source
{
    public const string SampleFile = "assize-sample.cs", TestsFile = "assize-tests.cs";

    public static CompilationUnitSyntax Parse(string text, string path, CSharpParseOptions options) =>
        CSharpSyntaxTree.ParseText(text, options, path, Encoding.UTF8).GetCompilationUnitRoot();

    public static CompilationUnitSyntax Changed(this CompilationUnitSyntax root, IEnumerable<TextChange> changes) =>
        root.SyntaxTree.WithChangedText(root.SyntaxTree.GetText().WithChanges(changes.OrderBy(change => change.Span))).GetCompilationUnitRoot();

    public static TextChange Insert(int position, string text) => new(new(position, 0), text);

    public static string Blank(string text) => Regex.Replace(text, "[^\n]", " ");

    public static TextChange Blank(SyntaxNode node) => new(node.Span, Blank(node.ToString()));

    public static int Line(this SyntaxNode node) => node.GetLocation().GetMappedLineSpan().StartLinePosition.Line + 1;

    public static string Placed(SyntaxNode node, string text = null) =>
        $"\n#line {node.Line()} \"{node.SyntaxTree.FilePath}\"\n{text ?? node.ToString()}\n";

    public static IEnumerable<T> All<T>(this SyntaxNode node) => node.DescendantNodes().OfType<T>();

    public static IEnumerable<string> Names(this SyntaxNode node) => node.All<SimpleNameSyntax>().Select(name => name.Identifier.Text);

    /// <summary>Its members, and those of its namespaces in their place.</summary>
    public static IEnumerable<MemberDeclarationSyntax> TopLevel(this CompilationUnitSyntax root) =>
        root.DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax)
            .OfType<MemberDeclarationSyntax>()
            .Where(member => member is not BaseNamespaceDeclarationSyntax);

    public static bool IsType(this SyntaxNode node) => node is BaseTypeDeclarationSyntax or DelegateDeclarationSyntax;

    /// <summary>A statement at the top level stands for itself.</summary>
    public static SyntaxNode Unwrapped(this MemberDeclarationSyntax member) => (member as GlobalStatementSyntax)?.Statement ?? (SyntaxNode)member;

    public static IEnumerable<SyntaxToken> Declared(this SyntaxNode node) => node switch
    {
        BaseTypeDeclarationSyntax type => [type.Identifier],
        DelegateDeclarationSyntax type => [type.Identifier],
        MethodDeclarationSyntax method => [method.Identifier],
        LocalFunctionStatementSyntax function => [function.Identifier],
        PropertyDeclarationSyntax property => [property.Identifier],
        FieldDeclarationSyntax field => field.Declaration.Variables.Select(variable => variable.Identifier),
        LocalDeclarationStatementSyntax local => local.Declaration.Variables.Select(variable => variable.Identifier),
        _ => [],
    };

    public static string Name(this SyntaxNode node) => node.Declared().FirstOrDefault().Text;

    public static SyntaxTokenList Modifiers(this SyntaxNode node) => node switch
    {
        MemberDeclarationSyntax member => member.Modifiers,
        LocalFunctionStatementSyntax function => function.Modifiers,
        LocalDeclarationStatementSyntax local => local.Modifiers,
        _ => default,
    };

    public static bool IsAccess(this SyntaxToken modifier) => SyntaxFacts.IsAccessibilityModifier(modifier.Kind());

    /// <summary>Where its modifiers start, or would.</summary>
    public static int AfterAttributes(this SyntaxNode node) =>
        node.ChildNodesAndTokens().First(child => !child.IsKind(SyntaxKind.AttributeList)).SpanStart;

    /// <summary>The text of a declaration that stood outside any class, as a public member of one.</summary>
    public static string AsMember(this SyntaxNode node, bool isStatic)
    {
        var modifiers = node.Modifiers();
        var needsStatic = isStatic && !modifiers.Any(SyntaxKind.StaticKeyword) && !modifiers.Any(SyntaxKind.ConstKeyword);
        var text = new StringBuilder(node.ToString());
        foreach (var access in modifiers.Where(IsAccess).Reverse()) text.Remove(access.SpanStart - node.SpanStart, access.Span.Length);
        return text.Insert(node.AfterAttributes() - node.SpanStart, needsStatic ? "public static " : "public ").ToString();
    }
}
