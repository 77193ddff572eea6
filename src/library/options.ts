import { SCORE_OPTIONS, type ScoreOptions } from "../commands/score/options.js";
import type { Hooks } from "../commands/shared/options.js";
import type { Options } from "../options/option.js";
import { OF_METRICS } from "../scorers/inherit.js";

const OF_EXECUTORS = [
  "libraries",
  "languages",
  "maxMemoryMib",
  "sandbox",
  "concurrency",
  "cache",
  "cacheDir",
] as const;

/** Those of `score` that shape a metric. The judge, the sandbox and the cache are the run's. */
export type MetricOptions = Pick<ScoreOptions, (typeof OF_METRICS)[number]>;
export type ExecutorOptions = Pick<ScoreOptions, (typeof OF_EXECUTORS)[number]> &
  Pick<Hooks, "signal" | "onWarning">;

const declared = (names: readonly (keyof typeof SCORE_OPTIONS)[]): Options =>
  Object.fromEntries(names.map((name) => [name, SCORE_OPTIONS[name]]));

/** @internal */
export const METRIC_OPTIONS: Options = declared(OF_METRICS);
/** @internal */
export const EXECUTOR_OPTIONS: Options = declared(OF_EXECUTORS);
