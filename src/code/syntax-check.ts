import { countLineBreaks } from "../base/text.js";
import { dialectOf } from "./dialect.js";
import { pythonSyntaxProblem, type SyntaxProblem } from "./python-syntax.js";
import { isProgram, MOST_CHARACTERS_PARSED } from "./runnable/well-formed.js";
import { type ParsedLanguage, parserFor } from "./syntax-tree.js";

/** Exact for Python. The other grammars do not expand macros, and accept some code that a compiler refuses. */
export async function syntaxProblem(
  code: string,
  language: ParsedLanguage,
): Promise<SyntaxProblem | undefined> {
  const dialect = dialectOf(language);
  const looksRight = await isProgram(code, dialect);
  const unplaced = looksRight ? undefined : { message: "This is not a program" };
  if (!looksRight && code.length > MOST_CHARACTERS_PARSED) return unplaced;
  if (language === "python") return pythonSyntaxProblem(code);
  const { hasError, firstError } = (await parserFor(language))(code);
  return hasError
    ? { message: "Invalid syntax", line: countLineBreaks(code.slice(0, firstError)) + 1 }
    : unplaced;
}
