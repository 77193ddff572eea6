/** For tables of a score (x) against a truth (y) that is 1 or 0. */
import { type CrossTable, midRanks, ratio } from "./cross-table.js";

export const CALIBRATION_BINS = 10;

export interface Confusion {
  tp: number;
  fp: number;
  fn: number;
  tn: number;
}

export interface CalibrationBin {
  n: number;
  predicted: number;
  observed: number;
}

/** The chance that a passing sample outscores a failing one, ties counting half. */
export function auc({ x, y, weights, total }: CrossTable): number {
  const ranks = midRanks(x.totals);
  let [passing, rankSum] = [0, 0];
  for (let cell = 0; cell < weights.length; cell++) {
    const weight = (weights[cell] as number) * (y.levels[y.levelOfCell[cell] as number] as number);
    passing += weight;
    rankSum += weight * (ranks[x.levelOfCell[cell] as number] as number);
  }
  return ratio(rankSum - passing ** 2 / 2, passing * (total - passing));
}

/** A score of `threshold` or more predicts a pass. */
export function confusionAt({ x, y, weights }: CrossTable, threshold: number): Confusion {
  const counts = new Float64Array(4);
  for (let cell = 0; cell < weights.length; cell++) {
    const predicted = (x.levels[x.levelOfCell[cell] as number] as number) >= threshold ? 2 : 0;
    (counts[predicted + (y.levels[y.levelOfCell[cell] as number] as number)] as number) += weights[
      cell
    ] as number;
  }
  const [tn = 0, fn = 0, fp = 0, tp = 0] = counts;
  return { tp, fp, fn, tn };
}

export function mcc({ tp, fp, fn, tn }: Confusion): number {
  return ratio(tp * tn - fp * fn, Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)));
}

/** The score from which to predict a pass for the highest MCC; the lowest such score on a tie. */
export function bestThreshold(table: CrossTable): number {
  const { x, y, weights } = table;
  const counts = confusionAt(table, Number.NEGATIVE_INFINITY);
  let [best, highest] = [Number.NaN, Number.NEGATIVE_INFINITY];
  for (let cell = 0; cell < weights.length; cell++) {
    const level = x.levelOfCell[cell] as number;
    if (level !== x.levelOfCell[cell - 1] && (x.totals[level] as number) > 0 && mcc(counts) > highest)
      [best, highest] = [x.levels[level] as number, mcc(counts)];
    const [from, to] =
      y.levels[y.levelOfCell[cell] as number] === 1 ? (["tp", "fn"] as const) : (["fp", "tn"] as const);
    counts[from] -= weights[cell] as number;
    counts[to] += weights[cell] as number;
  }
  return best;
}

/** Reads x as a probability, after mapping `min` to 0 and `max` to 1. Empty bins are left out. */
export function calibration(
  { x, y, weights, total }: CrossTable,
  binCount: number,
  min = 0,
  max = 1,
): { ece: number; brier: number; bins: CalibrationBin[] } {
  const sums = Array.from({ length: binCount }, () => ({ n: 0, predicted: 0, observed: 0 }));
  let squares = 0;
  for (let cell = 0; cell < weights.length; cell++) {
    const weight = weights[cell] as number;
    const chance = ((x.levels[x.levelOfCell[cell] as number] as number) - min) / (max - min);
    const outcome = y.levels[y.levelOfCell[cell] as number] as number;
    const bin = sums[Math.min(Math.floor(chance * binCount), binCount - 1)] as CalibrationBin;
    bin.n += weight;
    bin.predicted += weight * chance;
    bin.observed += weight * outcome;
    squares += weight * (chance - outcome) ** 2;
  }
  const gap = sums.reduce((sum, { predicted, observed }) => sum + Math.abs(predicted - observed), 0);
  const bins = sums
    .filter(({ n }) => n > 0)
    .map(({ n, predicted, observed }) => ({ n, predicted: predicted / n, observed: observed / n }));
  return { ece: ratio(gap, total), brier: ratio(squares, total), bins };
}
