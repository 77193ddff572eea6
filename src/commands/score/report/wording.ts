/** What the reports say of metrics. */

import { count, formatCount, shorten } from "../../../base/text.js";
import { CAUSES, type Score } from "../../../records/score.js";
import { formatInterval, formatScore } from "../../../report/figures.js";
import { gateLine, limitLine, notesOnFewTasks } from "../../../report/run-wording.js";
import type { RowStyle } from "../../../report/table.js";
import type { Gate, MetricSummary, Summary } from "../../../runs/summary.js";
import type { Stats } from "../../../runs/tally.js";
import { rounded } from "../../../stats/describe.js";
import { describeDrops } from "../../diff/report/wording.js";

export const MODELS_IN_TERMINAL = 30;
const MOST_BELOW = 5;

/** For the rows of the model at `place`, from 0. */
export function styleByPlace(place: number): RowStyle {
  return place < MODELS_IN_TERMINAL ? {} : { only: "page" };
}

export function formatScoreInterval(stats: Stats, metric: MetricSummary): string {
  return formatInterval(stats, (value) => formatScore(value, metric));
}

export function describeScale({ scale }: MetricSummary): string {
  return scale ? `${scale.min} to ${scale.max}` : "";
}

/** What decided a score, where its scorer works in stages. */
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
export function listParts({ expected, dimensions, judges }: Stats): [string, Stats][] {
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
  return [...notes, ...notesOnFewTasks(metric.tasks)];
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
    const finding = `${name} is ${rounded(value, 4)}${counted}`;
    return limitLine(passed, finding, threshold ?? gate.threshold) + describeBelow(below);
  });
  return [...lines, ...describeDrops(gate.baseline)];
}

function describeBelow(below: Record<string, number> = {}): string {
  const all = Object.entries(below).sort(([, a], [, b]) => a - b);
  if (all.length === 0) return "";
  const named = all
    .slice(0, MOST_BELOW)
    .map(([model, value]) => `${shorten(model, 200)} (${rounded(value, 4)})`);
  const rest = all.length > MOST_BELOW ? [count(all.length - MOST_BELOW, "other")] : [];
  return ` That is over all models. Below it on their own: ${[...named, ...rest].join(", ")}.`;
}

const MOST_LINES_NAMED = 12;

export function describeLines(lines: number[]): string {
  const more = lines.length > MOST_LINES_NAMED ? ` and ${lines.length - MOST_LINES_NAMED} more` : "";
  return `${lines.length === 1 ? "line" : "lines"} ${lines.slice(0, MOST_LINES_NAMED).join(", ")}${more}`;
}
