import { DATASET, SAMPLES } from "../../datasets/evalplus/options.js";
import { onOff, text } from "../../options/kinds.js";
import { except, GROUPS, group, type Values } from "../../options/option.js";
import { WORK } from "../../runs/options.js";
import { type Hooks, OUTPUT, READING, TASKS } from "../shared/options.js";

/** For `sanitize` and `syncheck`. Both are there to account for every row, so neither skips one. */
export const SAMPLE_FILE = {
  ...TASKS,
  ...except(READING, "skipInvalid"),
  json: OUTPUT.json,
  dataset: DATASET.dataset,
  ...SAMPLES,
  ...group(GROUPS.evalplus, {
    mbppVersion: { flag: "--mbpp-version <version>", help: "default, or v0.2.0", kind: text },
  }),
};

export type SampleFileOptions = Hooks & Values<typeof SAMPLE_FILE>;

export const SANITIZE_OPTIONS = {
  ...SAMPLE_FILE,
  ...group(GROUPS.input, {
    debugTask: { flag: "--debug-task <id>", help: "only this task's samples", kind: text },
  }),
  dryRun: WORK.dryRun,
  ...group(GROUPS.output, {
    out: {
      flag: "-o, --out <path>",
      help: "the file or folder to write (default: NAME-sanitized, beside the samples)",
      kind: OUTPUT.out.kind,
    },
    inplace: { flag: "--inplace", help: "replace the samples, and write no copy", kind: onOff },
  }),
};

export interface SanitizeOptions extends Hooks, Values<typeof SANITIZE_OPTIONS> {}
