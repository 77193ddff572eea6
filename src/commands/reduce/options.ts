import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import type { JudgeOptions } from "../../models/judge-spec.js";
import type { IgnoredExports, RunOptions } from "../shared/options.js";
import { amount, checkOptions, JUDGE, ONE_LIMIT, oneOrMore, SETTINGS, whole } from "../shared/settings.js";
import { KINDS, type Kind } from "./matrix.js";
import type { Work } from "./reduce-all.js";

/** As many as HumanEval+ Mini has. */
const DEFAULT_MEAN_BUDGET = 6.75;
/** Or a small suite would fit in the budget, and stay whole. */
const DEFAULT_MOST_KEPT = 0.2;
export const DEFAULT_GROW_COUNT = 200;

/** The flags of `assize reduce`, in camel case. */
export interface ReduceOptions extends Omit<RunOptions, "metrics">, IgnoredExports {
  /** The lowest share caught that passes. */
  failUnder?: number;
  /** What the reduced suite must do as well as the full one. The default is all three; with fewer, the default budget is 0. */
  by?: Kind | Kind[];
  /** Fill each task up to this many tests beyond its base tests. With 0, only the cover stays. */
  budget?: number;
  /** The same as a mean, shared among the tasks by their promise. The default is 6.75, or a fifth of the tests if that is less. */
  meanBudget?: number;
  /** The first tests of each task count as base tests. */
  keepFirst?: number;
  /** Cover greedily even where the exact solver is quick. */
  greedy?: boolean;
  /** For a task. The default is 60. */
  maxMutants?: number;
  /** CPU seconds for the slow tests of a wrong sample or a mutant. The default is 4. */
  slowTime?: number;
  /** First add inputs. */
  grow?: boolean;
  /** For a task, at most. The default is 200. */
  growCount?: number;
  /** Also asked for inputs, with `grow`. */
  model?: string | JudgeOptions;
}

const OPTIONS = SETTINGS.extend(
  z
    .object({
      failUnder: ONE_LIMIT,
      by: oneOrMore(z.enum(KINDS, `must be some of ${KINDS.join(", ")}`)).refine(
        ({ length }) => length > 0,
        "must not be empty",
      ),
      budget: whole(0),
      meanBudget: amount,
      keepFirst: whole(0),
      greedy: z.boolean(),
      maxMutants: whole(1),
      slowTime: amount,
      grow: z.boolean(),
      growCount: whole(1, 100_000),
      model: JUDGE,
    })
    .partial().shape,
);

export function reduceSettings(options: ReduceOptions): Work["settings"] {
  checkOptions("reduce", OPTIONS, options);
  const { by = KINDS, budget, meanBudget, keepFirst = 0, maxMutants = 60, slowTime = 4, seed = 0 } = options;
  if (budget !== undefined && meanBudget !== undefined)
    throw new AssizeError("--budget is for each task, and --mean-budget is shared among them. Choose one.");
  if (!options.grow && (options.model !== undefined || options.growCount !== undefined))
    throw new AssizeError(
      `${options.model === undefined ? "--grow-count" : "--model"} is for adding inputs. Pass --grow too.`,
    );
  const kinds = KINDS.filter((kind) => [by].flat().includes(kind));
  const given = budget ?? meanBudget;
  return {
    by: kinds,
    // Spare tests would hide what a chosen kind of requirement keeps by itself.
    budget: given ?? (kinds.length === KINDS.length ? DEFAULT_MEAN_BUDGET : 0),
    mostKept: given === undefined ? DEFAULT_MOST_KEPT : undefined,
    isShared: budget === undefined,
    isGreedy: options.greedy ?? false,
    keepFirst,
    maxMutants,
    slowSeconds: slowTime,
    seed,
  };
}
