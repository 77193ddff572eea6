import { tidy } from "../../../../stats/describe.js";

/** Round numbers at even steps of `leastStep` or more, that span `min` to `max` in about `steps` steps or fewer. */
export function roundTicks(min: number, max: number, steps: number, leastStep = 0): number[] {
  const rough = Math.max(leastStep, tidy((max - min) / steps));
  if (!(max > min && rough > 0 && Number.isFinite(rough))) return [];
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => tidy(times * power) >= rough) ?? 10);
  const [first, last] = [Math.floor(tidy(min / step)), Math.ceil(tidy(max / step))];
  // Values that differ only by the noise of arithmetic have no steps between them.
  if (last === first || last - first > steps + 2) return [];
  return Array.from({ length: last - first + 1 }, (_, at) => tidy((first + at) * step));
}

/** The position of the tick nearest to `value`. */
export function nearestTick(value: number, ticks: number[]): number {
  const [min, max] = [ticks[0], ticks.at(-1)] as [number, number];
  const share = Math.min(1, Math.max(0, (value - min) / (max - min)));
  return Math.round(share * (ticks.length - 1));
}
