import { ASKING, CALLS, MODEL, namedModel } from "../../models/options.js";
import { oneOrMore, someText, whole } from "../../options/kinds.js";
import { except, GROUPS, group, type Values } from "../../options/option.js";
import { WORK } from "../../runs/options.js";
import { RUNNING } from "../../scorers/tests/options.js";
import { CONFIG, type Hooks, INPUT, OUTPUT } from "../shared/options.js";

export const LARGEST_SIZE = 60_000;

export const SYNTHESIZE_OPTIONS = {
  ...group("What to make:", {
    size: {
      flag: "--size <n>",
      help: "how many programs, a sixth for each score (default: two for each seed)",
      kind: whole(1, LARGEST_SIZE),
    },
    editRules: {
      flag: "--edit-rules <file>",
      help: "more rules for edits, in YAML; may be repeated",
      kind: oneOrMore(someText),
    },
    only: { flag: "--only <rules>", help: "use only these rules", kind: oneOrMore(someText) },
    without: { flag: "--without <rules>", help: "leave these rules out", kind: oneOrMore(someText) },
    calibrationSize: {
      flag: "--calibration-size <n>",
      help: "how many programs to pick for a person to check",
      kind: whole(0, 2000),
      default: 60,
    },
  }),
  ...INPUT,
  ...CONFIG,
  ...group(GROUPS.models, {
    model: { ...MODEL, help: "applies the rules that need a model; named as a judge is (default: none)" },
    critic: {
      flag: "--critic <model>",
      help: "reviews the programs picked for calibration (default: none)",
      kind: namedModel,
    },
    judge: { flag: "--judge <model>", help: "one model for both", kind: namedModel },
  }),
  ...ASKING,
  ...except(RUNNING, "k"),
  ...WORK,
  ...CALLS,
  ...OUTPUT,
};

export interface SynthesizeOptions extends Hooks, Values<typeof SYNTHESIZE_OPTIONS> {}
