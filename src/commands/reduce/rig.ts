/** One task, ready to run programs on any of its tests. */
import { sha256 } from "../../base/text.js";
import { isBuildFailure } from "../../languages/parts/runner.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Bench, Contestant, Runnable, Setting } from "../../scorers/tests/bench.js";
import { TaskTests } from "../../scorers/tests/task-tests.js";
import { type Driver, driverFor, type KnownTest, type ListSuite, type Trial } from "./drivers.js";

export interface ListPlan extends TestPlan {
  suites: ListSuite[];
}

export interface Rig extends Pick<Driver, "tests" | "textsOf" | "run"> {
  setting: Setting;
  /** Gives nothing if it does not compile. */
  build(runnable: Runnable): Promise<Contestant | undefined>;
  /** The result of `work`, cached by the task's tests, the program, its toolchain and the `purpose`. */
  cached<T>(purpose: unknown, runnable: Runnable, work: () => Promise<T>): Promise<T>;
}

export function hasOnlyLists(plan: TestPlan): plan is ListPlan {
  return plan.suites.every(({ form }) => form !== "code");
}

export function taskTestsOf(task: Sample, plan: TestPlan, bench: Bench): TaskTests {
  return new TaskTests({ plan, example: task, usesReference: true }, bench);
}

/** Tests samples on a part of the task's tests, just as if the task had no others. */
export function partTester(
  task: Sample,
  plan: ListPlan,
  bench: Bench,
): (sample: Sample, tests: number[]) => Promise<Score> {
  const parts = new Map<string, TaskTests>();
  return (sample, tests) => {
    const key = String(tests);
    const part =
      parts.get(key) ??
      new TaskTests({ plan: partOf(plan, tests), part: tests, example: task, usesReference: true }, bench);
    parts.set(key, part);
    return part.score(sample);
  };
}

function partOf(plan: ListPlan, tests: number[]): ListPlan {
  const kept = new Set(tests);
  let test = 0;
  const suites = plan.suites.map((suite) => ({
    ...suite,
    cases: suite.cases.filter(() => kept.has(test++)),
  }));
  return { ...plan, suites: suites as ListSuite[] };
}

/** Rejects with a `SetUpFault` if the reference fails. */
export async function openRig(plan: ListPlan, taskTests: TaskTests): Promise<Rig> {
  const setting = await taskTests.setting();
  const suites: { driver: Driver; first: number }[] = [];
  let tests: KnownTest[] = [];
  for (const suite of plan.suites) {
    const driver = await driverFor(suite, setting);
    suites.push({ driver, first: tests.length });
    tests = tests.concat(driver.tests);
  }
  return {
    setting,
    tests,
    async build(runnable) {
      const { driver } = suites[0] as (typeof suites)[number];
      const built = await taskTests.builder()(driver.programOf(runnable));
      return isBuildFailure(built) ? undefined : { ...runnable, launch: built };
    },
    async cached<T>(purpose: unknown, runnable: Runnable, work: () => Promise<T>) {
      const { runner } = await setting.workbench.toolsFor(runnable.language);
      const parts = [purpose, taskTests.key, setting.reference?.key, runner.fingerprint, runnable];
      const key = `reduce ${sha256(JSON.stringify(parts))}`;
      const stored = setting.cache.get(key) as T | undefined;
      if (stored !== undefined) return stored;
      const result = await work();
      setting.cache.put(key, result);
      return result;
    },
    async run(contestant, trial) {
      let goesOn = true;
      for (const { driver, first } of suites) {
        const ofSuite: Trial = {
          ...trial,
          tests: trial.tests.map((test) => test - first).filter((at) => at >= 0 && at < driver.tests.length),
          secondsFor: (at) => trial.secondsFor(first + at),
          onVerdict(at, verdict, seconds) {
            goesOn = trial.onVerdict(first + at, verdict, seconds);
            return goesOn;
          },
        };
        if (goesOn && !(await driver.run(contestant, ofSuite))) return false;
      }
      return true;
    },
    async textsOf(contestant, secondsFor) {
      let texts: (string | undefined)[] = [];
      for (const { driver, first } of suites)
        texts = texts.concat(await driver.textsOf(contestant, (at) => secondsFor(first + at)));
      return texts;
    },
  };
}
