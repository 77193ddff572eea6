import { onOff, whole } from "../../options/kinds.js";
import { group, type Values } from "../../options/option.js";
import { SAMPLE_FILE } from "../sanitize/options.js";
import type { Hooks } from "../shared/options.js";

export const SYNCHECK_OPTIONS = {
  ...group("What to check:", {
    nsampleCheck: {
      flag: "--nsample-check <n>",
      help: "the fewest samples that a task should have",
      kind: whole(1),
      default: 1,
    },
    verbose: {
      flag: "--verbose",
      help: "list every problem, with the parser's message",
      kind: onOff,
      isFlagOnly: true,
    },
  }),
  ...SAMPLE_FILE,
};

export interface SyncheckOptions extends Hooks, Values<typeof SYNCHECK_OPTIONS> {}
