/** The edits by name. */

import { seededRandom, shuffled } from "../stats/random.js";
import type { Editable, EditTraits, Variant } from "./edit.js";
import { dropNormalisingCall, exchangeOpposites, swapArguments } from "./faults/calls.js";
import {
  arithmeticOperator,
  comparisonStrictness,
  logicalOperator,
  negateCondition,
} from "./faults/operators.js";
import { constantSubroutine, deleteBlock, deleteGuard } from "./faults/statements.js";
import { initialValue, offByOne, wrongVariable } from "./faults/values.js";
import {
  expandBooleanReturn,
  inlineConstant,
  joinStatements,
  repeatCondition,
} from "./rewrites/blemishes.js";
import { commentedOutCode, unreachableStatement, unusedImport, unusedVariable } from "./rewrites/clutter.js";
import { duplicateIntoBranches } from "./rewrites/duplicate.js";
import {
  expandCompoundAssignment,
  mirrorComparison,
  nameReturnedValue,
  swapBranches,
} from "./rewrites/equivalents.js";
import { flattenControlFlow } from "./rewrites/flatten.js";
import { localsToGlobals } from "./rewrites/globals.js";
import { confusableNames, meaninglessNames, mixedNamingStyle } from "./rewrites/naming.js";
import type { FindSites } from "./sites.js";
import { variantsAt } from "./variants.js";

// These are spelled out, so that the published types do not hold the edits themselves.
type RewriteName =
  | "swap-branches"
  | "mirror-comparison"
  | "expand-compound-assignment"
  | "name-returned-value"
  | "meaningless-names"
  | "mixed-naming-style"
  | "unused-variable"
  | "unused-import"
  | "unreachable-statement"
  | "commented-out-code"
  | "inline-constant"
  | "expand-boolean-return"
  | "repeat-condition"
  | "join-statements"
  | "confusable-names"
  | "locals-to-globals"
  | "flatten-control-flow"
  | "duplicate-into-branches";
type FaultName =
  | "comparison-strictness"
  | "off-by-one"
  | "arithmetic-operator"
  | "logical-operator"
  | "negate-condition"
  | "initial-value"
  | "delete-guard"
  | "swap-arguments"
  | "wrong-variable"
  | "exchange-opposites"
  | "drop-normalising-call"
  | "delete-block"
  | "constant-subroutine";
export type EditName = RewriteName | FaultName;

type Entry = [description: string, find: FindSites];

const REWRITES: Record<RewriteName, Entry> = {
  "swap-branches": ["Negate a condition and swap its two branches.", swapBranches],
  "mirror-comparison": ["Mirror a comparison of operands without side effects.", mirrorComparison],
  "expand-compound-assignment": ["Expand a compound assignment on a number.", expandCompoundAssignment],
  "name-returned-value": ["Store a returned expression in a clearly named local first.", nameReturnedValue],
  "meaningless-names": ["Give one or two locals meaningless names.", meaninglessNames],
  "mixed-naming-style": ["Put one local in a different naming style.", mixedNamingStyle],
  "unused-variable": ["Add an unused variable.", unusedVariable],
  "unused-import": ["Add an unused import.", unusedImport],
  "unreachable-statement": ["Add an unreachable statement.", unreachableStatement],
  "commented-out-code": ["Leave a commented-out copy of a statement.", commentedOutCode],
  "inline-constant": ["Replace a named constant with its literal.", inlineConstant],
  "expand-boolean-return": [
    "Expand a returned boolean into branches that return true and false.",
    expandBooleanReturn,
  ],
  "repeat-condition": ["Repeat a condition without side effects in a nested check.", repeatCondition],
  "join-statements": ["Join several simple statements on one line.", joinStatements],
  "confusable-names": [
    "Give every local, of five or more, a confusable name and strip all comments.",
    confusableNames,
  ],
  "locals-to-globals": ["Move working locals into mutable globals, which each call resets.", localsToGlobals],
  "flatten-control-flow": [
    "Flatten a body into a loop that dispatches on a state number.",
    flattenControlFlow,
  ],
  "duplicate-into-branches": [
    "Copy a long block into both arms of a needless branch.",
    duplicateIntoBranches,
  ],
};

const FAULTS: Record<FaultName, Entry> = {
  "comparison-strictness": ["Switch a comparison between strict and non-strict.", comparisonStrictness],
  "off-by-one": ["Move the bound of a loop or a slice by one.", offByOne],
  "arithmetic-operator": ["Replace one arithmetic operator.", arithmeticOperator],
  "logical-operator": ["Exchange a logical and with an or.", logicalOperator],
  "negate-condition": ["Negate one condition.", negateCondition],
  "initial-value": ["Change an accumulator's initial value.", initialValue],
  "delete-guard": ["Delete one guard for an edge case.", deleteGuard],
  "swap-arguments": ["Swap two arguments of a call.", swapArguments],
  "wrong-variable": ["Use a different variable in scope at one site.", wrongVariable],
  "exchange-opposites": [
    "Exchange opposites, such as min and max, any and all, or break and continue.",
    exchangeOpposites,
  ],
  "drop-normalising-call": ["Drop one normalising call, such as abs, sort or trim.", dropNormalisingCall],
  "delete-block": ["Delete a loop or a branch of five or more statements.", deleteBlock],
  "constant-subroutine": [
    "Replace the body of a substantial subroutine with a constant.",
    constantSubroutine,
  ],
};

const ENTRIES = { ...REWRITES, ...FAULTS };

export const EDITS: (EditTraits & { name: EditName })[] = Object.entries(ENTRIES).map(
  ([name, [description]]) => ({
    name: name as EditName,
    description,
    keepsBehaviour: name in REWRITES,
  }),
);

export function finderOf(name: EditName): FindSites {
  return ENTRIES[name][1];
}

/** One variant for each site, in an order that the seed fixes. There are none where the edit is not feasible. */
export function variantsOf(name: EditName, editable: Editable, seed = 0): AsyncGenerator<Variant> {
  const random = seededRandom(seed);
  return variantsAt(editable, (program) => shuffled(finderOf(name)(program, random), random));
}
