/** Python's logical lines, and a quick test of them that spares most programs the parser. */

import { bracketChange, indentWidth, openBrackets, outlineOf } from "../../syntax/shape.js";
import { withNames } from "./names.js";

export interface LogicalLine {
  /** Offsets of the whole line. */
  start: number;
  end: number;
  indent: number;
  /** Its shape, trimmed. */
  code: string;
}

/** No bracket can hold these, so they end one that was left open. */
const FRESH_START = /^(?:(?:async )?def|class|import) /;

export function logicalLines(shape: string): LogicalLine[] {
  const lines: LogicalLine[] = [];
  let depth = 0;
  let continues = false;
  let start = 0;
  for (const line of shape.split("\n")) {
    const end = start + line.length;
    const last = lines.at(-1);
    if (FRESH_START.test(line)) depth = 0;
    if (last && (depth > 0 || continues)) last.end = end;
    else if (line.trim() !== "") lines.push({ start, end, indent: indentWidth(line), code: "" });
    depth = Math.max(0, depth + bracketChange(line));
    continues = line.endsWith("\\");
    start = end + 1;
  }
  for (const line of lines) line.code = shape.slice(line.start, line.end).replaceAll("\\\n", "  ").trim();
  return lines;
}

export const OPENS_BLOCK = /^(?:async|def|class|if|elif|else|for|while|try|except|finally|with|match|case)\b/;
const OPERATOR_WORDS = /\b(?:and|or|not|in|is|if|else|for|as|from|import|lambda|await|async|yield)\b/g;
const FIRST_WORD =
  /^(?:async\s+)?(?:def|class|elif|while|except|with|return|raise|assert|del|global|nonlocal)\b/;
const MISPLACED_WORD = /\b(?:def|class|elif|while|try|except|with|return|raise|assert|del|pass)\b/;
const TWO_OPERANDS = withNames(/(?:NAME|\d|[)\]}])\s+(?:NAME|\d|")|[")\]}]\s*(?:NAME(?!")|\d)/);
const FOREIGN_CHARACTER = /[^\p{ID_Continue} \t\n"()[\]{}+\-*/%@&|^~<>=!.,:;]|!(?!=)/u;
const LOOSE_OPERATOR = /^(?:[/%&|^<>=,:;]|\*\*|\.(?![.\d]))|(?:[-+/%@&|^~<>=]|(?<![.\d])\.)$/;

/** True of nearly every valid program, and false of prose, cut-off code and code whose indents do not fit. */
export function isPlainPython(shape: string): boolean {
  if (openBrackets(shape)?.length !== 0) return false;
  const blocks = [{ indent: 0, inFunction: false }];
  let opener: string | undefined;
  for (const { indent, code } of logicalLines(shape)) {
    const outer = blocks.at(-1) as (typeof blocks)[number];
    if (opener !== undefined) {
      if (indent <= outer.indent) return false;
      blocks.push({ indent, inFunction: outer.inFunction || /^(?:async\s+)?def\b/.test(opener) });
    }
    while (indent < (blocks.at(-1)?.indent ?? 0)) blocks.pop();
    const block = blocks.at(-1);
    if (indent !== block?.indent || !isPlainLine(code)) return false;
    if (!block.inFunction && /^(?:return|yield)\b/.test(code)) return false;
    if (!block.inFunction && !/^(?:async\s+)?def\b/.test(code) && /\breturn\b/.test(code)) return false;
    opener = code.endsWith(":") ? code : undefined;
  }
  return opener === undefined;
}

function isPlainLine(code: string): boolean {
  if (FOREIGN_CHARACTER.test(code) || LOOSE_OPERATOR.test(code)) return false;
  const outline = outlineOf(code);
  const opensBlock = OPENS_BLOCK.test(code);
  if (opensBlock ? !/:|^(?:match|case)/.test(outline) : code.endsWith(":")) return false;
  if (!opensBlock && /\bfor\b/.test(outline)) return false;
  if (!opensBlock && /\bif\b/.test(outline) && !/\belse\b/.test(outline)) return false;
  const rest = code
    .replace(FIRST_WORD, "")
    .replace(/^(?:try|pass)\b|[:;] ?(?:return|raise|pass)\b/g, ",")
    .replace(OPERATOR_WORDS, ",");
  return !MISPLACED_WORD.test(rest) && !TWO_OPERANDS.test(rest);
}
