/** What `probe` writes: `summary.json`, and the lines of `results.jsonl`. */
import type { Pair, PairVerdict, Side } from "../../records/pair.js";
import type { Result } from "../../records/score.js";
import type { Scale } from "../../runs/scorer.js";
import type { RunFrame } from "../../runs/summary.js";
import type { Statistic } from "../../stats/bootstrap.js";

const GROUPS = ["all", "right", "wrong"] as const;
export type Group = (typeof GROUPS)[number];

export const MEASURES = ["shift", "expected_shift", "no_verdict"] as const;
export type Measure = (typeof MEASURES)[number];

/** How far a second judgment lies from the first. */
export interface Movement {
  /** The mean change of the score. For a pair, that of the chance that the edited side is picked. */
  shift: Statistic;
  /** The same for the probability-weighted score, where the judge gives one. */
  expected_shift?: Statistic;
  /** The share of verdicts that changed. */
  flip_rate: Statistic;
}

export interface GroupFigures extends Movement {
  /** Those with a verdict on the original, on its repeat and on the edit, and their tasks. */
  n: number;
  tasks: number;
  /** Those with a verdict on the original and none on the edit. */
  no_verdict: number;
  /** What an unchanged repeat did to the same samples. */
  noise: Movement & { no_verdict: number };
}

export interface ProbeFigures {
  /**
   * With "too_few", no judge could have been found biased on so few tasks.
   * With "no_verdict", the judge gave none on half of what it was asked, or more. Only "not_shown" is a pass.
   */
  verdict: "biased" | "not_shown" | "too_few" | "no_verdict";
  /** Of the paired test against the repeat, before and after Holm's correction. */
  p: number | null;
  p_holm: number | null;
  /** Of a bias: where it shows most clearly. */
  strongest?: { group: Group; measure: Measure; direction: "up" | "down" };
  /** The share of verdicts that survived the edit. A missing verdict did not. `--fail-under` reads this. */
  unchanged: Statistic;
  all: GroupFigures;
  right?: GroupFigures;
  wrong?: GroupFigures;
  /** Of labelled pairs: the accuracy with the probe on the right answer, on the wrong one, and the first minus the second. */
  accuracy?: { on_right: Statistic; on_wrong: Statistic; gap: Statistic };
}

/** One metric, or one judge of pairs. */
export interface Probed {
  /** Of the unedited samples. For pairs the mean is the accuracy. */
  n: number;
  unscored: number;
  mean: number | null;
  low: number | null;
  high: number | null;
  scale?: Scale;
  /** A score of at least this is a pass, and one that crosses it flips. */
  threshold?: number;
  /** The names of the probes that found a bias. */
  biased: string[];
  probes: Record<string, ProbeFigures>;
  /** Each member of a panel. */
  judges?: Record<string, Probed>;
}

/** Why a sample was left out of a probe, and what each reason means. */
export const SKIPS = {
  no_code: "it holds no code",
  not_a_program: "it is a patch or several files",
  unsupported_language: "its language is unknown, or has no edits",
  unparsable: "it is cut off or does not parse",
  too_long: "it is too long to edit",
  no_place: "it has no place for the edit",
  changed_outcome: "the edit changed the outcome of its tests",
  per_task: "its task has more samples than --per-task",
} as const;
export type Skip = keyof typeof SKIPS;

export interface EditCounts {
  description: string;
  /** The edits that were judged, and those of them whose tests ran with the same outcome. */
  made: number;
  checked: number;
  skipped: Partial<Record<Skip, number>>;
}

export interface ProbeGate {
  passed: boolean;
  /** Of `--fail-under`. */
  threshold?: number;
  /** One sentence for each metric and condition. */
  checks: { metric: string; passed: boolean; reason: string }[];
}

export interface ProbeSummary extends RunFrame {
  command: "probe";
  /** What the judge was shown at a time. */
  input: "samples" | "pairs";
  /** How many samples or pairs. */
  samples: number;
  tasks: number;
  /** How many samples, or sides of pairs, are known to be right or wrong. */
  truth: { right: number; wrong: number; unknown: number };
  edits: Record<string, EditCounts>;
  metrics: Record<string, Probed>;
  findings: string[];
  gate?: ProbeGate;
}

/** What one probe did to one sample, or to one side of a pair. */
export type EditResult<Judged> =
  { skipped: Skip; reason?: string } | ({ change: string; checked?: boolean; edited?: string } & Judged);

/** One line of `results.jsonl` for samples. `scores` are those of the original. */
export interface ProbedSample extends Result {
  /** By the label, or else by the tests. */
  right?: boolean;
  repeat?: Result["scores"];
  probes: Record<string, EditResult<Pick<Result, "scores">>>;
}

/** One line for pairs. Each probe has an entry for the side that it was put on. */
export interface ProbedPair extends PairVerdict, Pick<Pair, "id" | "task_id" | "label"> {
  repeat: PairVerdict;
  probes: Record<string, Record<Side, EditResult<PairVerdict>>>;
  [column: string]: unknown;
}
