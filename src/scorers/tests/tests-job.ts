/** A sample's tests as a job: the task's part is shared, and what cannot affect the verdict stays behind. */
import { ifReadable } from "../../base/errors.js";
import { sha256 } from "../../base/text.js";
import type { JobKind } from "../../execution/jobs.js";
import type { LocalExecutor } from "../../execution/local-executor.js";
import { identityOfTests, needsReference, readTests } from "../../input/read-tests.js";
import type { Payload } from "../../queue/queue.js";
import { findChecker } from "../../records/checker.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { TestsOptions } from "./options.js";
import { once, scoreLastingFault } from "./set-up-fault.js";
import { TaskTests } from "./task-tests.js";
import { limitsOfRun, limitsOfTask } from "./time-limits.js";

type TaskPart = Pick<Sample, "tests" | "exactTests" | "problem" | "prompt" | "reference" | "checker">;
type OwnPart = Omit<Sample, keyof TaskPart> & Pick<TestsOptions, "everySuite">;

export const TESTS_JOB: JobKind<{ options: TestsOptions }, TaskPart, OwnPart, Score> = {
  name: "tests",
  isFinal: ({ value }) => value !== null,
  open(executor, { options }) {
    /** The tasks that are being tested, and the latest one, since a task's samples come one after another. */
    const tasks = new Map<string, { tests(): Promise<TaskTests>; users: number }>();
    return async ({ shared, item: { everySuite, ...item } }, warn) => {
      // No job may name a file of the worker.
      const sample = { ...shared, ...item, checkerNamedIn: undefined };
      // A column can mark a data set by its mere presence.
      const key = identityOfTests({ ...sample, tests: brief(sample.tests) }) + Object.keys(sample.columns);
      const task = tasks.get(key) ?? {
        tests: once(async () => openTask(sample, options, executor)),
        users: 0,
      };
      for (const [other, { users }] of tasks) if (users === 0 && other !== key) tasks.delete(other);
      tasks.set(key, task);
      task.users++;
      try {
        return await (await task.tests()).score(sample, warn, { everySuite });
      } catch (error) {
        return scoreLastingFault(error);
      } finally {
        task.users--;
      }
    };
  },
};

const hashes = new WeakMap<object, string>();

/** The samples of a task share one object of tests, which can hold megabytes. */
function brief(tests: unknown): unknown {
  if (typeof tests !== "object" || tests === null) return tests;
  if (!hashes.has(tests)) hashes.set(tests, sha256(JSON.stringify(tests)));
  return [hashes.get(tests)];
}

export function jobFor(sample: Sample, { everySuite, testDetails }: TestsOptions): Payload<TaskPart, OwnPart> {
  const { tests, exactTests, problem, prompt, reference, checker, checkerNamedIn: _, ...own } = sample;
  const { checker: _copy, ...columns } = own.columns;
  return {
    shared: {
      tests,
      exactTests,
      problem,
      prompt,
      reference,
      checker: ifReadable(() => findChecker(sample)) ?? checker,
    },
    item: {
      ...own,
      columns,
      id: "",
      model: "",
      label: undefined,
      images: undefined,
      instructions: undefined,
      everySuite: Boolean(everySuite || testDetails),
    },
  };
}

function openTask(example: Sample, options: TestsOptions, executor: LocalExecutor): TaskTests {
  const whole = readTests(example);
  const plan = { ...whole, suites: whole.suites.filter(({ name }) => !options.baseOnly || name !== "plus") };
  const usesReference = options.reference !== false || needsReference(plan);
  const limits = limitsOfTask(limitsOfRun(options), plan, options);
  return new TaskTests(
    { plan, example, usesReference },
    { executor, limits, details: options.testDetails ?? false },
  );
}
