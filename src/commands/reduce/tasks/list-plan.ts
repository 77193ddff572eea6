/** Tests that are lists of arguments or of inputs, which are the ones that can be reduced. */
import type { Sample } from "../../../records/sample.js";
import type { Score } from "../../../records/score.js";
import type { CallSuite, InputSuite, TestPlan } from "../../../records/tests/test-plan.js";
import type { TestContext } from "../../../scorers/tests/suite.js";
import { TaskTests } from "../../../scorers/tests/task-tests.js";

export type ListSuite = CallSuite | InputSuite;

export interface ListPlan extends TestPlan {
  suites: ListSuite[];
}

export interface ReduceContext extends TestContext {
  warn(message: string): void;
}

export function hasOnlyLists(plan: TestPlan): plan is ListPlan {
  return plan.suites.every(({ form }) => form !== "code");
}

export function openTaskTests(task: Sample, plan: TestPlan, context: TestContext): TaskTests {
  return new TaskTests({ plan, example: task, usesReference: true }, context);
}

/** Tests samples on a part of the task's tests, just as if the task had no others. */
export function partTester(
  task: Sample,
  plan: ListPlan,
  context: ReduceContext,
): (sample: Sample, tests: number[]) => Promise<Score> {
  const parts = new Map<string, TaskTests>();
  return (sample, tests) => {
    const key = String(tests);
    const part =
      parts.get(key) ??
      new TaskTests(
        { plan: keepOnly(plan, tests), part: tests, example: task, usesReference: true },
        context,
      );
    parts.set(key, part);
    return part.score(sample, context.warn);
  };
}

function keepOnly(plan: ListPlan, tests: number[]): ListPlan {
  const kept = new Set(tests);
  let test = 0;
  const suites = plan.suites.map((suite) => ({
    ...suite,
    cases: suite.cases.filter(() => kept.has(test++)),
  }));
  return { ...plan, suites: suites as ListSuite[] };
}
