using System.Globalization;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Assize;

/// <summary>Puts the compiler's errors into a few lines.</summary>
static class Problems
{
    const int MostShown = 3, Longest = 500;

    /// <summary>These only say that a member or a statement stands in the wrong place, and it is moved.</summary>
    static readonly string[] Misplaced = ["CS0106", "CS0116", "CS8803", "CS8954", "CS8955", "CS8956", "CS9348"];
    /// <summary>Any other namespace below System that is not there does not exist.</summary>
    static readonly Regex Package = new(
        @"^(?:System\.(?:Windows|Drawing|Data|Web|Reactive|Management|Configuration|CommandLine|Device|DirectoryServices|Runtime\.Caching|IO\.Ports)|Microsoft\.\w+|(?!System\b)\w+)");

    public static List<Diagnostic> Errors(IEnumerable<Diagnostic> all) =>
        [.. all.Where(each => each.Severity == DiagnosticSeverity.Error).OrderBy(each => each.Location.SourceTree?.FilePath == Source.TestsFile).ThenBy(each => each.Location.SourceSpan)];

    /// <summary>What the parser skips would be lost in rewriting.</summary>
    public static void RequireSyntax(CompilationUnitSyntax root)
    {
        var errors = Errors(root.GetDiagnostics().Where(each => !Misplaced.Contains(each.Id)));
        if (errors.Count == 0) return;
        // In these words, the tests are tried on an empty sample, to see whose fault it is.
        var isOfTests = root.SyntaxTree.FilePath == Source.TestsFile;
        throw new Refusal('X', isOfTests ? $"SyntaxError: {Message(errors[0])}{Place(errors[0])}" : Describe(errors));
    }

    public static string Describe(List<Diagnostic> errors) =>
        string.Join("\n", errors.OrderBy(error => MissingPackage(error) == null).Select(error => $"error {error.Id}: {Message(error)}{Place(error)}").Distinct().Take(MostShown));

    static string Message(Diagnostic error)
    {
        if (MissingPackage(error) is { } package) return $"no installed library has the namespace {package}";
        var text = Regex.Replace(error.GetMessage(CultureInfo.InvariantCulture), $@" \(are you missing [^)]*\)|\b(?:{Sample.Holder}|AssizeTests|AssizeLoose)\.", "");
        return text.Length > Longest ? text[..Longest] + "…" : text;
    }

    static string MissingPackage(Diagnostic error)
    {
        var node = error.Id is "CS0246" or "CS0234" ? error.Location.SourceTree?.GetRoot().FindNode(error.Location.SourceSpan) : null;
        var directive = node?.FirstAncestorOrSelf<UsingDirectiveSyntax>();
        return directive is { Alias: null } && Package.Match($"{directive.Name}") is { Success: true } match ? match.Value : null;
    }

    static string Place(Diagnostic error)
    {
        var span = error.Location.GetMappedLineSpan();
        var line = span.StartLinePosition.Line + 1;
        return span.Path switch
        {
            null or "" => "",
            Source.SampleFile => $" (line {line})",
            Source.TestsFile => $" (line {line} of the tests)",
            var file => $" (line {line} of {file})",
        };
    }
}
