import type { Language } from "../languages/language.js";
import type { Span } from "../syntax/program.js";
import { applySplices, endsLine, erase, replace, type Splice, startsLine } from "../syntax/splice.js";
import { type Program, parseProgram } from "./program.js";

/** Also without docstrings, unless a body would be empty. The code need not parse. For a language with the part `edits`. */
export async function withoutComments(source: string, language: Language): Promise<string> {
  return applySplices(source, commentRemovals(await parseProgram({ source, language })));
}

export function commentRemovals(program: Program): Splice[] {
  const { source, rules } = program;
  const comments = program.comments.filter(
    ({ start, end }) => !rules.comments?.isDirective?.(source.slice(start, end), start, program),
  );
  const others = rules.comments?.findOthers?.(program) ?? [];
  return joinNeighbours(source, [...comments, ...others]).map((span) => removal(program, span));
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
  const { source, rules } = program;
  const isBlank = (offset: number) => source[offset] === " " || source[offset] === "\t";
  let { start, end } = span;
  while (isBlank(start - 1)) start--;
  while (isBlank(end)) end++;
  if (endsLine(program, span))
    return startsLine(program, span) ? erase(program, span) : replace({ start, end }, "");
  if (startsLine(program, span)) return replace({ start: span.start, end }, "");
  const endsStatement = rules.comments?.breaksEndStatements && source.slice(start, end).includes("\n");
  return replace({ start, end }, endsStatement ? "\n" : " ");
}
