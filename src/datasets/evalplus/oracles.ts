/** The other ways to be right that HumanEval+ and MBPP+ define for some of their tasks. */
import { isSameSet } from "../../values/equal.js";
import { type Policy, STRICT } from "../../values/policy.js";
import type { Value } from "../../values/value.js";
import { isKind, itemsOf, numberOf, sequenceOf } from "../../values/value-parts.js";

export type OracleName =
  | "polynomial-root"
  | "same-set"
  | "is-not-none"
  | "pyramid-by-height"
  | "padded-digit-distance"
  | "any-value"
  | "or-zero";

export interface Answered {
  /** Assize's own copy, which the sample cannot have changed. */
  args: Value[];
  actual: Value;
  expected: Value;
  tolerance: number;
  policy: Policy;
}

export const ORACLES: Record<OracleName, (answered: Answered) => boolean> = {
  "polynomial-root": ({ args, actual, tolerance }) => {
    const terms = (sequenceOf(args[0] ?? null) ?? []).map(
      (factor, power) => floatOf(factor) * exactPower(floatOf(actual), power),
    );
    return Math.abs(terms.reduce((sum, term) => sum + term, 0)) <= tolerance;
  },
  "same-set": ({ actual, expected, policy }) => {
    const [own, wanted] = [membersOf(actual), membersOf(expected)];
    return own !== undefined && wanted !== undefined && isSameSet(own, wanted, policy);
  },
  "is-not-none": ({ actual, expected }) =>
    (typeof actual === "boolean" ? actual : actual !== null) === (expected !== null),
  "pyramid-by-height": ({ args, actual, tolerance }) => {
    const [side = 0, height = 0] = args.map(floatOf);
    const area = side ** 2 + 2 * side * Math.sqrt((side / 2) ** 2 + height ** 2);
    return Math.abs(floatOf(actual) - roundHalfToEven(area)) <= tolerance;
  },
  "padded-digit-distance": ({ args, actual }) => {
    const width = Math.max(...args.map((number) => String(number).length));
    const [first = "", second = ""] = args.map((number) => String(number).padStart(width, "0"));
    const gaps = [...first].map((digit, at) => Math.abs(Number(digit) - Number(second[at])));
    return floatOf(actual) === gaps.reduce((sum, gap) => sum + gap, 0);
  },
  "any-value": () => true,
  "or-zero": ({ actual }) => floatOf(actual) === 0,
};

/** For these, being near the reference's value is not enough. */
export const ORACLES_ALONE: OracleName[] = ["polynomial-root", "is-not-none"];

function floatOf(value: Value): number {
  return Number(numberOf(value, STRICT) ?? Number.NaN);
}

/** Rounded once, as C's `pow` is. JavaScript's is a digit off at times, which decides when huge terms cancel. */
function exactPower(base: number, power: number): number {
  const rough = base ** power;
  if (power < 2 || !(Math.abs(rough) > 1e-200 && Math.abs(rough) < 1e200)) return rough;
  let [whole, halvings] = [Math.abs(base), 0];
  for (; !Number.isInteger(whole); halvings++) whole *= 2;
  const exact = BigInt(whole) ** BigInt(power);
  const dropped = Math.max(0, exact.toString(2).length - 64);
  const kept = exact >> BigInt(dropped);
  const isInexact = kept << BigInt(dropped) !== exact;
  return Math.sign(rough) * Number(kept | BigInt(isInexact)) * 2 ** (dropped - halvings * power);
}

function roundHalfToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** What Python's `set(value)` would hold. */
function membersOf(value: Value): Value[] | undefined {
  return isKind(value, "object") ? value.items : itemsOf(value);
}
