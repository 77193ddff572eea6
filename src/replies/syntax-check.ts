import { countLineBreaks } from "../base/text.js";
import type { Language } from "../languages/language.js";
import { MOST_CHARACTERS_PARSED, type SyntaxProblem } from "../syntax/syntax.js";
import { openParser } from "../syntax/tree.js";
import { isProgram } from "./program/well-formed.js";
import { isReadable } from "./readable.js";

/**
 * Exact where the language has a checker. A parser does not expand macros, and accepts some code that a compiler
 * refuses. With neither, no problem is known.
 */
export async function syntaxProblem(code: string, language: Language): Promise<SyntaxProblem | undefined> {
  const { checker, parser } = language.syntax ?? {};
  if (!checker && !parser) return undefined;
  const looksRight = !isReadable(language) || (await isProgram(code, language));
  const unplaced = looksRight ? undefined : { message: "This is not a program" };
  if (!looksRight && code.length > MOST_CHARACTERS_PARSED) return unplaced;
  const parse = checker ? undefined : await openParser(language.syntax);
  if (!parse) return checker?.check(code).problem;
  const { hasError, firstError } = parse(code);
  return hasError
    ? { message: "Invalid syntax", line: countLineBreaks(code.slice(0, firstError)) + 1 }
    : unplaced;
}

/** Whether the compiler's `problem` is only that these are statements, to be pasted into a function. */
export async function areLooseStatements(
  code: string,
  { replies, syntax }: Language,
  problem: string,
): Promise<boolean> {
  const loose = replies?.looseStatements;
  if (!loose?.complaint.test(problem) || code.length > MOST_CHARACTERS_PARSED) return false;
  const parse = await openParser(syntax);
  return parse !== undefined && !parse(loose.template.replace("%", () => code)).hasError;
}
