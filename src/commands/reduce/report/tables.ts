/** The figures of a reduction as sentences and tables, for the terminal and the page alike. */

import { count, formatCount } from "../../../base/text.js";
import { gateLine, limitLine } from "../../../report/run-wording.js";
import type { TextTable } from "../../../report/text-table.js";
import { formatStatistic } from "../../../report/text-table.js";
import type { Gate } from "../../../runs/summary.js";
import type { Reach, ReduceFigures } from "../summary.js";

const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

export function findingsOf({
  tests,
  tasks,
  cost,
  leave_one_out,
  mutants,
  wrong_samples,
}: ReduceFigures): string[] {
  if (tasks.reduced === 0) return ["No task could be reduced."];
  const { caught, missed_by_base, share } = leave_one_out;
  // Draws of tasks that all agree say nothing of the spread.
  const interval =
    share.low === share.high
      ? ""
      : `, 95% interval ${percent(share.low as number)} to ${percent(share.high as number)}`;
  const parts = [
    `${formatCount(tests.cover)} to meet the requirements`,
    `${formatCount(tests.spare)} for unseen bugs`,
    ...(tests.context > 0 ? [`${formatCount(tests.context)} that others depend on`] : []),
  ];
  return [
    tests.grown > 0 && `Added ${count(tests.grown, "test")}.`,
    `Kept ${formatCount(tests.kept)} of ${count(tests.extra, tests.base > 0 ? "extra test" : "test")} in ${count(tasks.reduced, "task")}: ${parts.join(", ")}.`,
    tests.base > 0 && `The base tests all stay: ${formatCount(tests.base)}.`,
    `The reduced suite has ${Number(((100 * cost.reduced) / Math.max(1, cost.full)).toPrecision(2))}% of the full one's steps and bytes. The cover is the smallest possible in ${formatCount(tasks.exact)} of the tasks.`,
    share.value !== null &&
      `With each model left out in turn, it catches ${formatCount(caught)} of the ${count(missed_by_base, "wrong sample")}${tests.base > 0 ? " that the base tests miss" : ""} (${percent(share.value)}${interval}).`,
    mutants.full < mutants.total &&
      `No test at all kills ${count(mutants.total - mutants.full, "mutant")}: each is harmless, or shows a gap in the full suite.`,
    wrong_samples.undecided_tests > 0 &&
      `The matrix has ${count(wrong_samples.undecided_tests, "undecided cell")}, where a wrong sample used up its --slow-time.`,
  ].filter((finding) => finding !== false);
}

export function reachTable({ wrong_samples, mutants, branches }: ReduceFigures): TextTable {
  const row = (name: string, { total, base, reduced, full }: Reach): string[][] =>
    total === 0 ? [] : [[name, ...[total, base, reduced, full].map(formatCount)]];
  return {
    title: "What each suite does",
    head: ["", "In all", "Base", "Reduced", "Full"],
    rows: [
      ...row("Wrong samples killed", wrong_samples),
      ...row("Mutants killed", mutants),
      ...row("Branches taken", branches),
    ],
  };
}

export function leaveOneOutTable({ leave_one_out, tests }: ReduceFigures): TextTable {
  const models = Object.entries(leave_one_out.models).sort(
    ([, a], [, b]) => (b.pass_at_1.full.value ?? -1) - (a.pass_at_1.full.value ?? -1),
  );
  return {
    title: "pass@1, on a suite that was reduced without the model",
    head: ["Model", "Tasks", "Base", "Reduced", "Full", "Caught"],
    rows: models.map(([model, { pass_at_1, caught, missed_by_base }]) => [
      model,
      formatCount(pass_at_1.full.n),
      tests.base > 0 ? formatStatistic(pass_at_1.base) : "no tests",
      formatStatistic(pass_at_1.reduced),
      formatStatistic(pass_at_1.full),
      `${formatCount(caught)} of ${formatCount(missed_by_base)}`,
    ]),
    note: "Intervals are at 95%. “Caught” is of the samples that pass the base tests and fail the full suite.",
  };
}

export function describeReduceGate({ threshold, passed, metrics: { caught } }: Gate): string[] {
  if (caught?.reason) return [gateLine(false, caught.reason)];
  return [limitLine(passed, `the share caught is ${caught?.value?.toFixed(3)}`, threshold)];
}
