/** Finds the list of tests in a task's row, however it is wrapped, and changes that list alone. */
import { deflateSync } from "node:zlib";
import { unpackTests } from "../../../datasets/livecodebench/packed-tests.js";
import { CASE_LISTS } from "../../../input/read-tests.js";
import { type ColumnMap, normaliseName } from "../../../records/field-names.js";
import { firstName, listIn, type Members, membersOf } from "../../../records/tests/members.js";
import { hasParallelLists } from "../../../records/tests/parallel-lists.js";
import { parseLiteral } from "../../../values/literal.js";
import { exactJson, exactLiteral } from "../../../values/show-value.js";
import type { Dict, Value } from "../../../values/value.js";
import { isKind, sequenceOf } from "../../../values/value-parts.js";
import { fitsJson, type TaskRow } from "./task-row.js";

/** Takes the tests as the file writes them. Of two parallel lists, each test is an object with "input" and "output". */
export type Change = (tests: Value[]) => Value[];

/** The column of the base tests, and that of the others. */
const TWO_SUITES = [
  ["base_input", "plus_input"],
  ["public_test_cases", "private_test_cases"],
] as const;

/** Of a task with two suites, only the second is changed. */
export function withTestsChanged(row: TaskRow, columns: ColumnMap, change: Change): TaskRow {
  const whole: Dict = { kind: "dict", entries: row };
  const members = membersOf(whole) as Members;
  const chosen = normaliseName(columns.tests ?? "tests");
  const own = [members.has(chosen) ? chosen : "tests"].find((name) => members.get(name));
  const changed = own ? withMember(whole, own, (tests) => inValue(tests, change)) : inObject(whole, change);
  return changed.entries as TaskRow;
}

export function listedTests(row: TaskRow, columns: ColumnMap): Value[] {
  let listed: Value[] = [];
  withTestsChanged(row, columns, (tests) => {
    listed = tests;
    return [];
  });
  return listed;
}

function inValue(value: Value, change: Change): Value {
  if (typeof value !== "string")
    return isKind(value, "dict") ? inObject(value, change) : change(sequenceOf(value) ?? []);
  const isPacked = !/^\s*([[({]|$)/.test(value);
  const changed = inValue(parseLiteral(isPacked ? unpackTests(value) : value.trim() || "[]"), change);
  const text = fitsJson(changed) ? exactJson(changed) : exactLiteral(changed);
  return isPacked ? packed(text) : text;
}

function inObject(object: Dict, change: Change): Dict {
  const members = membersOf(object) as Members;
  const [, extra] = TWO_SUITES.find((names) => firstName(members, names)) ?? [];
  // MBPP+ has one task whose list is written `{}`.
  if (extra) return withMember(object, extra, (tests) => inValue(isKind(tests, "dict") ? [] : tests, change));
  if (!members.get("input_output") && hasParallelLists(members))
    return inParallelLists(object, members, change);
  const name = firstName(members, ["input_output", ...CASE_LISTS]);
  return name ? withMember(object, name, (tests) => inValue(tests, change)) : object;
}

function inParallelLists(object: Dict, members: Members, change: Change): Dict {
  const lists = ["input", "output"].flatMap((part) => {
    const name = firstName(members, [`${part}s`, part]);
    return name ? [{ part, name, items: listIn(members.get(name) as Value, "a list") }] : [];
  });
  const tests = (lists[0]?.items ?? []).map(
    (_, at): Value => ({ kind: "dict", entries: lists.map(({ part, items }) => [part, items[at] ?? null]) }),
  );
  const changed = change(tests).map(membersOf);
  return lists.reduce(
    (sofar, { part, name }) => withMember(sofar, name, () => changed.map((test) => test?.get(part) ?? null)),
    object,
  );
}

/** A member that is missing is added, unless it would be an empty list. */
function withMember(object: Dict, name: string, change: (value: Value) => Value): Dict {
  const at = object.entries.findLastIndex(([key]) => typeof key === "string" && normaliseName(key) === name);
  const [key = name, value = null] = object.entries[at] ?? [];
  const changed = change(value);
  if (at >= 0) return { ...object, entries: object.entries.with(at, [key, changed]) };
  return sequenceOf(changed)?.length ? { ...object, entries: [...object.entries, [key, changed]] } : object;
}

/** As LiveCodeBench does it: one pickled text, compressed, in base64. */
function packed(text: string): string {
  const bytes = Buffer.from(text);
  const head = Buffer.from("\x80\x02X\0\0\0\0", "latin1");
  head.writeUInt32LE(bytes.length, 3);
  return deflateSync(Buffer.concat([head, bytes, Buffer.from(".")])).toString("base64");
}
