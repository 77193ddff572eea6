/** Do the two sides give the same values? These punish an offset, so both must be on one scale. */

import { countsOf } from "../base/lists.js";
import {
  type CrossTable,
  distinct,
  midRanks,
  positionsIn,
  ratio,
  spreadOf,
  sumOfSquares,
} from "./cross-table.js";

export interface Alpha {
  nominal: number;
  ordinal: number;
  interval: number;
}

/** Both sides' levels on one axis. It does not depend on the weights. */
interface Pooled {
  levels: Float64Array;
  ofX: Int32Array;
  ofY: Int32Array;
}

const pooledLevels = new WeakMap<CrossTable, Pooled>();

function pooled(table: CrossTable): Pooled {
  if (!pooledLevels.has(table)) {
    const levels = distinct([...table.x.levels, ...table.y.levels]);
    pooledLevels.set(table, {
      levels,
      ofX: positionsIn(levels, table.x.levels),
      ofY: positionsIn(levels, table.y.levels),
    });
  }
  return pooledLevels.get(table) as Pooled;
}

function pooledTotals(table: CrossTable, sides: ("x" | "y")[]): Float64Array {
  const { levels, ofX, ofY } = pooled(table);
  const totals = new Float64Array(levels.length);
  for (const side of sides) {
    const [positions, own] = [side === "x" ? ofX : ofY, table[side].totals];
    for (let level = 0; level < own.length; level++)
      (totals[positions[level] as number] as number) += own[level] as number;
  }
  return totals;
}

/** The weight of pairs that differ, and the weighted sum of their squared distances along `values`. */
function disagreement(table: CrossTable, values: Float64Array): { differing: number; squares: number } {
  const { ofX, ofY } = pooled(table);
  const { x, y, weights } = table;
  let [differing, squares] = [0, 0];
  for (let cell = 0; cell < weights.length; cell++) {
    const a = ofX[x.levelOfCell[cell] as number] as number;
    const b = ofY[y.levelOfCell[cell] as number] as number;
    if (a !== b) differing += weights[cell] as number;
    squares += (weights[cell] as number) * ((values[a] as number) - (values[b] as number)) ** 2;
  }
  return { differing, squares };
}

/** Cohen's kappa. The quadratic weights use the values themselves, so a point of the scale that nobody chose still counts. */
export function kappa(table: CrossTable): { plain: number; quadratic: number } {
  const { x, y, total } = table;
  const { differing, squares } = disagreement(table, pooled(table).levels);
  const ofY = pooledTotals(table, ["y"]);
  const alike = pooledTotals(table, ["x"]).reduce(
    (sum, weight, level) => sum + weight * (ofY[level] as number),
    0,
  );
  const [a, b] = [spreadOf(x.levels, x.totals), spreadOf(y.levels, y.totals)];
  const byChance = total ** 2 - alike;
  return {
    plain: 1 - ratio(differing * total, byChance),
    quadratic:
      byChance === 0 ? Number.NaN : 1 - squares / (a.squares + b.squares + total * (a.mean - b.mean) ** 2),
  };
}

/** Krippendorff's alpha, of two raters or of the pairs that `ratingPairs` gives. */
export function alpha(table: CrossTable): Alpha {
  const totals = pooledTotals(table, ["x", "y"]);
  const ratings = 2 * table.total;
  const along = (values: Float64Array): number =>
    1 -
    ratio((ratings - 1) * disagreement(table, values).squares, ratings * spreadOf(values, totals).squares);
  const { levels } = pooled(table);
  const interval = along(levels);
  const nominal = Number.isNaN(interval)
    ? interval
    : 1 - ((ratings - 1) * 2 * disagreement(table, levels).differing) / (ratings ** 2 - sumOfSquares(totals));
  // The ordinal distance between two values is that between their mean ranks.
  return { nominal, ordinal: along(midRanks(totals)), interval };
}

/** Every pair of ratings within an item, weighted so that each rating counts once. */
export function ratingPairs(items: number[][]): {
  x: number[];
  y: number[];
  weights: number[];
  item: number[];
} {
  const pairs = { x: [] as number[], y: [] as number[], weights: [] as number[], item: [] as number[] };
  for (const [item, ratings] of items.entries()) {
    const counts = countsOf(ratings);
    for (const [a, ofA] of counts) {
      for (const [b, ofB] of counts) {
        const howMany = a === b ? (ofA * (ofA - 1)) / 2 : a < b ? ofA * ofB : 0;
        if (howMany === 0) continue;
        pairs.x.push(a);
        pairs.y.push(b);
        pairs.weights.push(howMany / (ratings.length - 1));
        pairs.item.push(item);
      }
    }
  }
  return pairs;
}

/** ICC(2,1) of a complete table, one list for each rater, with a weight for each item. */
export function icc(raters: ArrayLike<number>[], weights: ArrayLike<number>): number {
  const k = raters.length;
  const origin = raters[0]?.[0] ?? 0;
  const ofRater = new Float64Array(k);
  let [n, squares, itemSquares] = [0, 0, 0];
  for (let item = 0; item < weights.length; item++) {
    const weight = weights[item] as number;
    let ofItem = 0;
    for (let rater = 0; rater < k; rater++) {
      // Measured from the first rating, so that equal ratings give exact zeros.
      const rating = ((raters[rater] as ArrayLike<number>)[item] as number) - origin;
      (ofRater[rater] as number) += weight * rating;
      ofItem += rating;
      squares += weight * rating ** 2;
    }
    itemSquares += weight * ofItem ** 2;
    n += weight;
  }
  if (n < 2 || k < 2) return Number.NaN;
  const base = ofRater.reduce((sum, value) => sum + value) ** 2 / (n * k);
  const [betweenItems, betweenRaters] = [itemSquares / k - base, sumOfSquares(ofRater) / n - base];
  const [msr, msc] = [betweenItems / (n - 1), betweenRaters / (k - 1)];
  const mse = (squares - base - betweenItems - betweenRaters) / ((n - 1) * (k - 1));
  return ratio(msr - mse, msr + (k - 1) * mse + (k * (msc - mse)) / n);
}
