/** Writes new tests into a task's line, in the manner of those that it has. */
import { normaliseName } from "../../../records/field-names.js";
import { INPUT_NAMES, RESULT_NAMES } from "../../../records/tests/cases.js";
import type { Input } from "../../../scorers/evidence/findings.js";
import { keyOfInput } from "../../../scorers/evidence/inputs/new-inputs.js";
import { parseLiteral } from "../../../values/literal.js";
import { exactJson, exactLiteral } from "../../../values/show-value.js";
import type { Value } from "../../../values/value.js";
import { isKind } from "../../../values/value-parts.js";
import { type Case, casesIn, changedTask, isSameCase, type StoredTask } from "./stored-task.js";
import { fitsJson } from "./task-row.js";

export interface NewTest {
  input: Input;
  /** The reference's. */
  result: Value;
}

/** Writes an input and its result. */
type Manner = (test: NewTest) => [input: Value, result: Value];

const asJson = (value: Value): Value => (fitsJson(value) ? value : parseLiteral(exactJson(value)));
const argsOf = ({ input }: NewTest): Value[] => (typeof input === "string" ? [input] : input);

const MANNERS: Manner[] = [
  ({ input, result }) => [asJson(input), asJson(result)],
  // The one argument.
  (test) => [asJson(argsOf(test)[0] ?? null), asJson(test.result)],
  // APPS.
  ({ input, result }) => [asJson(input), [asJson(result)]],
  // LiveCodeBench.
  (test) => [argsOf(test).map(exactJson).join("\n"), exactJson(test.result)],
  (test) => [argsOf(test).map(exactLiteral).join(", "), exactLiteral(test.result)],
];

/** Tests that would not be read back as they are meant are left out, such as a set in a file of plain JSON. */
export function withTestsAdded(stored: StoredTask, given: Case[], tests: NewTest[]): StoredTask {
  const added = (manner: Manner, some: NewTest[]): StoredTask =>
    changedTask(stored, (listed) => [...listed, ...some.map((test) => written(manner(test), listed.at(-1)))]);
  const readable = (manner: Manner, some: NewTest[]): NewTest[] => {
    const read = casesIn(added(manner, some));
    if (!read || !given.every((test, at) => isSameCase(test, read[at]))) return [];
    return some.filter((test, at) => isReadAs(test, read[given.length + at]));
  };
  let best: { manner: Manner; tests: NewTest[] } | undefined;
  for (const manner of MANNERS) {
    if (best?.tests.length === tests.length) break;
    const fitting = readable(manner, tests);
    if (fitting.length > (best?.tests.length ?? 0) && readable(manner, fitting).length === fitting.length)
      best = { manner, tests: fitting };
  }
  return best ? added(best.manner, best.tests) : stored;
}

/** With the members of the model, so that the file stays of one shape. */
function written([input, result]: [Value, Value], model: Value | undefined): Value {
  if (!isKind(model, "dict")) return input;
  const entries = model.entries.flatMap(([key, value]): [Value, Value][] => {
    const name = normaliseName(String(key));
    if (value === null || name === "testtype") return [[key, value]];
    if (INPUT_NAMES.includes(name)) return [[key, input]];
    return RESULT_NAMES.includes(name) ? [[key, result]] : [];
  });
  return { kind: "dict", entries };
}

function isReadAs({ input, result }: NewTest, read: Case | undefined): boolean {
  if (!read) return false;
  if (!("args" in read)) return read.input === input && (read.output === undefined || read.output === result);
  const textOf = read.fromJson ? exactJson : exactLiteral;
  return (
    keyOfInput(read.args) === keyOfInput(input) &&
    (read.expected === undefined || textOf(read.expected) === textOf(result))
  );
}
