import type { Score } from "../records/score.js";
import { type ClusterKey, ClusterSums, clusteredMean, type Estimate } from "../stats/clustered-mean.js";
import { tidy } from "../stats/describe.js";
import { EMPTY_RANGE, widened } from "../stats/range.js";
import type { CheckStats } from "./check-stats.js";
import { type PassOptions, type PassStats, PassTally } from "./pass-tally.js";
import type { OwnTally, Scale, Scorer } from "./scorer.js";

const MOST_BARS = 11;

/** Scores summed up. `low` and `high` bound a task-clustered 95% interval, and are `null` below two tasks. */
export interface Stats extends Estimate, Partial<PassStats>, Partial<CheckStats> {
  /** Samples with a value. The mean is over these alone. */
  n: number;
  unscored: number;
  /** The tasks that the `n` samples belong to. */
  tasks: number;
  /** Where some tasks are variants of others: the groups that intervals resample. */
  clusters?: number;
  causes: Record<string, number>;
  /** Where scores name their stage: how many values each stage decided, and how many are not calibrated. */
  stages?: Record<string, number>;
  uncalibrated?: number;
  /** Counts at the scale's points, or at the nearest of eleven even steps. */
  distribution?: { value: number; count: number }[];
  expected?: Stats;
  /** The mean of the samples' spreads. */
  spread?: number;
  dimensions?: Record<string, Stats>;
  judges?: Record<string, Stats>;
}

/** Takes scores task by task, and keeps a few numbers a task. */
export class Tally {
  private readonly clusters = new ClusterSums();
  private tasks = 0;
  private lastTask: string | undefined;
  private n = 0;
  private unscored = 0;
  private range = EMPTY_RANGE;
  private readonly spread = { sum: 0, n: 0 };
  private readonly causes = new Map<string, number>();
  private readonly stages = new Map<string, number>();
  private uncalibrated = 0;
  private readonly bars: number[] = [];
  private readonly passes = new PassTally();
  private readonly own: OwnTally | undefined;
  private readonly scale: Scale | undefined;
  private expected: Tally | undefined;
  private readonly parts = { dimensions: new Map<string, Tally>(), judges: new Map<string, Tally>() };

  constructor(scorer: Pick<Scorer, "scale" | "tally"> = {}) {
    const { scale } = scorer;
    this.scale = scale;
    this.own = scorer.tally?.();
    if (scale)
      this.bars = Array(
        Math.min(MOST_BARS, scale.step ? Math.round((scale.max - scale.min) / scale.step) + 1 : MOST_BARS),
      ).fill(0);
  }

  /** Tasks that are variants of one another share a `cluster`, and are resampled as one. */
  add(task: string, score: Score, cluster: ClusterKey = task): void {
    this.passes.add(task, score, cluster);
    this.own?.add(task, score, cluster);
    if (typeof score.value === "number") this.addValue(task, score.value, cluster);
    else {
      this.unscored++;
      const cause = score.cause ?? "scorer_error";
      this.causes.set(cause, (this.causes.get(cause) ?? 0) + 1);
    }
    if (typeof score.stage === "string" && score.value !== null)
      this.stages.set(score.stage, (this.stages.get(score.stage) ?? 0) + 1);
    if (score.calibrated === false) this.uncalibrated++;
    if (typeof score.expected === "number") {
      this.expected ??= new Tally();
      this.expected.add(task, { value: score.expected }, cluster);
    }
    if (typeof score.spread === "number") {
      this.spread.sum += score.spread;
      this.spread.n++;
    }
    for (const kind of ["dimensions", "judges"] as const) {
      for (const [name, part] of Object.entries(score[kind] ?? {})) {
        const tally = this.parts[kind].get(name) ?? new Tally();
        this.parts[kind].set(name, tally);
        tally.add(task, part, cluster);
      }
    }
  }

  stats(options: PassOptions): Stats {
    const { mean, low, high } = clusteredMean(this.clusters, options.seed);
    const shown = (value: number | null): number | null =>
      value && tidy(Math.min(this.range.max, Math.max(this.range.min, value)));
    const statsOf = (parts: Map<string, Tally>): Record<string, Stats> | undefined =>
      parts.size > 0
        ? Object.fromEntries([...parts].map(([name, tally]) => [name, tally.stats(options)]))
        : undefined;
    const { scale, bars } = this;
    return {
      n: this.n,
      unscored: this.unscored,
      mean: shown(mean),
      low: shown(low),
      high: shown(high),
      tasks: this.tasks,
      clusters: this.clusters.sums.length < this.tasks ? this.clusters.sums.length : undefined,
      causes: Object.fromEntries(this.causes),
      stages: this.stages.size > 0 ? Object.fromEntries(this.stages) : undefined,
      uncalibrated: this.uncalibrated || undefined,
      distribution:
        scale &&
        bars.map((count, at) => ({
          value: tidy(scale.min + (at * (scale.max - scale.min)) / (bars.length - 1)),
          count,
        })),
      ...this.passes.stats(options),
      ...this.own?.stats(options.seed),
      expected: this.expected?.stats(options),
      spread: this.spread.n > 0 ? tidy(this.spread.sum / this.spread.n) : undefined,
      dimensions: statsOf(this.parts.dimensions),
      judges: statsOf(this.parts.judges),
    };
  }

  private addValue(task: string, value: number, cluster: ClusterKey): void {
    if (task !== this.lastTask) this.tasks++;
    this.lastTask = task;
    this.clusters.add(cluster, value);
    this.n++;
    this.range = widened(this.range, value);
    if (!this.scale) return;
    const bar = Math.round(
      ((value - this.scale.min) / (this.scale.max - this.scale.min)) * (this.bars.length - 1),
    );
    this.bars[bar] = (this.bars[bar] as number) + 1;
  }
}
