/** Whether a returned value passes a test, by the conventions of its task. */

import { ORACLES, ORACLES_ALONE, type OracleName } from "../../datasets/evalplus/oracles.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { isSame } from "../../values/equal.js";
import type { Policy } from "../../values/policy.js";
import type { Value } from "../../values/value.js";
import { kindOf } from "../../values/value-parts.js";
import { allowingNoise, toleranceOf, within } from "./tolerance.js";

export interface Answer {
  args: Value[];
  actual: Value;
  expected: Value;
  /** That of the language in which both values were made. */
  equality: Policy;
  /** The expected value could not have been a tuple. */
  fromJson: boolean;
  /** EvalPlus allows a tolerance only from the first test of a suite whose expected value is made of floats. */
  followsFloats: boolean;
  /** If a reference gave the expected value: the size of the largest number among its results. */
  largestOfReference?(): number;
}

export function acceptsValue(plan: TestPlan, answer: Answer): boolean {
  const { args, actual, expected, equality, fromJson } = answer;
  const exact: Policy = { ...equality, isLoose: fromJson || equality.isLoose };
  if (plan.oracle) {
    const tolerance = plan.tolerance ?? 0;
    if (ORACLES[plan.oracle as OracleName]({ args, actual, expected, tolerance, policy: exact })) return true;
    if (ORACLES_ALONE.includes(plan.oracle as OracleName)) return false;
  }
  const isEvalPlus = plan.conventions === "evalplus";
  const largest = isEvalPlus ? undefined : answer.largestOfReference;
  const tolerance = largest ? allowingNoise(toleranceOf(plan), largest) : toleranceOf(plan);
  if (!isEvalPlus || equality.isLoose)
    return isSame(actual, expected, { ...exact, isNear: within(tolerance) });
  if (isSame(actual, expected, exact)) return true;
  const hasTolerance = Boolean(plan.tolerance) || answer.followsFloats;
  const mayBeClose = kindOf(actual) === kindOf(expected) && kindOf(actual) !== "dict";
  return hasTolerance && mayBeClose && isSame(actual, expected, { ...exact, isNear: within(tolerance) });
}
