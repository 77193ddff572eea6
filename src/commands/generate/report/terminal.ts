import { count } from "../../../base/text.js";
import { endingLines } from "../../../report/terminal-ending.js";
import { cell, newTable } from "../../../report/terminal-table.js";
import type { GenerateSummary } from "../results.js";
import { COUNT_HEADS, countRows, notesOnGenerated } from "./wording.js";

export function generateForTerminal(summary: GenerateSummary): string {
  const { samples, tasks, status, sample_files = [] } = summary;
  const table = newTable(["model"], COUNT_HEADS);
  table.push(...countRows(summary).map(([model = "", ...counts]) => [cell(model), ...counts]));
  const size = `${count(samples, "sample")} of ${count(tasks, "task")}`;
  const lines = [
    ...(status === "dry_run"
      ? [`Dry run: ${size} can be generated.`]
      : [`Generated ${size}.`, table.toString(), ...notesOnGenerated(summary)]),
    ...sample_files.map((path) => `For EvalPlus: ${path}`),
    ...endingLines(summary),
  ];
  return lines.join("\n");
}
