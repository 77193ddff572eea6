import { groupBy } from "../../../base/group-by.js";
import { kendall, pearson, spearman } from "../../../stats/association.js";
import {
  bootstrap,
  type Resampled,
  type Resampling,
  statisticOf,
  undefinedBecause,
} from "../../../stats/bootstrap.js";
import { auc } from "../../../stats/classification.js";
import { type CrossTable, crossTable, ratio, reweigh } from "../../../stats/cross-table.js";
import type { Correlations, PerTask } from "../summary.js";
import { NO_PASS_MARK, type Points } from "./points.js";

function correlate(table: CrossTable): Record<keyof Correlations, number> {
  return { kendall: kendall(table), pearson: pearson(table), spearman: spearman(table) };
}

export function toCorrelations(
  resampled: Record<keyof Correlations, Resampled>,
  reason: string,
): Correlations {
  return {
    kendall: statisticOf(resampled.kendall, reason),
    pearson: statisticOf(resampled.pearson, reason),
    spearman: statisticOf(resampled.spearman, reason),
  };
}

export function corpusCorrelations(
  { scores, labels, taskOfRow, tasks }: Omit<Points, "rows">,
  resampling: Resampling,
): Record<keyof Correlations, Resampled> {
  const table = crossTable(scores, labels);
  return bootstrap(tasks, resampling, (drawn) => correlate(reweigh(table, taskOfRow, drawn)));
}

/** One coefficient for each task, and then their plain mean. */
export function perTask(
  { scores, labels, passed, taskOfRow, tasks }: Points,
  resampling: Resampling,
): PerTask {
  const varied = [...groupBy(scores.keys(), (at) => taskOfRow[at] as number)].flatMap(([task, rows]) => {
    const pick = (values: number[]): number[] => rows.map((at) => values[at] as number);
    if (new Set(pick(labels)).size < 2) return [];
    return [
      {
        task,
        ...correlate(crossTable(pick(scores), pick(labels))),
        auc: passed ? auc(crossTable(pick(scores), pick(passed))) : Number.NaN,
      },
    ];
  });
  const [ranked, withAuc] = [
    varied.filter((task) => !Number.isNaN(task.kendall)),
    varied.filter((task) => !Number.isNaN(task.auc)),
  ];
  const means = bootstrap(varied.length > 0 ? tasks : 0, resampling, (drawn) => {
    const total = <T extends { task: number }>(some: T[], of: (task: T) => number): number =>
      some.reduce((sum, each) => sum + (drawn[each.task] as number) * of(each), 0);
    const [ofRanked, ofVaried] = [total(ranked, () => 1), total(varied, () => 1)];
    const [k, p, s] = [
      total(ranked, (task) => task.kendall),
      total(ranked, (task) => task.pearson),
      total(ranked, (task) => task.spearman),
    ];
    return {
      kendall: ratio(k, ofRanked),
      pearson: ratio(p, ofRanked),
      spearman: ratio(s, ofRanked),
      flatKendall: ratio(k, ofVaried),
      flatPearson: ratio(p, ofVaried),
      flatSpearman: ratio(s, ofVaried),
      auc: ratio(
        total(withAuc, (task) => task.auc),
        total(withAuc, () => 1),
      ),
    };
  });
  const reason =
    varied.length === 0
      ? "No task has samples with different labels."
      : "In every task whose labels vary, the scores are constant.";
  return {
    ...toCorrelations(means, reason),
    auc: passed
      ? statisticOf(means.auc, "No task has both a passing and a failing sample.")
      : undefinedBecause(NO_PASS_MARK),
    tasks: ranked.length,
    skipped: tasks - ranked.length,
    flat_as_zero: {
      ...toCorrelations(
        { kendall: means.flatKendall, pearson: means.flatPearson, spearman: means.flatSpearman },
        reason,
      ),
      tasks: varied.length,
    },
  };
}
