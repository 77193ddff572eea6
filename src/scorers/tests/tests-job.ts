/** A sample's tests as a job: the task's part is shared, and what cannot affect the verdict stays behind. */
import { ifReadable } from "../../base/errors.js";
import type { JobKind } from "../../execution/jobs.js";
import type { LocalExecutor } from "../../execution/local-executor.js";
import { keyOfTests, needsReference, readTests } from "../../input/read-tests.js";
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
      const key = keyOfTests(sample);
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

export function jobFor(
  sample: Sample,
  { everySuite, testDetails }: TestsOptions,
): Payload<TaskPart, OwnPart> {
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
