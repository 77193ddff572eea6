import { ASKING, CALLS, MODEL } from "../../models/options.js";
import { amount, limited, oneOf, onOff, whole, withCommas } from "../../options/kinds.js";
import { except, group, type Values } from "../../options/option.js";
import { WORK } from "../../runs/options.js";
import { RUNNING } from "../../scorers/tests/options.js";
import { CONFIG, failUnder, type Hooks, INPUT, OUTPUT } from "../shared/options.js";
import { KINDS } from "./matrix/matrix.js";

/** As many as HumanEval+ Mini has. */
export const DEFAULT_MEAN_BUDGET = 6.75;

export const REDUCE_OPTIONS = {
  ...group("What to keep:", {
    by: {
      flag: "--by <kinds>",
      help: "what the few tests must catch or reach, with commas",
      kind: limited(
        withCommas(oneOf(KINDS, `must be some of ${KINDS.join(", ")}`)),
        ({ length }) => length > 0,
        "must not be empty",
      ),
      default: KINDS,
    },
    budget: {
      flag: "--budget <n>",
      help: "fill each task up to n tests beyond its base tests; 0 keeps only the cover",
      kind: whole(0),
    },
    meanBudget: {
      flag: "--mean-budget <x>",
      help: `the same as a mean, shared among the tasks (default: ${DEFAULT_MEAN_BUDGET} or a fifth of the tests, whichever is less; 0 if --by leaves a kind out)`,
      kind: amount,
    },
    keepFirst: {
      flag: "--keep-first <n>",
      help: "the first n tests of each task are base tests",
      kind: whole(0),
      default: 0,
    },
    greedy: { flag: "--greedy", help: "cover greedily, even where the exact solver is quick", kind: onOff },
    maxMutants: { flag: "--max-mutants <n>", help: "for a task", kind: whole(1), default: 60 },
    slowTime: {
      flag: "--slow-time <seconds>",
      help: "CPU time for the slow tests of a wrong sample or a mutant",
      inLibrary: "In seconds.",
      kind: amount,
      default: 4,
    },
  }),
  ...group("Adding inputs:", {
    grow: {
      flag: "--grow",
      help: "first add inputs by mutation, where the contract and the reference accept them",
      kind: onOff,
    },
    growCount: {
      flag: "--grow-count <n>",
      help: "for a task, at most",
      kind: whole(1, 100_000),
      default: 200,
    },
  }),
  ...INPUT,
  ...CONFIG,
  model: {
    ...MODEL,
    aliases: ["--judge <model>"],
    help: "with --grow, also ask this model for inputs; named as a judge is",
  },
  ...ASKING,
  ...except(RUNNING, "k", "baseOnly", "testDetails"),
  ...WORK,
  ...except(CALLS, "retryUnscored"),
  failUnder: failUnder("a lower share of the held-out wrong samples is caught"),
  ...OUTPUT,
};

export interface ReduceOptions extends Hooks, Values<typeof REDUCE_OPTIONS> {}
