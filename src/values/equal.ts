/** Whether two plain values are the same answer. */

import { asKey, asList, exactIdentity, roughIdentity } from "./identity.js";
import type { Policy } from "./policy.js";
import { isUndefined } from "./undefined.js";
import type { Value } from "./value.js";
import { numberOf, sequenceOf } from "./value-parts.js";

export function isSame(given: Value, wantedValue: Value, policy: Policy): boolean {
  const actual = asList(given, policy);
  const expected = asList(wantedValue, policy);
  if (policy.isUnordered)
    return (
      isSame(actual, expected, { ...policy, isUnordered: false }) ||
      roughIdentity(actual, policy) === roughIdentity(expected, policy)
    );
  const [a, b] = [numberOf(actual, policy), numberOf(expected, policy)];
  if (a !== undefined && b !== undefined) return isSameNumber(a, b, policy);
  if (typeof actual !== "object" || typeof expected !== "object" || actual === null || expected === null)
    return actual === expected;
  if (actual instanceof Uint8Array || expected instanceof Uint8Array)
    return (
      actual instanceof Uint8Array && expected instanceof Uint8Array && Buffer.compare(actual, expected) === 0
    );
  const [items, wanted] = [sequenceOf(actual), sequenceOf(expected)];
  if (items && wanted)
    return (
      (policy.isLoose || Array.isArray(actual) === Array.isArray(expected)) &&
      items.length === wanted.length &&
      items.every((item, at) => isSame(item, wanted[at] as Value, policy))
    );
  if (Array.isArray(actual) || Array.isArray(expected)) return false;
  if (actual.kind === "set" && expected.kind === "set")
    return isSameSet(actual.items, expected.items, policy);
  if (actual.kind === "complex" && expected.kind === "complex")
    return (
      isSameNumber(actual.real, expected.real, policy) &&
      isSameNumber(actual.imaginary, expected.imaginary, policy)
    );
  if (isUndefined(actual)) return isUndefined(expected);
  if (actual.kind !== "dict" || expected.kind !== "dict") return false;
  const keyOf = (key: Value): string => exactIdentity(asKey(key, policy), policy);
  const byKey = new Map(actual.entries.map(([key, item]) => [keyOf(key), item]));
  return (
    actual.entries.length === expected.entries.length &&
    expected.entries.every(([key, item]) => {
      const own = byKey.get(keyOf(key));
      return own !== undefined && isSame(own, item, policy);
    })
  );
}

export function isSameSet(actual: Value[], expected: Value[], policy: Policy): boolean {
  const own = new Set(actual.map((item) => exactIdentity(item, policy)));
  const wanted = new Set(expected.map((item) => exactIdentity(item, policy)));
  return own.size === wanted.size && [...own].every((identity) => wanted.has(identity));
}

function isSameNumber(actual: bigint | number, expected: bigint | number, policy: Policy): boolean {
  // These two comparisons are exact between an integer and a float.
  if ((actual <= expected && actual >= expected) || (Number.isNaN(actual) && Number.isNaN(expected)))
    return true;
  const hasFloat = typeof actual === "number" || typeof expected === "number";
  return hasFloat && (policy.isNear?.(actual, expected) ?? false);
}
