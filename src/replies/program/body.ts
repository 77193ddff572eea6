/** Joins a function's body to the starter code that opens the function. */

import type { Dialect } from "../../languages/dialect.js";
import { sourceOf } from "../../languages/dialect.js";
import { withIndent } from "../../syntax/shape.js";
import { parseStatements } from "./blocks.js";
import { withClosingBraces } from "./brace-statements.js";
import { logicalLines } from "./python-lines.js";
import { isDefinition } from "./statement.js";

/** Whether the code returns from a function that it does not open. */
export function isBody(code: string, dialect: Dialect): boolean {
  return parseStatements(code, dialect).some(
    (statement) =>
      !isDefinition(statement) &&
      /\b(?:return|yield)\b/.test(statement.shape) &&
      !/\b(?:def|function|func|class|new \w+\(.{0,200}\) ?\{)\b|=>|->|\]\s?\(/.test(
        statement.shape.split(/\b(?:return|yield)\b/)[0] ?? "",
      ),
  );
}

/** The programs that the two may have been meant to make, the likeliest first. */
export function joinings(prompt: string, body: string, dialect: Dialect): string[] {
  if (dialect !== "python") {
    const endsInComment = sourceOf(`${prompt}x`, dialect).shape.endsWith(" ");
    return [withClosingBraces(prompt + (endsInComment ? "\n" : "") + body, dialect)];
  }
  const lines = logicalLines(sourceOf(prompt, dialect).shape);
  const last = lines.at(-1);
  const head = `${prompt.trimEnd()}\n`;
  const text = body.replace(/^(?:[ \t]*\n)+/, "");
  const margin = /^[ \t]*/.exec(prompt.slice(last?.start))?.[0] ?? "";
  const asItIs = /^[ \t]/.test(text) ? [text] : [];
  if (!last?.code.endsWith(":")) return [...asItIs, ...indentings(text, margin)].map((each) => head + each);
  // With no docstring to show it, the body's second line may show the indent.
  const indents = [`${margin}    `, /\n([ \t]+)\S/.exec(text)?.[1] ?? "\t"];
  return [...asItIs, ...indents.flatMap((indent) => indentings(text, indent))].map((each) => head + each);
}

/** Trimming a body strips its first line's indent; some tools strip every line's. */
function indentings(body: string, indent: string): string[] {
  const first = indent + body.trimStart();
  return /^\s/.test(body) ? [first] : [first, withIndent(sourceOf(body, "python"), indent)];
}
