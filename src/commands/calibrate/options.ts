import { oneOf, someText } from "../../options/kinds.js";
import { group, type Values } from "../../options/option.js";
import { type Hooks, LABELS, OUTPUT, READING } from "../shared/options.js";

export const CALIBRATE_OPTIONS = {
  ...group("What to fit:", {
    score: {
      flag: "--score <name>",
      help: "verdict or evidence (default: verdict, if the run has it)",
      kind: oneOf(["verdict", "evidence"], "only verdict and evidence can be calibrated"),
    },
    label: {
      flag: "--label <name>",
      help: "a column, or a metric such as tests (default: label)",
      kind: someText,
    },
  }),
  ...LABELS,
  ...READING,
  out: {
    ...OUTPUT.out,
    flag: "-o, --out <file>",
    help: "the file to write",
    inLibrary: "The library has no default, and writes no file without it.",
    default: "calibration.json",
  },
  json: OUTPUT.json,
};

export interface CalibrateOptions extends Hooks, Values<typeof CALIBRATE_OPTIONS> {}
