/** Runs samples' tests on this machine. */
import { AssizeError, RowProblem } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import { isRunnable } from "../../execution/runnable.js";
import { retrying, SandboxFailure } from "../../execution/sandbox/job.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import { identityOfTests, readTests } from "../../records/tests/read-tests.js";
import type { RunStart } from "../../runs/scorer.js";
import { type Bench, limitsOfTask, once, SetUpFault } from "./bench.js";
import { openBench } from "./open-bench.js";
import type { TestsOptions } from "./options.js";
import { TaskTests } from "./task-tests.js";

export interface TestBench extends Bench {
  close(): Promise<void>;
}

export interface Tester extends Pick<TestBench, "warn" | "close"> {
  /** Call it through `withRetries`. A warning about this sample goes to `warn`, if that is given. */
  test(sample: Sample, warn?: Bench["warn"]): Promise<Score>;
}

/** With the toolchains of the run's languages ready. */
export async function openTestBench(options: TestsOptions, run: RunStart): Promise<TestBench> {
  const { workbench, cacheFor, warn, close } = await openBench(options, run);
  try {
    await Promise.all(run.languages.filter(isRunnable).map(workbench.toolsFor));
  } catch (error) {
    await close();
    throw error;
  }
  const limits = {
    least: options.minTimeLimit ?? 4,
    factor: options.gtTimeLimitFactor ?? 4,
    suite: options.suiteTimeLimit ?? 60,
  };
  const cache = cacheFor("tests", limits);
  return { workbench, limits, details: options.testDetails ?? false, cache, warn, close };
}

export function testerOn(bench: TestBench, options: TestsOptions): Tester {
  /** Those in use, and the latest. A task's samples come one after another. */
  const tasks = new Map<string, { tests(): Promise<TaskTests>; users: number }>();
  const test: Tester["test"] = async (sample, warn) => {
    // A column can mark a data set by its mere presence.
    const key = sha256(identityOfTests(sample) + Object.keys(sample.columns));
    const task = tasks.get(key) ?? {
      tests: once(async () => openTask(sample, options, bench)),
      users: 0,
    };
    for (const [other, { users }] of tasks) if (users === 0 && other !== key) tasks.delete(other);
    tasks.set(key, task);
    task.users++;
    try {
      return await (await task.tests()).score(sample, warn);
    } finally {
      task.users--;
    }
  };
  return { test, warn: bench.warn, close: bench.close };
}

function openTask(example: Sample, options: TestsOptions, bench: Bench): TaskTests {
  const whole = readTests(example);
  const plan = { ...whole, suites: whole.suites.filter(({ name }) => !options.baseOnly || name !== "plus") };
  const isSelfContained = plan.suites.every(
    (suite) => suite.form === "code" || suite.cases.every((test) => "expected" in test || "output" in test),
  );
  const usesReference = options.reference !== false || !isSelfContained;
  return new TaskTests(
    { plan, example, usesReference },
    { ...bench, limits: limitsOfTask(bench.limits, plan, options) },
  );
}

/** Gives a score without a value if the attempt fails through no fault of a sample. */
export async function withRetries<T>(attempt: () => Promise<T>): Promise<T | Score> {
  try {
    return await retrying(attempt);
  } catch (error) {
    if (error instanceof SandboxFailure)
      return unscored("sandbox_error", `The sandbox failed: ${error.message}`);
    const final = finalScoreOf(error);
    if (final) return final;
    // The cache could not be written, which the user can mend before resuming.
    if (error instanceof AssizeError) return unscored("sandbox_error", error.message);
    throw error;
  }
}

/** The score for a failure that another attempt would meet again. */
export function finalScoreOf(error: unknown): Score | undefined {
  if (error instanceof SetUpFault) return unscored("environment", error.message);
  if (error instanceof RowProblem)
    return unscored("environment", `Its tests cannot be read: ${error.message}`);
  return undefined;
}
