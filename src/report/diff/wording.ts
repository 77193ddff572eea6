/** What the terminal and the pages say of two runs. */
import { count, formatCount } from "../../base/text.js";
import type { Change, ChangeVerdict, DropCheck, MetricDiff, RunDiff } from "../../runs/diff/figures.js";
import { gateLine } from "../run-wording.js";
import { formatRange } from "../text-table.js";

export const VERDICTS: Record<ChangeVerdict, string> = {
  better: "better",
  worse: "worse",
  noise: "within noise",
  same: "unchanged",
  too_few: "too few to tell",
};

/** With its sign, and with enough digits that a small change does not read as none. */
export function formatChange(value: number | null): string {
  if (value === null) return "–";
  if (value === 0) return "0";
  const size = Math.abs(value);
  return `${value > 0 ? "+" : "-"}${size < 0.001 ? Number(size.toPrecision(1)) : size.toFixed(3)}`;
}

export function formatChangeInterval(change: Change): string {
  return formatRange(change, formatChange);
}

export function describeRuns({ before, after }: RunDiff): string {
  return after.folder === undefined
    ? `Against the baseline ${before.folder}`
    : `From ${before.folder} to ${after.folder}`;
}

export function describeMoves({ worse, better, lost, change }: MetricDiff): string {
  const [down, up] = [worse, better].map((tasks) => formatCount(tasks));
  const losses = lost > 0 ? ` ${count(lost, "task")} lost scores, which these figures leave out.` : "";
  return `of ${count(change.tasks, "task")}, ${down} got worse and ${up} got better.${losses}`;
}

export function describeDrops(checks: Record<string, DropCheck> = {}): string[] {
  return Object.entries(checks).map(([name, check]) =>
    gateLine(check.passed, check.reason ? `${name}: ${check.reason}` : `${name} ${describeDrop(check)}.`),
  );
}

function describeDrop({ passed, change, lost, max_drop }: DropCheck): string {
  if (change.verdict === "same") return "is unchanged from the baseline";
  const counted = lost > 0 ? `, counting the lost scores of ${count(lost, "task")} as the lowest` : "";
  const moved = `moved by ${formatChange(change.mean)} from the baseline${counted}`;
  if (max_drop !== undefined) return `${moved}, and may drop by at most ${max_drop}`;
  if (change.verdict !== "too_few")
    return `${moved}, which is ${change.verdict === "noise" ? "within" : "more than"} noise (95% interval ${formatChangeInterval(change)})`;
  return passed
    ? `${moved}, which is no drop`
    : `${moved}. With only ${count(change.tasks, "task")} noise cannot be measured, so any drop fails. To allow some, pass --max-drop`;
}
