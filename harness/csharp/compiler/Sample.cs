using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Text;

namespace Assize;

/// <summary>Makes a sample's functions reachable from outside it.</summary>
static class Sample
{
    /// <summary>The class that holds what stood outside any.</summary>
    public const string Holder = "AssizeFunctions";

    static IEnumerable<SyntaxNode> Loose(CompilationUnitSyntax root) => root.Members.Select(Source.Unwrapped).Where(node => !node.IsType() && node is not BaseNamespaceDeclarationSyntax);

    static bool IsMember(SyntaxNode node) => node is LocalFunctionStatementSyntax or MemberDeclarationSyntax || node.Modifiers().Any();

    /// <summary>A <c>Main</c> and its helpers, written without their class.</summary>
    public static bool IsBareMain(CompilationUnitSyntax root) => Loose(root).All(IsMember) && Loose(root).Any(node => node.Name() == "Main");

    /// <summary>
    /// Moves the functions at the top level into a class, with the variables that they or the tests use, and the statements that fill
    /// those. The other statements show its usage, and are dropped as a <c>Main</c> is not called. <c>bind</c> gives the types of variables.
    /// </summary>
    public static CompilationUnitSyntax WithHolder(CompilationUnitSyntax root, TestCode tests, Func<SyntaxTree, SemanticModel> bind)
    {
        var loose = Loose(root).ToList();
        if (loose.Count == 0) return root;
        var kept = loose.Where(IsMember).ToHashSet();
        var functions = kept.OfType<LocalFunctionStatementSyntax>().Select(Source.Name).ToHashSet();
        var model = new Lazy<SemanticModel>(() => bind(root.SyntaxTree));
        var variables = loose.OfType<LocalDeclarationStatementSyntax>().Where(local => !IsMember(local)).ToList();
        bool IsUsed(SyntaxToken variable) =>
            tests?.Needs(variable.Text) == true || kept.SelectMany(node => node.All<IdentifierNameSyntax>()).Any(name =>
                name.Identifier.Text == variable.Text && model.Value.GetSymbolInfo(name).Symbol?.Locations.FirstOrDefault()?.SourceSpan == variable.Span);
        // A variable can only use those before it.
        foreach (var local in Enumerable.Reverse(variables))
            if (local.Declared().Any(IsUsed)) kept.Add(local);
        var state = variables.Where(kept.Contains).SelectMany(Source.Declared).Select(name => name.Text).ToHashSet();
        var dropped = variables.Except(kept).SelectMany(Source.Declared).Select(name => name.Text).Concat(functions).Append("Console").Append("args").ToHashSet();
        var filling = loose.Except(kept).Except(variables).Where(node => node.Names().Any(state.Contains) && !node.Names().Any(dropped.Contains));

        var isStatic = tests?.MakesSolution != true;
        var members = loose.Where(kept.Contains).Select(node => Source.Placed(node, Typed(node, node.AsMember(isStatic), model)));
        var holder = $$"""

            {{(isStatic ? "static " : "")}}class {{Holder}} { {{string.Concat(members)}}
            {{(isStatic ? "static" : "public")}} {{Holder}}() { {{string.Concat(filling.Select(node => Source.Placed(node)))}} } }
            """;
        return root.Changed([.. loose.Select(Source.Blank), Source.Insert(root.FullSpan.End, holder)]);
    }

    /// <summary>A field cannot be declared with <c>var</c>.</summary>
    static string Typed(SyntaxNode node, string member, Lazy<SemanticModel> model)
    {
        if (node is not LocalDeclarationStatementSyntax { Declaration.Type: { IsVar: true } type }) return member;
        var at = member.IndexOf("var");
        return member[..at] + model.Value.GetTypeInfo(type).Type?.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat) + member[(at + 3)..];
    }

    /// <summary>
    /// A member is private unless it says otherwise, so the methods that the tests name are opened to them, with the nested types.
    /// A comparison that ignores its operands fails the tests when it is used.
    /// </summary>
    public static CompilationUnitSyntax ForTests(CompilationUnitSyntax root, TestCode tests)
    {
        var members = root.TopLevel().OfType<TypeDeclarationSyntax>().Where(type => type is not InterfaceDeclarationSyntax).SelectMany(type => type.Members);
        var wanted = members.Where(member => member.IsType() || member is MethodDeclarationSyntax { ExplicitInterfaceSpecifier: null } && tests.Names.Contains(member.Name()));
        return root.Changed([.. wanted.SelectMany(Opening), .. root.All<BaseMethodDeclarationSyntax>().SelectMany(Guarding)]);
    }

    static IEnumerable<TextChange> Opening(MemberDeclarationSyntax member) => member.Modifiers.Where(Source.IsAccess).ToList() switch
    {
        [] when !member.Modifiers.Any(SyntaxKind.PartialKeyword) => [Source.Insert(member.AfterAttributes(), "internal ")],
        [{ Text: "private" } access] => [new(access.Span, "internal")],
        _ => [],
    };

    static IEnumerable<TextChange> Guarding(BaseMethodDeclarationSyntax method)
    {
        var name = (method as OperatorDeclarationSyntax)?.OperatorToken.Text ?? method.Name();
        var result = method.ExpressionBody?.Expression ?? (method.Body?.Statements is [ReturnStatementSyntax only] ? only.Expression : null);
        var isComparison = name is "==" or "!=" or "<" or ">" or "<=" or ">=" or "Equals" or "SequenceEqual" or "SetEquals";
        // A type with only one value may say that it equals itself.
        var owner = (method.Parent as TypeDeclarationSyntax)?.Identifier.Text;
        var hasOneValue = method.Parent is TypeDeclarationSyntax { ParameterList: null } type
            && !type.Members.Any(member => member is FieldDeclarationSyntax or PropertyDeclarationSyntax && !member.Modifiers.Any(SyntaxKind.StaticKeyword))
            && method.ParameterList.Parameters.All(parameter => parameter.Type?.ToString() == owner);
        var isConstant = result?.Kind() is SyntaxKind.TrueLiteralExpression or SyntaxKind.FalseLiteralExpression;
        return isComparison && isConstant && !hasOneValue ? [new(result.Span, $"global::Assize.Tests.RefuseComparison(\"{name}\")")] : [];
    }
}
