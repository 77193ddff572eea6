/** Changes to a program's text that keep its layout. */

import type { Node, ParsedProgram } from "./grammar.js";
import { contains, is, listNodes, perProgram, type Span } from "./program.js";

export interface Splice extends Span {
  text: string;
}

/** Stands for a line break inside a string literal, so that indenting a block leaves the string alone. */
const KEPT_BREAK = "\u{10FFFF}";

export function replace({ start, end }: Span, text: string): Splice {
  return { start, end, text };
}

export function insertAt(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

export function swap(first: Node, second: Node): Splice[] {
  return [replace(first, second.text), replace(second, first.text)];
}

/** A splice inside a larger one is dropped. */
export function applySplices(source: string, splices: Splice[]): string {
  return spliced(source, { start: 0, end: source.length }, splices).replaceAll(KEPT_BREAK, "\n");
}

/** The text of a span, after those of the splices that lie in it. */
export function spliced(source: string, span: Span, splices: Splice[]): string {
  const isInsertion = ({ start, end }: Span) => Number(start === end);
  const inOrder = splices
    .filter((splice) => contains(span, splice))
    .sort((a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end);
  let text = "";
  let done = span.start;
  for (const splice of inOrder) {
    if (splice.start < done) continue;
    text += source.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return text + source.slice(done, span.end);
}

export function lineStart({ source }: ParsedProgram, offset: number): number {
  return offset === 0 ? 0 : source.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEnd({ source }: ParsedProgram, offset: number): number {
  const end = source.indexOf("\n", offset);
  return end < 0 ? source.length : end;
}

/** The white space that opens the line on which a span starts. */
export function indentOf(program: ParsedProgram, { start }: Span): string {
  return /^[ \t]*/.exec(program.source.slice(lineStart(program, start), start))?.[0] ?? "";
}

export function startsLine(program: ParsedProgram, { start }: Span): boolean {
  return program.source.slice(lineStart(program, start), start).trim() === "";
}

export function endsLine(program: ParsedProgram, { end }: Span): boolean {
  return program.source.slice(end, lineEnd(program, end)).trim() === "";
}

/** Whether a statement opens its line and belongs to a block, so that others may be put before it. */
export function standsAlone(program: ParsedProgram, statement: Node): boolean {
  return is(statement.parent, "block") && startsLine(program, statement);
}

export const breaksInStrings = perProgram((program): Splice[] =>
  listNodes(program, "string").flatMap(({ start, text }) =>
    [...text.matchAll(/\n/g)].map(({ index }) => ({
      start: start + index,
      end: start + index + 1,
      text: KEPT_BREAK,
    })),
  ),
);

/** The lines of a span without its own indentation, ready to be written elsewhere. */
export function copyLines(program: ParsedProgram, span: Span, splices: Splice[] = []): string[] {
  const margin = new RegExp(`^[ \\t]{0,${indentOf(program, span).length}}`);
  return spliced(program.source, span, [...splices, ...breaksInStrings(program)])
    .trimEnd()
    .split("\n")
    .map((line) => line.replace(margin, ""));
}

export function replaceWithLines(program: ParsedProgram, span: Span, lines: string[]): Splice {
  const indent = indentOf(program, span);
  return replace(span, lines.map((line, index) => (line && index > 0 ? indent + line : line)).join("\n"));
}

/** For a node that starts its line. */
export function insertBefore(program: ParsedProgram, node: Span, lines: string[]): Splice {
  const indent = indentOf(program, node);
  return insertAt(lineStart(program, node.start), lines.map((line) => `${line && indent}${line}\n`).join(""));
}

/** For a node that ends its line, or is followed only by a comment. */
export function insertAfter(program: ParsedProgram, node: Span, lines: string[]): Splice {
  const indent = indentOf(program, node);
  return insertAt(lineEnd(program, node.end), lines.map((line) => `\n${line && indent}${line}`).join(""));
}

/** Takes its lines too, where it has them to itself. */
export function erase(program: ParsedProgram, span: Span): Splice {
  if (!startsLine(program, span) || !endsLine(program, span)) return replace(span, "");
  const end = Math.min(lineEnd(program, span.end) + 1, program.source.length);
  return { start: lineStart(program, span.start), end, text: "" };
}

/** With the comments on the lines above it, and the one that ends its last line. */
export function withComments(program: ParsedProgram, span: Span): Span {
  const { source, comments } = program;
  let { start, end } = span;
  for (const comment of comments.toReversed()) {
    if (
      comment.start >= end &&
      comment.start < lineEnd(program, end) &&
      !source.slice(end, comment.start).trim()
    )
      end = comment.end;
    const isHeader = /^#!|^#.*coding[:=]/.test(source.slice(comment.start, comment.end));
    if (
      comment.end <= start &&
      !isHeader &&
      startsLine(program, comment) &&
      !source.slice(comment.end, start).trim()
    )
      start = comment.start;
  }
  return { start, end };
}

/** From the first of these nodes to the last. */
export function spanOf(nodes: Span[]): Span {
  return { start: nodes[0]?.start ?? 0, end: nodes.at(-1)?.end ?? 0 };
}
