/** The one way to write a number, an interval, and a number with its interval. */
import type { Scale } from "../runs/scorer.js";
import type { Statistic } from "../stats/bootstrap.js";
import { plainText, remark, type Span } from "./text.js";

/** Stands where there is no value. */
export const NO_VALUE = "–";

const NOISE = 1e-12;
const COMPACT = { notation: "compact", maximumSignificantDigits: 6 } as const;

type Format = (value: number) => string;
type Interval = Pick<Statistic, "low" | "high">;

const threeDecimals: Format = (value) => value.toFixed(3);

export function formatValue(value: number | null | undefined, format: Format = threeDecimals): string {
  return typeof value === "number" ? withoutNoise(value, format) : NO_VALUE;
}

/** Arithmetic can leave a value just under 0, which would be written as "-0.0". */
function withoutNoise(value: number, format: Format): string {
  return format(Math.abs(value) < NOISE ? 0 : value);
}

export function formatPercent(share: number | null): string {
  return formatValue(share, (value) => `${(100 * value).toFixed(1)}%`);
}

/** With as many digits as its metric's scale calls for. */
export function formatScore(score: number | null | undefined, { scale }: { scale?: Scale }): string {
  return formatValue(score, (value) => {
    if (!scale && isTiny(value)) return value.toPrecision(2);
    return value.toFixed(scale && scale.max - scale.min <= 1 ? 3 : 2);
  });
}

/** It would round to nothing, although it is more than the noise of arithmetic. */
export function isTiny(value: number): boolean {
  return Math.abs(value) < 0.01 && Math.abs(value) > NOISE;
}

export function formatTick(value: number): string {
  return Math.abs(value) < 1e6
    ? String(Number(value.toPrecision(6)))
    : value.toLocaleString("en-US", COMPACT);
}

export function formatInterval({ low, high }: Interval, format: Format): string {
  return low === null || high === null
    ? NO_VALUE
    : `${withoutNoise(low, format)} to ${withoutNoise(high, format)}`;
}

/** The title or head over `figure`s. It promises intervals only if one of them has one, which takes two tasks. */
export function withIntervals(name: string, statistics: Interval[]): string {
  return statistics.some(({ low }) => low !== null) ? `${name} (95% interval)` : name;
}

/** For a table: a value, with its interval if it has one. */
export function figure(statistic: Statistic | undefined, format: Format = threeDecimals): Span[] {
  if (!statistic || statistic.value === null) return [{ text: NO_VALUE }];
  const interval = formatInterval(statistic, format);
  return [
    { text: withoutNoise(statistic.value, format) },
    ...(interval === NO_VALUE ? [] : [remark(`(${interval})`)]),
  ];
}

/** The same for a sentence. */
export function formatFigure(statistic: Statistic, format?: Format): string {
  return plainText(figure(statistic, format));
}
