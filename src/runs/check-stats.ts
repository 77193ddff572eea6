/** What `summary.json` says of a metric whose scores hold checks of instructions. */
import type { RateName } from "../records/check.js";
import type { Estimate } from "../stats/clustered-mean.js";

/** A mean over what was decided, and the means with every open check failed and passed. */
export interface Bounded extends Estimate {
  least: number;
  most: number;
}

export interface CheckCounts {
  total: number;
  syntax: number;
  judge: number;
  open: number;
  syntax_share: number;
}

export interface RateStats extends Record<RateName, Bounded> {
  /** Samples with a decided check. */
  n: number;
  checks: CheckCounts;
}

/** The share of the `n` decided checks that passed. */
export interface TypeStats extends Bounded {
  n: number;
  checks: CheckCounts;
}

/** The share of `n` checks, decided both ways, on which the judge contradicts the syntax tree. */
export interface Miscounts extends Estimate {
  n: number;
  wrongly_passed: number;
  wrongly_failed: number;
}

/** Of samples, but for `lines`. */
export interface RuleCount {
  text: string;
  broken: number;
  followed: number;
  open: number;
  /** The lines that break it, in all samples. */
  lines: number;
  /** Of those that are broken or followed: by a judge's word. */
  judged: number;
}

export interface CheckStats extends Omit<RateStats, "n"> {
  /** In the order of the list. CodeIF's instructions are not counted, since each task has its own. */
  by_rule?: RuleCount[];
  /** The samples that were held to those rules, and those that break any. */
  rule_samples?: { total: number; breaking: number };
  by_language: Record<string, RateStats>;
  by_difficulty: Record<string, RateStats>;
  by_type: Record<string, TypeStats>;
  /** Tasks with instructions that contradict each other. */
  conflicting_tasks: number;
  /** With `--judge-only`. */
  judge_audit?: Miscounts & { by_rule: Record<string, Miscounts> };
}
