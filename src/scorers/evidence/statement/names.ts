/** Statements often spell a name otherwise than the code does. */

import { escapeRegExp } from "../../../base/text.js";
import { plainName } from "../../../syntax/names.js";

const SHORTEST_MISSPELT = 7;

/** Whether the statement writes this as the name of a function. */
export function namesFunction(statement: string, name: string): boolean {
  const word = escapeRegExp(name.split(".").at(-1) as string);
  return new RegExp(`\\b${word}[(<]|\`${word}\`|\\b(?:named|called) ["']?${word}\\b`).test(statement);
}

/** Whether they are the same but for case, or are long and one letter apart. */
export function isSpellingOf(written: string, name: string): boolean {
  const [a, b] = [plainName(written), plainName(name)];
  // `F(2)` beside a function `f` is mathematics.
  if (a === b) return a.length > 1 || written === name;
  if (Math.min(a.length, b.length) < SHORTEST_MISSPELT || /\d/.test(a + b)) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
  return isSwap || a.slice(at + 1) === b.slice(at) || a.slice(at) === b.slice(at + 1);
}
