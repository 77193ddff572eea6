import { figure, oneOrMore, text, whole } from "../../options/kinds.js";
import { except, group, type Values } from "../../options/option.js";
import { CHOICE } from "../../runs/options.js";
import { failUnder, type Hooks, LABELS, OUTPUT, READING } from "../shared/options.js";

export const AUDIT_OPTIONS = {
  ...group("What to measure:", {
    score: {
      flag: "--score <names>",
      help: "columns or metrics, such as correctness.expected (default: a run's metrics, or score)",
      kind: oneOrMore(text),
    },
    label: {
      flag: "--label <names>",
      help: "a column or a metric; several are several raters (default: the run's own labels, or label)",
      kind: oneOrMore(text),
    },
    raters: {
      flag: "--raters <names>",
      help: "the raters behind a merged label, to show their agreement as the ceiling",
      kind: oneOrMore(text),
    },
    threshold: {
      flag: "--threshold <x>",
      help: "the lowest score that is a pass (default: the one with the best MCC)",
      kind: figure,
    },
    by: { flag: "--by <columns>", help: "slice the figures by these columns", kind: oneOrMore(text) },
    draws: {
      flag: "--draws <n>",
      help: "bootstrap draws; 0 gives no intervals",
      kind: whole(0, 100_000),
      default: 2000,
    },
  }),
  ...LABELS,
  ...except(CHOICE, "limit"),
  ...READING,
  failUnder: failUnder("AUC is lower, or Kendall's tau for graded labels"),
  ...OUTPUT,
};

export interface AuditOptions extends Hooks, Values<typeof AUDIT_OPTIONS> {}
