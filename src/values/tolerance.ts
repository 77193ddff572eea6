import type { Policy } from "./policy.js";

/** How far a number may be from this expected one. */
export type Tolerance = (expected: number) => number;

export function within(tolerance: Tolerance): Policy["isNear"] {
  return (actual, expected) => {
    const gap = Math.abs(Number(actual) - Number(expected));
    if (!Number.isFinite(gap)) return false;
    if (typeof expected === "number") return gap <= tolerance(expected);
    // A float that has lost an integer's last digits is not near enough, however large the integer is.
    return Number.isSafeInteger(Number(expected)) && gap <= tolerance(expected === 0n ? 0 : 1);
  };
}
