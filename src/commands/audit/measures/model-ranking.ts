import { groupBy } from "../../../base/group-by.js";
import type { Scale } from "../../../runs/scorer.js";
import { kendall } from "../../../stats/association.js";
import {
  bootstrap,
  differenceOf,
  drawnRate,
  numberTasks,
  type Resampled,
  type Resampling,
  statisticOf,
  undefinedBecause,
} from "../../../stats/bootstrap.js";
import { crossTable } from "../../../stats/cross-table.js";
import { tidy } from "../../../stats/describe.js";
import type { AuditRow } from "../input/audit-rows.js";
import type { ModelRanking } from "../summary.js";
import { type Truth, taskKey } from "./points.js";

export const MOST_MODELS = 100;

interface Ranked {
  rows: AuditRow[];
  truth: Truth;
  /** The position of the score among each row's judgments. */
  score: number;
  scale: Scale;
}

/** A labelled sample. Its weight makes each of its model's tasks count the same. */
interface Entry {
  model: string;
  task: string | number;
  weight: number;
  score?: number;
  label: number;
}

/** Those of the tasks on which every model has a label. Where no row names a task, all of them. */
function sharedEntries({ rows, truth, score }: Ranked): { entries: Entry[]; models: number } {
  const all = rows.flatMap((row, at) => {
    const [{ model }, label] = [row, truth.labels[at]];
    if (model === undefined || label === undefined) return [];
    return [{ model, task: taskKey(row, at), weight: 1, score: row.judgments[score]?.value, label }];
  });
  const models = new Set(all.map(({ model }) => model)).size;
  if (rows.every(({ task }) => task === undefined)) return { entries: all, models };
  const entries = [...groupBy(all, ({ task }) => task).values()].flatMap((ofTask) => {
    const byModel = [...groupBy(ofTask, ({ model }) => model).values()];
    if (byModel.length < models) return [];
    for (const own of byModel) for (const entry of own) entry.weight = 1 / own.length;
    return byModel.flat();
  });
  return { entries, models };
}

/**
 * Whether the models' scores put them in the order of their labels, on the tasks that they share. For the order, as in
 * a run's own ranking, an unscored sample counts as the lowest score.
 */
export function modelRanking(ranked: Ranked, resampling: Resampling): ModelRanking | undefined {
  const { entries, models: howMany } = sharedEntries(ranked);
  if (howMany < 2 || howMany > MOST_MODELS) return undefined;
  if (entries.every(({ score }) => score === undefined)) {
    const kendall = undefinedBecause("No task has a score, and a labelled sample of every model.");
    return { kendall, tasks: 0, models: [], swapped: [] };
  }
  const groups = [...groupBy(entries.keys(), (at) => (entries[at] as Entry).model)];
  const { taskOfRow, tasks } = numberTasks(entries.map(({ task }) => task));

  const sums = groups.map(([, members]) => {
    const byTask = (of: (entry: Entry) => number): Float64Array => {
      const totals = new Float64Array(tasks);
      for (const at of members)
        (totals[taskOfRow[at] as number] as number) +=
          (entries[at] as Entry).weight * of(entries[at] as Entry);
      return totals;
    };
    return {
      all: byTask(() => 1),
      scored: byTask(({ score }) => Number(score !== undefined)),
      scores: byTask(({ score }) => score ?? 0),
      least: byTask(({ score }) => score ?? ranked.scale.min),
      labels: byTask(({ label }) => label),
    };
  });

  const resampled = bootstrap<string>(tasks, resampling, (drawn) => {
    const means = sums.map(({ all, scored, scores, least, labels }) => ({
      score: tidy(drawnRate(scores, scored, drawn)),
      least: tidy(drawnRate(least, all, drawn)),
      label: tidy(drawnRate(labels, all, drawn)),
    }));
    const [ofScores, ofLabels] = [means.map(({ least }) => least), means.map(({ label }) => label)];
    return {
      kendall: ofScores.some(Number.isNaN) ? Number.NaN : kendall(crossTable(ofScores, ofLabels)),
      ...Object.fromEntries(
        means.flatMap((own, model) =>
          Object.entries(own).map(([kind, value]) => [`${kind} ${model}`, value]),
        ),
      ),
    };
  });

  const models = groups
    .map(([model, members], at) => ({
      model,
      n: members.filter((member) => entries[member]?.score !== undefined).length,
      samples: members.length,
      least: resampled[`least ${at}`] as Resampled,
      score: resampled[`score ${at}`] as Resampled,
      label: resampled[`label ${at}`] as Resampled,
    }))
    .sort((a, b) => b.label.value - a.label.value);
  const rankBy = (side: "least" | "label", own: Resampled): number =>
    1 + models.filter((other) => other[side].value > own.value).length;
  const isClear = (better: Resampled, worse: Resampled): boolean =>
    (statisticOf(differenceOf(better, worse)).low ?? 0) > 0;
  return {
    kendall: statisticOf(
      resampled.kendall as Resampled,
      "The models' mean scores, or their mean labels, are all the same.",
    ),
    tasks,
    models: models.map(({ model, n, samples, score, least, label }) => ({
      model,
      n,
      unscored: samples - n,
      mean_label: statisticOf(label),
      mean_score: statisticOf(score, "It has no scored sample."),
      label_rank: rankBy("label", label),
      score_rank: rankBy("least", least),
    })),
    swapped: models.flatMap((a) =>
      models
        .filter((b) => a.label.value > b.label.value && a.least.value < b.least.value)
        .map((b) => ({ better: a.model, worse: b.model, clear: isClear(a.label, b.label) })),
    ),
  };
}
