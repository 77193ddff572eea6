import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/group-by.js";
import type { GradedProgram } from "../../benchmark/synthesize/item.js";
import type { Seed } from "../../benchmark/synthesize/seeds.js";
import type { SynthesisSummary } from "../../benchmark/synthesize/summary.js";
import { datasetColumnsOf } from "../../records/tests/test-columns.js";
import { writeRunFolder } from "../../runs/run-folder.js";

/** The tests of the programs' tasks, so that the folder alone is enough to check every program. */
export const TASKS_FILE = "tasks.jsonl";

export async function writeSynthesis(
  out: string,
  summary: SynthesisSummary,
  programs: GradedProgram[],
  seeds: Seed[],
): Promise<void> {
  const { synthesisPage } = await import("../../report/synthesize/page.js");
  const used = new Set(programs.map(({ task_id }) => task_id));
  const tasks = seeds.filter(({ sample }) => used.delete(sample.task_id)).map(taskRowOf);
  writeRunFolder(
    out,
    {
      "results.jsonl": () => linesOf(programs),
      "report.html": () => [synthesisPage(summary, programs)],
      "summary.json": () => [`${JSON.stringify(summary, null, 2)}\n`],
    },
    { [TASKS_FILE]: () => linesOf(tasks) },
  );
}

/** Tasks whose seeds differ in their tests. The file of tasks has room for one suite each. */
export function tasksWithSeveralSuites(seeds: Seed[]): string[] {
  const byTask = groupBy(seeds, ({ sample }) => sample.task_id);
  return [...byTask]
    .filter(([, own]) => own.some(({ sample }) => !isDeepStrictEqual(sample.tests, own[0]?.sample.tests)))
    .map(([taskId]) => taskId);
}

function* linesOf(rows: object[]): Generator<string> {
  for (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** Tests that hold values are written as their exact text. A data set's own columns of tests are among `columns`. */
function taskRowOf({ sample }: Seed): object {
  const { task_id, language, problem, prompt, reference, columns } = sample;
  const tests = datasetColumnsOf(sample) ? undefined : (sample.exactTests ?? sample.tests);
  return { task_id, ...columns, language, problem, prompt, reference, tests };
}
