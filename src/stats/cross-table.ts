/**
 * Pairs of values, counted by distinct pair. Sorting happens once, so that a bootstrap draw only changes weights.
 * Statistics of a table are NaN where they are undefined.
 */
export interface CrossTable {
  x: Margin;
  y: Margin;
  /** Per cell, in order of x and then y. */
  weights: Float64Array;
  total: number;
  cellOfRow: Int32Array;
  /** From the latest `reweigh`, for the next one. */
  shares?: Shares;
}

/** What each task adds to each of its cells. Most scores take few values, so there are far fewer of these than rows. */
interface Shares {
  taskOfRow: Int32Array;
  rowWeights?: Numbers;
  tasks: number[];
  cells: number[];
  weights: number[];
}

interface Margin {
  /** The distinct values, ascending, and the weight on each. */
  levels: Float64Array;
  totals: Float64Array;
  levelOfCell: Int32Array;
}

export type Numbers = ArrayLike<number>;

export function distinct(values: Numbers): Float64Array {
  return Float64Array.from(values)
    .sort()
    .filter((value, at, sorted) => at === 0 || value !== sorted[at - 1]);
}

/** Where each value stands among sorted levels that hold it. */
export function positionsIn(levels: Float64Array, values: Numbers): Int32Array {
  return Int32Array.from(values, (value) => {
    let low = 0;
    for (let high = levels.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if ((levels[middle] as number) < value) low = middle + 1;
      else high = middle;
    }
    return low;
  });
}

export function crossTable(x: Numbers, y: Numbers, rowWeights?: Numbers): CrossTable {
  const [xLevels, yLevels] = [distinct(x), distinct(y)];
  const yOfRow = positionsIn(yLevels, y);
  const keys = Float64Array.from(
    positionsIn(xLevels, x),
    (level, row) => level * yLevels.length + (yOfRow[row] as number),
  );
  const cells = distinct(keys);
  const margin = (levels: Float64Array, levelOf: (key: number) => number): Margin => ({
    levels,
    totals: new Float64Array(levels.length),
    levelOfCell: Int32Array.from(cells, levelOf),
  });
  const table = {
    x: margin(xLevels, (key) => Math.floor(key / yLevels.length)),
    y: margin(yLevels, (key) => key % yLevels.length),
    weights: new Float64Array(cells.length),
    total: 0,
    cellOfRow: positionsIn(cells, keys),
  };
  for (const [row, cell] of table.cellOfRow.entries())
    (table.weights[cell] as number) += rowWeights?.[row] ?? 1;
  return withTotals(table);
}

function sharesOf({ cellOfRow, weights }: CrossTable, taskOfRow: Int32Array, rowWeights?: Numbers): Shares {
  const shares: Shares = { taskOfRow, rowWeights, tasks: [], cells: [], weights: [] };
  // A task's rows mostly lie together. Where they do not, it gets several shares of a cell.
  const latestOfCell = new Int32Array(weights.length).fill(-1);
  for (const [row, cell] of cellOfRow.entries()) {
    const task = taskOfRow[row] as number;
    if (shares.tasks[latestOfCell[cell] as number] !== task) {
      latestOfCell[cell] = shares.tasks.push(task) - 1;
      shares.cells.push(cell);
      shares.weights.push(0);
    }
    (shares.weights[latestOfCell[cell] as number] as number) += rowWeights?.[row] ?? 1;
  }
  return shares;
}

/** Counts each row as often as its task was drawn. The table is changed in place. */
export function reweigh(
  table: CrossTable,
  taskOfRow: Int32Array,
  timesDrawn: Float64Array,
  rowWeights?: Numbers,
): CrossTable {
  if (table.shares?.taskOfRow !== taskOfRow || table.shares.rowWeights !== rowWeights)
    table.shares = sharesOf(table, taskOfRow, rowWeights);
  const { tasks, cells, weights } = table.shares;
  const sums = table.weights.fill(0);
  for (let at = 0; at < tasks.length; at++)
    (sums[cells[at] as number] as number) +=
      (timesDrawn[tasks[at] as number] as number) * (weights[at] as number);
  return withTotals(table);
}

function withTotals(table: CrossTable): CrossTable {
  const { weights, x, y } = table;
  x.totals.fill(0);
  y.totals.fill(0);
  let total = 0;
  for (let cell = 0; cell < weights.length; cell++) {
    const weight = weights[cell] as number;
    (x.totals[x.levelOfCell[cell] as number] as number) += weight;
    (y.totals[y.levelOfCell[cell] as number] as number) += weight;
    total += weight;
  }
  table.total = total;
  return table;
}

/** Each level's mean rank, less the constant one half. */
export function midRanks(totals: Float64Array): Float64Array {
  const ranks = new Float64Array(totals.length);
  for (let level = 0, below = 0; level < totals.length; level++) {
    ranks[level] = below + (totals[level] as number) / 2;
    below += totals[level] as number;
  }
  return ranks;
}

/** The mean, and the sum of squared distances from it: exactly 0 when all the weight is on one value. */
export function spreadOf(values: Float64Array, totals: Float64Array): { mean: number; squares: number } {
  let [total, sum, used] = [0, 0, 0];
  for (let level = 0; level < totals.length; level++) {
    const weight = totals[level] as number;
    total += weight;
    sum += weight * (values[level] as number);
    if (weight > 0) used++;
  }
  const mean = sum / total;
  let squares = 0;
  if (used > 1)
    for (let level = 0; level < totals.length; level++)
      squares += (totals[level] as number) * ((values[level] as number) - mean) ** 2;
  return { mean, squares };
}

export function sumOfSquares(values: Numbers): number {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] as number) ** 2;
  return squares;
}

export function ratio(top: number, bottom: number): number {
  return bottom === 0 ? Number.NaN : top / bottom;
}
