import { checkLimitNames, type Limits, limitFor } from "../../runs/limits-by-metric.js";
import { builtInMetrics } from "../../scorers/built-in.js";
import type { ScoreOptions } from "../score/options.js";

/** A configuration file's settings for a command whose only metric is `tests`. Its gates on other metrics are for `score`. */
export function settingsForTests(options: ScoreOptions): ScoreOptions {
  const ofTests = (limits?: Limits): number | undefined => limitFor(limits, "tests");
  const named = [options.metrics ?? "tests"].flat().map((name) => String(name).trim());
  const hasTests = named.includes("tests");
  // Only a file of a rubric or a scorer can bring a metric of another name.
  if (named.every((name) => builtInMetrics().includes(name))) {
    checkLimitNames("fail_under", options.failUnder, builtInMetrics());
    checkLimitNames("max_drop", options.maxDrop, builtInMetrics());
  }
  return {
    ...options,
    failUnder: ofTests(options.failUnder),
    baseline: hasTests ? options.baseline : undefined,
    maxDrop: hasTests ? ofTests(options.maxDrop) : undefined,
  };
}
