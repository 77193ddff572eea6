/** How one run differs from another, in the report of `diff` and of a run with a baseline. */
import { type Block, note, only, section } from "../../../report/blocks.js";
import { formatScore } from "../../../report/figures.js";
import type { IntervalPlot } from "../../../report/plots.js";
import { column, intervalColumn, type Table, table } from "../../../report/table.js";
import { chip, named, type Tone } from "../../../report/text.js";
import type { ExampleList } from "../../../runs/diff/examples.js";
import type { ChangeVerdict, RunDiff } from "../../../runs/diff/figures.js";
import { movedTasks } from "./tasks.js";
import {
  type DiffRow,
  describeRuns,
  diffRows,
  formatChange,
  formatChangeInterval,
  notesOnDiff,
} from "./wording.js";

const TONES: Partial<Record<ChangeVerdict, Tone>> = {
  better: "good",
  worse: "bad",
  too_few: "warn",
  lost: "bad",
};

export function diffSection(diff: RunDiff, lists: ExampleList[]): Block {
  const rows = diffRows(diff);
  const hasMoves = rows.some(({ worse, better }) => worse + better > 0);
  return section(
    describeRuns(diff),
    [
      changesTable(rows),
      notesOnDiff(diff).map(note),
      only(
        "page",
        lists.length === 0 &&
          hasMoves &&
          note("To open the tasks that moved, read report.html, or pass both folders to assize view."),
        lists.map(movedTasks),
      ),
    ],
    { subject: describeRuns(diff) },
  );
}

export function changesTable(rows: DiffRow[]): Table {
  return table(
    rows,
    [
      column("metric", ({ metric }) => named(metric), { isGrouped: true }),
      rows.some(({ model }) => model !== undefined) &&
        column("model", ({ model = "" }) => named(model), { holds: "names" }),
      column("before", (row) => formatScore(row.before, row)),
      column("after", (row) => formatScore(row.after, row)),
      column("change", ({ change }) => formatChange(change.mean)),
      intervalColumn(({ change }) => formatChangeInterval(change)),
      column("verdict", ({ verdict, change }) => chip(verdict, TONES[change.verdict])),
      column(["worse", "better"], (row) => ({ plot: plotChange(row) }), { holds: "plots" }),
    ],
    { isWhole: true },
  );
}

function plotChange({ change: { mean, low, high, verdict }, scale }: DiffRow): IntervalPlot {
  const sizes = [mean, low, high].map((value) => Math.abs(value ?? 0));
  const reach = Math.max(...sizes, scale ? (scale.max - scale.min) / 4 : 0) || 1;
  return {
    value: mean,
    low,
    high,
    axis: { min: -reach, max: reach },
    isChange: true,
    isBad: verdict === "worse",
  };
}
