/** A scorer that `metric()` made before its run takes the run's options when that starts, as a named metric does. */
import { AssizeError } from "../base/errors.js";
import type { Scorer } from "../runs/scorer.js";

/** The options of `score` that shape a metric. */
export const OF_METRICS = [
  "steps",
  "reference",
  "rules",
  "judgeOnly",
  "calibration",
  "allowFallback",
  "seed",
  "encoder",
  "baseOnly",
  "testDetails",
  "minTimeLimit",
  "gtTimeLimitFactor",
  "suiteTimeLimit",
] as const;

const WORK = ["setUp", "score", "scoreTask", "finish"];

type Members = Record<string, unknown>;

export async function forRun(scorer: Scorer, options: object): Promise<Scorer> {
  return (await scorer.forRun?.(options)) ?? scorer;
}

/** `made` heeds the options `own`, which win over a run's. What the user changes in a copy, such as its name, is kept. */
export function inheriting(made: Scorer, own: object, remake: (options: object) => Promise<Scorer>): Scorer {
  const fixed: Members = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  const original: Members = { ...made };
  return {
    ...made,
    async forRun(options) {
      const { forRun: _, ...copy }: Members = { ...this };
      if (WORK.every((key) => copy[key] === original[key])) {
        const changed = Object.entries(copy).filter(([key, value]) => value !== original[key]);
        return { ...(await remake({ ...options, ...fixed })), ...Object.fromEntries(changed) };
      }
      // The user's function calls the metric as it was made.
      const unheeded = OF_METRICS.find((key) => (options as Members)[key] !== undefined && !(key in fixed));
      if (unheeded)
        throw new AssizeError(
          `The scorer ${copy.name} replaces a function of its metric, so it cannot take the run's option "${unheeded}". Move that option to metric(), or wrap the metric with combine().`,
        );
      return this as Scorer;
    },
  };
}
