/** What running one program on one suite takes and gives. */

import type { Launch } from "../../execution/sandbox/job.js";
import type { Workbench } from "../../execution/workbench.js";
import type { Program, RunnableLanguage } from "../../languages/parts/runner.js";
import type { TestFailure } from "../../records/score.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Cache } from "../../store/cache-file.js";
import type { ExecutionOptions } from "./options.js";

export interface TimeLimits {
  /** CPU seconds for a test: the larger of `least`, and `factor` times the reference's. */
  least: number;
  factor: number;
  /** The same for a whole suite, in place of `least`. */
  suite: number;
}

/** The same for every sample of a run. */
export interface Bench {
  workbench: Workbench;
  limits: TimeLimits;
  /** Go on after a failure. */
  details: boolean;
  /** Keys cover the sandbox and the limits. With `--no-cache` it finds nothing. */
  cache: Pick<Cache, "get" | "put">;
  warn(message: string): void;
}

export interface Runnable {
  code: string;
  language: RunnableLanguage;
  entryPoint: string | undefined;
}

/** A program that has compiled. */
export interface Contestant extends Runnable {
  launch: Launch;
}

export type Failure = Omit<TestFailure, "suite">;

export interface SuiteResult {
  /** In the order in which they were found. */
  failures: Failure[];
  passed: number;
  total: number;
}

/** Holds what the samples of a task share for one suite, such as the reference's results. */
export interface SuiteRunner {
  name: string;
  /** The tests in it, where that is known without running them. */
  size?: number;
  programOf(runnable: Runnable): Program;
  /** Called for each sample before `run`. The first call runs the reference; it rejects with a `SetUpFault` if that fails. */
  prepare(): Promise<unknown>;
  /** Rejects with a `SetUpFault` if the tests are to blame for it. */
  checkBuildFailure?(runnable: Runnable, problem: string): Promise<void>;
  run(contestant: Contestant): Promise<SuiteResult>;
}

/** A suite's place: its run and its task. */
export interface Setting extends Bench {
  plan: TestPlan;
  /** The failures of samples' calls are counted and never shown, so they need no words. */
  isTerse?: boolean;
  reference?: {
    runnable: Runnable;
    /** Covers the reference's toolchain and the tests. */
    key: string;
    build(program: Program): Promise<Contestant>;
  };
}

/** The samples cannot be tested, through no fault of theirs. */
export class SetUpFault extends Error {}

/** A reference is trusted to end, so its limit only guards against a broken one. */
export function referenceLimits({ least, suite }: TimeLimits): { seconds: number; totalSeconds: number } {
  return { seconds: Math.max(60, least), totalSeconds: Math.max(600, suite) };
}

/** A task's own time limit takes the place of the default ones. Limits that the user set hold for every task. */
export function limitsOfTask(limits: TimeLimits, plan: TestPlan, options: ExecutionOptions): TimeLimits {
  const { timeLimit, suites } = plan;
  if (timeLimit === undefined) return limits;
  const mostTests = Math.max(...suites.map((suite) => (suite.form === "code" ? 1 : suite.cases.length)));
  const least = options.minTimeLimit ?? timeLimit;
  return { ...limits, least, suite: options.suiteTimeLimit ?? Math.max(limits.suite, least * mostTests) };
}

export function secondsAllowed({ least, factor }: TimeLimits, referenceSeconds = 0): number {
  return Math.max(least, factor * referenceSeconds);
}

export function describeFailure({ input, expected, actual, outcome, index }: Failure): string {
  if (index === undefined && outcome === "error") return `the code does not load: ${actual}`;
  const got = outcome === "fail" && expected !== undefined ? `got ${actual}` : actual;
  const what = [expected !== undefined && `expected ${expected}`, got].filter(Boolean).join(", but ");
  return input === undefined ? what : `${input}: ${what}`;
}

export function referenceFault(failure: Failure): SetUpFault {
  return new SetUpFault(`The task's reference fails its own tests: ${describeFailure(failure)}`);
}

/** Shares one attempt among its callers. Only a fault of the set-up is final; after any other, the next caller tries again. */
export function once<T>(attempt: () => Promise<T>): () => Promise<T> {
  let shared: Promise<T> | undefined;
  return () => {
    shared ??= attempt().catch((error) => {
      if (!(error instanceof SetUpFault)) shared = undefined;
      throw error;
    });
    return shared;
  };
}
