import type { ParsedLanguage } from "../languages/dialect.js";
import { namedChildren } from "../syntax/nodes.js";
import type { Span, Splice } from "./edit.js";
import { isBareString } from "./functions.js";
import { applySplices, endsLine, erase, replace, startsLine } from "./splice.js";
import { nodesOf, type Program, parseProgram } from "./tree.js";

/** Comments that a compiler or an interpreter obeys. */
const DIRECTIVES: Partial<Record<ParsedLanguage, RegExp>> = {
  python: /^#!\/|^#.{0,40}coding[:=][ \t]*(utf|latin|iso|ascii|cp)/i,
  go: /^\/\/(go:|line |export | \+build )/,
  typescript: /^\/\/\/\s*<reference|^\/[/*]\s*@ts-/,
};

/** Also without Python's docstrings, unless a body would be empty. The code need not parse. */
export async function withoutComments(source: string, language: ParsedLanguage): Promise<string> {
  return applySplices(source, commentRemovals(await parseProgram({ source, language })));
}

export function commentRemovals(program: Program): Splice[] {
  const { source, language } = program;
  // The comments before Go's `import "C"` are C code.
  const cImport = language === "go" ? source.search(/^import "C"/m) : -1;
  const comments = [...program.comments, ...commentsInMacros(program)].filter(
    ({ start, end }) => start > cImport && !DIRECTIVES[language]?.test(source.slice(start, end)),
  );
  return joinNeighbours(source, [...comments, ...docstringsOf(program)]).map((span) =>
    removal(program, span),
  );
}

/** The grammar takes a `//` comment for a part of the macro before it. */
function commentsInMacros(program: Program): Span[] {
  return nodesOf(program, "preproc_arg").flatMap(({ text, start, end }) => {
    const literalsAndSlashes = [...text.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\/\//g)];
    const slashes = literalsAndSlashes.find(([match]) => match === "//");
    return slashes ? [{ start: start + slashes.index, end }] : [];
  });
}

function docstringsOf(program: Program): Span[] {
  if (program.dialect !== "python") return [];
  return nodesOf(program, program.grammar.blocks).flatMap((block) => {
    const statements = namedChildren(block);
    const strings = statements.filter(isBareString);
    const spare = block.parent && strings.length === statements.length ? strings.slice(1) : strings;
    return spare.map(({ start, end }) => {
      const semicolon = /^[ \t]*;[ \t]*/.exec(program.source.slice(end, end + 80));
      return { start, end: end + (semicolon?.[0].length ?? 0) };
    });
  });
}

/** Comments that follow one another on a line become one. */
function joinNeighbours(source: string, spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    const ownEnd = source[end - 1] === "\r" ? end - 1 : end;
    if (last && /^[ \t]*$/.test(source.slice(last.end, start))) last.end = Math.max(last.end, ownEnd);
    else joined.push({ start, end: ownEnd });
  }
  return joined;
}

function removal(program: Program, span: Span): Splice {
  const { source, dialect } = program;
  const isBlank = (offset: number) => source[offset] === " " || source[offset] === "\t";
  let { start, end } = span;
  while (isBlank(start - 1)) start--;
  while (isBlank(end)) end++;
  if (endsLine(program, span))
    return startsLine(program, span) ? erase(program, span) : replace({ start, end }, "");
  if (startsLine(program, span)) return replace({ start: span.start, end }, "");
  // In these two languages, a line break inside a comment can end a statement.
  const endsStatement =
    (dialect === "go" || dialect === "javascript") && source.slice(start, end).includes("\n");
  return replace({ start, end }, endsStatement ? "\n" : " ");
}
