/** The `tests` metric. */

import { lazy } from "../../base/lazy.js";
import { shorten } from "../../base/text.js";
import { patchTestsOf } from "../../datasets/swe-bench/patch-tests.js";
import { fewWarnings, workersOf } from "../../execution/context.js";
import type { Executor } from "../../execution/executor.js";
import { languageNamed } from "../../languages/list.js";
import { findQueryLanguage } from "../../records/database.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import type { RunStart, SampleScorer } from "../../runs/scorer.js";
import { TestsCheck } from "./input-check.js";
import type { TestsOptions } from "./options.js";
import type { QueryTests } from "./query-tests.js";
import { scoreLastingFault, scorePassingFault } from "./set-up-fault.js";
import { jobFor, TESTS_JOB } from "./tests-job.js";
import { TestAuthors } from "./written-by.js";

/** While some samples wait for their reference, others keep the workers busy. */
const SAMPLES_PER_WORKER = 6;
const NO_CHECKOUT = 'Its tests run in a repository. Give the task a "checkout", or pass --checkout.';

export interface OpenTester {
  test(sample: Sample): Promise<Score>;
  /** Of the samples that it has tested. */
  authors: TestAuthors;
  executor: Executor;
}

export function testsScorer(options: TestsOptions): SampleScorer<OpenTester> {
  return {
    name: "tests",
    description: "Whether the code passes its task's tests.",
    lacks: findLack,
    runsCode: true,
    checkInput: (input, spool) => new TestsCheck(input, spool),
    scale: { min: 0, max: 1, step: 1 },
    concurrency: testsAtOnce(options),
    setsUpEveryRun: true,
    setUp: (run) => openTester(options, run),
    score: (sample, { state: tester }) => tester.test(sample),
    finish: (_, { state: tester }) => tester.authors.conclude(),
  };
}

/** A query needs no tests, since it is compared with the reference, and a command can stand for those of a patch. */
function findLack(sample: Sample): string | undefined {
  if (sample.tests !== undefined || sample.repository?.testCommand) return undefined;
  if (!findQueryLanguage(sample)) return "tests";
  return sample.reference ? undefined : "reference";
}

/** How many samples keep the sandbox busy. */
export function testsAtOnce(options: TestsOptions): number {
  return SAMPLES_PER_WORKER * workersOf(options);
}

/** Rejects with a `CannotRun` if the sandbox is missing, or a toolchain that the run needs. */
export async function openTester(options: TestsOptions, run: RunStart): Promise<OpenTester> {
  const { executor, languages, feedback } = run;
  const jobs = executor.jobs(TESTS_JOB, { options });
  await jobs.prepareAll(languages);
  const warn = fewWarnings(feedback);
  let queryTests = run.databases.length > 0 ? Promise.resolve(await openQueryTests(options, run)) : undefined;
  const patchTester = lazy(
    async () =>
      new (await import("./patches/patch-tests.js")).PatchTester(executor, options, testsAtOnce(options)),
  );
  const test = async (sample: Sample): Promise<Score> => {
    if (sample.repository)
      return (await patchTester()).test(sample, sample.repository).catch(scoreLastingFault);
    if (patchTestsOf(sample)) return unscored("missing_field", NO_CHECKOUT);
    const language = findQueryLanguage(sample);
    if (!language) return jobs.perform(languageNamed(sample.language), jobFor(sample, options));
    queryTests ??= openQueryTests(options, run);
    return (await queryTests).test(sample, language).catch(scoreLastingFault);
  };
  const authors = new TestAuthors();
  return {
    authors,
    executor,
    async test(sample) {
      authors.note(sample);
      const found = await test(sample).catch(scorePassingFault);
      if (found.cause === "environment")
        warn(`Samples of ${shorten(sample.task_id, 80)} are unscored. ${shorten(found.reason ?? "", 400)}`);
      return found;
    },
  };
}

async function openQueryTests(options: TestsOptions, run: RunStart): Promise<QueryTests> {
  const [{ QueryTests }, { openTaskDatabases }] = await Promise.all([
    import("./query-tests.js"),
    import("../queries/task-databases.js"),
  ]);
  return new QueryTests(await openTaskDatabases(run), options);
}
