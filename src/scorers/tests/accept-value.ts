import type { Answer, TestPlan } from "../../records/tests/test-plan.js";
import { isSame } from "../../values/equal.js";
import { within } from "../../values/tolerance.js";
import { allowingNoise, toleranceOf } from "./tolerance.js";

/** Whether a returned value passes a test. */
export function acceptsValue(plan: TestPlan, answer: Answer): boolean {
  if (plan.accepts) return plan.accepts(plan, answer);
  const { actual, expected, equality, fromJson, largestOfReference: largest } = answer;
  const tolerance = largest ? allowingNoise(toleranceOf(plan), largest) : toleranceOf(plan);
  return isSame(actual, expected, {
    ...equality,
    isLoose: fromJson || equality.isLoose,
    isNear: within(tolerance),
  });
}
