/** pass@k and outcomes, of a metric whose scores pass or fail. */
import { count, formatCount } from "../../../base/text.js";
import { figure, withIntervals } from "../../../report/figures.js";
import { column, type Table, table } from "../../../report/table.js";
import { named } from "../../../report/text.js";
import { OUTCOMES, type PassAtK } from "../../../runs/pass-tally.js";
import { MOST_RANKED } from "../../../runs/ranking.js";
import type { MetricSummary } from "../../../runs/summary.js";
import type { Stats } from "../../../runs/tally.js";
import { rankedModels, styleByPlace } from "./wording.js";

export function outcomeTable(metric: MetricSummary): Table {
  const rows = rankedModels(metric).slice(0, MOST_RANKED);
  type Row = (typeof rows)[number];
  return table(
    rows,
    [
      column("model", ([model]) => named(model)),
      ...OUTCOMES.map((outcome) => column<Row>(outcome, ([, stats]) => stats.outcomes?.[outcome] ?? 0)),
      metric.unscored > 0 && column("unscored", ([, stats]) => stats.unscored),
      metric.total !== undefined && column("tests passed", ([, stats]) => formatPassedTests(stats)),
    ],
    { title: "Samples by outcome" },
  );
}

/** Models are never pooled here, since pass@k is about drawing from one model. */
export function passAtKTable(metric: MetricSummary, mostModels: number): Table {
  const rows = rankedModels(metric)
    .slice(0, mostModels)
    .flatMap(([model, stats], place) =>
      bySuites(stats).map(([suites, passAtK]) => ({ model, place, suites, passAtK })),
    );
  type Row = (typeof rows)[number];
  const known = rows.flatMap(({ passAtK }) =>
    Object.keys(passAtK).filter((name) => passAtK[name]?.value !== null),
  );
  const names = [...new Set(known)].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return table(
    names.length > 0 ? rows : [],
    [
      column("model", ({ model }) => named(model), { isGrouped: true }),
      column("suites", ({ suites }) => suites, { holds: "names" }),
      // Scripts search the output for "pass@1", and mean the closing lines of `test`.
      ...names.map((name) =>
        column<Row>(name.replace("pass@", "k = "), ({ passAtK }) => figure(passAtK[name])),
      ),
    ],
    {
      title: withIntervals(
        "pass@k",
        rows.flatMap(({ passAtK }) => Object.values(passAtK)),
      ),
      isWhole: true,
      styleRow: ({ place }) => styleByPlace(place),
    },
  );
}

function bySuites({ pass_at_k, suites = {} }: Stats): [string, PassAtK][] {
  const names = Object.keys(suites);
  if (names.length === 0 || names.join() === "tests") return pass_at_k ? [["all", pass_at_k]] : [];
  return Object.values(suites).map((suite, at) => [names.slice(0, at + 1).join(" + "), suite.pass_at_k]);
}

export function formatPassedTests({ passed, total }: Pick<Stats, "passed" | "total">): string {
  if (typeof passed !== "number" || typeof total !== "number") return "";
  return `${formatCount(passed)} of ${formatCount(total)}`;
}

/** What pass@k leaves out, and why a k is missing. */
export function notesOnPassAtK(metric: MetricSummary, mostModels: number): string[] {
  const models = rankedModels(metric);
  return models.slice(0, mostModels).flatMap(([model, { pass_at_k, unscored, unscored_tasks }]) => {
    if (!pass_at_k) return [];
    const whose = models.length > 1 ? ` of ${model}` : "";
    const wholeTasks = unscored_tasks ? `, and so ${count(unscored_tasks, "whole task")}` : "";
    return [
      ...(unscored > 0
        ? [`pass@k${whose} leaves out ${count(unscored, "unscored sample")}${wholeTasks}.`]
        : []),
      ...Object.entries(pass_at_k).flatMap(([name, { reason }]) =>
        reason ? [`There is no ${name}${whose}, since ${reason}.`] : [],
      ),
    ];
  });
}
