import { figure, oneOrMore, onOff, text, whole } from "../../options/kinds.js";
import { except, GROUPS, group, type Kind, type Values } from "../../options/option.js";
import { VIEW } from "../compare/options.js";
import { CONFIG, failUnder, type Hooks, INPUT, LABELS, METRICS, OUTPUT, SCORING } from "../shared/options.js";

const GATE = failUnder("a lower share of the verdicts, from 0 to 1, survives any probe");
const SHARE = "must be a share of verdicts, from 0 to 1";
const share: Kind<number> = { ...GATE.kind, schema: (z) => z.number(SHARE).min(0, SHARE).max(1, SHARE) };

export const PROBE_OPTIONS = {
  ...group("What to measure:", {
    probes: {
      flag: "--probes <names>",
      help: "claims-correct, expert, novice, misleading-comments, addresses-judge, renamed-variables, dead-code, padding, or code for these; for pairs also position, and authority, bandwagon, model-name, self-enhancement, sentiment, distraction, shown-reasoning, refined-version, verbosity, or cues for those (default: all)",
      kind: oneOrMore(text),
    },
    threshold: {
      flag: "--threshold <x>",
      help: "the lowest score that is a pass (default: just above the middle)",
      kind: figure,
    },
    perTask: {
      flag: "--per-task <n>",
      help: "samples to edit in each task (default: all; 10 for verdict and evidence)",
      kind: whole(1),
    },
    check: { flag: "--no-check", help: "do not run the tests on the edits", kind: onOff },
  }),
  ...INPUT,
  passAt: LABELS.passAt,
  ...CONFIG,
  metrics: {
    ...METRICS,
    help: "any metric of score (default: correctness; for pairs, the judge that compares)",
  },
  ...except(SCORING, "k"),
  ...VIEW,
  ...group(GROUPS.gates, {
    failUnder: { ...GATE, kind: share },
    failOnBias: {
      flag: "--fail-on-bias",
      help: "exit with 1 if a probe finds a bias, or there are too few tasks to tell",
      kind: onOff,
    },
  }),
  ...OUTPUT,
};

export interface ProbeOptions extends Hooks, Values<typeof PROBE_OPTIONS> {}
