/** The `tests` metric. */
import { shorten } from "../../base/text.js";
import type { Scorer } from "../../runs/scorer.js";
import { workersOf } from "./open-bench.js";
import type { TestsOptions } from "./options.js";
import { openQueuedTester } from "./queued-tester.js";
import { openTestBench, type Tester, testerOn, withRetries } from "./tester.js";

/** While some samples wait for their reference, others keep the workers busy. */
const SAMPLES_PER_WORKER = 6;

export function testsScorer(options: TestsOptions): Scorer {
  let tester: Tester | undefined;
  return {
    name: "tests",
    description: "Whether the code passes its task's tests.",
    needs: ["tests"],
    scale: { min: 0, max: 1, step: 1 },
    concurrency: SAMPLES_PER_WORKER * workersOf(options),
    async setUp(run) {
      tester = run.queue
        ? await openQueuedTester(run.queue, options, run)
        : testerOn(await openTestBench(options, run), options);
    },
    async score(sample) {
      const { test, warn } = tester as Tester;
      const found = await withRetries(() => test(sample));
      if (found.cause === "environment")
        warn(`Samples of ${shorten(sample.task_id, 80)} are unscored. ${shorten(found.reason ?? "", 400)}`);
      return found;
    },
    tearDown: () => tester?.close(),
  };
}
