import { cell, newTable } from "../../../report/terminal-table.js";
import { formatScore } from "../../../report/wording.js";
import type { RunDiff } from "../../../runs/diff/figures.js";
import { describeRuns, diffRows, formatChange, formatChangeInterval, notesOnDiff } from "./wording.js";

export function diffLines(diff: RunDiff): string[] {
  const rows = diffRows(diff);
  const hasModels = rows.some(({ model }) => model !== undefined);
  const table = newTable(
    ["metric", ...(hasModels ? ["model"] : [])],
    ["before", "after", "change", "95% interval", "verdict"],
  );
  for (const [at, row] of rows.entries()) {
    const { metric, model = "", before, after, change, verdict } = row;
    table.push([
      metric === rows[at - 1]?.metric ? "" : cell(metric),
      ...(hasModels ? [cell(model)] : []),
      ...[before, after].map((value) => formatScore(value, row)),
      formatChange(change.mean),
      formatChangeInterval(change),
      verdict,
    ]);
  }
  return [`${describeRuns(diff)}:`, table.toString(), ...notesOnDiff(diff)];
}
