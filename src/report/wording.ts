/** What the terminal and the pages say of metrics. */

import { count, formatCount, shorten } from "../base/text.js";
import { describeDrops } from "../commands/diff/report/wording.js";
import { CAUSES, type Score } from "../records/score.js";
import type { Gate, MetricSummary, Summary } from "../runs/summary.js";
import type { Stats } from "../runs/tally.js";
import { FEW_TASKS } from "../stats/clustered-mean.js";
import { gateLine, limitLine } from "./run-wording.js";
import { formatRange } from "./text-table.js";

const MOST_BELOW = 5;
const COMPACT = { notation: "compact", maximumSignificantDigits: 6 } as const;

export function formatScore(
  value: number | null | undefined,
  { scale }: Pick<MetricSummary, "scale">,
): string {
  if (typeof value !== "number") return "–";
  if (!scale && isTiny(value)) return value.toPrecision(2);
  return value.toFixed(scale && scale.max - scale.min <= 1 ? 3 : 2);
}

/** It would round to nothing, although it is more than the noise of arithmetic. */
export function isTiny(value: number): boolean {
  return Math.abs(value) < 0.01 && Math.abs(value) > 1e-12;
}

export function formatInterval(stats: Stats, metric: MetricSummary): string {
  return formatRange(stats, (value) => formatScore(value, metric));
}

export function formatTick(value: number): string {
  return Math.abs(value) < 1e6
    ? String(Number(value.toPrecision(6)))
    : value.toLocaleString("en-US", COMPACT);
}

export function scaleOf({ scale }: MetricSummary): string {
  return scale ? `${scale.min} to ${scale.max}` : "";
}

/** What decided a score of `verdict` or `evidence`. */
export function describeStage({ stage, calibrated, value }: Score): string | undefined {
  if (typeof stage !== "string" || value === null) return undefined;
  return calibrated === false ? `${stage} alone, uncalibrated` : stage;
}

/** Best first. Those that have no place in the ranking come last. */
export function rankedModels({ models, ranking }: MetricSummary): [string, Stats][] {
  const places = new Map(ranking?.models.map(({ model }, at) => [model, at]));
  const placeOf = (model: string): number => places.get(model) ?? places.size;
  return Object.entries(models).sort(([a], [b]) => placeOf(a) - placeOf(b));
}

/** A metric's expected score, dimensions and judges, each with its name. */
export function partsOf({ expected, dimensions, judges }: Stats): [string, Stats][] {
  return [
    ...(expected ? [["expected score", expected] as [string, Stats]] : []),
    ...Object.entries(dimensions ?? {}),
    ...Object.entries(judges ?? {}),
  ];
}

export function describeCauses({ causes }: Stats): string[] {
  return Object.entries(causes).map(([cause, n]) => {
    const meaning = Object.hasOwn(CAUSES, cause) ? `: ${CAUSES[cause as keyof typeof CAUSES]}` : "";
    return `${formatCount(n)} unscored (${cause})${meaning}.`;
  });
}

/** What a reader must know to take a metric's figures rightly. */
export function notesOn(metric: MetricSummary): string[] {
  const notes = describeCauses(metric);
  if (metric.ranking && metric.unscored > 0)
    notes.push(
      "The means leave unscored samples out. The order of the models counts them as the lowest score.",
    );
  if (metric.ranking?.same_tasks === false)
    notes.push(
      "The models have different tasks, so their means cannot be compared. Each two are ranked on the tasks that they share.",
    );
  if (metric.stages) {
    const stages = Object.entries(metric.stages).sort(([, a], [, b]) => b - a);
    notes.push(`Decided by: ${stages.map(([stage, n]) => `${stage} ${formatCount(n)}`).join(", ")}.`);
  }
  if (metric.uncalibrated)
    notes.push(
      `Not calibrated: ${count(metric.uncalibrated, "sample")} that could not be run, and that the judge only read.`,
    );
  notes.push(...(metric.notes ?? []));
  if (metric.spread !== undefined)
    notes.push(
      `${metric.judges ? "The judges" : "The repeats"} differ by ${formatScore(metric.spread, metric)} on a sample (mean standard deviation).`,
    );
  if (metric.clusters)
    notes.push(
      `Variants of a task are resampled together: ${count(metric.tasks, "task")} in ${count(metric.clusters, "group")}.`,
    );
  if (metric.tasks === 1 && metric.n > 1) notes.push("An interval needs at least two tasks.");
  else if (metric.tasks > 1 && metric.tasks < FEW_TASKS)
    notes.push(`With only ${metric.tasks} tasks, the intervals are probably too narrow.`);
  return notes;
}

export function describeGate(gate: Gate, { metrics }: Summary): string[] {
  const lines = Object.entries(gate.metrics).map(([name, { value, passed, reason, threshold, below }]) => {
    if (reason) return gateLine(false, `${name}: ${reason}`);
    const metric = metrics[name] as MetricSummary;
    if (value === null || metric.n === 0) return gateLine(false, `${name} has unscored samples.`);
    const counted =
      value === metric.mean
        ? ""
        : `, counting ${metric.checks?.open ? "open checks and " : ""}unscored and skipped samples as ${metric.scale?.min}`;
    const finding = `${name} is ${Number(value.toFixed(4))}${counted}`;
    return limitLine(passed, finding, threshold ?? gate.threshold) + describeBelow(below);
  });
  return [...lines, ...describeDrops(gate.baseline)];
}

function describeBelow(below: Record<string, number> = {}): string {
  const all = Object.entries(below).sort(([, a], [, b]) => a - b);
  if (all.length === 0) return "";
  const named = all
    .slice(0, MOST_BELOW)
    .map(([model, value]) => `${shorten(model, 60)} (${Number(value.toFixed(4))})`);
  const rest = all.length > MOST_BELOW ? [count(all.length - MOST_BELOW, "other")] : [];
  return ` That is over all models. Below it on their own: ${[...named, ...rest].join(", ")}.`;
}
