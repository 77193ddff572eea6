import { onOff } from "../../options/kinds.js";
import { GROUPS, group, type Values } from "../../options/option.js";
import { METRIC_GATES } from "../score/options.js";
import { type Hooks, OUTPUT } from "../shared/options.js";

export const DIFF_OPTIONS = {
  maxDrop: METRIC_GATES.maxDrop,
  ...group(GROUPS.gates, { gate: { flag: "--no-gate", help: "only compare, and exit with 0", kind: onOff } }),
  ...OUTPUT,
};

export interface DiffOptions extends Hooks, Values<typeof DIFF_OPTIONS> {}
