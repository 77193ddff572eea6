/**
 * A text's shape has the text's length, but comments are blank and strings are runs of `"`, their line breaks included.
 * So patterns can look for structure without a parser, in prose and broken code too. What cannot be read as a token,
 * such as a string that never ends, is a run of `BAD`.
 */
import { openBrackets } from "./brackets.js";
import type { FindTokens } from "./tokens.js";

export const BAD = "\0";

/** All that masking needs of a `Syntax`. */
interface Masking {
  tokens: FindTokens;
}

export function shapeOf(text: string, { tokens }: Masking): string {
  let shape = "";
  for (const { kind, start, end, isOpen } of tokens(text)) {
    shape += text.slice(shape.length, start);
    if (isOpen) shape += BAD.repeat(end - start);
    else shape += kind === "comment" ? blank(text.slice(start, end)) : '"'.repeat(end - start);
  }
  return shape + text.slice(shape.length);
}

/** Spaces in place of all but the line breaks. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}

/** What would end the string or comment of many lines that is still open at the end of this text. */
export function awaitedCloser(text: string, { tokens }: Masking): string | undefined {
  let awaited: string | undefined;
  for (const { closer } of tokens(text)) awaited = closer;
  return awaited;
}

export function endsInComment(text: string, syntax: Masking): boolean {
  return shapeOf(`${text}x`, syntax).endsWith(" ");
}

/** Whether every string, comment and bracket ends. */
export function isBalanced(shape: string): boolean {
  return !shape.includes(BAD) && openBrackets(shape)?.length === 0;
}

/** Replaces in `text` where the global `pattern` matches its shape, or another view of the same length. */
export function replaceWhere(
  text: string,
  shape: string,
  pattern: RegExp,
  replace: (found: string, match: RegExpExecArray) => string,
): string {
  let result = "";
  let done = 0;
  for (const match of shape.matchAll(pattern)) {
    const end = match.index + match[0].length;
    result += text.slice(done, match.index) + replace(text.slice(match.index, end), match);
    done = end;
  }
  return result + text.slice(done);
}

/** A piece of text beside its shape. */
export interface Source {
  text: string;
  shape: string;
}

/** A part of a source, with its position there. */
export interface Piece extends Source {
  start: number;
}

export function sourceOf(text: string, syntax: Masking): Source {
  return { text, shape: shapeOf(text, syntax) };
}

export function sliceOf({ text, shape }: Source, start: number, end?: number): Piece {
  return { text: text.slice(start, end), shape: shape.slice(start, end), start };
}

/** A string of many lines stays within one of these. */
export function sourceLines(source: Source): Piece[] {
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
