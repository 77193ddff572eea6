/** Every small change that a good test suite should notice. */

import { type EditName, finderOf } from "./catalogue.js";
import type { Editable, Variant } from "./edit.js";
import { MUTATIONS } from "./faults/mutations.js";
import { variantsAt } from "./variants.js";

export interface Mutant extends Variant {
  /** The kind of change, such as "off-by-one". */
  edit: string;
}

const LOCAL_FAULTS: EditName[] = [
  "comparison-strictness",
  "off-by-one",
  "arithmetic-operator",
  "logical-operator",
  "negate-condition",
  "initial-value",
  "delete-guard",
  "swap-arguments",
  "wrong-variable",
  "exchange-opposites",
  "drop-normalising-call",
];

/** Each mutant is a copy of the program, so their size would otherwise grow with its square. */
const MOST_MUTANTS = 2000;

/** All distinct local mutants, in the order of their lines. Past `most`, an even spread of them. */
export async function mutantsOf(editable: Editable, most = MOST_MUTANTS): Promise<Mutant[]> {
  const finders = [
    ...LOCAL_FAULTS.map((name) => [name, finderOf(name)] as const),
    ...Object.entries(MUTATIONS),
  ];
  const found = variantsAt(editable, (program) => {
    const sites = finders.flatMap(([edit, find]) =>
      find(program, () => 0).map((site) => ({ ...site, edit })),
    );
    return sites.filter((_, index) => (index * most) % sites.length < most);
  });
  const mutants: Mutant[] = [];
  for await (const mutant of found) mutants.push(mutant);
  return mutants.sort((a, b) => a.line - b.line);
}
