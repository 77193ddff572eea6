import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import type { Progress } from "../../base/feedback.js";
import { flagOf } from "../../base/text.js";
import type { JudgeOptions, Price } from "../../models/judge-spec.js";
import { REASONING_LEVELS, type ReasoningLevel } from "../../models/model.js";
import type { ColumnMap } from "../../records/field-names.js";
import { HIGHEST_MAX_ROW_MIB } from "../../records/limits.js";
import type { RowSource } from "../../records/read/read-rows.js";
import type { Limits } from "../../runs/limits-by-metric.js";
import type { Scorer } from "../../runs/scorer.js";
import type { InstructionOptions } from "../../scorers/instructions/options.js";
import type { ExecutionOptions } from "../../scorers/tests/options.js";
import type { VerdictFlags } from "../../scorers/verdict/options.js";
import type { ExportOptions } from "./exports.js";

/** The flags of `assize score`, in camel case. */
export interface ScoreOptions extends ExecutionOptions, VerdictFlags, InstructionOptions, ExportOptions {
  /** Built-in names, paths of `.yaml` rubrics and `.js` scorers, or scorers. The default is `verdict`; with `rules` or `judgeOnly`, `instructions`. */
  metrics?: string | (string | Scorer)[];
  /** Task fields, joined to the samples by `task_id`. */
  tasks?: RowSource;
  /** The statement and the language, for samples that have none. */
  problem?: string;
  language?: string;
  /** Which column holds a field, such as `{ code: "answer" }`. */
  columns?: ColumnMap;
  encoding?: string;
  sheet?: string;
  maxRowMib?: number;
  /** Go on past bad rows, and list them in the summary. */
  skipInvalid?: boolean;
  /** Score only this many tasks, chosen at random. */
  sample?: number;
  seed?: number;
  /** Score only the first samples; with `sample`, the first of the chosen tasks. */
  limit?: number;
  /** The ONNX model of `codebertscore`: a Hugging Face repository, or a folder. */
  encoder?: string;
  /** The sizes for pass@k. The default is 1, 10 and 100, as far as the samples go. */
  k?: number | number[];

  /** One judge, or several for a panel. The default is `local`; `verdict` can do with "none". */
  judge?: string | JudgeOptions | (string | JudgeOptions)[];
  baseUrl?: string;
  /** How much a thinking model may think. */
  reasoning?: ReasoningLevel;
  /** Have the judge write its reasoning before the score. */
  steps?: boolean;
  /** `false` hides references from the judge. */
  reference?: boolean;
  temperature?: number;
  maxTokens?: number;
  contextSize?: number;
  /** The served models see images, whatever their names or their servers suggest. */
  vision?: boolean;
  repeat?: number;
  /** Calls in flight, per judge. */
  concurrency?: number;
  retries?: number;
  /** Seconds to wait for one reply. */
  timeout?: number;
  price?: Price;
  /** US dollars that this run may spend. */
  maxCost?: number;
  /** Check the input and estimate the cost. Nothing is called or written, and only a named data set is downloaded. */
  dryRun?: boolean;
  /** `false` asks again for every reply. */
  cache?: boolean;
  cacheDir?: string;
  /** Ask again where a cached reply gave no score. */
  retryUnscored?: boolean;

  /** The run folder. Without it, no folder is written. */
  out?: string;
  /** The lowest mean that passes: one number, or numbers by metric with "*" for all the others. */
  failUnder?: Limits;
  /** A run folder. The gate fails if a metric is worse than there by more than noise. */
  baseline?: string;
  /** How far a mean may drop from the baseline, in place of the test for noise. It takes the forms of `failUnder`. */
  maxDrop?: Limits;
  /** `false` leaves `results` empty, so that a large run with `out` needs little memory. */
  keepResults?: boolean;
  /** Aborting it ends the run; `score` then rejects with its reason. Replies so far stay in the cache. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onWarning?(message: string): void;
  /** Asked before a big download. Without it the answer is `unattended`: yes, unless the run can do without the download. */
  confirm?(question: string, unattended: boolean): boolean | Promise<boolean>;
}

export const whole = (least: number, most: number = Number.MAX_SAFE_INTEGER): z.ZodType<number> => {
  const error = `must be a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}`;
  return z.int(error).min(least, error).max(most, error);
};
export const amount = z.number("must be a number").min(0, "must not be negative");
const seconds = amount.positive("must be above 0").max(86_400, "must be at most 86400 seconds");
export const oneOrMore = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item)).meta({ orOneItem: true });
const limits = (limit: z.ZodType<number>): z.ZodType<Limits> =>
  z.union(
    [
      limit,
      z
        .record(z.string(), limit)
        .refine((byMetric) => Object.keys(byMetric).length > 0, "must name a metric"),
    ],
    "must be a number, or a number for each metric, such as { tests: 0.8 }",
  );
/** The `failUnder` of a command whose gate is on one figure. */
export const ONE_LIMIT = z
  .number("must be one number; limits per metric are for score, rank and test")
  .optional();
/** The gates that only `score`, `rank` and `test` have. */
export type MetricGates = "failUnder" | "baseline" | "maxDrop";
const KEYED = z.record(z.string(), z.unknown());
const PRICE = z.strictObject(
  { input: amount, output: amount },
  "must be the input and the output price, in dollars per million tokens",
);
export const JUDGE = z
  .preprocess(
    (value) => (typeof value === "string" ? { model: value } : value),
    z.strictObject({
      model: z.string(),
      name: z.string().min(1).optional(),
      baseUrl: z.string().optional(),
      apiKey: z.string().optional(),
      price: PRICE.optional(),
      extraBody: z.record(z.string(), z.unknown()).optional(),
      vision: z.boolean().optional(),
    }),
  )
  .meta({ shorthand: { type: "string" } });

/** The options that a configuration file can hold too. */
export const SETTINGS = z
  .strictObject({
    metrics: oneOrMore(z.string()),
    tasks: z.string(),
    problem: z.string().regex(/\S/, "must not be empty"),
    language: z.string(),
    columns: z.record(z.string(), z.string()),
    encoding: z.string(),
    sheet: z.string(),
    maxRowMib: whole(1, HIGHEST_MAX_ROW_MIB),
    skipInvalid: z.boolean(),
    sample: whole(1),
    seed: whole(0, 2 ** 32 - 1),
    limit: whole(1),
    encoder: z.string().min(1, "must not be empty"),
    k: oneOrMore(whole(1)).refine(({ length }) => length >= 1 && length <= 100, "must be 1 to 100 numbers"),
    sandbox: z.boolean(),
    libraries: oneOrMore(z.string().min(1, "must not be empty")),
    baseOnly: z.boolean(),
    testDetails: z.boolean(),
    minTimeLimit: seconds,
    gtTimeLimitFactor: amount,
    suiteTimeLimit: seconds,
    maxMemoryMib: whole(256, 2 ** 24),
    judge: oneOrMore(JUDGE),
    baseUrl: z.string(),
    reasoning: z.enum(REASONING_LEVELS, `must be one of ${REASONING_LEVELS.join(", ")}`),
    steps: z.boolean(),
    reference: z.boolean(),
    temperature: amount.max(2, "must be from 0 to 2"),
    maxTokens: whole(1),
    contextSize: whole(256),
    vision: z.boolean(),
    repeat: whole(1, 100),
    concurrency: whole(1, 1024),
    retries: whole(0, 100),
    timeout: seconds,
    price: PRICE,
    maxCost: amount,
    dryRun: z.boolean(),
    cache: z.boolean(),
    cacheDir: z.string().min(1),
    retryUnscored: z.boolean(),
    out: z.string().min(1, "must not be empty"),
    failUnder: limits(z.number("must be a number")),
    baseline: z.string("must be the path of a run folder").min(1, "must not be empty"),
    maxDrop: limits(amount),
    rules: z.union(
      [z.string().min(1), z.array(z.union([z.string(), KEYED])), KEYED],
      "must be the path of a file, or a list of rules",
    ),
    judgeOnly: z.boolean(),
    junit: z.string().min(1, "must not be empty"),
    markdown: z.string().min(1, "must not be empty"),
    csv: z.string().min(1, "must not be empty"),
    allowFallback: z.boolean(),
    calibration: z.string().min(1, "must not be empty"),
  })
  .partial();

export function checkScoreOptions(options: ScoreOptions): void {
  checkOptions("score", SETTINGS, options);
}

/** Checks a command's plain settings against its schema, which extends `SETTINGS` or picks from it. */
export function checkOptions(command: string, schema: z.ZodType, options: ScoreOptions): void {
  const {
    metrics: _metrics,
    tasks: _tasks,
    keepResults: _keep,
    signal: _signal,
    onProgress: _progress,
    onWarning: _warning,
    confirm: _confirm,
    ...settings
  } = options;
  const issue = schema.safeParse(settings).error?.issues[0];
  if (!issue) return;
  const [name, ...inner] = issue.path.map(String);
  const flag = name && flagOf(name);
  throw new AssizeError(
    flag
      ? `${[flag, ...inner.filter((key) => !/^\d+$/.test(key))].join(" ")}: ${issue.message}.`
      : `${command}(): ${issue.message}.`,
  );
}
