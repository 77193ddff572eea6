/** APPS's tests, read with the habits of its own runner: see docs/input.md. */
import { readCases, subjectOf } from "../../records/tests/cases.js";
import { within } from "../../records/tests/members.js";
import { hasParallelLists, parallelLists, testCase } from "../../records/tests/parallel-lists.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import type { Value } from "../../values/value.js";
import { dictOf, isKind, sequenceOf } from "../../values/value-parts.js";
import type { FoundTests } from "../dataset.js";

export function readTests({ members, fields, entryPoint }: FoundTests): TestPlan | undefined {
  if (!hasParallelLists(members) || !(members.has("input_output") || members.has("fn_name")))
    return undefined;
  const suite = within(members.has("input_output") ? '"input_output"' : '"tests"', () => {
    const { inputs, outputs } = parallelLists(members);
    const cases = members.get("fn_name")
      ? callCases(inputs, outputs)
      : inputs.map((input, at) => testCase({ input, output: outputs?.[at], testtype: "stdin" }));
    return readCases("tests", cases, subjectOf(fields, entryPoint));
  });
  return { suites: [suite], conventions: { isContest: true } };
}

/** A task may wrap each of its outputs in a list. */
function callCases(inputs: Value[], outputs: Value[] | undefined): Value[] {
  const isWrapped = outputs?.every((output) => sequenceOf(output)?.length === 1);
  return inputs.map((input, at) => {
    const args = sequenceOf(input);
    return testCase({
      ...(args ? { args: withIntegerKeys(args) } : { input }),
      output: isWrapped ? sequenceOf(outputs?.[at])?.[0] : outputs?.[at],
      testtype: typeof input === "string" ? "functional" : undefined,
    });
  });
}

/** JSON has only text as keys. APPS's runner turns those of a first argument back into integers, if all can be. */
function withIntegerKeys(args: Value[]): Value[] {
  const [first] = args;
  const isInteger = ([key]: [Value, Value]): boolean => typeof key === "string" && /^-?\d+$/.test(key);
  if (!isKind(first, "dict") || !first.entries.every(isInteger)) return args;
  return args.with(0, dictOf(first.entries.map(([key, item]) => [BigInt(key as string), item])));
}
