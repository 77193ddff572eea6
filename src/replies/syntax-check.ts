import { countLineBreaks } from "../base/text.js";
import { dialectOf, type ParsedLanguage, parserFor } from "../languages/dialect.js";
import { pythonSyntaxProblem } from "../languages/python/ruff.js";
import type { SyntaxProblem } from "../syntax/syntax.js";
import { isProgram, MOST_CHARACTERS_PARSED } from "./program/well-formed.js";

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

const AS_BODY: Partial<Record<ParsedLanguage, string>> = {
  go: "func f() {\n%\n}",
  java: "class A { void f() {\n%\n} }",
  cpp: "void f() {\n%\n}",
};
/** How the compilers say that a statement stands where only a declaration may. */
const OUTSIDE_A_FUNCTION =
  /outside function body|expected (?:unqualified-id|declaration)|illegal start of type|<identifier> expected|class, interface, .*expected/;

/** Whether the compiler's `problem` is only that these are statements, to be pasted into a function. */
export async function areLooseStatements(
  code: string,
  language: ParsedLanguage,
  problem: string,
): Promise<boolean> {
  const wrapped = AS_BODY[language]?.replace("%", () => code);
  if (wrapped === undefined || wrapped.length > MOST_CHARACTERS_PARSED || !OUTSIDE_A_FUNCTION.test(problem))
    return false;
  return !(await parserFor(language))(wrapped).hasError;
}
