/** New inputs for a task, by changing those that it has in ways that suit their types. */
import type { Input } from "../../../scorers/evidence/findings.js";
import { keyOfInput, mutatorFor, newInputs } from "../../../scorers/evidence/inputs/new-inputs.js";
import type { Specification } from "../../../scorers/evidence/specification.js";
import type { Chance } from "../../../stats/chance.js";
import { UNKNOWN } from "../../../values/type.js";

const MOST_STEPS = 5;
const TRIES_PER_INPUT = 10;
const LONGEST_PARENT = 2000;
/** Of the inputs, these are boundaries and fresh draws. The rest descend from a known one. */
const FRESH_SHARE = 0.3;

export interface Source {
  known: Input[];
  statement: string;
  entryPoint: string;
}

/** Gives a function that is true just once for each input that is not among `known`. */
export function newInputTeller(known: Input[]): (input: Input) => boolean {
  const seen = new Set(known.map(keyOfInput));
  return (input) => {
    const before = seen.size;
    return seen.add(keyOfInput(input)).size > before;
  };
}

export function mutatedInputs(
  source: Source,
  most: number,
  isNew: (input: Input) => boolean,
  chance: Chance,
): Input[] {
  const parents = source.known.filter((input) => keyOfInput(input).length <= LONGEST_PARENT);
  if (parents.length === 0) return [];
  const specification = inferSpecification(chance.shuffled(parents), source.entryPoint);
  const found: Input[] = [];
  const offer = (input: Input): void => {
    if (isNew(input)) found.push(input);
  };
  for (const { input } of newInputs(specification, source.statement, Math.floor(most * FRESH_SHARE)))
    offer(input);
  const mutate = mutatorFor(specification, source.statement);
  for (let left = TRIES_PER_INPUT * most; left > 0 && found.length < most; left--) {
    let input = chance.pick(parents);
    for (let steps = chance.between(1, MOST_STEPS); steps > 0; steps--)
      input = mutate(input, chance)?.input ?? input;
    offer(input);
  }
  return found;
}

/** The types come from the values, which say more than most signatures. */
function inferSpecification(inputs: Input[], name: string): Specification {
  const texts = inputs.filter((input) => typeof input === "string");
  if (texts.length > 0)
    return { conventions: {}, form: "stdin", examples: texts.map((input) => ({ input })) };
  return {
    conventions: {},
    form: "calls",
    signature: { name, parameters: [], returns: UNKNOWN },
    examples: inputs.filter((input) => typeof input !== "string").map((args) => ({ args })),
  };
}
