/** Agreement among several ratings of the same samples: a judge's repeats, or the raters behind the labels. */
import { alpha, icc, ratingPairs } from "../../../stats/agreement.js";
import { bootstrap, numberTasks, type Resampling, statisticOf } from "../../../stats/bootstrap.js";
import { crossTable, ratio, reweigh } from "../../../stats/cross-table.js";
import { sum, tidy } from "../../../stats/describe.js";
import type { AuditRow, Ratings } from "../input/audit-rows.js";
import type { Ceiling, Consistency, Correlations } from "../summary.js";
import { toAlphas } from "./agreement.js";
import { corpusCorrelations, toCorrelations } from "./correlations.js";
import { taskKey } from "./points.js";

const ALL_ALIKE = "All ratings are the same value.";

interface Item {
  row: AuditRow;
  task: string | number;
  ratings: Ratings;
}

function listRatedItems(rows: AuditRow[], ratingsOf: (row: AuditRow) => Ratings): Item[] {
  return rows
    .map((row, at) => ({ row, task: taskKey(row, at), ratings: ratingsOf(row) }))
    .filter(({ ratings }) => ratings.length > 1);
}

const gradesIn = ({ ratings }: Item): number[] => ratings.map(([, grade]) => grade);
const ratersIn = (items: Item[]): string[] => [
  ...new Set(items.flatMap(({ ratings }) => ratings.map(([rater]) => rater))),
];

export function consistencyOfRepeats(
  rows: AuditRow[],
  score: number,
  resampling: Resampling,
): Consistency | undefined {
  const items = listRatedItems(rows, ({ judgments }) =>
    (judgments[score]?.repeats ?? []).map((grade, at) => [String(at), grade]),
  );
  return items.length === 0 ? undefined : measureConsistency(items, resampling);
}

export function measureCeiling(
  rows: AuditRow[],
  names: string[],
  resampling: Resampling,
): Ceiling | undefined {
  const items = listRatedItems(rows, ({ raters, ratings }) => raters ?? ratings);
  if (items.length === 0) return undefined;
  /** Puts `standIn` in the place of each rater in turn, against the mean of the others. */
  const againstRest = (standIn: (grade: number, row: AuditRow) => number | undefined): Correlations => {
    const pairs = items.flatMap((item) => {
      const grades = gradesIn(item);
      const total = sum(grades);
      return grades.flatMap((grade) => {
        const score = standIn(grade, item.row);
        return score === undefined
          ? []
          : [{ task: item.task, score, rest: tidy((total - grade) / (grades.length - 1)) }];
      });
    });
    const points = {
      scores: pairs.map(({ score }) => score),
      labels: pairs.map(({ rest }) => rest),
      ...numberTasks(pairs.map(({ task }) => task)),
    };
    return toCorrelations(corpusCorrelations(points, resampling), "One side is constant, or missing.");
  };
  return {
    raters: ratersIn(items).length,
    ...measureConsistency(items, resampling),
    one_against_rest: againstRest((grade) => grade),
    scores_against_rest: Object.fromEntries(
      names.map((name, at) => [name, againstRest((_, row) => row.judgments[at]?.value)]),
    ),
  };
}

function measureConsistency(items: Item[], resampling: Resampling): Consistency {
  const { taskOfRow: taskOfItem, tasks } = numberTasks(items.map(({ task }) => task));
  const pairs = ratingPairs(items.map(gradesIn));
  const table = crossTable(pairs.x, pairs.y);
  const taskOfPair = Int32Array.from(pairs.item, (item) => taskOfItem[item] as number);
  const isUnanimous = items.map((item) => new Set(gradesIn(item)).size === 1);
  const raters = ratersIn(items);
  const complete = [...items.keys()].filter((at) => items[at]?.ratings.length === raters.length);
  const columns = raters.map((rater) =>
    Float64Array.from(complete, (at) => items[at]?.ratings.find(([name]) => name === rater)?.[1] as number),
  );
  const weights = new Float64Array(complete.length);

  const resampled = bootstrap(tasks, resampling, (drawn) => {
    let [all, unanimous] = [0, 0];
    for (let at = 0; at < items.length; at++) {
      const times = drawn[taskOfItem[at] as number] as number;
      all += times;
      if (isUnanimous[at]) unanimous += times;
    }
    for (let at = 0; at < complete.length; at++)
      weights[at] = drawn[taskOfItem[complete[at] as number] as number] as number;
    return {
      ...alpha(reweigh(table, taskOfPair, drawn, pairs.weights)),
      icc: icc(columns, weights),
      unanimous: ratio(unanimous, all),
    };
  });
  return {
    n: items.length,
    alpha: toAlphas(resampled, ALL_ALIKE),
    icc: statisticOf(
      resampled.icc,
      complete.length < 2 ? "Fewer than two samples were rated by everyone." : ALL_ALIKE,
    ),
    unanimous: statisticOf(resampled.unanimous, ALL_ALIKE),
  };
}
