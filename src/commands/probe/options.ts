import { z } from "zod";
import { VIEW } from "../compare/options.js";
import type { View } from "../compare/views.js";
import type { IgnoredExports, RunOptions } from "../shared/options.js";
import { checkOptions, figure, oneOrMore, SETTINGS, whole } from "../shared/settings.js";

/** The flags of `assize probe`, in camel case. */
export interface ProbeOptions extends RunOptions, IgnoredExports {
  /** What to probe. The default is `correctness` for samples, and the comparing judge for pairs. */
  metrics?: NonNullable<RunOptions["metrics"]>;
  /** Names of probes, "code" or "cues". The default is all that fit the input. */
  probes?: string | string[];
  /** The lowest score that is a pass. The default is just above the middle of the scale. */
  threshold?: number;
  /** For graded labels: the lowest that counts as right. */
  passAt?: number;
  /** How many of a task's samples are edited: all, or 10 for a metric that compares them. */
  perTask?: number;
  /** `false` runs no tests, and so leaves the edits unchecked. */
  check?: boolean;
  /** What a judge of pairs sees of each answer. */
  view?: View;
  /** The share of verdicts, from 0 to 1, that must survive each probe. */
  failUnder?: number;
  /** Fail the gate if any probe finds a bias. */
  failOnBias?: boolean;
}

const SHARE = "must be a share of verdicts, from 0 to 1";

const OPTIONS = SETTINGS.extend({
  probes: oneOrMore(z.string()),
  threshold: figure,
  passAt: figure,
  perTask: whole(1),
  check: z.boolean(),
  view: VIEW,
  failUnder: z.number(SHARE).min(0, SHARE).max(1, SHARE),
  failOnBias: z.boolean(),
}).partial();

export function checkProbeOptions(options: ProbeOptions): void {
  checkOptions("probe", OPTIONS, options);
}
