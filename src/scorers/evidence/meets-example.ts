/** Whether an answer is the one that an example shows. People round the floats that they write down. */

import { isSame } from "../../values/equal.js";
import type { Policy } from "../../values/policy.js";
import type { Value } from "../../values/value.js";

/** Enough for a few operations on 32-bit floats. */
const NOISE = 2e-6;
const DECIMAL = /^[-+]?(\d+\.\d*|\.\d+|\d+)(e[-+]?\d+)?$/i;

/** The error that a statement allows. */
export interface Margin {
  absolute: number;
  relative: number;
}

export function meetsValue(actual: Value, expected: Value, policy: Policy, margin?: Margin): boolean {
  return isSame(actual, expected, {
    ...policy,
    // A whole number is meant exactly.
    isNear: (own, shown) =>
      typeof own === "number" &&
      !(Number.isInteger(own) && Number.isInteger(Number(shown))) &&
      isNear(own, Number(shown), String(shown), margin),
  });
}

/** Word by word, since a statement's layout often loses line breaks and spaces. */
export function meetsOutput(actual: string, expected: string, margin?: Margin): boolean {
  const [own, wanted] = [actual, expected].map((text) => text.split(/\s+/).filter(Boolean)) as [
    string[],
    string[],
  ];
  const isSameWord = (word: string, shown: string): boolean => {
    if (word === shown) return true;
    if (!DECIMAL.test(word) || !DECIMAL.test(shown)) return false;
    return /[.e]/i.test(shown) || (margin && /[.e]/i.test(word))
      ? isNear(Number(word), Number(shown), shown, margin)
      : word.replace(/\.0*$/, "") === shown;
  };
  return own.length === wanted.length && own.every((word, at) => isSameWord(word, wanted[at] as string));
}

/** One decimal is taken as exact, two as rounded, and more as rounded or cut off. */
function isNear(actual: number, expected: number, written: string, margin?: Margin): boolean {
  const decimals = /\.(\d+)$/.exec(written)?.[1]?.length ?? 0;
  const lastPlace = decimals < 2 ? 0 : (decimals === 2 ? 0.5 : 1) * 10 ** -decimals;
  const gap = Math.abs(actual - expected);
  const size = Math.abs(expected);
  if (!Number.isFinite(gap)) return false;
  if (margin && gap <= Math.max(margin.absolute, margin.relative * size)) return true;
  // Two decimals may be cents, and then each counts.
  const isMoney = decimals === 2;
  const allowed =
    lastPlace + (isMoney ? Math.min(NOISE * Math.max(1, size), 1e-3) : NOISE * Math.max(1, size));
  // Zero is not near a tiny number.
  return gap <= (size === 0 ? allowed : Math.min(allowed, size / 2));
}
