/** Both algorithms keep one row of their table, so memory is linear. */

import { numbering } from "../../base/lists.js";
import { checkSize, LIMITS } from "./limits.js";

export function longestCommonSubsequence(first: string[], second: string[]): number {
  const [rows, columns] = numbered(first, second);
  const row = new Int32Array(columns.length + 1);
  for (const item of rows) {
    let diagonal = 0;
    for (let at = 0; at < columns.length; at++) {
      const above = row[at + 1] as number;
      row[at + 1] = item === columns[at] ? diagonal + 1 : Math.max(above, row[at] as number);
      diagonal = above;
    }
  }
  return row[columns.length] as number;
}

/** Levenshtein's: an insertion, a deletion and a replacement each cost 1. */
export function editDistance(first: string[], second: string[]): number {
  const [rows, columns] = numbered(first, second);
  const row = Int32Array.from({ length: columns.length + 1 }, (_, at) => at);
  for (const item of rows) {
    let diagonal = row[0] as number;
    row[0] = diagonal + 1;
    for (let at = 0; at < columns.length; at++) {
      const above = row[at + 1] as number;
      row[at + 1] = item === columns[at] ? diagonal : 1 + Math.min(diagonal, above, row[at] as number);
      diagonal = above;
    }
  }
  return row[columns.length] as number;
}

/** Numbers compare faster than strings. */
function numbered(first: string[], second: string[]): [Int32Array, Int32Array] {
  checkSize(Math.max(first.length, second.length), LIMITS.alignedItems, "tokens or syntax nodes");
  const numberOf = numbering<string>();
  return [Int32Array.from(first, numberOf), Int32Array.from(second, numberOf)];
}
