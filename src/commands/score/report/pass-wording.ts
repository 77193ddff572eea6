/** How the terminal and the page put pass@k and outcomes. */
import { count, formatCount } from "../../../base/text.js";
import { rankedModels } from "../../../report/wording.js";
import type { PassAtK } from "../../../runs/pass-tally.js";
import type { MetricSummary } from "../../../runs/summary.js";
import type { Stats } from "../../../runs/tally.js";
import type { Statistic } from "../../../stats/bootstrap.js";

export interface PassTable {
  /** The names of the columns: each pass@k that some row has. */
  columns: string[];
  /** Models are never pooled here, since pass@k is about drawing from one model. */
  rows: { model: string; suites: string; isFirst: boolean; passAtK: PassAtK }[];
}

export function passTable(metric: MetricSummary, mostModels: number): PassTable {
  const rows = rankedModels(metric)
    .slice(0, mostModels)
    .flatMap(([model, stats]) =>
      bySuites(stats).map(([suites, passAtK], at) => ({ model, suites, isFirst: at === 0, passAtK })),
    );
  const names = rows.flatMap(({ passAtK }) =>
    Object.keys(passAtK).filter((name) => passAtK[name]?.value !== null),
  );
  return { columns: [...new Set(names)].sort(new Intl.Collator("en", { numeric: true }).compare), rows };
}

function bySuites({ pass_at_k, suites = {} }: Stats): [string, PassAtK][] {
  const names = Object.keys(suites);
  if (names.length === 0 || names.join() === "tests") return pass_at_k ? [["all", pass_at_k]] : [];
  return Object.values(suites).map((suite, at) => [names.slice(0, at + 1).join(" + "), suite.pass_at_k]);
}

export function formatChance(chance: Statistic | undefined): { value: string; interval: string } {
  const { value = null, low = null, high = null } = chance ?? {};
  return {
    value: value?.toFixed(3) ?? "–",
    interval: low === null || high === null ? "" : `(${low.toFixed(3)} to ${high.toFixed(3)})`,
  };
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
