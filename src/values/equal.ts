/** Whether two plain values are the same answer. */

import type { Value } from "./value.js";
import { isNumber, sequenceOf } from "./value-parts.js";

/** Gives the largest gap that is allowed around an expected value. */
export type Tolerance = (expected: number) => number;

export interface Rules {
  /** As in Python, where `True == 1`. */
  booleansAreNumbers: boolean;
  /** For JSON and for other languages, which cannot tell: a tuple is a list, and the key `1` is the key `"1"`. */
  isLoose: boolean;
  /** For floats. Two integers are never equal by tolerance. */
  tolerance?: Tolerance;
}

export const AS_PYTHON: Rules = { booleansAreNumbers: true, isLoose: false };

export function isSame(actual: Value, expected: Value, rules: Rules): boolean {
  const [a, b] = [numberOf(actual, rules), numberOf(expected, rules)];
  if (a !== undefined && b !== undefined) return isSameNumber(a, b, rules);
  if (typeof actual !== "object" || typeof expected !== "object" || actual === null || expected === null)
    return actual === expected;
  if (actual instanceof Uint8Array || expected instanceof Uint8Array)
    return (
      actual instanceof Uint8Array && expected instanceof Uint8Array && Buffer.compare(actual, expected) === 0
    );
  const [items, wanted] = [sequenceOf(actual), sequenceOf(expected)];
  if (items && wanted)
    return (
      (rules.isLoose || Array.isArray(actual) === Array.isArray(expected)) &&
      items.length === wanted.length &&
      items.every((item, at) => isSame(item, wanted[at] as Value, rules))
    );
  if (Array.isArray(actual) || Array.isArray(expected)) return false;
  if (actual.kind === "set" && expected.kind === "set") return isSameSet(actual.items, expected.items, rules);
  if (actual.kind === "complex" && expected.kind === "complex")
    return (
      isSameNumber(actual.real, expected.real, rules) &&
      isSameNumber(actual.imaginary, expected.imaginary, rules)
    );
  if (actual.kind !== "dict" || expected.kind !== "dict") return false;
  const keyOf = (key: Value): string => exactIdentityOf(rules.isLoose ? asJsonKey(key) : key, rules);
  const byKey = new Map(actual.entries.map(([key, item]) => [keyOf(key), item]));
  return (
    actual.entries.length === expected.entries.length &&
    expected.entries.every(([key, item]) => {
      const own = byKey.get(keyOf(key));
      return own !== undefined && isSame(own, item, rules);
    })
  );
}

export function isSameSet(actual: Value[], expected: Value[], rules: Rules): boolean {
  const own = new Set(actual.map((item) => exactIdentityOf(item, rules)));
  const wanted = new Set(expected.map((item) => exactIdentityOf(item, rules)));
  return own.size === wanted.size && [...own].every((identity) => wanted.has(identity));
}

export function numberOf(value: Value, rules: Rules = AS_PYTHON): bigint | number | undefined {
  if (isNumber(value)) return value;
  if (typeof value === "boolean") return rules.booleansAreNumbers ? BigInt(value) : undefined;
  const isReal = typeof value === "object" && value !== null && "real" in value && value.imaginary === 0;
  return isReal ? value.real : undefined;
}

function isSameNumber(actual: bigint | number, expected: bigint | number, rules: Rules): boolean {
  // These two comparisons are exact between an integer and a float.
  if ((actual <= expected && actual >= expected) || (Number.isNaN(actual) && Number.isNaN(expected)))
    return true;
  const gap = Math.abs(Number(actual) - Number(expected));
  const { tolerance } = rules;
  if (!tolerance || !Number.isFinite(gap)) return false;
  if (typeof expected === "number") return gap <= tolerance(expected);
  // A float that has lost an integer's last digits is not near enough, however large the integer is.
  return (
    typeof actual === "number" &&
    Number.isSafeInteger(Number(expected)) &&
    gap <= tolerance(expected === 0n ? 0 : 1)
  );
}

function asJsonKey(key: Value): Value {
  return typeof key === "object" && key !== null ? key : String(key);
}

let foreignObjects = 0;

/** The same text for just those values that are exactly equal. */
function exactIdentityOf(value: Value, rules: Rules): string {
  const number = numberOf(value, rules);
  if (number !== undefined)
    return typeof number === "bigint" || Number.isInteger(number)
      ? `0x${BigInt(number).toString(16)}`
      : String(number);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof Uint8Array) return `b${Buffer.from(value).toString("hex")}`;
  const all = (items: Value[]): string[] => items.map((item) => exactIdentityOf(item, rules));
  if (Array.isArray(value)) return `[${all(value)}]`;
  if (value.kind === "tuple") return rules.isLoose ? `[${all(value.items)}]` : `(${all(value.items)})`;
  if (value.kind === "set") return `<${all(value.items).sort()}>`;
  if (value.kind === "dict") return `{${all(value.entries).sort()}}`;
  return value.kind === "complex" ? `c${value.real}|${value.imaginary}` : `?${foreignObjects++}`;
}
