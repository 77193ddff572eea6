import { count } from "../../../base/text.js";
import { endingLines } from "../../../report/terminal-ending.js";
import { tableText } from "../../../report/terminal-table.js";
import type { CompareSummary } from "../summary.js";
import { type Compared, compareFindings, compareTables, describeCompareGate, describeRun } from "./tables.js";

export function compareForTerminal(summary: CompareSummary): string {
  const { status, pairs, tasks, decided_by, gate } = summary;
  const lines =
    status === "dry_run"
      ? [
          `Dry run: ${count(pairs, "pair")} of ${count(tasks, "task")} can be compared.`,
          ...(decided_by.evidence ? ["Nothing was run, so every pair is counted as left to the judge."] : []),
        ]
      : [
          `${describeRun(summary)}.`,
          ...compareTables(summary as Compared).map((table) => `\n${tableText(table)}`),
          "",
          ...compareFindings(summary as Compared),
        ];
  lines.push(...endingLines(summary, gate && describeCompareGate(gate)));
  return lines.join("\n");
}
