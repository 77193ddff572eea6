import type { Limits } from "../../runs/limits-by-metric.js";
import type { RunOptions } from "../shared/options.js";
import type { ExportOptions } from "./exports/exports.js";

/** The flags of `assize score`, in camel case. */
export interface ScoreOptions extends RunOptions, ExportOptions {
  /** The lowest mean that passes: one number, or numbers by metric with "*" for all the others. */
  failUnder?: Limits;
  /** A run folder. The gate fails if a metric is worse than there by more than noise. */
  baseline?: string;
  /** How far a mean may drop from the baseline, in place of the test for noise. It takes the forms of `failUnder`. */
  maxDrop?: Limits;
}
