/** When EvalPlus takes a result for right. */
import type { Answer, TestPlan } from "../../records/tests/test-plan.js";
import { isSame } from "../../values/equal.js";
import { within } from "../../values/tolerance.js";
import { kindOf } from "../../values/value-parts.js";
import { ORACLES, ORACLES_ALONE, type OracleName } from "./oracles.js";

const ABSOLUTE = 1e-6;
const RELATIVE = 1e-7;

export function acceptsAsEvalPlus(plan: TestPlan, answer: Answer): boolean {
  const { args, actual, expected, equality: policy, followsFloats } = answer;
  const oracle = plan.oracle as OracleName | undefined;
  if (oracle && ORACLES[oracle]({ args, actual, expected, tolerance: plan.tolerance ?? 0, policy }))
    return true;
  if (oracle && ORACLES_ALONE.includes(oracle)) return false;
  if (isSame(actual, expected, policy)) return true;
  // It allows a tolerance only from the first test of a suite whose expected value is made of floats.
  const hasTolerance = Boolean(plan.tolerance) || followsFloats;
  const mayBeClose = kindOf(actual) === kindOf(expected) && kindOf(actual) !== "dict";
  // Those two rules are about Python's own values.
  if (!policy.isLoose && !(hasTolerance && mayBeClose)) return false;
  const isNear = within((value) => (plan.tolerance || ABSOLUTE) + RELATIVE * Math.abs(value));
  return isSame(actual, expected, { ...policy, isNear });
}
