/** Patterns for identifiers, which may be in any script. */

import { escapeRegExp } from "../base/text.js";
import type { Source } from "./shape.js";

const LETTER = String.raw`[\p{ID_Continue}$]`;
const NAME = String.raw`(?<!${LETTER})[\p{ID_Start}_$]${LETTER}*(?!${LETTER})`;

/** The pattern, with `NAME` standing for a whole identifier. */
export function withNames({ source, flags }: RegExp): RegExp {
  return new RegExp(
    source.replaceAll("NAME", () => NAME),
    `${flags}u`,
  );
}

const ANY_NAME = withNames(/NAME/g);
const UNQUALIFIED_NAME = withNames(/(?<![^.]\.)NAME/g);

export function namesIn(text: string): string[] {
  return text.match(ANY_NAME) ?? [];
}

/** Leaves out attributes: `b` in `a.b`. */
export function unqualifiedNamesIn(text: string): string[] {
  return text.match(UNQUALIFIED_NAME) ?? [];
}

/** The names in the first group of each match. */
export function namesCaptured(text: string, ...patterns: RegExp[]): string[] {
  return patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(([, captured = ""]) => namesIn(captured)),
  );
}

/** The same for `sum_all`, `sumAll` and `SumAll`. */
export function plainName(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/** Finds this name, and not a longer one that holds it. */
export function patternOfName(name: string, after = "", flags = ""): RegExp {
  return new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])${after}`, flags);
}

/** Changes these names wherever they are code. `before` and `after` are a little of the code around each. */
export function withNamesChanged(
  { text, shape }: Source,
  names: string[],
  change: (name: string, before: string, after: string) => string,
): string {
  const chosen = new Set(names);
  return text.replace(/[\p{L}\p{N}_$]+/gu, (word, at: number) =>
    chosen.has(word) && shape.startsWith(word, at)
      ? change(word, shape.slice(Math.max(0, at - 80), at), shape.substr(at + word.length, 200))
      : word,
  );
}
