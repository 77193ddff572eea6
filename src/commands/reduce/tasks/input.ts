/** Reads the samples and the tasks of `reduce`, and keeps each task's row as it will be written back. */

import { isDeepStrictEqual } from "node:util";
import { RowProblem } from "../../../base/errors.js";
import { addToGroup } from "../../../base/group-by.js";
import { count, sha256, shorten } from "../../../base/text.js";
import { readTests } from "../../../input/read-tests.js";
import type { Sample } from "../../../records/sample.js";
import { type Loaded, loadInput, sampleOf } from "../../../runs/load-input.js";
import type { Input } from "../../../runs/reading.js";
import type { Spool } from "../../../runs/spool.js";
import { testsScorer } from "../../../scorers/tests/tests-scorer.js";
import type { Job } from "../../shared/job.js";
import { keepChosen } from "../../shared/job.js";
import type { Work } from "../reduce-all.js";
import { lineOf, readExactRow, type TaskRow, taskRowOfSample } from "./task-row.js";

export type ReduceInput = Pick<Work, "taskIds" | "lineOf" | "samplesOf" | "replaceLine" | "columns"> & Loaded;

/** `lines` is a spool of its own for the rows. */
export async function loadReduceInput(input: Input, job: Job, lines: Spool): Promise<ReduceInput> {
  const { options, spool } = job;
  const replaceLine = (taskId: string, line: string): void => lines.putTask(taskId, { columns: { line } });
  const ids = new Set<string>();
  const addTask = (taskId: string, row: TaskRow): void => {
    replaceLine(taskId, lineOf(row));
    ids.add(taskId);
  };
  const loaded = await loadInput(
    {
      ...input,
      onTask: (row, taskId) => addTask(taskId, readExactRow(row, taskId, input.columns)),
      onSample:
        input.tasks === undefined
          ? tasksFromSamples(input, addTask)
          : (sample) => checkTask(sample, spool, input),
    },
    [testsScorer(options)],
    spool,
  );
  keepChosen(job);

  const positions = new Map<string, number[]>();
  for (const { seq, taskId } of spool.heads("task")) addToGroup(positions, taskId, seq);
  const hasSamples = input.sources.length > 0;
  const isPart = hasSamples && (options.sample ?? options.limit) !== undefined;
  const drawn = hasSamples || options.sample === undefined ? ids : spool.drawn([...ids], options.sample);
  const taskIds = [...ids].filter((id) => (isPart ? positions.has(id) : drawn.has(id)));
  if (positions.size < taskIds.length)
    input.warn(
      `There is no sample of ${count(taskIds.length - positions.size, "task")}, so only the reference guides the choice there.`,
    );
  return {
    ...loaded,
    taskIds,
    columns: input.columns,
    replaceLine,
    lineOf: (taskId) => lines.task(taskId)?.columns.line as string,
    samplesOf: (taskId) =>
      (positions.get(taskId) ?? []).map((seq) => ({ seq, sample: sampleOf(spool.sample(seq), spool) })),
  };
}

function checkTask({ task_id, tests }: Sample, spool: Spool, { warn }: Input): void {
  const task = spool.task(task_id);
  if (!task)
    throw new RowProblem(
      `its task "${shorten(task_id, 80)}" is not in the tasks file, which alone is reduced. Add it there.`,
    );
  if (!isDeepStrictEqual(tests, task.tests))
    warn("Some samples have tests of their own. They are run on those of the tasks file instead.");
}

/** With no file of tasks, the row of each task's first sample stands for the task. */
function tasksFromSamples(
  { columns }: Input,
  addTask: (taskId: string, row: TaskRow) => void,
): Input["onSample"] {
  const suites = new Map<string, string>();
  return (sample, row) => {
    const { task_id, tests } = sample;
    // The loader says how to add them.
    if (tests === undefined) return;
    const suite = sha256(JSON.stringify(tests));
    if (!suites.has(task_id)) {
      // It throws if they cannot be read, and a row that is skipped must not stand for its task.
      readTests(sample);
      suites.set(task_id, suite);
      addTask(task_id, taskRowOfSample(row, task_id, columns));
    } else if (suites.get(task_id) !== suite)
      throw new RowProblem(
        `its tests are not those of the first sample of "${shorten(task_id, 80)}". Make them the same, or name a file of tasks with --tasks.`,
      );
  };
}
