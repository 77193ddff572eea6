import { shorten } from "../../../base/text.js";
import type { TextTable } from "../../../report/text-table.js";
import { formatStatistic } from "../../../report/text-table.js";
import { formatScore } from "../../../report/wording.js";
import type { RatingSeparation } from "../../../runs/scorer.js";
import type { MetricSummary } from "../../../runs/summary.js";
import type { Statistic } from "../../../stats/bootstrap.js";

/** A metric's ratings for the samples that passed and those that failed, each with its 95% interval. */
export function separationTable(metric: MetricSummary): TextTable | undefined {
  if (!metric.separation) return undefined;
  const { by, dimensions, models = {} } = metric.separation;
  const withInterval = (figure: Statistic): string =>
    formatStatistic(figure, (value) => formatScore(value, metric));
  const group = ({ n, mean, low, high }: RatingSeparation["passed"]): string[] => [
    String(n),
    withInterval({ value: mean, low, high }),
  ];
  const named = [
    ...Object.entries(dimensions),
    ...Object.entries(models).flatMap(([model, own]) =>
      Object.entries(own).map(([name, rating]) => [`${shorten(model, 40)}: ${name}`, rating] as const),
    ),
  ];
  return {
    title: "Ratings of the samples that passed and of those that failed",
    head: [`by ${by}`, "passed", "their mean", "failed", "their mean", "AUC"],
    rows: named.map(([name, { passed, failed, auc }]) => [
      name,
      ...group(passed),
      ...group(failed),
      auc.reason ?? withInterval(auc),
    ]),
  };
}
