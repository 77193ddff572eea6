import type { Checked } from "./check.js";
import type { ByMetric } from "./metric-names.js";
import type { PatchFindings } from "./patch-findings.js";

/** Why a score has no value, and what each cause means. */
export const CAUSES = {
  unreadable: "the reply states no score",
  out_of_range: "the reply's score is off the scale",
  truncated: "the reply was cut off before its score; raise --max-tokens",
  refused: "the judge refused, or its provider blocked the request",
  too_long:
    "the input does not fit the metric's limit or the judge's context; if the server's has grown since, pass --retry-unscored",
  missing_field: "the sample lacks a field that the metric needs",
  unsupported_language: "the metric cannot read or run such code in the sample's language",
  environment: "the set-up is at fault, not the sample; each reason says how",
  no_evidence: "the code loads, but nothing about its behaviour could be checked",
  undecided: "the syntax tree could decide no instruction, and no judge did",
  scorer_error: "the scorer threw, or returned no valid score",
  provider_error: "the call failed; run again to resume",
  sandbox_error: "the sandbox failed; run again to resume",
  budget: "the cost limit was reached first",
  pending: "the call waits in a batch; run again when its result is there",
  not_run: "the run stopped first; run again to resume",
} as const;

/** A user's scorer may name causes of its own. */
export type Cause = keyof typeof CAUSES | (string & {});

export interface Fault {
  fault: string;
  severity: string;
}

/** `fail` is a wrong answer. `error` is code that does not load, raises, exits or crashes. */
export type Outcome = "pass" | "fail" | "error" | "timeout";

/** A test that a sample did not pass. Values are shown as text, and shortened. */
export interface TestFailure {
  suite: string;
  /** The test's position in its suite, from 0. Absent when the code did not load. */
  index?: number;
  /** As its framework or its function names it. */
  name?: string;
  outcome: Outcome;
  input?: string;
  expected?: string;
  /** What came instead: a value, an exception or a limit. */
  actual: string;
  /** The suite as a whole ran out of time, not this test alone. */
  out_of_suite_time?: boolean;
}

/** How one test with a name went. */
export interface NamedTest {
  suite: string;
  name: string;
  outcome: Outcome | "skipped";
  /** What broke. */
  reason?: string;
}

/** "disputed" are large inputs on which samples differ, with no solution to say which is right. */
export const SUITE_KINDS = [
  "small",
  "unusual",
  "large",
  "disputed",
  "counterexample",
  "query",
  "checks",
  "script",
] as const;
export type SuiteKind = (typeof SUITE_KINDS)[number];

/** How a sample did on one set of a judge's tests. */
export interface SuiteResult {
  kind: SuiteKind;
  /** How many it was run on, and how many of those it got wrong. */
  inputs: number;
  missed: number;
  reason: string;
  /** Of "checks" and "script": the judge's estimate, once it has seen the worst miss, that this is a fault. */
  fault?: number;
  /** What the task's samples say for or against these tests, as log odds. */
  support: number;
  /** The probability that the tests are sound, given that and the judge's record in the run. */
  trust?: number;
  /** From 0 to 1: how much passing them says. */
  strength?: number;
  /** The judge's own estimate that it read the task as it was meant. */
  certainty?: number;
  /** Nearly all samples failed them, and the judge stood by them when it was shown that. */
  upheld?: true;
}

/** What one judge made of a sample, in `verdict`. */
export interface Opinion {
  /** From 0 to 4, weighted by token probabilities where there are any. */
  grade?: number;
  /** Why the judge's reply gave no grade. */
  cause?: Cause;
  repeats?: (number | null)[];
  /** Its grades for samples that behave like this one, if this one has none. */
  alike?: number[];
  /** 1 if the sample passes the judge's tests, -1 if one shows it wrong, and 0 if it misses only what proves nothing. */
  tests?: number;
  suites?: SuiteResult[];
  reason: string;
}

/** One thing that moved a score of `evidence` or `verdict`. */
export interface Move {
  by: "evidence" | "judge's tests" | "judge's grade" | "calibration";
  /** A second line says how far it was believed. */
  text: string;
  /** The score after it. */
  value: number;
}

export interface Score extends Partial<Checked> {
  /** `null` is no verdict. It is never averaged as 0. */
  value: number | null;
  /** Present exactly when `value` is `null`. */
  cause?: Cause;
  reason?: string;
  /** The probability-weighted score, when the judge gives token probabilities. */
  expected?: number;
  /** Where `value` fills in for what is not known: the lowest and highest that it could have been. */
  least?: number;
  most?: number;
  /** The standard deviation of the repeats or, for a panel, of the judges. */
  spread?: number;
  /** One value per repeat, in order. */
  repeats?: (number | null)[];
  /** Each member's own score, for a panel. */
  judges?: Record<string, Score>;
  dimensions?: Record<string, Score>;
  faults?: Fault[];
  /** Of `evidence` and `verdict`: what decided. */
  stage?: string;
  /** Of those two: what each sign in the runs is worth, in log odds. Absent if one finding decided. */
  signs?: Record<string, number>;
  /** What moved the score after those, in order. */
  moves?: Move[];
  /** What running the sample showed, beyond the reason and the signs. */
  facts?: string[];
  /** Examples of the statement that could not be read, and so were not checked. */
  unread_examples?: string[];
  /** Of `tests`: that of the first suite that did not pass. */
  outcome?: Outcome;
  /** Those after a failed one are "skipped", unless EvalPlus's result file or `--test-details` needs them. */
  suites?: Record<string, Outcome | "skipped">;
  /** The failure that decided each suite that did not pass. */
  failures?: TestFailure[];
  /** Each test that has a name, as those of a framework do. */
  tests?: NamedTest[];
  /** Of a patch that was tried in its repository. */
  patch?: PatchFindings;
  /** With `--test-details`: the tests that passed, out of how many, and the positions of the failed ones by suite. */
  passed?: number;
  total?: number;
  failed?: Record<string, number[]>;
  /** Of `verdict` and `evidence`: `false` when the value is a judge's word alone, and no probability. */
  calibrated?: boolean;
  /** What evidence gave, where a judge or a calibration has revised it; `null` if the sample could not be run. */
  evidence?: number | null;
  /** By judge. */
  opinions?: Record<string, Opinion>;
  /** Set when the value rests on part of the work, because the rest failed and another run could do it. */
  unfinished?: { cause: Cause; reason: string };
  /** The judge's reply, kept when no score could be read from it. */
  reply?: string;
  /** Whatever else a scorer wants in the results. */
  details?: unknown;
}

/** Why a pick of `rank` is not known to be the best, or to be right. */
export interface Doubt {
  /** The gravest, if there are several. */
  cause: "unscored" | "not_run" | "all_wrong" | "tied";
  reason: string;
}

/** Why a pick of `rank` won. */
export interface Decided {
  /** The metric that put it first. Absent for a tie, and for a task with one sample. */
  by?: string;
  /** The id of the best of the other samples. */
  over?: string;
  reason: string;
}

/** One line of `results.jsonl`. The input's other columns stand beside these. */
export interface Result<Metric extends string = never> {
  id: string;
  task_id: string;
  model: string;
  language?: string;
  label?: unknown;
  /** Of `rank`: on one line of each task. */
  best?: true;
  decided?: Decided;
  doubt?: Doubt;
  scores: ByMetric<Score, Metric>;
  [column: string]: unknown;
}

export function unscored(cause: Cause, reason: string): Score {
  return { value: null, cause, reason };
}

/** Whether running the same command again could still give this score a value, or a better one. */
export function isUnfinished(score: Partial<Score>): boolean {
  return ["provider_error", "sandbox_error", "budget", "pending", "not_run"].includes(
    score.cause ?? score.unfinished?.cause ?? "",
  );
}
