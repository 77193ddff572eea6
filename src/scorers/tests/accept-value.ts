/** Whether a returned value passes a test, by the conventions of its task. */
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Value } from "../../records/tests/value.js";
import { kindOf } from "../../records/tests/value-parts.js";
import { isSame, type Rules } from "./equal.js";
import { ORACLES, ORACLES_ALONE } from "./oracles.js";

const DEFAULT_TOLERANCE = { absolute: 1e-6, relative: 1e-7 };
const CONTEST_TOLERANCE = { absolute: 1e-5, relative: 1e-5 };
const EXACT = { absolute: 0, relative: 0 };

export interface Answer {
  args: Value[];
  actual: Value;
  expected: Value;
  /** Both values are Python's own. */
  isPython: boolean;
  /** The expected value could not have been a tuple. */
  fromJson: boolean;
  /** EvalPlus allows a tolerance only from the first test of a suite whose expected value is made of floats. */
  followsFloats: boolean;
}

export function acceptsValue(plan: TestPlan, answer: Answer): boolean {
  const { args, actual, expected, isPython, fromJson } = answer;
  const exact: Rules = { booleansAreNumbers: isPython, isLoose: fromJson || !isPython, ...EXACT };
  if (plan.oracle) {
    const tolerance = plan.tolerance ?? 0;
    if (ORACLES[plan.oracle]({ args, actual, expected, tolerance, rules: exact })) return true;
    if (ORACLES_ALONE.includes(plan.oracle)) return false;
  }
  if (plan.conventions !== "evalplus" || !isPython)
    return isSame(actual, expected, { ...exact, ...toleranceOf(plan) });
  if (isSame(actual, expected, exact)) return true;
  const hasTolerance = Boolean(plan.tolerance) || answer.followsFloats;
  const mayBeClose = kindOf(actual) === kindOf(expected) && kindOf(actual) !== "dict";
  return hasTolerance && mayBeClose && isSame(actual, expected, { ...exact, ...toleranceOf(plan) });
}

function toleranceOf({ conventions, tolerance }: TestPlan): Pick<Rules, "absolute" | "relative"> {
  if (conventions === "evalplus")
    return { ...DEFAULT_TOLERANCE, absolute: tolerance || DEFAULT_TOLERANCE.absolute };
  if (tolerance !== undefined) return { absolute: tolerance, relative: 0 };
  return conventions === "contest" ? CONTEST_TOLERANCE : DEFAULT_TOLERANCE;
}
