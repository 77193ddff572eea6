/** What the report finds about each metric, and the sentences that say so. */
import { count } from "../../../../base/text.js";
import { RankingTally } from "../../../../runs/ranking.js";
import type { MetricSummary, Summary } from "../../../../runs/summary.js";
import type { Statistic } from "../../../../stats/bootstrap.js";
import { FEW_TASKS } from "../../../../stats/clustered-mean.js";
import { type AgainstLabels, againstLabels } from "./against-labels.js";
import type { ScoreColumns } from "./score-columns.js";
import { listStandings, type Standing } from "./standings.js";

export interface Finding {
  name: string;
  metric: MetricSummary;
  standings: Standing[];
  against?: AgainstLabels;
}

export function findingsOfRun(summary: Summary, columns: ScoreColumns): Finding[] {
  return Object.entries(summary.metrics).map(([name, stored]) => {
    const metric = withRanking(name, stored, columns);
    return { name, metric, standings: listStandings(metric), against: againstLabels(name, summary, columns) };
  });
}

/** The summary of an earlier version has no ranking, so it is made from the results. */
function withRanking(name: string, metric: MetricSummary, columns: ScoreColumns): MetricSummary {
  if (metric.ranking || Object.keys(metric.models).length < 2) return metric;
  const tally = new RankingTally(metric.scale);
  for (const { task, model, value, cluster } of columns.byTask(name))
    if (Object.hasOwn(metric.models, model)) tally.add(task, model, value, String(cluster));
  return { ...metric, ranking: tally.ranking() };
}

/** The figure, and what it means. */
export function describeAgreement({ truth, points, available, headline }: AgainstLabels): [string, string] {
  if (headline.value === null) return ["Unknown", headline.reason ?? ""];
  const n = points.rows.length;
  const over = n < available ? `a random ${count(n, "sample")}` : count(n, "sample");
  const few = points.tasks < FEW_TASKS ? ` of only ${count(points.tasks, "task")}` : "";
  const interval = `${describeInterval(headline)} over ${over}${few}.`;
  const value = headline.value.toFixed(2);
  if (!points.passed)
    return [`Kendall’s tau ${value}`, `${interval} The same order as the ${truth} gives 1, and chance 0.`];
  return [
    `AUC ${value}`,
    `${interval} A passing sample outscores a failing one ${Math.round(100 * headline.value)}% of the time, counting ties as half. Chance is 50%.`,
  ];
}

function describeInterval({ low, high }: Statistic): string {
  return low === null || high === null
    ? "No interval,"
    : `95% interval ${low.toFixed(2)} to ${high.toFixed(2)},`;
}
