/** The tests of contest tasks, as LiveCodeBench and APPS write them. */

import { RowProblem } from "../../base/errors.js";
import { count } from "../../base/text.js";
import type { Value } from "../../values/value.js";
import { dictOf, isKind, sequenceOf } from "../../values/value-parts.js";
import { readCases, type Subject } from "./cases.js";
import { firstMember, listIn, type Members, within } from "./members.js";
import { unpackTests } from "./packed-tests.js";
import type { Suite } from "./test-plan.js";

export function readLiveCodeBench(columns: Members, subject: Subject): Suite[] {
  return ["public", "private"].flatMap((name) =>
    within(`"${name}_test_cases"`, () => {
      const given = columns.get(`${name}_test_cases`) ?? [];
      const isPacked = typeof given === "string" && !/^\s*(\[|$)/.test(given);
      const items = listIn(isPacked ? unpackTests(given) : given, "a list of {input, output, testtype}");
      return items.length === 0 ? [] : [readCases(name, items, subject)];
    }),
  );
}

/** Whether the object lists all the inputs, and beside them all the outputs. */
export function hasParallelLists(members: Members): boolean {
  const isTexts = (name: string): boolean =>
    sequenceOf(members.get(name))?.every((item) => typeof item === "string") ?? false;
  const isOneCase = ["expected", "output", "returns", "result"].some((name) => members.has(name));
  return (members.has("inputs") && !isOneCase) || (isTexts("input") && isTexts("output"));
}

/** `isApps` adds that data set's habits: see docs/input.md. */
export function casesOfParallelLists(members: Members, isApps: boolean): Value[] {
  const listOf = (name: string): Value[] | undefined => {
    const list = firstMember(members, [`${name}s`, name]);
    return list === undefined ? undefined : within(`"${name}s"`, () => listIn(list, "a list"));
  };
  const [inputs = [], outputs] = [listOf("input"), listOf("output")];
  if (outputs && outputs.length !== inputs.length)
    throw new RowProblem(
      `it has ${count(inputs.length, "input")} but ${count(outputs.length, "output")}. Give one for each.`,
    );

  const hasFunction = isApps && Boolean(members.get("fn_name"));
  const isWrapped = hasFunction && outputs?.every((output) => sequenceOf(output)?.length === 1);
  return inputs.map((input, at) => {
    const args = hasFunction ? sequenceOf(input) : undefined;
    const entries: [Value, Value][] = [args ? ["args", withIntegerKeys(args)] : ["input", input]];
    const output = isWrapped ? sequenceOf(outputs?.[at])?.[0] : outputs?.[at];
    if (output !== undefined) entries.push(["output", output]);
    if (isApps && !hasFunction) entries.push(["testtype", "stdin"]);
    if (hasFunction && typeof input === "string") entries.push(["testtype", "functional"]);
    return { kind: "dict", entries };
  });
}

/** JSON has only text as keys. APPS's runner turns those of a first argument back into integers, if all can be. */
function withIntegerKeys(args: Value[]): Value[] {
  const [first] = args;
  const isInteger = ([key]: [Value, Value]): boolean => typeof key === "string" && /^-?\d+$/.test(key);
  if (!isKind(first, "dict") || !first.entries.every(isInteger)) return args;
  return args.with(0, dictOf(first.entries.map(([key, item]) => [BigInt(key as string), item])));
}
