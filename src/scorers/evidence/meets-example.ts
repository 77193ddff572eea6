/** Whether an answer is the one that an example shows. People round the floats that they write down. */

import { isSame } from "../../values/equal.js";
import type { Value } from "../../values/value.js";
import { isKind, isNumber, sequenceOf } from "../../values/value-parts.js";
import { identityOfValue, type Likeness } from "./identity.js";
import { comparable } from "./undefined.js";

/** Enough for a few operations on 32-bit floats. */
const NOISE = 2e-6;
const DECIMAL = /^[-+]?(\d+\.\d*|\.\d+|\d+)(e[-+]?\d+)?$/i;

/** The error that a statement allows. */
export interface Margin {
  absolute: number;
  relative: number;
}

export function meetsValue(actual: Value, expected: Value, likeness: Likeness, margin?: Margin): boolean {
  const rules = {
    booleansAreNumbers: !likeness.isLoose,
    isLoose: likeness.isLoose,
  };
  return (
    isSame(comparable(roundedLike(actual, expected, margin)), comparable(expected), rules) ||
    (likeness.isUnordered && identityOfValue(actual, likeness) === identityOfValue(expected, likeness))
  );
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

/** `actual`, with each float that is near its counterpart replaced by it. */
function roundedLike(actual: Value, expected: Value | undefined, margin?: Margin): Value {
  if (typeof actual === "number") {
    const isExact = Number.isInteger(actual) && Number.isInteger(Number(expected));
    return isNumber(expected) && !isExact && isNear(actual, Number(expected), String(expected), margin)
      ? expected
      : actual;
  }
  if (expected === undefined || typeof actual !== "object" || actual === null) return actual;
  const [items, wanted] = [sequenceOf(actual), sequenceOf(expected)];
  if (items && wanted) {
    const rounded = items.map((item, at) => roundedLike(item, wanted[at], margin));
    return Array.isArray(actual) ? rounded : { kind: "tuple", items: rounded };
  }
  if (!isKind(actual, "dict") || !isKind(expected, "dict")) return actual;
  const keyOf = (key: Value): string => identityOfValue(key, { isLoose: true, isUnordered: false });
  const byKey = new Map(expected.entries.map(([key, item]) => [keyOf(key), item]));
  return {
    kind: "dict",
    entries: actual.entries.map(([key, item]) => [key, roundedLike(item, byKey.get(keyOf(key)), margin)]),
  };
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
