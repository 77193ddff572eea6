/** Two runs, task by task and model by model: what moved, and whether that is noise. */
import { groupBy } from "../../base/group-by.js";
import { mean, tidy } from "../../stats/describe.js";
import { pairedMean } from "../../stats/paired-mean.js";
import { SIGNIFICANCE } from "../../stats/paired-tests.js";
import { checkLimitNames, type Limits, limitFor } from "../limits-by-metric.js";
import type { Scale } from "../scorer.js";
import {
  type Change,
  type ChangeVerdict,
  type DropCheck,
  ENOUGH_TASKS,
  type MetricDiff,
  type ModelDiff,
  type RunDiff,
  type RunName,
} from "./figures.js";
import { hasSkipped, type Match, type Pairing, pair, sharedMetrics } from "./pairing.js";
import type { Side } from "./side.js";
import { difference, type TaskChange, taskChange, type Values } from "./task-change.js";

export interface ComparedRuns {
  before: Side;
  after: Side;
  pairing: Pairing;
  diff: RunDiff;
  /** By metric. */
  changes: Map<string, TaskChange[]>;
}

export function compareRuns(before: Side, after: Side): ComparedRuns {
  const names = sharedMetrics(before, after.metrics);
  const pairing = pair(before, after);
  const metrics = names.map((name) => ({
    name,
    values: pickValues(name, before, after),
    changes: [] as TaskChange[],
  }));
  for (const [task, matches] of pairing.tasks()) {
    for (const { values, changes } of metrics) {
      const change = taskChange(task, matches, values);
      if (change)
        changes.push(pairing.models > 1 ? { ...change, models: byModel(task, matches, values) } : change);
    }
  }
  const diff = {
    before: nameRun(before),
    after: nameRun(after),
    metrics: Object.fromEntries(
      metrics.map(({ name, changes }) => [name, metricDiff(changes, after.metrics.get(name)?.scale)]),
    ),
    notes: pairing.notes,
  };
  return {
    before,
    after,
    pairing,
    diff,
    changes: new Map(metrics.map(({ name, changes }) => [name, changes])),
  };
}

export function pickValues(metric: string, before: Side, after: Side): Values {
  return {
    before: before.metrics.get(metric)?.values ?? [],
    after: after.metrics.get(metric)?.values ?? [],
    bottom: after.metrics.get(metric)?.scale?.min,
    hasSkipped: hasSkipped(after),
  };
}

function byModel(task: string, matches: Match[], values: Values): Map<string, TaskChange> {
  return new Map(
    matches.flatMap((match) => {
      const change = taskChange(task, [match], values);
      return change ? [[match.model, change] as const] : [];
    }),
  );
}

function nameRun({ folder, summary, models, tasks }: Side): RunName {
  return { folder, started_at: summary.started_at, samples: models.length, tasks: tasks.size };
}

/** What one metric's verdicts are reached with. */
interface Testing {
  scale?: Scale;
  /** How many intervals could each raise a false alarm: one for each model, and one for all together. */
  intervals?: number;
}

/** Each model's own changes. None if only one model is compared. */
function splitByModel(changes: TaskChange[]): [model: string, changes: TaskChange[]][] {
  const all = changes.flatMap(({ models = [] }) => [...models]);
  return Array.from(
    groupBy(all, ([model]) => model),
    ([model, own]) => [model, own.map(([, change]) => change)],
  );
}

function metricDiff(changes: TaskChange[], scale?: Scale): MetricDiff {
  const each = splitByModel(changes);
  const testing = { scale, intervals: 1 + each.length };
  const all = modelDiff(changes, testing);
  if (each.length === 0) return { scale, ...all };
  const models = each.map(([model, own]) => [model, modelDiff(own, testing)] as const);
  const verdicts = [all, ...models.map(([, own]) => own)].map(({ change }) => change.verdict);
  // Gains and losses of different models may cancel, and that is not "same".
  const calm = all.change.verdict === "same" && verdicts.some((verdict) => verdict !== "same");
  const verdict =
    (["worse", "lost"] as const).find((grave) => verdicts.includes(grave)) ??
    (calm ? decideVerdict(all.change, testing) : all.change.verdict);
  return { scale, ...all, change: { ...all.change, verdict }, models: Object.fromEntries(models) };
}

function modelDiff(changes: TaskChange[], testing: Testing): ModelDiff {
  const paired = changes.filter((change): change is TaskChange & { after: number } => change.after !== null);
  const meanOf = (run: "before" | "after"): number | null =>
    paired.length > 0 ? tidy(mean(paired.map((change) => change[run]))) : null;
  const moved = (sign: number): number =>
    changes.filter((change) =>
      [...(change.models?.values() ?? [change])].some(
        ({ before, after }) => after !== null && sign * difference(before, after) > 0,
      ),
    ).length;
  const change = measureChange(
    paired.map(({ before, after }) => difference(before, after)),
    testing,
  );
  const lost = changes.filter(({ hasLost }) => hasLost).length;
  if (lost > 0 && change.verdict !== "worse") {
    const gated = gatedChange(changes, testing);
    change.verdict = testing.scale && paired.length > 0 && isTolerable(gated) ? gated.verdict : "lost";
  }
  return {
    before: meanOf("before"),
    after: meanOf("after"),
    change,
    worse: moved(-1),
    better: moved(1),
    lost,
  };
}

function gatedChange(changes: TaskChange[], testing: Testing): Change {
  return measureChange(
    changes.map(({ gated }) => gated),
    testing,
  );
}

export function measureChange(differences: number[], testing: Testing = {}): Change {
  const { scale, intervals } = testing;
  const estimate = pairedMean(differences, intervals);
  const widest = scale ? scale.max - scale.min : Number.POSITIVE_INFINITY;
  const largest = differences.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  // Gains and losses that cancel leave a trace of binary noise, which must not count as a drop.
  const shown = (value: number | null): number | null =>
    value && (Math.abs(value) < largest * 1e-12 ? 0 : tidy(Math.min(widest, Math.max(-widest, value))));
  const change = {
    mean: shown(estimate.mean),
    low: shown(estimate.low),
    high: shown(estimate.high),
    tasks: differences.length,
  };
  return { ...change, verdict: change.tasks > 0 && largest === 0 ? "same" : decideVerdict(change, testing) };
}

function decideVerdict(
  { low, high, tasks }: Omit<Change, "verdict">,
  { intervals = 1 }: Testing,
): ChangeVerdict {
  // A few tasks can all move the same way by chance: five do so once in 16 times.
  const canConfirm = tasks >= ENOUGH_TASKS || 2 ** (1 - tasks) <= SIGNIFICANCE / intervals;
  if (canConfirm && (high ?? 0) < 0) return "worse";
  if (canConfirm && (low ?? 0) > 0) return "better";
  return tasks < ENOUGH_TASKS ? "too_few" : "noise";
}

/** `objection` says why a metric's scores must not pass any gate. */
export function checkDrops(
  { diff, changes }: ComparedRuns,
  maxDrop: Limits | undefined,
  objection: (metric: string) => string | undefined = () => undefined,
): Record<string, DropCheck> {
  checkLimitNames("--max-drop", maxDrop, [...changes.keys()]);
  const checks = [...changes].map(([name, all]) => {
    const each = splitByModel(all);
    const testing = { scale: diff.metrics[name]?.scale, intervals: 1 + each.length };
    const limit = limitFor(maxDrop, name);
    const models = each.map(([model, own]) => [model, checkDrop(own, testing, limit)] as const);
    const check = checkDrop(all, testing, limit);
    const reason = objection(name) ?? check.reason;
    const passed = !reason && check.passed && models.every(([, own]) => own.passed);
    return [
      name,
      { ...check, passed, reason, models: each.length > 0 ? Object.fromEntries(models) : undefined },
    ];
  });
  return Object.fromEntries(checks);
}

function checkDrop(changes: TaskChange[], testing: Testing, maxDrop: number | undefined): DropCheck {
  const change = gatedChange(changes, testing);
  const lost = changes.filter(({ hasLost }) => hasLost).length;
  const reason = changes.every(({ after }) => after === null)
    ? "no task has a score in both runs."
    : lost > 0 && !testing.scale
      ? "it lost scores, and has no scale whose bottom they could count as."
      : undefined;
  return { passed: !reason && isTolerable(change, maxDrop), change, lost, max_drop: maxDrop, reason };
}

function isTolerable({ mean: moved, verdict }: Change, maxDrop?: number): boolean {
  const drop = -(moved ?? 0);
  if (maxDrop !== undefined) return drop <= maxDrop;
  // Few tasks can all break and still prove nothing.
  return verdict === "too_few" ? drop <= 0 : verdict !== "worse";
}
