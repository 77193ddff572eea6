/** A sample's tests as a job: the task's part is shared, and what cannot affect the verdict stays behind. */
import type { Queue } from "../../queue/queue.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { RunStart } from "../../runs/scorer.js";
import { readyCodeLanes } from "./code-lanes.js";
import { fewWarnings } from "./open-bench.js";
import type { TestsOptions } from "./options.js";
import type { Tester } from "./tester.js";

export type TaskPart = Pick<Sample, "tests" | "exactTests" | "problem" | "prompt" | "reference">;
export type OwnPart = Omit<Sample, keyof TaskPart>;

export async function openQueuedTester(queue: Queue, options: TestsOptions, run: RunStart): Promise<Tester> {
  const warn = fewWarnings(run.feedback);
  const work = { kind: "tests", isFinal: ({ value }: Score) => value !== null, warn } as const;
  const lanes = await readyCodeLanes<TaskPart, OwnPart, Score>(queue, work, options, run);
  return {
    test({ tests, exactTests, problem, prompt, reference, ...own }) {
      const item = {
        ...own,
        id: "",
        model: "",
        label: undefined,
        images: undefined,
        instructions: undefined,
      };
      return lanes.send(own.language, { shared: { tests, exactTests, problem, prompt, reference }, item });
    },
    warn,
    close: lanes.close,
  };
}
