/** The `tests` metric. */
import { shorten } from "../../base/text.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { RunStart, SampleScorer } from "../../runs/scorer.js";
import { TestsCheck } from "./input-check.js";
import { workersOf } from "./open-bench.js";
import type { TestsOptions } from "./options.js";
import { openQueuedTester } from "./queued-tester.js";
import { openTestBench, testerOn, withRetries } from "./tester.js";

/** While some samples wait for their reference, others keep the workers busy. */
const SAMPLES_PER_WORKER = 6;

export interface OpenTester {
  test(sample: Sample): Promise<Score>;
  close(): Promise<void>;
}

export function testsScorer(options: TestsOptions): SampleScorer<OpenTester> {
  return {
    name: "tests",
    description: "Whether the code passes its task's tests.",
    needs: ["tests"],
    checkInput: (input, spool) => new TestsCheck(input, spool),
    scale: { min: 0, max: 1, step: 1 },
    concurrency: testsAtOnce(options),
    setsUpEveryRun: true,
    setUp: (run) => openTester(options, run),
    score: (sample, { state: tester }) => tester.test(sample),
    tearDown: (tester) => tester?.close(),
  };
}

/** How many samples keep the sandbox busy. */
export function testsAtOnce(options: TestsOptions): number {
  return SAMPLES_PER_WORKER * workersOf(options);
}

export async function openTester(options: TestsOptions, run: RunStart): Promise<OpenTester> {
  const { test, warn, close } = run.queue
    ? await openQueuedTester(run.queue, options, run)
    : testerOn(await openTestBench(options, run), options);
  return {
    async test(sample) {
      const found = await withRetries(() => test(sample));
      if (found.cause === "environment")
        warn(`Samples of ${shorten(sample.task_id, 80)} are unscored. ${shorten(found.reason ?? "", 400)}`);
      return found;
    },
    close,
  };
}
