import { withDefaults } from "../../options/option.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { type ExecutionOptions, RUNNING } from "./options.js";

export interface TimeLimits {
  /** CPU seconds for a test: the larger of `least`, and `factor` times the reference's. */
  least: number;
  factor: number;
  /** The same for a whole suite, in place of `least`. */
  suite: number;
}

export function limitsOfRun(options: ExecutionOptions): TimeLimits {
  const { minTimeLimit, gtTimeLimitFactor, suiteTimeLimit } = withDefaults(RUNNING, options);
  return { least: minTimeLimit, factor: gtTimeLimitFactor, suite: suiteTimeLimit };
}

/** A task's own time limit takes the place of the default ones. Limits that the user set hold for every task. */
export function limitsOfTask(limits: TimeLimits, plan: TestPlan, options: ExecutionOptions): TimeLimits {
  const { timeLimit, suites } = plan;
  if (timeLimit === undefined) return limits;
  const mostTests = Math.max(...suites.map((suite) => (suite.form === "code" ? 1 : suite.cases.length)));
  const least = options.minTimeLimit ?? timeLimit;
  return { ...limits, least, suite: options.suiteTimeLimit ?? Math.max(limits.suite, least * mostTests) };
}

/** A reference is trusted to end, so its limit only guards against a broken one. */
export function referenceLimits({ least, suite }: TimeLimits): { seconds: number; totalSeconds: number } {
  return { seconds: Math.max(60, least), totalSeconds: Math.max(600, suite) };
}

export function secondsAllowed({ least, factor }: TimeLimits, referenceSeconds = 0): number {
  return Math.max(least, factor * referenceSeconds);
}
