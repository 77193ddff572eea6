/** Runs a program on any of a task's tests, under any limits, and says what each test did. */

import type { Call, RunOptions, Stdin } from "../../../execution/program.js";
import { callCases } from "../../../scorers/tests/call-cases.js";
import { inputCases } from "../../../scorers/tests/input-suite.js";
import {
  type Candidate,
  type Cases,
  type KnownCase,
  runCandidate,
  startFailure,
  type TaskContext,
} from "../../../scorers/tests/suite.js";
import { Referrals } from "../../../scorers/tests/task-checker.js";
import type { TaskTests } from "../../../scorers/tests/task-tests.js";
import { sum } from "../../../stats/describe.js";
import type { ListPlan } from "../tasks/list-plan.js";

/** Below this, starting a process or warming a compiler would look like an overrun. */
const LEAST_SECONDS = { call: 0.3, stdin: 1 };

export type TestVerdict = "pass" | "fail" | "timeout";

export interface Trial {
  tests: number[];
  secondsFor(test: number): number;
  /** The limits are far below the suite's own, and are raised to what the runner can tell from noise. */
  isQuick: boolean;
  /** Gives whether to go on. */
  onVerdict(test: number, verdict: TestVerdict, seconds: number): boolean;
}

export interface TaskTrials {
  context: TaskContext;
  /** Of all its suites, in order. */
  tests: KnownCase[];
  /** Gives false if the program does not compile or load. */
  run(candidate: Candidate, trial: Trial): Promise<boolean>;
  /** The result of `work`, cached by the task's tests, the program, its toolchain and the `purpose`. */
  cached<T>(purpose: unknown, candidate: Candidate, work: () => Promise<T>): Promise<T>;
}

/** A suite, and the numbers that its tests have in the task. */
interface Section {
  cases: Cases;
  first: number;
  end: number;
}

/** Runs the reference, and rejects with a `SetUpFault` if that fails. */
export async function openTrials(plan: ListPlan, taskTests: TaskTests): Promise<TaskTrials> {
  const context = { ...(await taskTests.context()), isTerse: true };
  const sections: Section[] = [];
  let tests: KnownCase[] = [];
  for (const suite of plan.suites) {
    const cases = suite.form === "calls" ? callCases(suite, context) : inputCases(suite, context);
    sections.push({ cases, first: tests.length, end: tests.length + suite.cases.length });
    tests = tests.concat(await cases.known());
  }
  return {
    context,
    tests,
    async run(candidate, trial) {
      for (const section of sections) {
        const own = trial.tests.filter((test) => test >= section.first && test < section.end);
        const ending = await runSection(section, candidate, { ...trial, tests: own }, context);
        if (ending !== "done") return ending === "stopped";
      }
      return true;
    },
    async cached<T>(purpose: unknown, candidate: Candidate, work: () => Promise<T>) {
      const entry = await context.entry<T>(["reduce", purpose], candidate);
      const stored = entry.get();
      if (stored !== undefined) return stored;
      const result = await work();
      entry.put(result);
      return result;
    },
  };
}

/** The limits for steps that each have their own. */
export function limitsAround(steps: { seconds?: number }[], { limits }: TaskContext): RunOptions {
  return {
    loadSeconds: limits.least,
    totalSeconds: limits.suite + sum(steps.map(({ seconds = 0 }) => 2 * seconds)),
  };
}

async function runSection(
  section: Section,
  candidate: Candidate,
  trial: Trial,
  context: TaskContext,
): Promise<"done" | "stopped" | "unloadable"> {
  const { cases, first } = section;
  const steps = trial.tests.map((test) => {
    const step = cases.step(test - first, candidate, trial.secondsFor(test));
    return trial.isQuick ? aboveNoise(step) : step;
  });
  const needValues: number[] = [];
  const referrals = new Referrals(context.checker, { goesOn: true });
  const goesOnAfterChecker = async (): Promise<boolean> =>
    (await referrals.settle()).every(({ index, failure, seconds }) =>
      trial.onVerdict(first + index, failure ? "fail" : "pass", seconds),
    );
  let at = 0;
  for await (const seen of runCandidate(context, candidate, steps, {
    ...cases.options(),
    ...limitsAround(steps, context),
  })) {
    if (startFailure(seen)) {
      if (at === 0) return "unloadable";
      return (await goesOnAfterChecker()) ? "done" : "stopped";
    }
    const test = trial.tests[at++] as number;
    const failed = seen.failure?.kind === "timeout" ? "timeout" : "fail";
    const check =
      seen.failure || seen.raised ? ({ kind: failed } as const) : cases.check(test - first, seen, candidate);
    if (check.kind === "needs values") needValues.push(test);
    else if (check.kind === "needs checker") referrals.add(check);
    else if (!trial.onVerdict(test, check.kind, seen.cpu)) return "stopped";
    if ((referrals.isDue || at === steps.length) && !(await goesOnAfterChecker())) return "stopped";
  }
  if (needValues.length === 0) return "done";
  await cases.fetchValues();
  return runSection(section, candidate, { ...trial, tests: needValues }, context);
}

/** A harness that has alarms can keep to the short limit all the same. */
function aboveNoise(step: Call | Stdin): Call | Stdin {
  if (step.kind === "call") step.alarmSeconds = step.seconds;
  step.seconds = Math.max(LEAST_SECONDS[step.kind], step.seconds ?? 0);
  return step;
}
