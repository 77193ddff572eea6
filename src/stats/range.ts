/** The lowest and the highest of some numbers. */
export interface Range {
  min: number;
  max: number;
}

export const EMPTY_RANGE: Range = { min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY };

/** The range with room for `value` too. A missing value, or NaN, changes nothing. */
export function widened(range: Range, value: number | null | undefined): Range {
  if (typeof value !== "number" || !(value < range.min || value > range.max)) return range;
  return { min: Math.min(range.min, value), max: Math.max(range.max, value) };
}

export function findRange(values: readonly (number | null | undefined)[]): Range {
  return values.reduce(widened, EMPTY_RANGE);
}
