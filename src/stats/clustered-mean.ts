import { bootstrap, DRAWS, drawnRate } from "./bootstrap.js";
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

/** A name may come back at any time. A number is for one whose values all come together, so that it need not be remembered. */
export type ClusterKey = string | number;

/** Builds `Clusters` from single values. */
export class ClusterSums implements Clusters {
  readonly sums: number[] = [];
  readonly counts: number[] = [];
  private readonly positions = new Map<string, number>();
  private last: { cluster: ClusterKey; at: number } | undefined;

  add(cluster: ClusterKey, value: number): void {
    if (this.last?.cluster !== cluster) this.last = { cluster, at: this.positionOf(cluster) };
    const { at } = this.last;
    this.sums[at] = (this.sums[at] ?? 0) + value;
    this.counts[at] = (this.counts[at] ?? 0) + 1;
  }

  private positionOf(cluster: ClusterKey): number {
    if (typeof cluster === "number") return this.sums.length;
    const at = this.positions.get(cluster) ?? this.sums.length;
    this.positions.set(cluster, at);
    return at;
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
  return bootstrap(sums.length, { draws, seed }, (timesDrawn) => ({
    mean: drawnRate(sums, counts, timesDrawn),
  })).mean.draws;
}

function clusteredStandardError({ sums, counts }: Clusters, mean: number): number {
  const squares = sum(sums.map((total, task) => (total - mean * (counts[task] as number)) ** 2));
  return Math.sqrt((squares * sums.length) / (sums.length - 1)) / sum(counts);
}
