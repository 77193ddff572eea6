import type { RunDiff } from "../../runs/diff/figures.js";
import { cell, newTable } from "../terminal-table.js";
import { formatScore } from "../wording.js";
import { describeMoves, describeRuns, formatChange, formatChangeInterval, VERDICTS } from "./wording.js";

export function diffLines(diff: RunDiff): string[] {
  const table = newTable(["metric"], ["before", "after", "change", "95% interval", "verdict"]);
  const metrics = Object.entries(diff.metrics);
  for (const [name, metric] of metrics) {
    const { before, after, change } = metric;
    const means = [before, after].map((value) => formatScore(value, metric));
    table.push([
      cell(name),
      ...means,
      formatChange(change.mean),
      formatChangeInterval(change),
      VERDICTS[change.verdict],
    ]);
  }
  return [
    `${describeRuns(diff)}:`,
    table.toString(),
    ...metrics.map(([name, metric]) => `${name}: ${describeMoves(metric)}`),
    ...diff.notes,
  ];
}
