/** Whether text is a program as it stands. A parser is loaded only when the text's shape leaves that in doubt. */

import type { Dialect } from "../../languages/dialect.js";
import { parserFor, sourceOf } from "../../languages/dialect.js";
import { pythonSyntaxProblem } from "../../languages/python/ruff.js";
import { BAD, openBrackets, type Source } from "../../syntax/shape.js";
import { hasProse } from "./prose.js";
import { isPlainPython } from "./python-lines.js";

/** Parsers are slow on long text that is full of errors. */
export const MOST_CHARACTERS_PARSED = 30_000;

export async function isProgram(text: string, dialect: Dialect): Promise<boolean> {
  const source = sourceOf(text, dialect);
  if (/```|^~~~/m.test(source.shape)) return false;
  if (dialect === "python") return isPython(source);
  if (isBalanced(source.shape) && !hasProse(source, dialect)) return true;
  // Only in these can a pattern or a macro hide a bracket from the shape.
  if (!isBalanced(source.shape) && dialect !== "javascript" && !/^#\s*(?:if|define)/m.test(source.shape))
    return false;
  if (text.length > MOST_CHARACTERS_PARSED) return false;
  return !(await parserFor(dialect === "javascript" ? "typescript" : dialect))(text).hasError;
}

export function isPython({ text, shape }: Source): boolean {
  return isPlainPython(shape) || (text.length <= MOST_CHARACTERS_PARSED && !pythonSyntaxProblem(text));
}

export function isBalanced(shape: string): boolean {
  return !shape.includes(BAD) && openBrackets(shape)?.length === 0;
}
