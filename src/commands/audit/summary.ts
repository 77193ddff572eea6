/** The contents of an audit's `summary.json`. */

import type { Place } from "../../records/row.js";
import type { Heading } from "../../runs/summary.js";
import type { Statistic } from "../../stats/bootstrap.js";
import type { CalibrationBin } from "../../stats/classification.js";

export interface Correlations {
  kendall: Statistic;
  pearson: Statistic;
  spearman: Statistic;
}

export interface Alphas {
  nominal: Statistic;
  ordinal: Statistic;
  interval: Statistic;
}

export interface PerTask extends Correlations {
  /** Over the tasks whose labels hold a pass and a failure. */
  auc: Statistic;
  /** Tasks in the means, and those left out because their labels or scores are constant. */
  tasks: number;
  skipped: number;
  /** The same means with constant scores counted as 0, which does not flatter a coarse judge. */
  flat_as_zero: Correlations & { tasks: number };
}

/** The judge as a pass-or-fail classifier. */
export interface Verdicts {
  /** A score of this much or more predicts a pass. */
  threshold: number | null;
  mcc: Statistic;
  /** With each fifth of the tasks judged at the best threshold of the others. */
  held_out_mcc: Statistic;
  precision: Statistic;
  recall: Statistic;
  specificity: Statistic;
  accuracy: Statistic;
}

export interface Agreement {
  /** What was set against the labels: the scores, or their verdicts at the threshold. */
  agreement_on: "scores" | "verdicts" | null;
  kappa: Statistic;
  weighted_kappa: Statistic;
  alpha: Alphas;
  icc: Statistic;
  /** The mean of score less label. */
  bias: Statistic;
  /** `counts[i][j]` samples have `labels[i]` and `scores[j]`. */
  confusion: { labels: number[]; scores: number[]; counts: number[][] } | null;
}

export interface Calibration {
  ece: Statistic;
  brier: Statistic;
  /** The scores that were read as chances of 0 and 1. */
  scale?: { min: number; max: number };
  bins: CalibrationBin[];
}

/** How well several ratings of the same samples agree: a judge's repeats, or people. */
export interface Consistency {
  n: number;
  alpha: Alphas;
  icc: Statistic;
  /** The share of samples whose ratings are all the same. */
  unanimous: Statistic;
}

export interface Ceiling extends Consistency {
  raters: number;
  /** Each rating against the mean of the other ratings of its sample. */
  one_against_rest: Correlations;
  /** Each score against the same means, which makes it comparable. */
  scores_against_rest: Record<string, Correlations>;
}

export interface CorrectedRate {
  labelled: number;
  unlabelled: number;
  /** The share that the judge passes, uncorrected, and the threshold for that and for Rogan-Gladen. */
  judged: number;
  threshold: number;
  labels_only: Statistic;
  rogan_gladen: Statistic;
  ppi: Statistic;
  /** Prediction-powered, with the judge weighted by how much it helps. This is the one to quote. */
  estimate: Statistic;
  more_labels_to_halve: number | null;
}

export interface Slice {
  n: number;
  unscored: number;
  mean_score: Statistic;
  mean_label: Statistic;
  kendall: Statistic;
  auc: Statistic;
  corrected?: CorrectedRate;
}

export interface EffortFigures extends Pick<Agreement, "alpha" | "icc" | "bias"> {
  n: number;
  kendall: Statistic;
  spearman: Statistic;
  /** 3 to 5 against 0 to 2; 5 against 3 and 4; 2 and 4 against 1 and 3. */
  mcc: { works: Statistic; flawless: Statistic; small_effort: Statistic };
  /** Six by six: `confusion[label][score]`. */
  confusion: number[][];
}

/** For grades on the effort scale. */
export interface Effort extends EffortFigures {
  /** The same figures for the programs of tree rules and of model rules, where the rows say which they are. */
  made_by?: Record<string, EffortFigures>;
}

export interface ModelRanking {
  /** Between the models' mean scores and their mean labels. */
  kendall: Statistic;
  /** Those on which every model has a labelled sample. All figures here are over these. */
  tasks: number;
  /** Best label first. `score_rank` counts unscored samples as the lowest score. */
  models: {
    model: string;
    n: number;
    unscored: number;
    mean_label: Statistic;
    mean_score: Statistic;
    label_rank: number;
    score_rank: number;
  }[];
  /** Pairs that the judge puts the other way round. `clear` if the labels' order is beyond noise. */
  swapped: { better: string; worse: string; clear: boolean }[];
}

export interface Disagreement {
  id?: string;
  task_id?: string;
  model?: string;
  place: Place;
  score: number;
  label: number;
  reason?: string;
}

export interface ScoreAudit extends Verdicts, Agreement {
  /** Samples with both a score and a label. */
  n: number;
  /** Samples with no verdict. They are in no statistic. */
  unscored: number;
  /** Samples with a score but no label. */
  unlabelled: number;
  /** How many of the `n` pass, where the labels say. */
  passing?: number;
  tasks: number;
  corpus: Correlations;
  per_task: PerTask;
  auc: Statistic;
  calibration: Calibration;
  consistency?: Consistency;
  effort?: Effort;
  corrected?: CorrectedRate;
  ranking?: ModelRanking;
  /** By column, and then by its value. */
  slices?: Record<string, Record<string, Slice>>;
  disagreements: Disagreement[];
}

export interface Comparison {
  a: string;
  b: string;
  /** Samples that both scored. */
  n: number;
  statistic: "auc" | "kendall";
  /** a less b. */
  difference: Statistic;
  /** After Holm's correction over all pairs. */
  p: number | null;
  /** `null` when the difference is within noise, or when `p` is `null` because it could not be tested. */
  better: string | null;
  /** Who is right where their verdicts differ. */
  verdicts?: { only_a: number; only_b: number; p: number; test: "mcnemar" | "sign_flip" };
}

export interface AuditSummary extends Heading<"audit"> {
  /** A few plain sentences to act on. */
  findings: string[];
  samples: number;
  label: {
    name: string;
    n: number;
    kind: "pass/fail" | "grade";
    pass_at: number | null;
    pass_rate: number | null;
  };
  scores: Record<string, ScoreAudit>;
  comparisons: Comparison[];
  ceiling?: Ceiling;
  gate?: {
    threshold: number;
    statistic: "auc" | "kendall";
    passed: boolean;
    scores: Record<string, { value: number | null; passed: boolean }>;
  };
  settings: { draws: number; seed: number; threshold?: number };
  skipped: (Place & { problem: string })[];
  warnings: string[];
}
