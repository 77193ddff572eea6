/** The library's `statistics`: plain lists in, and `null` where a statistic is undefined. */
import * as agreement from "./agreement.js";
import * as association from "./association.js";
import * as classification from "./classification.js";
import { type CrossTable, crossTable } from "./cross-table.js";

export type { Judged } from "./corrected-rate.js";
export { predictionPowered, roganGladen } from "./corrected-rate.js";
export { holm, mcnemar, signFlip } from "./paired-tests.js";
export { bradleyTerry, outputConsensus, passAtK, testConsensus } from "./ranking.js";

const orNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function tableOf(x: number[], y: number[]): CrossTable {
  if (x.length !== y.length || ![...x, ...y].every(Number.isFinite))
    throw new RangeError("Give two lists of the same length, without the pairs that have a missing value.");
  return crossTable(x, y);
}

function outcomes(values: boolean[]): number[] {
  return values.map((value) => ([true, false, 1, 0].includes(value) ? Number(value) : Number.NaN));
}

export function pearson(x: number[], y: number[]): number | null {
  return orNull(association.pearson(tableOf(x, y)));
}

export function spearman(x: number[], y: number[]): number | null {
  return orNull(association.spearman(tableOf(x, y)));
}

export function kendall(x: number[], y: number[]): number | null {
  return orNull(association.kendall(tableOf(x, y)));
}

export function auc(scores: number[], passed: boolean[]): number | null {
  return orNull(classification.auc(tableOf(scores, outcomes(passed))));
}

export function mcc(predicted: boolean[], passed: boolean[]): number | null {
  return orNull(
    classification.mcc(classification.confusionAt(tableOf(outcomes(predicted), outcomes(passed)), 1)),
  );
}

export function calibration(
  chances: number[],
  passed: boolean[],
  bins = classification.CALIBRATION_BINS,
): { ece: number | null; brier: number | null } {
  if (chances.some((chance) => chance < 0 || chance > 1))
    throw new RangeError("Chances must be from 0 to 1.");
  const { ece, brier } = classification.calibration(tableOf(chances, outcomes(passed)), bins);
  return { ece: orNull(ece), brier: orNull(brier) };
}

export function kappa(x: number[], y: number[], weights: "plain" | "quadratic" = "plain"): number | null {
  return orNull(agreement.kappa(tableOf(x, y))[weights]);
}

/** One list of ratings for each item; `null` is a missing rating. */
export function alpha(items: (number | null)[][], level: keyof agreement.Alpha = "interval"): number | null {
  const { x, y, weights } = agreement.ratingPairs(
    items.map((ratings) => ratings.filter((rating) => rating !== null)),
  );
  return orNull(agreement.alpha(crossTable(x, y, weights))[level]);
}

/** ICC(2,1), with the raters in the same order for each item. Items with a missing rating are dropped. */
export function icc(items: (number | null)[][]): number | null {
  const raters = items.reduce((most, { length }) => Math.max(most, length), 0);
  const complete = items.filter(
    (ratings): ratings is number[] => ratings.length === raters && !ratings.includes(null),
  );
  const columns = Array.from({ length: raters }, (_, rater) =>
    complete.map((ratings) => ratings[rater] as number),
  );
  return orNull(
    agreement.icc(
      columns,
      complete.map(() => 1),
    ),
  );
}
