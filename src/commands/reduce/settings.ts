import { AssizeError } from "../../base/errors.js";
import { checkOptions } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import { KINDS } from "./matrix/matrix.js";
import { DEFAULT_MEAN_BUDGET, REDUCE_OPTIONS, type ReduceOptions } from "./options.js";
import type { Work } from "./reduce-all.js";

/** Or a small suite would fit in the budget, and stay whole. */
const DEFAULT_MOST_KEPT = 0.2;

export function reduceSettings(options: ReduceOptions): Work["settings"] {
  checkOptions("reduce", REDUCE_OPTIONS, options);
  const { by, budget, meanBudget, keepFirst, maxMutants, slowTime, seed } = withDefaults(
    REDUCE_OPTIONS,
    options,
  );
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
