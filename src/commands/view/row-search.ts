/** Searches rows where they lie on disk. */
import { setImmediate } from "node:timers/promises";
import { recent } from "../../base/recent.js";
import { escapeRegExp } from "../../base/text.js";
import type { StoredRows } from "../../runs/stored-rows.js";

const [UNKNOWN, MATCHES, DIFFERS] = [0, 1, 2];
/** Pages that are open at once must not undo each other's work. */
const MOST_REMEMBERED = 4;
const ROWS_BETWEEN_PAUSES = 2000;
/** Runs of characters that JSON writes as they are. Not the "i" that starts the lower case of "İ". */
const UNESCAPED = /(?:(?!i\u0307)[!#-.0-[\]-~])+/g;

export interface Searchable {
  /** Each has a line for each row. With the outcomes, they hold all of a row's text. */
  files: StoredRows<unknown>[];
  outcomesAt(index: number): string[];
  /** In lower case. */
  textAt(index: number): string;
}

/**
 * Leaves 1 in `isFound` only for rows that have all the words. After `wait` milliseconds it leaves out those
 * that it has not seen, and gives the share that it has.
 */
type Search = (words: string[], isFound: Uint8Array, wait: number) => Promise<number | undefined>;

export function searcher(open: () => Promise<Searchable>): Search {
  const remembered = recent<Uint8Array>(MOST_REMEMBERED);
  return async (words, isFound, wait) => {
    const matches = matcher(words, await open());
    const known = await remembered.get(words.join(" "), async () => new Uint8Array(isFound.length));
    const deadline = performance.now() + wait;
    for (let index = 0, read = 0; index < isFound.length; index++) {
      if (!isFound[index]) continue;
      if (known[index] === UNKNOWN) {
        if (++read % ROWS_BETWEEN_PAUSES === 0 && (await setImmediate(performance.now() > deadline))) {
          isFound.fill(0, index);
          return index / isFound.length;
        }
        known[index] = matches(index) ? MATCHES : DIFFERS;
      }
      if (known[index] === DIFFERS) isFound[index] = 0;
    }
    return undefined;
  };
}

/** Parsing is most of the cost, so a row is parsed only if its raw lines could hold every word. */
function matcher(words: string[], { files, outcomesAt, textAt }: Searchable): (index: number) => boolean {
  const pieces = words.flatMap((word) => word.match(UNESCAPED) ?? []);
  const patterns = pieces
    .sort((a, b) => b.length - a.length)
    .map((piece) => new RegExp(escapeRegExp(piece), "i"));
  return (index) =>
    patterns.every(
      (pattern) =>
        outcomesAt(index).some((outcome) => pattern.test(outcome)) ||
        files.some((file) => pattern.test(file.textAt(index, "latin1"))),
    ) && hasAll(textAt(index), words);
}

function hasAll(text: string, words: string[]): boolean {
  return words.every((word) => text.includes(word));
}
