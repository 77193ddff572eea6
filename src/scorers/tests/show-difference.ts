import { isSame } from "../../values/equal.js";
import { STRICT } from "../../values/policy.js";
import { type Notation, showValue } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";
import { sequenceOf } from "../../values/value-parts.js";

/** The characters of a value that a failure shows. */
export const SHOWN = 300;
const CONTEXT = 40;

/** Two unequal values as text. Where their starts look alike, it shows the place at which they part. */
export function showDifference(
  actual: Value,
  expected: Value,
  notation: Notation,
  path = "",
): { actual: string; expected: string } {
  const both = (show: (value: Value) => string): { actual: string; expected: string } => ({
    actual: show(actual) + (path && ` at ${path}`),
    expected: show(expected) + (path && ` at ${path}`),
  });
  const whole = both((value) => showValue(value, SHOWN, notation));
  if (whole.actual !== whole.expected) return whole;
  const [own, wanted] = [sequenceOf(actual), sequenceOf(expected)];
  if (own && wanted) {
    if (own.length !== wanted.length) return both((value) => `${sequenceOf(value)?.length} items`);
    const at = own.findIndex((item, index) => !isSame(item, wanted[index] as Value, STRICT));
    if (at >= 0) return showDifference(own[at] as Value, wanted[at] as Value, notation, `${path}[${at}]`);
  }
  if (typeof actual === "string" && typeof expected === "string") {
    let at = 0;
    while (at < actual.length && actual[at] === expected[at]) at++;
    const from = Math.max(0, at - CONTEXT);
    return both(
      (value) => `from character ${from}: ${showValue((value as string).slice(from), SHOWN, notation)}`,
    );
  }
  // JSON writes a set as a list.
  return both((value) => showValue(value, SHOWN, "literal"));
}
