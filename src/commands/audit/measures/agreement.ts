import type { Scale } from "../../../runs/scorer.js";
import { type Alpha, alpha, icc, kappa } from "../../../stats/agreement.js";
import {
  bootstrap,
  type Resampled,
  type Resampling,
  statisticOf,
  undefinedBecause,
} from "../../../stats/bootstrap.js";
import { type CrossTable, crossTable, reweigh, spreadOf } from "../../../stats/cross-table.js";
import { tidy } from "../../../stats/describe.js";
import { findRange } from "../../../stats/range.js";
import type { Agreement, Alphas } from "../summary.js";
import { type Points, whyUndefined } from "./points.js";

const MOST_LEVELS = 12;

export function toAlphas(resampled: Record<keyof Alpha, Resampled>, reason: string): Alphas {
  return {
    nominal: statisticOf(resampled.nominal, reason),
    ordinal: statisticOf(resampled.ordinal, reason),
    interval: statisticOf(resampled.interval, reason),
  };
}

/** Nothing states the labels' scale, so it is taken to be the scores' unless the ranges plainly differ. */
function sharesScale({ scores, labels }: Points, declared: Scale | undefined): boolean {
  const [own, theirs] = [findRange(scores), findRange(labels)];
  if (declared)
    return theirs.min >= declared.min && theirs.max <= declared.max && (theirs.max > 1 || declared.max <= 1);
  const isChance = ({ min, max }: typeof own): boolean => min >= 0 && max <= 1;
  const isTwiceAsWide = (a: typeof own, b: typeof own): boolean => a.max >= 2 * b.max && a.max > 5;
  return isChance(own) === isChance(theirs) && !isTwiceAsWide(own, theirs) && !isTwiceAsWide(theirs, own);
}

/** Kappa and the confusion table need categories: means of repeats or raters are rounded, to tenths on a scale to 1. */
function asCategories(values: number[], other: number[]): number[] {
  if (
    values.every(Number.isInteger) ||
    (new Set([...values, ...other]).size <= MOST_LEVELS && !other.every(Number.isInteger))
  )
    return values;
  const perUnit = findRange([...values, ...other].map(Math.abs)).max <= 1 ? 10 : 1;
  return values.map((value) => Math.round(value * perUnit) / perUnit + 0);
}

export function measureAgreement(
  points: Points,
  labelsAreBinary: boolean,
  declared: Scale | undefined,
  threshold: number | null,
  resampling: Resampling,
): Agreement {
  const { taskOfRow, tasks, passed } = points;
  const onScores = !labelsAreBinary && sharesScale(points, declared);
  if (!onScores && (threshold === null || !passed)) {
    const none = undefinedBecause(
      passed
        ? whyUndefined(points)
        : "The scores and the labels are on different scales. Pass --pass-at X to compare them as pass or fail.",
    );
    return {
      agreement_on: null,
      kappa: none,
      weighted_kappa: none,
      alpha: { nominal: none, ordinal: none, interval: none },
      icc: none,
      bias: none,
      confusion: null,
    };
  }
  const [x, y] = onScores
    ? [points.scores, points.labels]
    : [points.scores.map((score) => Number(score >= (threshold as number))), passed as number[]];
  const table = crossTable(x, y);
  const [roundedX, roundedY] = [asCategories(x, y), asCategories(y, x)];
  const rounded = roundedX === x && roundedY === y ? table : crossTable(roundedX, roundedY);
  const confusion = countConfusion(rounded);
  const cells = [table.x, table.y].map(({ levels, levelOfCell }) =>
    Float64Array.from(levelOfCell, (level) => levels[level] as number),
  );

  const resampled = bootstrap(tasks, resampling, (drawn) => {
    for (const each of new Set([table, rounded])) reweigh(each, taskOfRow, drawn);
    const bias =
      spreadOf(table.x.levels, table.x.totals).mean - spreadOf(table.y.levels, table.y.totals).mean;
    const alphas = alpha(table);
    return {
      ...kappa(rounded),
      ...alphas,
      nominal: (rounded === table ? alphas : alpha(rounded)).nominal,
      icc: icc(cells, table.weights),
      bias,
    };
  });
  const reason = x.length < 2 ? whyUndefined(points) : "All scores and labels are the same value.";
  return {
    agreement_on: onScores ? "scores" : "verdicts",
    kappa: statisticOf(resampled.plain, reason),
    weighted_kappa: statisticOf(resampled.quadratic, reason),
    alpha: toAlphas(resampled, reason),
    icc: statisticOf(resampled.icc, reason),
    bias: statisticOf(resampled.bias, reason),
    confusion,
  };
}

function countConfusion({ x, y, weights }: CrossTable): Agreement["confusion"] {
  if (weights.length === 0 || Math.max(x.levels.length, y.levels.length) > MOST_LEVELS) return null;
  const counts = Array.from(y.levels, () => Array.from(x.levels, () => 0));
  for (const [cell, weight] of weights.entries())
    (counts[y.levelOfCell[cell] as number] as number[])[x.levelOfCell[cell] as number] = weight;
  return { labels: Array.from(y.levels, tidy), scores: Array.from(x.levels, tidy), counts };
}
