/** Whether one score is good enough, for the places that must say yes or no. */

import { isChecked } from "../../../records/check.js";
import type { Result, Score } from "../../../records/score.js";
import type { Summary } from "../../../runs/summary.js";
import { rounded } from "../../../stats/describe.js";

/** The run's results, in input order. Each call starts a new pass. */
export type Passes = () => Iterable<Result>;

/** What a sample must reach. */
export interface Bar {
  /** Such as "at least 3". */
  wording: string;
  isMet(value: number): boolean;
}

export type Standing =
  | { kind: "passed" | "low"; value: number; reason: string }
  | { kind: "no verdict"; cause: string; reason: string };

export function atLeast(threshold: number): Bar {
  return { wording: `at least ${threshold}`, isMet: (value) => value >= threshold };
}

/** The gate's threshold. Without one, all instructions, or else more than the middle of the scale. */
export function findBar({ gate, metrics }: Summary, name: string): Bar {
  const threshold = gate?.metrics[name]?.threshold ?? gate?.threshold;
  if (typeof threshold === "number") return atLeast(threshold);
  const { scale, ssr } = metrics[name] ?? {};
  if (ssr) return atLeast(1);
  if (!scale) return { wording: "any number", isMet: () => true };
  const middle = (scale.min + scale.max) / 2;
  return { wording: `above ${middle}`, isMet: (value) => value > middle };
}

export function holdAgainstBar(score: Score, bar: Bar): Standing {
  const { value, cause = "unknown", unfinished } = score;
  const reason = fullReason(score);
  if (value === null) return { kind: "no verdict", cause, reason };
  if (unfinished) return { kind: "no verdict", ...unfinished };
  if (isChecked(score) && bar.isMet(score.rates.ssr.least) !== bar.isMet(score.rates.ssr.most))
    return { kind: "no verdict", cause: "undecided", reason };
  return { kind: bar.isMet(value) ? "passed" : "low", value, reason };
}

export function describeStanding(name: string, standing: Standing, bar: Bar): string {
  if (standing.kind === "no verdict") return `${name} has no verdict (${standing.cause})`;
  return `${name} is ${rounded(standing.value, 4)}, and must be ${bar.wording}`;
}

/** The score's reason, with each instruction that was not met. */
export function fullReason(score: Score): string {
  const unmet = isChecked(score) ? score.checks.filter(({ passed }) => passed !== true) : [];
  const lines = unmet.map(
    ({ passed, text, reason }) => `${passed === null ? "Undecided" : "Not followed"}: ${text} (${reason})`,
  );
  return [score.reason, ...lines].filter(Boolean).join("\n");
}
