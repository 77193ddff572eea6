/**
 * Just enough reading of C++ and Go to find what stands at the top level. Each function gives a text of the same length
 * and lines as its input, so that a match's position is a position in the source.
 */

const COMMENTS = String.raw`//.*|/\*[\s\S]*?(?:\*/|$)`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\[\s\S])*"?|'(?:[^'\\\n]|\\.)*'?`;
const NOT_CODE = {
  // Numbers are matched, and kept, for the sake of the quotes in 1'000'000.
  cpp: new RegExp(
    String.raw`${COMMENTS}|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)|\b\d[\w']*|${QUOTED}`,
    "g",
  ),
  go: new RegExp(`${COMMENTS}|\`[^\`]*\`?|${QUOTED}`, "g"),
};

export function blank(text: string): string {
  return filled(text, " ");
}

function filled(text: string, character: string): string {
  return text.replace(/[^\n]+/g, (line) => character.repeat(line.length));
}

/** The source with spaces for its comments, and `"` for each character of its quoted literals. */
export function codeOnly(source: string, language: keyof typeof NOT_CODE): string {
  return source.replace(NOT_CODE[language], (text) => {
    if (/^\d/.test(text)) return text;
    return text.startsWith("/") ? blank(text) : filled(text, '"');
  });
}

/** `codeOnly`'s text with spaces for whatever is inside brackets. */
export function topLevel(code: string): string {
  let depth = 0;
  return code.replace(/[()[\]{}]|[^()[\]{}]+/g, (part) => {
    if (/^[)\]}]/.test(part)) depth = Math.max(0, depth - 1);
    const shown = depth === 0 ? part : blank(part);
    if (/^[([{]/.test(part)) depth++;
    return shown;
  });
}

/** Replaces in `source` where `pattern` matches its outline. */
export function replaceWhere(
  source: string,
  outline: string,
  pattern: RegExp,
  replace: (text: string, match: RegExpExecArray) => string,
): string {
  let result = "";
  let done = 0;
  for (const match of outline.matchAll(pattern)) {
    const end = match.index + match[0].length;
    result += source.slice(done, match.index) + replace(source.slice(match.index, end), match);
    done = end;
  }
  return result + source.slice(done);
}

export function endOfLast(matches: RegExpExecArray[]): number {
  return matches.reduce((end, match) => Math.max(end, match.index + match[0].length), 0);
}
