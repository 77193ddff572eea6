import { groupBy } from "../base/group-by.js";
import { kendall } from "../stats/association.js";
import { bootstrap, differenceOf, type Resampled, type Resampling, statisticOf } from "../stats/bootstrap.js";
import { crossTable, ratio } from "../stats/cross-table.js";
import { tidy } from "../stats/describe.js";
import type { AuditRow } from "./audit-rows.js";
import type { Points } from "./points.js";
import type { ModelRanking } from "./summary.js";

export const MOST_MODELS = 100;

/** Whether the models' mean scores put them in the order of their mean labels, on the same samples. */
export function modelRanking(
  all: AuditRow[],
  { rows, scores, labels, taskOfRow, tasks }: Points,
  resampling: Resampling,
): ModelRanking | undefined {
  const groups = [...groupBy(rows.keys(), (at) => all[rows[at] as number]?.model)].filter(
    (group): group is [string, number[]] => group[0] !== undefined,
  );
  if (groups.length < 2 || groups.length > MOST_MODELS) return undefined;
  const modelOfRow = new Int32Array(rows.length).fill(groups.length);
  for (const [model, [, members]] of groups.entries()) for (const at of members) modelOfRow[at] = model;

  const resampled = bootstrap<string>(tasks, resampling, (drawn) => {
    // Three sums for each model, and one more set for rows that name none.
    const sums = new Float64Array(3 * groups.length + 3);
    for (let at = 0; at < rows.length; at++) {
      const times = drawn[taskOfRow[at] as number] as number;
      const start = 3 * (modelOfRow[at] as number);
      (sums[start] as number) += times;
      (sums[start + 1] as number) += times * (scores[at] as number);
      (sums[start + 2] as number) += times * (labels[at] as number);
    }
    const meansOf = (offset: number): number[] =>
      groups.map((_, model) => tidy(ratio(sums[3 * model + offset] as number, sums[3 * model] as number)));
    const [ofScores, ofLabels] = [meansOf(1), meansOf(2)];
    const named = (kind: string, means: number[]): [string, number][] =>
      means.map((value, model) => [`${kind} ${model}`, value]);
    return {
      kendall: ofScores.some(Number.isNaN) ? Number.NaN : kendall(crossTable(ofScores, ofLabels)),
      ...Object.fromEntries([...named("score", ofScores), ...named("label", ofLabels)]),
    };
  });

  const models = groups
    .map(([model, members], at) => ({
      model,
      n: members.length,
      score: resampled[`score ${at}`] as Resampled,
      label: resampled[`label ${at}`] as Resampled,
    }))
    .sort((a, b) => b.label.value - a.label.value);
  const rankBy = (side: "score" | "label", own: Resampled): number =>
    1 + models.filter((other) => other[side].value > own.value).length;
  const isClear = (better: Resampled, worse: Resampled): boolean =>
    (statisticOf(differenceOf(better, worse)).low ?? 0) > 0;
  return {
    kendall: statisticOf(
      resampled.kendall as Resampled,
      "The models' mean scores, or their mean labels, are all the same.",
    ),
    models: models.map(({ model, n, score, label }) => ({
      model,
      n,
      mean_label: statisticOf(label),
      mean_score: statisticOf(score),
      label_rank: rankBy("label", label),
      score_rank: rankBy("score", score),
    })),
    swapped: models.flatMap((a) =>
      models
        .filter((b) => a.label.value > b.label.value && a.score.value < b.score.value)
        .map((b) => ({ better: a.model, worse: b.model, clear: isClear(a.label, b.label) })),
    ),
  };
}
