/** The `tests` metric. */
import { shorten } from "../../base/text.js";
import { fewWarnings, workersOf } from "../../execution/context.js";
import { languageNamed } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { RunStart, SampleScorer } from "../../runs/scorer.js";
import { TestsCheck } from "./input-check.js";
import type { TestsOptions } from "./options.js";
import { scorePassingFault } from "./set-up-fault.js";
import { jobFor, TESTS_JOB } from "./tests-job.js";

/** While some samples wait for their reference, others keep the workers busy. */
const SAMPLES_PER_WORKER = 6;

export interface OpenTester {
  test(sample: Sample): Promise<Score>;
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
  };
}

/** How many samples keep the sandbox busy. */
export function testsAtOnce(options: TestsOptions): number {
  return SAMPLES_PER_WORKER * workersOf(options);
}

/** Rejects with a `CannotRun` if the sandbox is missing, or a toolchain that the run needs. */
export async function openTester(
  options: TestsOptions,
  { executor, languages, feedback }: RunStart,
): Promise<OpenTester> {
  const jobs = executor.jobs(TESTS_JOB, { options });
  await jobs.prepareAll(languages);
  const warn = fewWarnings(feedback);
  return {
    async test(sample) {
      const found = await jobs
        .perform(languageNamed(sample.language), jobFor(sample))
        .catch(scorePassingFault);
      if (found.cause === "environment")
        warn(`Samples of ${shorten(sample.task_id, 80)} are unscored. ${shorten(found.reason ?? "", 400)}`);
      return found;
    },
  };
}
