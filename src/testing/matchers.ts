/** `assize/vitest`: matchers for `expect.extend`. Only Vitest's types are imported. */
import type {} from "vitest";
import { AssizeError } from "../base/errors.js";
import { without } from "../base/objects.js";
import { isRecord } from "../base/text.js";
import { compare } from "../commands/compare/compare.js";
import { COMPARE_OPTIONS } from "../commands/compare/options.js";
import type { PairResult } from "../commands/compare/pair-spool.js";
import { atLeast, describeStanding, holdAgainstBar } from "../commands/score/exports/standing.js";
import { SCORE_OPTIONS, type ScoreOptions } from "../commands/score/options.js";
import { score } from "../commands/score/score.js";
import type { Score } from "../records/score.js";
import type { Scorer } from "../runs/scorer.js";

/** The options of `score`, less those that a matcher sets itself. */
export type MatcherOptions = Omit<ScoreOptions, "metrics" | "failUnder" | "dryRun" | "keepResults">;

/** Each takes code, a chat reply that holds it, or a row such as `{ problem, code }`. Each must be awaited. */
export interface AssizeMatchers {
  toScoreAtLeast(metric: string | Scorer, least: number, options?: MatcherOptions): Promise<void>;
  /** `tests` is anything that a task's `tests` field can hold. */
  toPassTests(tests: unknown, options?: MatcherOptions): Promise<void>;
  toFollowInstructions(instructions: string | string[], options?: MatcherOptions): Promise<void>;
  /** The judge prefers it to `other`, in both orders. */
  toBeat(other: string, options?: MatcherOptions): Promise<void>;
}

declare module "vitest" {
  // biome-ignore lint/suspicious/noExplicitAny: the parameters must be those of Vitest's own declaration
  interface Matchers<T = any> extends AssizeMatchers {}
}

export interface Match {
  pass: boolean;
  message(): string;
}

export type Implementations = {
  [Name in keyof AssizeMatchers]: (
    received: unknown,
    ...rest: Parameters<AssizeMatchers[Name]>
  ) => Promise<Match>;
};

/** Thrown, since a result with `pass: false` would satisfy `.not`. */
export class NoVerdictError extends Error {
  override name = "NoVerdictError";
}

/**
 * Matchers whose options default to these.
 *
 * @example
 * expect.extend(createMatchers({ judge: "openai:ID" }));
 * await expect(code).toScoreAtLeast("correctness", 3, { problem });
 */
export function createMatchers(defaults: MatcherOptions = {}): Implementations {
  const withDefaults = (options?: MatcherOptions): MatcherOptions => ({ ...defaults, ...options });
  return {
    toScoreAtLeast: async (received, metric, least, options) =>
      reaches(toRow(received), metric, least, withDefaults(options)),
    toPassTests: async (received, tests, options) =>
      reaches({ ...toRow(received), tests }, "tests", 1, withDefaults(options)),
    toFollowInstructions: async (received, given, options) =>
      reaches({ ...toRow(received), instructions: [given].flat() }, "instructions", 1, withDefaults(options)),
    toBeat: async (received, other, options) => beats(toRow(received), other, withDefaults(options)),
  };
}

export const matchers: Implementations = createMatchers();

function toRow(received: unknown): Record<string, unknown> {
  if (typeof received === "string") return { code: received };
  if (isRecord(received) && !(received instanceof Promise)) return received;
  throw new AssizeError(
    "Give expect() the code as a string, or a row such as { problem, code }. Await a promise first.",
  );
}

async function reaches(
  row: Record<string, unknown>,
  metric: string | Scorer,
  least: number,
  options: MatcherOptions,
): Promise<Match> {
  if (!Number.isFinite(least)) throw new AssizeError("toScoreAtLeast takes a metric, and then a number.");
  const { results, summary } = await score([row], { ...options, metrics: [metric], failUnder: least });
  const scores = results.flatMap((result) => Object.entries(result.scores));
  if (scores.length !== 1) throw new AssizeError("A matcher takes one program and one metric.");
  const [name, found] = scores[0] as [string, Score];
  const bar = atLeast(least);
  const standing = holdAgainstBar(found, bar);
  const said = describeStanding(name, standing, bar);
  if (standing.kind === "no verdict") throw new NoVerdictError(`${said}: ${standing.reason}`);
  // Such as a `verdict` on a machine that could not run the sample.
  const objection = summary.gate?.metrics[name]?.reason;
  if (objection) throw new NoVerdictError(`${name} has no verdict to rely on: ${objection}`);
  const pass = standing.kind === "passed";
  const headline = pass ? `${name} is ${standing.value}, and must be below ${least}` : said;
  return { pass, message: () => `${headline}.\n${standing.reason}` };
}

/** All matchers share their defaults, and these have no bearing on a pair. */
const OF_SCORES_ALONE = Object.keys(SCORE_OPTIONS).filter((name) => !(name in COMPARE_OPTIONS));

async function beats(row: Record<string, unknown>, other: string, options: MatcherOptions): Promise<Match> {
  const { code, ...task } = row;
  const { results } = await compare([{ ...task, a: code, b: other }], without(options, OF_SCORES_ALONE));
  const { winner, cause, reason, replies = [] } = results[0] as PairResult;
  if (winner === null) throw new NoVerdictError(`The pair has no verdict (${cause}): ${reason}`);
  const headline = {
    a: "The judge prefers this code to the other",
    b: "The judge prefers the other code",
    tie: "The judge prefers neither",
  }[winner];
  const reasons = replies.map(
    (reply, at) => `With this code ${at === 0 ? "as A" : "as B"}: ${reply.reason ?? "no reason given"}`,
  );
  return { pass: winner === "a", message: () => [`${headline}.`, ...reasons].join("\n") };
}
