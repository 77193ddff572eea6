import type { RunStart } from "../../runs/scorer.js";
import { readyCodeLanes } from "../../scorers/tests/code-lanes.js";
import { fewWarnings, workersOf } from "../../scorers/tests/open-bench.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import { openTestBench, withRetries } from "../../scorers/tests/tester.js";
import { type Outcome, type Step, stepsAt, type TakeStep } from "./steps.js";
import { taskOf } from "./stored-task.js";

export interface Steps {
  take: TakeStep;
  close(): Promise<void>;
}

/** On this machine, or with a queue on workers, a task at a time. */
export async function openSteps(given: TestsOptions, run: RunStart): Promise<Steps> {
  const options = { ...given, testDetails: false };
  if (!run.queue) {
    const bench = await openTestBench(options, run);
    return { take: stepsAt({ bench, workers: workersOf(options) }), close: bench.close };
  }
  const isFinal = (outcome: Outcome): boolean => !("value" in outcome);
  const work = { kind: "reduce", isFinal, warn: fewWarnings(run.feedback) } as const;
  const lanes = await readyCodeLanes<undefined, Step, Outcome>(run.queue, work, options, run);
  const take = (step: Step): Promise<Outcome> =>
    withRetries(() => lanes.send(taskOf(step.stored, step.language).language, { item: step }));
  return { take: take as TakeStep, close: lanes.close };
}
