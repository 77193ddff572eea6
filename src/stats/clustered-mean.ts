import { bootstrap, DRAWS } from "./bootstrap.js";
import { quantile, sum, Z_95 } from "./describe.js";

/** Past this many tasks the bootstrap is slow, and agrees with the formula. */
const MOST_TASKS_TO_RESAMPLE = 5000;
/** With fewer tasks than this, an interval tends to be too narrow. */
export const FEW_TASKS = 30;

/** Per task: the sum of its values, and how many there are. */
export interface Clusters {
  sums: number[];
  counts: number[];
}

/** Builds `Clusters` from values in any order. */
export class ClusterSums implements Clusters {
  readonly sums: number[] = [];
  readonly counts: number[] = [];
  private readonly positions = new Map<string, number>();

  add(cluster: string, value: number): void {
    const at = this.positions.get(cluster) ?? this.positions.size;
    this.positions.set(cluster, at);
    this.sums[at] = (this.sums[at] ?? 0) + value;
    this.counts[at] = (this.counts[at] ?? 0) + 1;
  }
}

export interface Estimate {
  mean: number | null;
  low: number | null;
  high: number | null;
}

/** The pooled mean with a 95% interval that treats tasks, not samples, as independent. */
export function clusteredMean(clusters: Clusters, seed: number): Estimate {
  const tasks = clusters.sums.length;
  if (tasks === 0) return { mean: null, low: null, high: null };
  const mean = sum(clusters.sums) / sum(clusters.counts);
  if (tasks === 1) return { mean, low: null, high: null };
  if (tasks > MOST_TASKS_TO_RESAMPLE) {
    const margin = Z_95 * clusteredStandardError(clusters, mean);
    return { mean, low: mean - margin, high: mean + margin };
  }
  const means = resampledMeans(clusters, seed).sort();
  return { mean, low: quantile(means, 0.025), high: quantile(means, 0.975) };
}

export function resampledMeans(
  { sums, counts }: Clusters,
  seed: number,
  draws: number = DRAWS,
): Float64Array {
  return bootstrap(sums.length, { draws, seed }, (timesDrawn) => {
    const total = (values: number[]): number =>
      values.reduce((sofar, value, task) => sofar + value * (timesDrawn[task] as number), 0);
    return { mean: total(sums) / total(counts) };
  }).mean.draws;
}

function clusteredStandardError({ sums, counts }: Clusters, mean: number): number {
  const squares = sum(sums.map((total, task) => (total - mean * (counts[task] as number)) ** 2));
  return Math.sqrt((squares * sums.length) / (sums.length - 1)) / sum(counts);
}
