import { type Flag, flag, GROUPS, group } from "./flag.js";
import { JUDGE } from "./models.js";
import { collect, limits, number, oneLimit } from "./values.js";
import { CALLS, RUNNING, WORK } from "./work.js";

export function metricFlag(help: string): Flag {
  return { ...flag("-m, --metric <names>", help, collect), group: GROUPS.metrics };
}

/** What single metrics take. */
const METRIC_SETTINGS = group(GROUPS.metrics, {
  rules: {
    ...flag(
      "--rules <file>",
      "for instructions: rules for every sample, as lines of text, Markdown, YAML or JSON",
    ),
    aliases: ["--instructions <file>"],
  },
  judgeOnly: flag(
    "--judge-only",
    "for instructions: the judge decides all, and is audited against the syntax checks",
  ),
  calibration: flag("--calibration <file>", "for verdict and evidence: a file from assize calibrate"),
  encoder: flag("--encoder <model>", "for codebertscore: an ONNX model on Hugging Face, or its folder"),
});

/** All that goes with `-m`, since a metric may ask a judge and may run the code. */
export const SCORING = { ...METRIC_SETTINGS, ...JUDGE, ...RUNNING, ...WORK, ...CALLS };

export const VIEW = group(GROUPS.metrics, {
  view: flag(
    "--view <view>",
    "what a judge of pairs sees of each answer: raw (default), code or no-comments",
  ),
});

export const LABELS = group(GROUPS.input, {
  labels: flag("--labels <file>", "labels by id in a second file, or a SWE-bench report"),
  passAt: flag("--pass-at <x>", "for graded labels: the lowest that counts as a pass", number),
});

/** For a command whose gate is on one figure. */
export function failUnder(condition: string): Flag {
  return { ...flag("--fail-under <x>", `exit with 1 if ${condition}`, oneLimit), group: GROUPS.gates };
}

/** For the commands that gate each metric. */
export const METRIC_GATES = group(GROUPS.gates, {
  failUnder: {
    ...failUnder(
      "a mean is lower, with unscored samples as the lowest score; per metric as in correctness=3,tests=0.8",
    ),
    parse: limits,
  },
  baseline: flag(
    "--baseline <run>",
    "exit with 1 if a metric is worse than in this run folder by more than noise",
  ),
  maxDrop: flag(
    "--max-drop <x>",
    "let a mean drop by this much, in place of the test for noise; per metric as in tests=0.02",
    limits,
  ),
});

export const FALLBACK = group(GROUPS.gates, {
  allowFallback: flag(
    "--allow-fallback",
    "let verdict pass a gate although this machine could not run the samples",
  ),
});
