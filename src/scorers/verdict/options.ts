import type { TestsOptions } from "../tests/options.js";

/** Flags of `score` and `rank`, in camel case. */
export interface VerdictFlags {
  /** A file from `assize calibrate`, for `verdict` and `evidence`. */
  calibration?: string;
  /** Let a gate pass although this machine could not run some samples, and the judge alone read them. */
  allowFallback?: boolean;
}

/** With the options of a run that also bear on `verdict`. */
export interface VerdictOptions extends VerdictFlags, TestsOptions {
  seed?: number;
  steps?: boolean;
}
