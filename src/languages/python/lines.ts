/** A quick test of Python's lines, which spares most programs the parser. */
import { openBrackets, outlineOf } from "../../syntax/brackets.js";
import { withNames } from "../../syntax/names.js";
import type { Source } from "../../syntax/shape.js";
import { type Indentation, logicalLines } from "../../syntax/statements/indented.js";
import { MOST_CHARACTERS_PARSED } from "../../syntax/syntax.js";
import { ruff } from "./ruff.js";

export const INDENTATION: Indentation = {
  freshStart: /^(?:(?:async )?def|class|import) /,
  clause: /^(?:else|elif|except|finally)\b/,
  decorator: /^@/,
};

export const OPENS_BLOCK = /^(?:async|def|class|if|elif|else|for|while|try|except|finally|with|match|case)\b/;
const OPERATOR_WORDS = /\b(?:and|or|not|in|is|if|else|for|as|from|import|lambda|await|async|yield)\b/g;
const FIRST_WORD =
  /^(?:async\s+)?(?:def|class|elif|while|except|with|return|raise|assert|del|global|nonlocal)\b/;
const MISPLACED_WORD = /\b(?:def|class|elif|while|try|except|with|return|raise|assert|del|pass)\b/;
const TWO_OPERANDS = withNames(/(?:NAME|\d|[)\]}])\s+(?:NAME|\d|")|[")\]}]\s*(?:NAME(?!")|\d)/);
const FOREIGN_CHARACTER = /[^\p{ID_Continue} \t\n"()[\]{}+\-*/%@&|^~<>=!.,:;]|!(?!=)/u;
const LOOSE_OPERATOR = /^(?:[/%&|^<>=,:;]|\*\*|\.(?![.\d]))|(?:[-+/%@&|^~<>=]|(?<![.\d])\.)$/;

export function isPython({ text, shape }: Source): boolean {
  return isPlainPython(shape) || (text.length <= MOST_CHARACTERS_PARSED && !ruff.check(text).problem);
}

/** True of nearly every valid program, and false of prose, cut-off code and code whose indents do not fit. */
function isPlainPython(shape: string): boolean {
  if (openBrackets(shape)?.length !== 0) return false;
  const blocks = [{ indent: 0, inFunction: false }];
  let opener: string | undefined;
  for (const { indent, code } of logicalLines(shape, INDENTATION)) {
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
