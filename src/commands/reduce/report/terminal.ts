import { count } from "../../../base/text.js";
import { endingLines } from "../../../report/terminal-ending.js";
import { tableText } from "../../../report/terminal-table.js";
import type { ReduceSummary } from "../summary.js";
import { describeReduceGate, findingsOf, leaveOneOutTable, reachTable } from "./tables.js";

export function reduceForTerminal(summary: ReduceSummary): string {
  const { reduce: figures, gate } = summary;
  const opening = figures
    ? findingsOf(figures)
    : [
        `Dry run: ${count(summary.tasks, "task")} would be reduced, with ${count(summary.samples, "sample")}.`,
      ];
  const tables = figures ? [reachTable(figures), leaveOneOutTable(figures)] : [];
  const blocks = [
    opening.join("\n"),
    ...tables.filter(({ rows }) => rows.length > 0).map(tableText),
    endingLines(summary, gate && describeReduceGate(gate)).join("\n"),
  ];
  return blocks.filter(Boolean).join("\n\n");
}
