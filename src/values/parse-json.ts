import { messageOf, RowProblem } from "../base/errors.js";
import { MAX_NESTING, rowTooDeep } from "../base/limits.js";

const NEEDS_REPAIR = /\d{16}|NaN|Infinity|,\s*[}\]]/;

/**
 * `JSON.parse` for JSON as it is really written: Python's `NaN` (read as missing) and `Infinity`, and trailing
 * commas. Integers too large for a double become strings, so that no digit of an id is lost.
 */
export function parseJson(text: string): unknown {
  const pieces: string[] = [];
  let copiedTo = 0;
  let depth = 0;
  for (let start = 0; start < text.length; ) {
    const quote = text.indexOf('"', start);
    const end = quote < 0 ? text.length : quote;
    for (let at = start; at < end; at++) {
      depth += nestingOf(text.charCodeAt(at));
      if (depth > MAX_NESTING) throw rowTooDeep();
    }
    const between = text.slice(start, end);
    if (NEEDS_REPAIR.test(between)) {
      pieces.push(text.slice(copiedTo, start), repair(between));
      copiedTo = end;
    }
    start = quote < 0 ? end : endOfString(text, quote);
  }
  try {
    return JSON.parse(pieces.join("") + text.slice(copiedTo));
  } catch (error) {
    const hint = /^\s*\{\s*'/.test(text)
      ? "It looks like a Python dict: write it with json.dumps."
      : "Check its quotes, commas and brackets.";
    throw new RowProblem(`not valid JSON (${messageOf(error).replace(/\s+/g, " ")}). ${hint}`);
  }
}

/** 1 for the code of `[` or `{`, and -1 for that of `]` or `}`. Codes compare faster than characters. */
export function nestingOf(code: number): number {
  return code === 0x5b || code === 0x7b ? 1 : code === 0x5d || code === 0x7d ? -1 : 0;
}

/** The position after the string that opens at `quote`, or the text's end if it never closes. */
export function endOfString(text: string, quote: number, mark = '"'): number {
  for (let at = text.indexOf(mark, quote + 1); at >= 0; at = text.indexOf(mark, at + 1))
    if (!isEscaped(text, at)) return at + 1;
  return text.length;
}

export function isEscaped(text: string, at: number): boolean {
  let backslashes = 0;
  while (text[at - 1 - backslashes] === "\\") backslashes++;
  return backslashes % 2 === 1;
}

function repair(outsideStrings: string): string {
  return outsideStrings.replace(
    /,(?=\s*[}\]])|NaN|-?Infinity|(?<![\d.eE+-])-?\d{16}\d*(?![\d.eE])/g,
    (token) => {
      if (token === ",") return "";
      if (token === "NaN") return "null";
      return Number.isSafeInteger(Number(token)) ? token : `"${token}"`;
    },
  );
}
