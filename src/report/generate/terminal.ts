import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import type { GenerateSummary } from "../../generate/results.js";
import { skippedLines } from "../score/terminal.js";
import { cell, newTable } from "../terminal-table.js";
import { describeUsage } from "../wording.js";
import { COUNT_HEADS, countRows, notesOnGenerated } from "./wording.js";

export function generateForTerminal(summary: GenerateSummary): string {
  const { samples, tasks, status, stopped, usage, sample_files = [] } = summary;
  const table = newTable(["model"], COUNT_HEADS);
  table.push(...countRows(summary).map(([model = "", ...counts]) => [cell(model), ...counts]));
  const size = `${count(samples, "sample")} of ${count(tasks, "task")}`;
  const lines = [
    ...(status === "dry_run"
      ? [`Dry run: ${size} can be generated.`]
      : [`Generated ${size}.`, table.toString(), ...notesOnGenerated(summary)]),
    ...skippedLines(summary.skipped),
    `${Object.keys(usage.judges).join(", ")}: ${describeUsage(summary)}`,
    ...sample_files.map((path) => `For EvalPlus: ${path}`),
    ...(stopped ? [`Incomplete. ${stopped.message}`] : []),
  ];
  return printable(lines.join("\n"));
}
