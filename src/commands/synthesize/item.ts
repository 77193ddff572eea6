/** The lines of a synthesized run's `results.jsonl`. */
import type { Outcome } from "../../records/score.js";

export const EFFORT_SCORES = [0, 1, 2, 3, 4, 5];
/** A program with this score or more passes its tests. */
export const LOWEST_WORKING = 3;

export type Maker = "tree" | "model";

export interface TestsReport {
  outcome: Outcome;
  reason: string;
}

export interface Step {
  rule: string;
  ceiling: number;
  by: Maker;
  /** The model that wrote it. */
  model?: string;
  change: string;
  /** Unified, from the program before this step. */
  diff: string;
  tests: TestsReport;
}

export interface StaticFinding {
  line: number;
  message: string;
}

export interface GradedProgram {
  /** It follows from the code, so a label stays with its program when the run is made again. */
  id: string;
  task_id: string;
  language: string;
  problem?: string;
  code: string;
  /** The lowest ceiling of its steps. */
  label: number;
  label_origin: "rule";
  /** That of the last step, which decided the label. */
  made_by: Maker;
  rule: string;
  seed_id: string;
  seed_code: string;
  /** Unified, from the seed. */
  diff: string;
  steps: Step[];
  tests_report: TestsReport;
  /** These three are on the calibration subset only. */
  calibrate?: true;
  findings?: StaticFinding[];
  critique?: { model: string; text: string };
}

/** Why a step was thrown away, and what each cause means. */
export const DISCARDS = {
  declined: "the model declined",
  no_program: "the reply held no whole program",
  syntax: "it does not parse",
  unchanged: "it changed nothing",
  duplicate: "it repeats another program",
  entry_point: "it lost its entry point",
  give_away: "a name or a comment gives it away",
  fails: "it should pass its tests, and fails",
  passes: "it should fail its tests, and passes",
  does_not_load: "it does not compile or load",
  unsteady: "its failure may be down to a limit, a crash or chance",
  untested: "it could not be tested",
  no_reply: "the call failed",
} as const;

export type Discard = keyof typeof DISCARDS;
