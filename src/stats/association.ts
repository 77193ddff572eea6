/** Do the two sides rise together? These are blind to a constant offset. */
import { type CrossTable, midRanks, ratio, spreadOf, sumOfSquares } from "./cross-table.js";

export function pearson(table: CrossTable): number {
  return correlation(table, table.x.levels, table.y.levels);
}

export function spearman(table: CrossTable): number {
  return correlation(table, midRanks(table.x.totals), midRanks(table.y.totals));
}

function correlation({ x, y, weights }: CrossTable, xValues: Float64Array, yValues: Float64Array): number {
  const [{ mean: xMean, squares: xSquares }, { mean: yMean, squares: ySquares }] = [
    spreadOf(xValues, x.totals),
    spreadOf(yValues, y.totals),
  ];
  let products = 0;
  for (let cell = 0; cell < weights.length; cell++) {
    products +=
      (weights[cell] as number) *
      ((xValues[x.levelOfCell[cell] as number] as number) - xMean) *
      ((yValues[y.levelOfCell[cell] as number] as number) - yMean);
  }
  return ratio(products, Math.sqrt(xSquares * ySquares));
}

/** Kendall's tau-b. */
export function kendall(table: CrossTable): number {
  const untied = (totals: Float64Array): number => (table.total ** 2 - sumOfSquares(totals)) / 2;
  return ratio(concordance(table), Math.sqrt(untied(table.x.totals) * untied(table.y.totals)));
}

/** Concordant less discordant pairs, with a Fenwick tree of the weight seen so far at each y. */
function concordance({ x, y, weights }: CrossTable): number {
  const tree = new Float64Array(y.levels.length + 1);
  const seenAt = new Float64Array(y.levels.length);
  let [balance, seen] = [0, 0];
  for (let first = 0, end = 0; first < weights.length; first = end) {
    for (; end < weights.length && x.levelOfCell[end] === x.levelOfCell[first]; end++) {
      const level = y.levelOfCell[end] as number;
      let below = 0;
      for (let node = level; node > 0; node -= node & -node) below += tree[node] as number;
      balance += (weights[end] as number) * (2 * below + (seenAt[level] as number) - seen);
    }
    // Only now, since pairs that are tied in x count for neither side.
    for (let cell = first; cell < end; cell++) {
      const weight = weights[cell] as number;
      const level = y.levelOfCell[cell] as number;
      for (let node = level + 1; node < tree.length; node += node & -node) (tree[node] as number) += weight;
      (seenAt[level] as number) += weight;
      seen += weight;
    }
  }
  return balance;
}
