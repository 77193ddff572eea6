/** What `reduce` leaves behind: each sample's verdicts, the gate, and the run folder. */

import type { Result } from "../../records/score.js";
import { gradedLines } from "../../runs/graded-code.js";
import { results } from "../../runs/results.js";
import { GRADED_FILE } from "../../runs/run-folder.js";
import type { Scorer } from "../../runs/scorer.js";
import type { Gate } from "../../runs/summary.js";
import { deliver } from "../shared/deliver.js";
import { type Job, noteUnfinished } from "../shared/job.js";
import { exportMatrix } from "./matrix/exported.js";
import { isReduced, type ReducedTask, type Reduction } from "./reduce-all.js";
import {
  type Judged,
  listVerdicts,
  type ReduceFigures,
  type ReduceSummary,
  type Verdicts,
} from "./summary.js";
import type { ReduceInput } from "./tasks/input.js";

export const TASKS_FILE = "tasks.jsonl";
const MATRIX_FILE = "matrix.jsonl";
export const OWN_FILES = [TASKS_FILE, MATRIX_FILE];

type Suite = Pick<Scorer, "name" | "description" | "scale"> & { key: keyof Verdicts };

const suite = (name: string, key: keyof Verdicts, tests: string): Suite => ({
  name,
  key,
  description: `Whether the code passes ${tests}.`,
  scale: { min: 0, max: 1, step: 1 },
});

/** The metrics of `results.jsonl`. */
export const SUITES = [
  suite("tests", "full", "its task's tests"),
  suite("base_tests", "base", "the base tests"),
  suite("reduced_tests", "reduced", "the reduced suite"),
  suite("held_out_tests", "heldOut", "a suite that was reduced without its model's samples"),
];

export function recordVerdicts({ tasks }: Reduction, job: Job): Judged[] {
  return tasks.flatMap((task) => {
    if (!isReduced(task) && task.fault?.cause === "sandbox_error") noteUnfinished(job, task.fault);
    return listVerdicts(task).map(([seq, verdicts]) => {
      for (const [metric, { key }] of SUITES.entries()) job.spool.putScore(seq, metric, verdicts[key]);
      return { ...verdicts, taskId: task.taskId, model: job.spool.sample(seq).fields.model };
    });
  });
}

/** On the share that is caught when each model is left out. A sample with no verdict counts as missed. */
export function checkGate(
  { leave_one_out }: ReduceFigures,
  judged: Judged[],
  skipped: number,
  threshold: number,
): Gate {
  const toCatch =
    leave_one_out.missed_by_base + skipped + judged.filter(({ full }) => full.value === null).length;
  const value = toCatch === 0 ? null : leave_one_out.caught / toCatch;
  const passed = value !== null && value >= threshold;
  const reason =
    value === null
      ? "no sample passes the base tests and fails the full suite, so nothing was measured."
      : undefined;
  return { threshold, passed, metrics: { caught: { value, passed, reason } } };
}

export function deliverReduction(
  summary: ReduceSummary,
  reduced: ReducedTask[],
  { taskIds, lineOf }: ReduceInput,
  { spool, options }: Job,
): Promise<Result[]> {
  function* verdicts(): Generator<Result> {
    for (const { result } of results(spool, SUITES)) yield result;
  }
  return deliver(options, {
    summary,
    results: verdicts(),
    report: async () => (await import("./report/blocks.js")).reduceReport(summary, reduced),
    own: {
      [GRADED_FILE]: () => gradedLines(spool),
      *[TASKS_FILE]() {
        for (const taskId of taskIds) yield `${lineOf(taskId)}\n`;
      },
      *[MATRIX_FILE]() {
        for (const task of reduced) yield `${JSON.stringify(exportMatrix(task))}\n`;
      },
    },
  });
}
