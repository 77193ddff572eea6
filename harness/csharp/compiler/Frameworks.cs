using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Assize;

/// <summary>The harness has the usual part of xUnit, NUnit and MSTest. This tells when tests need more.</summary>
static class Frameworks
{
    const string Harness = "assize-harness";

    static readonly Regex Namespaces = new(@"\b(?:Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)\b");
    /// <summary>Types of the frameworks that the harness lacks.</summary>
    static readonly Regex Lacking = new(
        "^(?:I(?:Class|Collection)Fixture|IAsyncLifetime|TheoryData|TestContext|Assume|Warn|Contains|FileAssert|DirectoryAssert|Randomizer"
        + "|(?:Assertion|AssertFailed|AssertInconclusive|Xunit)Exception|DynamicDataSourceType|PrivateObject|PrivateType|ClassicAssert)$");

    public static bool IsNamedIn(string text) => Namespaces.IsMatch(text);

    /// <summary>A test project imports its framework for every file.</summary>
    public static string Implied(TestCode tests)
    {
        bool Uses(params string[] names) => names.Any(tests.Needs);
        if (tests.Usings.Exists(each => IsNamedIn(each.Text))) return "";
        if (Uses("TestMethod", "DataTestMethod", "ThrowsException")) return "using Microsoft.VisualStudio.TestTools.UnitTesting;";
        if (Uses("Fact", "Theory") || Uses("Assert") && Uses("Equal")) return "using Xunit;";
        return Uses("Assert") || tests.HasMarks ? "using NUnit.Framework;" : "";
    }

    /// <summary>The directive that gives the tests their framework's <c>Assert</c>, although the sample has one too.</summary>
    public static IEnumerable<string> AssertAlias(TestCode tests)
    {
        var usings = string.Concat(tests.Usings.Select(each => each.Text)) + Implied(tests);
        var framework = Regex.Match(usings, @"(?<=using )(?:Xunit|NUnit\.Framework|Microsoft\.VisualStudio\.TestTools\.UnitTesting)(?=;)");
        var meansClass = tests.Needs("Assert") && tests.Root.All<MemberAccessExpressionSyntax>().Any(access => access.Expression.ToString() == "Assert");
        return framework.Success && meansClass && !usings.Contains("using Assert") ? [$"using Assert = global::{framework}.Assert;"] : [];
    }

    /// <summary>What the tests use and the harness lacks, if that is what this error in them says. No sample can bring one about.</summary>
    public static string Unsupported(Diagnostic error, Compilation compilation, TestCode tests)
    {
        var tree = error.Location.SourceTree;
        if (tree?.FilePath != Source.TestsFile) return null;
        var node = tree.GetRoot().FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);
        var model = compilation.GetSemanticModel(tree);
        bool IsOurs(ISymbol symbol) => symbol?.ContainingAssembly?.Name == Harness;
        if (node.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { } directive) return IsNamedIn(directive.ToString()) ? $"{directive.Name}" : null;
        // The values in an attribute may name what the sample lacks.
        var isValue = node.FirstAncestorOrSelf<AttributeArgumentSyntax>()?.Expression.Span.Contains(node.Span) == true && error.Id != "CS1503";
        if (tests.HasMarks && !isValue && node.FirstAncestorOrSelf<AttributeSyntax>() is { } mark) return $"[{mark}]";
        if (error.Id is "CS0103" or "CS0246") return tests.HasMarks && node is SimpleNameSyntax name && Lacking.IsMatch(name.Identifier.Text) ? $"{name}" : null;
        // A member that does not exist.
        if (error.Id is "CS0117" or "CS1061") return node.Parent is MemberAccessExpressionSyntax access && IsOurs(model.GetTypeInfo(access.Expression).Type) ? $"{access}" : null;
        // An overload that does not exist.
        var call = node.AncestorsAndSelf().OfType<InvocationExpressionSyntax>().FirstOrDefault();
        if (call == null || !model.GetMemberGroup(call.Expression).Any(IsOurs)) return null;
        var isOfShape = error.Id is "CS1501" or "CS1739" or "CS7036" or "CS0305" or "CS0308" or "CS0121" or "CS1660" or "CS9174";
        // An option that some overload takes is not the fault, but the type of what is compared, which may be the sample's.
        bool IsTaken(ArgumentSyntax option, int at) => model.GetMemberGroup(call.Expression).OfType<IMethodSymbol>()
            .Any(method => at < method.Parameters.Length && model.ClassifyConversion(option.Expression, method.Parameters[at].Type).IsImplicit);
        var isOfOption = error.Id == "CS1503" && call.ArgumentList.Arguments.Where((option, at) => at >= 2 && option.Span.Contains(node.Span) && !IsTaken(option, at)).Any();
        return isOfShape || isOfOption ? $"this form of {call.Expression}" : null;
    }
}
