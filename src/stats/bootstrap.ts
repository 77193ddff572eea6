import { quantile, tidy } from "./describe.js";
import { seededRandom } from "./random.js";

export const DRAWS = 2000;
const FEWEST_DRAWS = 200;
/**
 * Of the draws. One given task is missing from 25% to 37% of them, and two are from under 14%. So a statistic that is
 * undefined more often than this rests on one task, however many the run has, and gets no interval.
 */
const LEAST_DEFINED = 0.8;

/** A value with its task-clustered 95% interval. When it is undefined, `value` is `null` and `reason` says why. */
export interface Statistic {
  value: number | null;
  low: number | null;
  high: number | null;
  reason?: string;
  /** Draws in which it was undefined. The interval is over the others. */
  undefined_draws?: number;
}

export interface Resampling {
  draws: number;
  seed: number;
}

export interface Resampled {
  value: number;
  draws: Float64Array;
}

/**
 * Computes `measure` on the data as they are, and on each draw of tasks with replacement. It is given how often each
 * task was drawn. The same seed and number of tasks give the same draws, which is what makes comparisons paired.
 */
export function bootstrap<Name extends string>(
  tasks: number,
  { draws, seed }: Resampling,
  measure: (timesDrawn: Float64Array) => Record<Name, number>,
): Record<Name, Resampled> {
  const timesDrawn = new Float64Array(tasks).fill(1);
  const values = measure(timesDrawn);
  const names = Object.keys(values) as Name[];
  const length = tasks < 2 ? 0 : draws;
  const results = Object.fromEntries(
    names.map((name) => [name, { value: values[name], draws: new Float64Array(length) }]),
  ) as Record<Name, Resampled>;
  const random = seededRandom(seed);
  for (let draw = 0; draw < length; draw++) {
    timesDrawn.fill(0);
    for (let drawn = 0; drawn < tasks; drawn++) (timesDrawn[Math.floor(random() * tasks)] as number)++;
    const measured = measure(timesDrawn);
    for (const name of names) results[name].draws[draw] = measured[name];
  }
  return results;
}

/** Fewer draws where each is dear, so that a huge run's intervals take about `mostSteps` in all. */
export function drawsWithin(mostSteps: number, stepsOfDraw: number): number {
  return Math.max(FEWEST_DRAWS, Math.min(DRAWS, Math.floor(mostSteps / stepsOfDraw)));
}

/** The first less the second, draw by draw. Both must come from the same draws. */
export function differenceOf(first: Resampled, second: Resampled): Resampled {
  return {
    value: first.value - second.value,
    draws: first.draws.map((value, draw) => value - (second.draws[draw] as number)),
  };
}

export function undefinedBecause(reason: string): Statistic {
  return { value: null, low: null, high: null, reason };
}

/** `reason` is used only if the value is undefined. */
export function statisticOf({ value, draws }: Resampled, reason = ""): Statistic {
  if (!Number.isFinite(value)) return undefinedBecause(reason);
  const defined = draws.filter(Number.isFinite).sort();
  const [low, high] = [0.025, 0.975].map((share) =>
    defined.length > draws.length * LEAST_DEFINED ? tidy(quantile(defined, share)) : null,
  );
  return {
    value: tidy(value),
    low: low ?? null,
    high: high ?? null,
    undefined_draws: draws.length - defined.length || undefined,
  };
}

/** Numbers tasks from 0, in the order in which they first appear. */
export function numberTasks(ids: readonly (string | number)[]): { taskOfRow: Int32Array; tasks: number } {
  const numbers = new Map<string | number, number>();
  const taskOfRow = Int32Array.from(ids, (id) => {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return numbers.get(id) as number;
  });
  return { taskOfRow, tasks: numbers.size };
}

/** The pooled rate, or mean, in one draw. `sums` and `counts` are by task. */
export function drawnRate(
  sums: ArrayLike<number>,
  counts: ArrayLike<number>,
  timesDrawn: Float64Array,
): number {
  let [total, n] = [0, 0];
  for (let task = 0; task < timesDrawn.length; task++) {
    total += (sums[task] as number) * (timesDrawn[task] as number);
    n += (counts[task] as number) * (timesDrawn[task] as number);
  }
  return total / n;
}
