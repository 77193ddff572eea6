/** Tells a file of pairs from one of samples, and spools each side of a pair as a sample. */
import { existsSync } from "node:fs";
import { AssizeError, RowProblem } from "../../../base/errors.js";
import { namesCodeJudgeBench } from "../../../datasets/codejudgebench/codejudgebench.js";
import { taskOfRow } from "../../../input/interpret.js";
import { type Pair, SIDES } from "../../../records/pair.js";
import { isPairRow } from "../../../records/pair-row.js";
import { atPlace, type BadRow, isBad, type Row } from "../../../records/row.js";
import type { Fields } from "../../../records/sample.js";
import { loadTasks, sampleOf } from "../../../runs/load-input.js";
import { readPairs } from "../../compare/input/read-pairs.js";
import { type PairInput, sourceRows } from "../../compare/input/source-rows.js";
import type { Trials } from "./plan.js";

/** Goes by the first row. Whatever cannot be read here is left to the reader of samples to explain. */
export async function holdsPairs(input: PairInput): Promise<boolean> {
  const [first] = input.sources;
  if (first === undefined || namesCodeJudgeBench(first)) return first !== undefined;
  if (typeof first === "string" && !existsSync(first)) return false;
  try {
    for await (const row of sourceRows({ ...input, sources: [first], warn: () => {} }))
      if (!isBad(row)) return isPairRow(row, input.columns);
  } catch (error) {
    if (!(error instanceof AssizeError)) throw error;
  }
  return false;
}

export async function loadPairs(
  input: PairInput,
  trials: Trials<unknown>,
  { isPairwise }: { isPairwise: boolean },
): Promise<BadRow[]> {
  const { spool } = trials;
  const skipped = await loadTasks({ ...input, columns: {} }, spool, () => {});
  let seq = 0;
  const accept = (pair: Pair, row: Row): void => {
    if (pair.kind === "testgen" && !isPairwise)
      throw new RowProblem("a pair of unit tests holds no code for a metric to score. Leave out -m.");
    trials.putPair(seq, pair);
    const { task_id, problem, prompt, language, label } = pair;
    for (const side of SIDES) {
      const own = {
        id: `${pair.id}:${side}`,
        model: pair[`model_${side}`] ?? side,
        code: pair.kind === "testgen" ? "" : pair[side],
        label: label && label === side,
      };
      const fields = { ...readTestFields(pair, row), task_id, problem, prompt, language, ...own };
      const spooled = { seq: seq++, file: row.place.file, fields };
      spool.add({ ...spooled, language: sampleOf(spooled, spool).language });
    }
  };
  return [...skipped, ...(await readPairs(input, accept, { task: (id) => spool.task(id) }))];
}

/** A pair's other columns may hold tests, and what they need. */
function readTestFields({ task_id, columns }: Pair, row: Row): Fields {
  const task = atPlace(row.place, () => taskOfRow({ ...row, values: { ...columns, task_id } }, {}));
  if ("place" in task) return { columns };
  const { tests, exactTests, reference } = task;
  return { tests, exactTests, reference, columns: task.columns };
}
