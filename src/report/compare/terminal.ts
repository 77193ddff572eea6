import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import type { CompareSummary } from "../../compare/summary.js";
import { render } from "../audit/terminal.js";
import { skippedLines } from "../score/terminal.js";
import { describeUsage } from "../wording.js";
import { type Compared, compareFindings, compareTables, describeCompareGate, describeRun } from "./tables.js";

export function compareForTerminal(summary: CompareSummary): string {
  const { status, pairs, tasks, decided_by, gate, stopped } = summary;
  const lines =
    status === "dry_run"
      ? [
          `Dry run: ${count(pairs, "pair")} of ${count(tasks, "task")} can be compared.`,
          ...(decided_by.evidence ? ["Nothing was run, so every pair is counted as left to the judge."] : []),
        ]
      : [
          `${describeRun(summary)}.`,
          ...compareTables(summary as Compared).map((table) => `\n${render(table)}`),
          "",
          ...compareFindings(summary as Compared),
        ];
  lines.push(...skippedLines(summary.skipped));
  const judges = Object.keys(summary.usage.judges);
  if (judges.length > 0) lines.push(`${judges.join(", ")}: ${describeUsage(summary)}`);
  if (gate) lines.push(describeCompareGate(gate));
  if (stopped) lines.push(`Incomplete. ${stopped.message}`);
  return printable(lines.join("\n"));
}
