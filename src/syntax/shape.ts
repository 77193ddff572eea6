/**
 * A text's shape has the text's length, but comments are blank and strings are runs of `"`, their line breaks included.
 * So patterns can look for structure without a parser, in prose and broken code too. What cannot be read as a token,
 * such as a string that never ends, is a run of `BAD`.
 */
import type { Syntax } from "./syntax.js";

export const BAD = "\0";

type Groups = Record<string, string | undefined>;

export function shapeOf(text: string, syntax: Syntax): string {
  return text.replace(syntax.tokens, (token: string, ...rest) => {
    const groups: Groups = rest.at(-1);
    if (groups.fence) return token;
    if (groups.comment ?? groups.shebang) return token.replace(/[^\n]/g, " ");
    const isBad = (groups.open ?? groups.stray ?? groups.openTemplate ?? closerOf(groups)) !== undefined;
    return (isBad ? BAD : '"').repeat(token.length);
  });
}

/** What would end the string or comment of many lines that is still open at the end of this text. */
export function awaitedCloser(text: string, syntax: Syntax): string | undefined {
  let last: Groups = {};
  for (const { groups = {} } of text.matchAll(syntax.tokens)) last = groups;
  return closerOf(last);
}

function closerOf({ openComment, openLong, long, openRaw, mark }: Groups): string | undefined {
  if (openComment !== undefined) return "*/";
  if (openLong !== undefined) return long;
  return openRaw === undefined ? undefined : `)${mark}"`;
}

/** A piece of text beside its shape. */
export interface Source {
  text: string;
  shape: string;
}

export function sourceOf(text: string, syntax: Syntax): Source {
  return { text, shape: shapeOf(text, syntax) };
}

export function sliceOf({ text, shape }: Source, start: number, end?: number): Source {
  return { text: text.slice(start, end), shape: shape.slice(start, end) };
}

/** A string of many lines stays within one of these. */
export function sourceLines(source: Source): (Source & { start: number })[] {
  let start = 0;
  return source.shape.split("\n").map((shape) => {
    const line = { shape, text: source.text.slice(start, start + shape.length), start };
    start += shape.length + 1;
    return line;
  });
}

/** -1 for a blank line. */
export function indentWidth(line: string): number {
  return line.search(/\S/);
}

/** How many more brackets this opens than it closes. */
export function bracketChange(shape: string): number {
  let change = 0;
  for (const [bracket] of shape.matchAll(/[()[\]{}]/g)) change += "([{".includes(bracket) ? 1 : -1;
  return change;
}

/** The positions of the brackets that are never closed, or `undefined` if one is closed wrongly. */
export function openBrackets(shape: string): number[] | undefined {
  const open: number[] = [];
  for (const { 0: bracket, index } of shape.matchAll(/[()[\]{}]/g)) {
    if ("([{".includes(bracket)) open.push(index);
    else if (shape[open.pop() ?? -1] !== "([{"[")]}".indexOf(bracket)]) return undefined;
  }
  return open;
}

/** Blanks what stands inside brackets, and leaves the outermost ones. */
export function outlineOf(shape: string): string {
  let depth = 0;
  return shape.replace(/[()[\]{}]|[^()[\]{}]+/g, (part) => {
    if (/^[([{]/.test(part)) return depth++ === 0 ? part : " ";
    if (!/^[)\]}]/.test(part)) return depth === 0 ? part : " ".repeat(part.length);
    depth = Math.max(0, depth - 1);
    return depth === 0 ? part : " ";
  });
}

export function withIndent(source: Source, indent: string): string {
  return sourceLines(source)
    .map(({ text }) => text && indent + text)
    .join("\n");
}

/** Without the first statement's indent, if every statement has it. */
export function dedented(source: Source): string {
  const lines = sourceLines(source);
  const first = lines.find(({ shape }) => shape.trim() !== "");
  const indent = /^[ \t]*/.exec(first?.text ?? "")?.[0] ?? "";
  if (lines.some(({ text, shape }) => shape.trim() !== "" && !text.startsWith(indent))) return source.text;
  return lines.map(({ text }) => (text.startsWith(indent) ? text.slice(indent.length) : text)).join("\n");
}
