import { oneOf, onOff, whole, withCommas } from "../../options/kinds.js";
import { group, type Values } from "../../options/option.js";
import { PAIR_KINDS } from "../../records/pair.js";
import { WORK } from "../../runs/options.js";
import { RUNNING } from "../../scorers/tests/options.js";
import { EXPORT_FILES } from "../score/options.js";
import { CONFIG, failUnder, type Hooks, INPUT, OUTPUT } from "../shared/options.js";
import { REFERENCE } from "../test/options.js";

export const PAIRS_OPTIONS = {
  ...group("What to pair:", {
    kind: {
      flag: "--kind <kinds>",
      help: "codegen, repair or testgen (default: what each sample is an answer to)",
      kind: withCommas(oneOf(PAIR_KINDS)),
    },
    perTask: {
      flag: "--per-task <n>",
      help: "the most pairs of a kind for one task and author",
      kind: whole(1),
      default: 1,
    },
    anyAuthor: { flag: "--any-author", help: "pair the answers of different authors too", kind: onOff },
  }),
  ...INPUT,
  ...CONFIG,
  ...RUNNING,
  ...REFERENCE,
  ...WORK,
  failUnder: failUnder("a lower share of the samples passes its tests"),
  ...OUTPUT,
  ...EXPORT_FILES,
};

export interface PairsOptions extends Hooks, Values<typeof PAIRS_OPTIONS> {}
