import { count, formatCount } from "../../../base/text.js";
import { type Block, list, section, sentence } from "../../../report/blocks.js";
import { figure } from "../../../report/figures.js";
import { runReport } from "../../../report/run.js";
import { gateLine, limitLine } from "../../../report/run-wording.js";
import { column, type Table, table } from "../../../report/table.js";
import type { Gate } from "../../../runs/summary.js";
import type { ReducedTask } from "../reduce-all.js";
import type { ReduceFigures, ReduceSummary } from "../summary.js";
import { tasksSection } from "./tasks.js";

const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

export function reduceReport(summary: ReduceSummary, reduced: ReducedTask[] = []): Block[] {
  const { reduce: figures, gate } = summary;
  const [tasks, samples] = [count(summary.tasks, "task"), count(summary.samples, "sample")];
  return runReport(summary, {
    title: "Assize reduction",
    about: `${tasks} and ${samples}, by ${figures?.by.join(", ")}`,
    gate: gate && describeGate(gate),
    body: figures
      ? section("The reduced suite", [
          list(listFindings(figures), { hasLead: true }),
          reachTable(figures),
          leaveOneOutTable(figures),
        ])
      : sentence(`Dry run: ${tasks} would be reduced, with ${samples}.`),
    appendix: reduced.length > 0 && tasksSection(reduced),
  });
}

function listFindings({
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

function reachTable({ wrong_samples, mutants, branches }: ReduceFigures): Table {
  const reaches = {
    "Wrong samples killed": wrong_samples,
    "Mutants killed": mutants,
    "Branches taken": branches,
  };
  return table(
    Object.entries(reaches).filter(([, { total }]) => total > 0),
    [
      column("", ([name]) => name),
      column("in all", ([, { total }]) => total),
      column("base", ([, { base }]) => base),
      column("reduced", ([, { reduced }]) => reduced),
      column("full", ([, { full }]) => full),
    ],
    { title: "What each suite does" },
  );
}

function leaveOneOutTable({ leave_one_out, tests }: ReduceFigures): Table {
  const models = Object.entries(leave_one_out.models)
    .map(([model, { pass_at_1, ...counts }]) => ({ model, ...pass_at_1, ...counts }))
    .sort((a, b) => (b.full.value ?? -1) - (a.full.value ?? -1));
  return table(
    models,
    [
      column("model", ({ model }) => model),
      column("tasks", ({ full }) => full.n),
      column("base", ({ base }) => (tests.base > 0 ? figure(base) : "no tests")),
      column("reduced", ({ reduced }) => figure(reduced)),
      column("full", ({ full }) => figure(full)),
      column(
        "caught",
        ({ caught, missed_by_base }) => `${formatCount(caught)} of ${formatCount(missed_by_base)}`,
      ),
    ],
    {
      title: "pass@1, on a suite that was reduced without the model",
      note: "Intervals are at 95%. “Caught” is of the samples that pass the base tests and fail the full suite.",
    },
  );
}

function describeGate({ threshold, passed, metrics: { caught } }: Gate): string[] {
  if (caught?.reason) return [gateLine(false, caught.reason)];
  return [limitLine(passed, `the share caught is ${caught?.value?.toFixed(3)}`, threshold)];
}
