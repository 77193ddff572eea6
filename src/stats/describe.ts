/** A 95% interval of a normal value reaches this many standard deviations each way. */
export const Z_95 = 1.959964;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sample standard deviation; `undefined` for fewer than two values. */
export function standardDeviation(values: readonly number[]): number | undefined {
  if (values.length < 2) return undefined;
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** Interpolates linearly between the two nearest of the sorted values. */
export function quantile(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)] as number;
  return below + ((sorted[Math.ceil(position)] as number) - below) * (position % 1);
}

/** Drops the binary noise of arithmetic, so that three scores of 0.1 average 0.1 and meet a gate of 0.1. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}
