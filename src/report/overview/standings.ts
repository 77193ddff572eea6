/** The models in order, and how much of that order is more than noise. */
import type { MetricSummary } from "../../runs/summary.js";
import type { Stats } from "../../runs/tally.js";
import { ClusterSums, FEW_TASKS } from "../../stats/clustered-mean.js";
import { sum, tidy } from "../../stats/describe.js";
import { holm, SIGNIFICANCE, signFlip, twoSidedNormal } from "../../stats/paired-tests.js";
import { rankedModels } from "../wording.js";
import type { ScoreColumns } from "./score-columns.js";

export const MOST_MODELS = 100;
const MOST_PAIRED = 20;
const MOST_FOR_EXACT_TEST = 12;

export interface Standing {
  model: string;
  stats: Stats;
  /** The best and worst place that the data allow. Absent for a model with no score. */
  places?: [best: number, worst: number];
  /** Whether the first model's lead over this one is more than noise. */
  trailsFirst: boolean;
}

type TaskMeans = Map<number, { cluster: number; total: number; n: number }>;

export function standingsOf(name: string, metric: MetricSummary, columns: ScoreColumns): Standing[] {
  const ranked = rankedModels(metric);
  const scored = ranked.filter(([, { mean }]) => mean !== null);
  const paired = scored.length > 1 ? scored.slice(0, MOST_PAIRED) : [];
  const tested = pairedLeads(paired.map(([model]) => taskMeans(name, model, columns)));
  const leads = (upper: number, lower: number): boolean => {
    if (upper >= lower) return false;
    const [a, b] = [scored[upper]?.[1], scored[lower]?.[1]] as [Stats, Stats];
    return a.mean !== b.mean && (tested.get(`${upper} ${lower}`) ?? areApart(a, b));
  };
  const all = [...scored.keys()];
  return ranked.slice(0, MOST_MODELS).map(([model, stats], at) => {
    if (stats.mean === null) return { model, stats, trailsFirst: false };
    const above = all.filter((other) => leads(other, at)).length;
    const below = all.filter((other) => leads(at, other)).length;
    return { model, stats, places: [1 + above, scored.length - below], trailsFirst: leads(0, at) };
  });
}

/** For models that cannot be compared task by task. */
function areApart(upper: Stats, lower: Stats): boolean {
  return Math.min(upper.tasks, lower.tasks) >= FEW_TASKS && (upper.low ?? 0) > (lower.high ?? Infinity);
}

function taskMeans(name: string, model: string, columns: ScoreColumns): TaskMeans {
  const values = columns.metrics.get(name)?.values ?? [];
  const tasks: TaskMeans = new Map();
  for (const row of columns.rowsOf(values, model)) {
    const task = columns.tasks[row] as number;
    const sums = tasks.get(task) ?? { cluster: columns.clusters[row] as number, total: 0, n: 0 };
    sums.total += values[row] as number;
    sums.n++;
    tasks.set(task, sums);
  }
  return tasks;
}

/** By "upper lower", for each pair that shares most of the tasks of one of the two. */
function pairedLeads(models: TaskMeans[]): Map<string, boolean> {
  const pairs = models.flatMap((a, upper) =>
    models.flatMap((b, lower) => {
      const gaps = upper < lower && differences(a, b);
      return gaps ? [{ key: `${upper} ${lower}`, p: sum(gaps) > 0 ? chanceOfNoise(gaps) : 1 }] : [];
    }),
  );
  const corrected = holm(pairs.map(({ p }) => p));
  return new Map(pairs.map(({ key }, at) => [key, (corrected[at] as number) < SIGNIFICANCE]));
}

function differences(a: TaskMeans, b: TaskMeans): number[] | undefined {
  const byCluster = new ClusterSums();
  for (const [task, own] of a) {
    const other = b.get(task);
    if (other) byCluster.add(String(own.cluster), tidy(own.total / own.n - other.total / other.n));
  }
  return sum(byCluster.counts) > Math.min(a.size, b.size) / 2 ? byCluster.sums : undefined;
}

/** The sign-flip test: exact on few tasks, and otherwise its normal limit with a continuity correction. */
function chanceOfNoise(gaps: number[]): number {
  const sizes = gaps.filter((gap) => gap !== 0).map(Math.abs);
  if (sizes.length <= MOST_FOR_EXACT_TEST) return signFlip(gaps, 2 ** MOST_FOR_EXACT_TEST);
  const step = sizes.reduce((least, size) => Math.min(least, size));
  return twoSidedNormal(Math.max(0, sum(gaps) - step) / Math.sqrt(sum(sizes.map((size) => size ** 2))));
}
