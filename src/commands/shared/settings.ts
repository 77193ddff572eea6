/** What values the options may have, whether they come from flags, a configuration file or a call. */

import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { without } from "../../base/objects.js";
import { flagOf } from "../../base/text.js";
import { REASONING_LEVELS } from "../../models/model.js";
import { isQueueAddress } from "../../queue/address.js";
import { HIGHEST_MAX_ROW_MIB } from "../../records/limits.js";
import type { Limits } from "../../runs/limits-by-metric.js";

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
export const figure = z.number("must be a number");
export const someText = z.string().min(1, "must not be empty");
export const PORT = whole(0, 65_535);
const QUEUE_FORM = "must be the address of a Redis, such as redis://localhost:6379";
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
    encoder: someText,
    k: oneOrMore(whole(1)).refine(({ length }) => length >= 1 && length <= 100, "must be 1 to 100 numbers"),
    sandbox: z.boolean(),
    libraries: oneOrMore(someText),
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
    rpm: amount.positive("must be above 0"),
    queue: z.string(QUEUE_FORM).refine(isQueueAddress, QUEUE_FORM),
    retries: whole(0, 100),
    timeout: seconds,
    price: PRICE,
    maxCost: amount,
    dryRun: z.boolean(),
    cache: z.boolean(),
    cacheDir: z.string().min(1),
    retryUnscored: z.boolean(),
    out: someText,
    failUnder: limits(figure),
    baseline: z.string("must be the path of a run folder").min(1, "must not be empty"),
    maxDrop: limits(amount),
    rules: z.union(
      [z.string().min(1), z.array(z.union([z.string(), KEYED])), KEYED],
      "must be the path of a file, or a list of rules",
    ),
    judgeOnly: z.boolean(),
    junit: someText,
    markdown: someText,
    csv: someText,
    allowFallback: z.boolean(),
    calibration: someText,
  })
  .partial();

/** Options that may hold functions or rows, and that no configuration file has in that form. */
const NOT_PLAIN = [
  "metrics",
  "tasks",
  "labels",
  "keepResults",
  "signal",
  "onProgress",
  "onWarning",
  "confirm",
];

const FLAGS_OF_OTHER_NAMES: Record<string, string> = {
  columns: "--column",
  libraries: "--library",
  n: "--n-samples",
};

/** Checks a command's plain settings against its schema, which extends `SETTINGS` or picks from it. */
export function checkOptions(command: string, schema: z.ZodType, options: object): void {
  const settings = without(options, NOT_PLAIN);
  const issue = schema.safeParse(settings).error?.issues[0];
  if (!issue) return;
  const [name, ...inner] = issue.path.map(String);
  const flag = name && (FLAGS_OF_OTHER_NAMES[name] ?? flagOf(name));
  throw new AssizeError(
    flag
      ? `${[flag, ...inner.filter((key) => !/^\d+$/.test(key))].join(" ")}: ${issue.message}.`
      : `${command}(): ${issue.message}.`,
  );
}
