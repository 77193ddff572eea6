import { packageVersion } from "../base/paths.js";
import type { JudgeUsage, UsageTotals } from "../models/meter.js";
import type { ByMetric } from "../records/metric-names.js";
import type { PairKind } from "../records/pair.js";
import type { BadRow, Place } from "../records/row.js";
import type { ClusterKey } from "../stats/clustered-mean.js";
import { tidy } from "../stats/describe.js";
import type { DropCheck, RunDiff } from "./diff/figures.js";
import { type Limits, limitFor, OTHER_METRICS } from "./limits-by-metric.js";
import type { RankSummary } from "./picks.js";
import { type Ranking, RankingTally } from "./ranking.js";
import type { Conclusion, Scale, Scorer, Separation } from "./scorer.js";
import type { Head, Spool } from "./spool.js";
import { type Stats, Tally } from "./tally.js";

/** Covers the whole run folder. */
export const RUN_FORMAT_VERSION = 1;

export interface MetricSummary extends Stats {
  description?: string;
  scale?: Scale;
  /** The same figures for each model's samples. */
  models: Record<string, Stats>;
  /** With several models. */
  ranking?: Ranking;
  /** What the scorer found over the whole run, as figures and as sentences. */
  details?: unknown;
  notes?: string[];
  separation?: Separation;
  /** Why these scores pass no gate. */
  fails_gate?: string;
}

interface FloorCheck {
  value: number | null;
  passed: boolean;
  reason?: string;
  threshold?: number;
  /** Where the mean of all models passes: those that would not pass alone, with their own values. */
  below?: Record<string, number>;
}

export interface Gate {
  /** Of the metrics that have none of their own. */
  threshold?: number;
  passed: boolean;
  /** Each mean with unscored and skipped samples at the bottom of the scale; `null` if that is unknown. */
  metrics: Record<string, FloorCheck>;
  /** Each metric against `--baseline`. */
  baseline?: Record<string, DropCheck>;
}

/** What `pairs` built. */
export interface PairsSummary {
  total: number;
  tasks: number;
  /** `author` is `null` for pairs by two authors. */
  counts: { kind: PairKind; origin: "written" | "derived"; author: string | null; pairs: number }[];
}

/** What every command's `summary.json` starts with. */
export interface Heading<Name extends string = string> {
  format_version: number;
  assize_version: string;
  command: Name;
  /** The hashes of the folder's results, by which a later run knows that they are still as Assize wrote them. */
  files?: Record<string, string>;
  /** Where the run is, if it could not replace the one in the folder that was asked for. */
  written_to?: string;
  /** Set if the run went to its end without a single result: why, and what to do. */
  nothing_scored?: string;
}

/** What the `summary.json` of every command that calls models or runs samples holds. */
export interface RunFrame extends Heading {
  /** "incomplete" means that the same command would score more. */
  status: "done" | "incomplete" | "dry_run";
  /** Why the run is incomplete. */
  stopped?: { cause: string; message: string };
  started_at: string;
  seconds: number;
  usage: UsageTotals & { judges: Record<string, JudgeUsage> };
  settings: Record<string, unknown>;
  skipped: (Place & { problem: string })[];
  warnings: string[];
}

/** The `summary.json` of `score`, and of the commands that build on it. */
export interface Summary<Metric extends string = never> extends RunFrame {
  command: "score" | "rank" | "test" | "pairs";
  samples: number;
  tasks: number;
  metrics: ByMetric<MetricSummary, Metric>;
  gate?: Gate;
  /** With `--baseline`. */
  diff?: RunDiff;
  rank?: RankSummary;
  pairs?: PairsSummary;
  /** Of `test`: the result files in EvalPlus's format. */
  result_files?: string[];
}

export function headingOf<Name extends string>(command: Name): Heading<Name> {
  return { format_version: RUN_FORMAT_VERSION, assize_version: packageVersion(), command };
}

export function skippedRows(rows: BadRow[]): RunFrame["skipped"] {
  return rows.map(({ place, problem }) => ({ ...place, problem }));
}

export function summariseMetrics(
  spool: Spool,
  scorers: Pick<Scorer, "name" | "description" | "scale" | "tally">[],
  conclusions: Map<string, Conclusion>,
  seed: number,
  k?: number[],
): Record<string, MetricSummary> {
  const tallies = scorers.map((scorer) => ({
    scorer,
    all: new Tally(scorer),
    byModel: new Map<string, Tally>(),
    order: new RankingTally(scorer.scale),
  }));
  for (const { seq, taskId, model, cluster } of inClusters(spool)) {
    for (const [metric, { scorer, all, byModel, order }] of tallies.entries()) {
      const score = spool.score(seq, metric);
      const ofModel = byModel.get(model) ?? new Tally(scorer);
      byModel.set(model, ofModel);
      ofModel.add(taskId, score, cluster);
      all.add(taskId, score, cluster);
      order.add(taskId, model, score.value, cluster);
    }
  }
  return Object.fromEntries(
    tallies.map(({ scorer: { name, description, scale }, all, byModel, order }) => {
      const stats = all.stats({ seed, k, pooled: byModel.size > 1 });
      const models = Object.fromEntries(
        [...byModel].map(([model, tally]) => [model, byModel.size === 1 ? stats : tally.stats({ seed, k })]),
      );
      const { details, notes, separation, failsGate } = conclusions.get(name) ?? {};
      const ranking = order.ranking();
      return [
        name,
        { ...stats, description, scale, models, ranking, details, notes, separation, fails_gate: failsGate },
      ];
    }),
  );
}

/** Task by task. Only a task with variants needs a name for its cluster, so a million others keep no ids in memory. */
function* inClusters(spool: Spool): Generator<Omit<Head, "cluster"> & { cluster: ClusterKey }> {
  let task = { id: "", number: 0 };
  for (const { seq, taskId, model, cluster } of spool.heads("task")) {
    if (taskId !== task.id) task = { id: taskId, number: task.number + 1 };
    yield { seq, taskId, model, cluster: cluster ?? (spool.varied.has(task.id) ? task.id : task.number) };
  }
}

export function checkGate(
  metrics: Record<string, MetricSummary>,
  conclusions: Map<string, Conclusion>,
  limits: Limits,
  skipped: number,
): Gate {
  const verdicts = Object.entries(metrics).flatMap(([name, metric]) => {
    const threshold = limitFor(limits, name);
    if (threshold === undefined) return [];
    const { n } = metric;
    const value = gatedValue(metric, skipped);
    const reason = conclusions.get(name)?.failsGate;
    const passed = !reason && n > 0 && value !== null && value >= threshold;
    const own = typeof limits === "number" ? undefined : threshold;
    const below = passed ? modelsBelow(metric, threshold) : undefined;
    return [[name, { value, passed, reason, threshold: own, below }] as const];
  });
  return {
    threshold: limitFor(limits, OTHER_METRICS),
    passed: verdicts.every(([, { passed }]) => passed),
    metrics: Object.fromEntries(verdicts),
  };
}

function modelsBelow({ models, scale }: MetricSummary, threshold: number): FloorCheck["below"] {
  const below = Object.entries(models).flatMap(([model, stats]) => {
    const value = gatedValue({ ...stats, scale }, 0);
    return value !== null && value < threshold ? [[model, value]] : [];
  });
  return below.length > 0 ? Object.fromEntries(below) : undefined;
}

function gatedValue(
  { n, unscored, mean, scale, ssr }: Stats & { scale?: Scale },
  skipped: number,
): number | null {
  // Open checks count against a gate, as unscored samples do.
  if (ssr) return tidy((ssr.least * (n + unscored)) / (n + unscored + skipped));
  const missing = unscored + skipped;
  if (missing === 0) return mean;
  return scale ? tidy(((mean ?? 0) * n + scale.min * missing) / (n + missing)) : null;
}
