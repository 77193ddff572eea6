/**
 * Java, C++ and Go compile a sample and its tests together, so their names are kept apart by renaming. `references` is
 * always the source with blanks for all that cannot refer to a declaration: comments, texts, and members after a dot.
 */
import { blank, replaceWhere } from "../../syntax/shape.js";

export interface Declaration {
  name: string;
  start: number;
  end: number;
}

const WORD = /[\p{L}\p{N}_$]+/gu;

export function wordsIn(references: string): Set<string> {
  return new Set(references.match(WORD));
}

export function renamed(source: string, references: string, names: Iterable<string>, suffix: string): string {
  const chosen = new Set(names);
  return chosen.size === 0
    ? source
    : replaceWhere(source, references, WORD, (word) => (chosen.has(word) ? word + suffix : word));
}

/** Test code is often several pieces. Where one declares a name again, that name is `NAME_piece2` from there on. */
export function withPiecesApart(
  source: string,
  references: string,
  declarations: (Declaration & { signature?: string })[],
): string {
  const seen = new Set<string>();
  const repeats = declarations
    .filter(({ name, signature = "" }) => seen.size === seen.add(`${name} ${signature}`).size)
    .sort((a, b) => b.start - a.start);
  if (repeats.length === 0) return source;
  const pieces = new Map<string, number>();
  return replaceWhere(source, references, WORD, (word, { index }) => {
    while ((repeats.at(-1)?.start ?? Infinity) <= index) {
      const { name } = repeats.pop() as Declaration;
      pieces.set(name, (pieces.get(name) ?? 1) + 1);
    }
    return pieces.has(word) ? `${word}_piece${pieces.get(word)}` : word;
  });
}

/** With blanks for these declarations, so that no line moves. */
export function without(source: string, declarations: Declaration[]): string {
  return declarations.reduce(
    (text, { start, end }) => text.slice(0, start) + blank(text.slice(start, end)) + text.slice(end),
    source,
  );
}

/** In these words, a build's problem is tried on an empty sample. If it stays, the tests are at fault. */
export function faultInTests(message: string, line: number | string): string {
  return `SyntaxError: ${message} (line ${line} of the tests)`;
}

/** A runner needs every statement of a text, however many there are. */
export const EVERY_STATEMENT = { most: Number.POSITIVE_INFINITY };
