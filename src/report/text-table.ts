/** Figures as text, for the terminal and the page alike. */
import type { Statistic } from "../stats/bootstrap.js";

export interface TextTable {
  title: string;
  head: string[];
  rows: string[][];
  note?: string;
}

type Format = (value: number) => string;

const threeDecimals: Format = (value) => value.toFixed(3);

export function formatPercent(share: number | null): string {
  return share === null ? "–" : `${(100 * share).toFixed(1)}%`;
}

/** An interval alone. */
export function formatRange({ low, high }: Pick<Statistic, "low" | "high">, format: Format): string {
  return low === null || high === null ? "–" : `${format(low)} to ${format(high)}`;
}

/** A value, with its interval if it has one. */
export function formatStatistic(statistic: Statistic, format = threeDecimals): string {
  const { value, low, high } = statistic;
  if (value === null) return "–";
  return low === null || high === null
    ? format(value)
    : `${format(value)} (${formatRange(statistic, format)})`;
}
