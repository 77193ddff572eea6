import { printable } from "../../base/printable.js";
import { count } from "../../base/text.js";
import type { ReduceSummary } from "../../benchmark/reduce/summary.js";
import { render } from "../audit/terminal.js";
import { skippedLines } from "../score/terminal.js";
import { describeUsage } from "../wording.js";
import { describeReduceGate, findingsOf, leaveOneOutTable, reachTable } from "./tables.js";

export function reduceForTerminal(summary: ReduceSummary): string {
  const { reduce: figures, gate, stopped, usage } = summary;
  const opening = figures
    ? findingsOf(figures)
    : [
        `Dry run: ${count(summary.tasks, "task")} would be reduced, with ${count(summary.samples, "sample")}.`,
      ];
  const tables = figures ? [reachTable(figures), leaveOneOutTable(figures)] : [];
  const closing = [
    ...skippedLines(summary.skipped),
    figures && Object.keys(usage.judges).length > 0 && describeUsage(summary),
    stopped && `Incomplete. ${stopped.message}`,
    gate && describeReduceGate(gate),
  ];
  const blocks = [
    opening.join("\n"),
    ...tables.filter(({ rows }) => rows.length > 0).map(render),
    closing.filter(Boolean).join("\n"),
  ];
  return printable(blocks.filter(Boolean).join("\n\n"));
}
