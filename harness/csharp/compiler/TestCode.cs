using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Assize;

/// <summary>Test code, rewritten to run whole and to report to the harness. No line moves.</summary>
sealed class TestCode
{
    public const string Run = "[global::Assize.Run] ";
    const int LongestShown = 400;

    static readonly Regex UsingLine = new(@"^[ \t]*(?:global )?(?<directive>using (?:static )?[\w.]+(?: ?= ?[\w.<>, ]+)?;)", RegexOptions.Multiline);
    static readonly Regex Assertion = new(@"^(?:global::)?(?:System\.)?(?:Diagnostics\.)?(?:Debug|Trace)\.(?:Assert|Fail)$");
    static readonly Regex Exit = new(@"^(?:global::)?(?:System\.)?Environment\.Exit$");
    static readonly Regex Main = new(@"^Main(?:_piece\d+)?$");

    public CompilationUnitSyntax Root { get; }
    /// <summary>Its using directives with their lines. Each piece of the test code may start with some.</summary>
    public List<(string Text, int Line)> Usings { get; } = [];
    /// <summary>All that it refers to.</summary>
    public HashSet<string> Names { get; }
    public bool MakesSolution { get; }
    public bool MustAssert { get; }
    /// <summary>Whether it has the attributes of a framework's tests.</summary>
    public bool HasMarks { get; }

    public TestCode(string written, CSharpParseOptions options)
    {
        var lines = SourceText.From(written).Lines;
        var bare = UsingLine.Replace(written, match =>
        {
            Usings.Add((match.Groups["directive"].Value, lines.IndexOf(match.Index) + 1));
            return Source.Blank(match.Value);
        });
        var root = Source.Parse(bare, Source.TestsFile, options);
        Problems.RequireSyntax(root);
        root = root.Changed(PiecesApart(root));
        Names = [.. root.Names()];
        MakesSolution = root.All<ObjectCreationExpressionSyntax>().Any(made => made.Type.ToString() == "Solution");
        HasMarks = root.All<AttributeSyntax>().Any(mark => Regex.IsMatch(mark.Name.ToString(), @"\b(?:Fact|Theory|(?:Data)?Test(?:Case\w*|Method)?)$"));
        var calls = root.All<InvocationExpressionSyntax>().ToList();
        var assertions = calls.FindAll(call => IsAssertion(call, root));
        var exits = calls.FindAll(call => Exit.IsMatch(call.Expression.ToString()));
        var canFailOtherwise = exits.Count > 0 || root.DescendantTokens().Any(token => token.IsKind(SyntaxKind.ThrowKeyword));
        var claims = assertions.Concat(calls.Where(call => HasMarks && call.Expression.ToString().Contains("Assert.")));
        MustAssert = !canFailOtherwise && claims.Any(call => !Regex.IsMatch(call.ToString(), @"^[\w.]*(?:Fail\(|Assert\(false\b)"));
        Root = root.Changed([
            .. assertions.SelectMany(Reporting),
            .. exits.Select(call => new TextChange(call.Expression.Span, "global::Assize.Tests.Exit")),
            .. root.All<MethodDeclarationSyntax>().Where(method => IsStart(method)).Select(method => Source.Insert(method.SpanStart, Run)),
        ]);
    }

    /// <summary>Whether it uses this name without declaring it anywhere.</summary>
    public bool Needs(string name) =>
        Names.Contains(name) && !Root.DescendantTokens().Any(token => token.Text == name && token.Parent is not SimpleNameSyntax);

    /// <summary>A <c>Main</c>, or a test that neither the test code nor a framework calls.</summary>
    public bool IsStart(SyntaxNode function)
    {
        var name = function.Name();
        if (Names.Contains(name) || function.ChildNodes().Any(child => child is AttributeListSyntax)) return false;
        if (Main.IsMatch(name)) return !HasMarks;
        var takesNothing = function.ChildNodes().OfType<ParameterListSyntax>().Single().Parameters.Count == 0;
        var isFound = Names.Contains("GetMethods") || HasMarks || function.Modifiers().Any(SyntaxKind.OverrideKeyword);
        var givesNothing = function.ChildNodes().OfType<TypeSyntax>().First().ToString() is "void" or "Task";
        var checks = Regex.IsMatch(name, "^(?:Run|Check)|[Tt]est") || function.Names().Contains("Assert");
        return takesNothing && givesNothing && checks && !isFound;
    }

    bool IsAssertion(InvocationExpressionSyntax call, CompilationUnitSyntax root)
    {
        var callee = call.Expression.ToString();
        if (callee == "Assert") return Usings.Exists(each => Regex.IsMatch(each.Text, @"static .*\.(?:Debug|Trace);"));
        return Assertion.IsMatch(callee) && !root.TopLevel().Any(member => member.Name() is "Debug" or "Trace");
    }

    /// <summary>Where the claim starts with a call, as <c>F(x) == y</c> and <c>F(x).Equals(y)</c> do, its result is noted for the message.</summary>
    static IEnumerable<TextChange> Reporting(InvocationExpressionSyntax call)
    {
        var shown = Regex.Replace(call.ToString(), @"\s+", " ");
        var source = SymbolDisplay.FormatLiteral(shown.Length > LongestShown ? shown[..LongestShown] + "…" : shown, quote: true);
        yield return new(call.Expression.Span, $"global::Assize.Tests.At({call.Line()}, {source}).{call.Expression.GetLastToken()}");
        var claim = call.ArgumentList.Arguments.FirstOrDefault()?.Expression;
        // `x.Equals(null)` can only mean that x is null, but for a class it would then throw.
        if (claim is InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax { Name.Identifier.Text: "Equals" } access } equals
            && equals.ArgumentList.Arguments is [{ Expression.RawKind: (int)SyntaxKind.NullLiteralExpression }])
        {
            yield return Source.Insert(claim.SpanStart, "(object)global::Assize.Tests.Seen(");
            yield return new(TextSpan.FromBounds(access.Expression.Span.End, claim.Span.End), ") is null");
            yield break;
        }
        var first = claim switch
        {
            BinaryExpressionSyntax { RawKind: (int)SyntaxKind.EqualsExpression } equality => equality.Left,
            InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax { Name.Identifier.Text: "Equals" or "SequenceEqual" } equality } => equality.Expression,
            _ => null,
        };
        if (first is not InvocationExpressionSyntax) yield break;
        yield return Source.Insert(first.SpanStart, "global::Assize.Tests.Seen(");
        yield return Source.Insert(first.Span.End, ")");
    }

    /// <summary>Where a piece declares a name again, that name is <c>NAME_piece2</c> from there on.</summary>
    static IEnumerable<TextChange> PiecesApart(CompilationUnitSyntax root)
    {
        HashSet<string> seen = [];
        Dictionary<string, int> pieces = [];
        foreach (var node in root.TopLevel().Select(Source.Unwrapped))
        {
            var parameters = node.IsType() ? null : node.ChildNodes().OfType<ParameterListSyntax>().FirstOrDefault();
            foreach (var name in node.Declared().Where(_ => !node.Modifiers().Any(SyntaxKind.PartialKeyword)))
                if (!seen.Add($"{name.Text}{parameters}")) pieces[name.Text] = pieces.GetValueOrDefault(name.Text, 1) + 1;
            foreach (var token in node.DescendantTokens().Where(token => token.IsKind(SyntaxKind.IdentifierToken)))
                if (pieces.TryGetValue(token.Text, out var piece) && !token.GetPreviousToken().IsKind(SyntaxKind.DotToken))
                    yield return new(token.Span, $"{token.Text}_piece{piece}");
        }
    }
}
