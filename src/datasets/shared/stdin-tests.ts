/** Contests' tests on standard input, gathered in APPS's column `input_output`. */
import { RowProblem } from "../../base/errors.js";
import { structureIn } from "../../records/read/list-cell.js";
import type { RowColumns } from "../../records/row-columns.js";
import { membersOf, within } from "../../records/tests/members.js";
import { casesOfParallelLists, hasParallelLists } from "../../records/tests/parallel-lists.js";
import { parseLiteral } from "../../values/literal.js";
import { exactLiteral } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";
import { sequenceOf } from "../../values/value-parts.js";

interface InputOutput {
  inputs: string[];
  outputs: string[];
}

/**
 * The tests of all these columns, each `{input: […], output: […]}` or a list of `{input, output}`.
 * Gives nothing if there are none, or if they have another shape.
 */
export function inputOutputOf(columns: RowColumns, names: string[]): InputOutput | undefined {
  const all: InputOutput = { inputs: [], outputs: [] };
  for (const name of names.filter((each) => columns.isFilled(each))) {
    const given = columns.peek(name);
    if (typeof structureIn(given) !== "object") return undefined;
    const isRead = within(`"${name}"`, () =>
      addTests(parseLiteral(typeof given === "string" ? given : columns.exact(name)), all),
    );
    if (!isRead) return undefined;
  }
  return all.inputs.length > 0 ? all : undefined;
}

function addTests(column: Value, { inputs, outputs }: InputOutput): boolean {
  const lists = membersOf(column);
  const tests = lists && hasParallelLists(lists) ? casesOfParallelLists(lists) : sequenceOf(column);
  for (const test of tests?.map(membersOf) ?? [undefined]) {
    const [input, output] = [test?.get("input"), test?.get("output")];
    if (typeof input !== "string" || output === undefined || test?.get("testtype") === "functional")
      return false;
    inputs.push(input);
    outputs.push(printed(output));
  }
  return true;
}

/** xCodeEval lists the outputs that it accepts. One that is no text is what Python prints for it. */
function printed(output: Value): string {
  const accepted = (sequenceOf(output) ?? [output]).map((each) =>
    typeof each === "string" ? each : exactLiteral(each),
  );
  if (new Set(accepted.map((text) => text.trim())).size === 1) return accepted[0] as string;
  throw new RowProblem(`a test accepts ${accepted.length} outputs. Keep one, or remove the test.`);
}

/** For a statement. */
export function examplesText({ inputs, outputs }: InputOutput): string {
  const block = (heading: string, text = ""): string => `${heading}:\n\`\`\`\n${asLines(text)}\`\`\``;
  return inputs
    .flatMap((input, at) => [
      block(`Sample Input ${at + 1}`, input),
      block(`Sample Output ${at + 1}`, outputs[at]),
    ])
    .join("\n\n");
}

/** The judge ends every line, and the copies have lost the last end. */
export function asLines(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}
