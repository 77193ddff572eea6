import type { JUDGE } from "../../models/options.js";
import { onOff, someText } from "../../options/kinds.js";
import { GROUPS, group, type Values } from "../../options/option.js";
import type { CHOICE } from "../../runs/options.js";
import type { TestsOptions } from "../tests/options.js";

export const CALIBRATION = group(GROUPS.metrics, {
  calibration: {
    flag: "--calibration <file>",
    help: "for verdict and evidence: a file from assize calibrate",
    kind: someText,
    config: { path: "data" },
  },
});

export const FALLBACK = group(GROUPS.gates, {
  allowFallback: {
    flag: "--allow-fallback",
    help: "let verdict pass a gate although this machine could not run the samples",
    kind: onOff,
    config: "harmless",
  },
});

/** With the options of a run that also bear on `verdict`. */
export type VerdictOptions = TestsOptions &
  Values<typeof CALIBRATION & typeof FALLBACK & Pick<typeof CHOICE, "seed"> & Pick<typeof JUDGE, "steps">>;
