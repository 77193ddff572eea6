/** Tests that list all the inputs, and beside them all the outputs. */
import { RowProblem } from "../../base/errors.js";
import { count } from "../../base/text.js";
import type { Dict, Value } from "../../values/value.js";
import { sequenceOf } from "../../values/value-parts.js";
import { firstMember, listIn, type Members, within } from "./members.js";

export function hasParallelLists(members: Members): boolean {
  const isTexts = (name: string): boolean =>
    sequenceOf(members.get(name))?.every((item) => typeof item === "string") ?? false;
  const isOneCase = ["expected", "output", "returns", "result"].some((name) => members.has(name));
  return (members.has("inputs") && !isOneCase) || (isTexts("input") && isTexts("output"));
}

export function parallelLists(members: Members): { inputs: Value[]; outputs?: Value[] } {
  const listOf = (name: string): Value[] | undefined => {
    const list = firstMember(members, [`${name}s`, name]);
    return list === undefined ? undefined : within(`"${name}s"`, () => listIn(list, "a list"));
  };
  const [inputs = [], outputs] = [listOf("input"), listOf("output")];
  if (outputs && outputs.length !== inputs.length)
    throw new RowProblem(
      `it has ${count(inputs.length, "input")} but ${count(outputs.length, "output")}. Give one for each.`,
    );
  return { inputs, outputs };
}

export function casesOfParallelLists(members: Members): Dict[] {
  const { inputs, outputs } = parallelLists(members);
  return inputs.map((input, at) => testCase({ input, output: outputs?.[at] }));
}

/** A test as a user would write it, without the members that are absent. */
export function testCase(members: Record<string, Value | undefined>): Dict {
  return {
    kind: "dict",
    entries: Object.entries(members).filter((entry): entry is [string, Value] => entry[1] !== undefined),
  };
}
