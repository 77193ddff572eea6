/** A task as the line that will be written for it. Every changed line is read again, and must mean what was intended. */

import { ifReadable } from "../../../base/errors.js";
import { readTests } from "../../../input/read-tests.js";
import type { ColumnMap } from "../../../records/field-names.js";
import type { Sample } from "../../../records/sample.js";
import { membersOf } from "../../../records/tests/members.js";
import { answerOf } from "../../../replies/answer.js";
import { exactLiteral } from "../../../values/show-value.js";
import { type TestSet, toTestSet } from "../matrix/test-set.js";
import { hasOnlyLists, type ListPlan, type ListSuite } from "./list-plan.js";
import { fieldsOfLine, lineOf, rowOfLine } from "./task-row.js";
import { type Change, listedTests, withTestsChanged } from "./test-lists.js";

export type Case = ListSuite["cases"][number];

export interface StoredTask {
  line: string;
  columns: ColumnMap;
}

const BASE_SUITES = ["base", "public"];
const MOST_TRIED_AS_WITNESS = 500;

/** The task's own fields, as a sample with no code. */
export function taskOf({ line, columns }: StoredTask, language: string | undefined): Sample {
  const fields = fieldsOfLine(line, columns);
  const stated = { ...fields, language: fields.language ?? language };
  const task_id = fields.task_id as string;
  return {
    ...fields,
    id: task_id,
    task_id,
    model: "",
    code: "",
    raw: "",
    language: answerOf(stated, "").language,
  };
}

export function listCases({ suites }: ListPlan): Case[] {
  return suites.flatMap(({ cases }): Case[] => cases);
}

/** How many tests stand in a suite of their own, before the list that can be changed. */
function sizeOfBaseSuite({ suites: [first] }: ListPlan): number {
  return first && BASE_SUITES.includes(first.name) ? first.cases.length : 0;
}

/** A base suite, tests marked `"base": true`, and the first `keepFirst`. */
export function findBaseTests(stored: StoredTask, plan: ListPlan, keepFirst: number): TestSet {
  const inSuite = sizeOfBaseSuite(plan);
  const listed = inSuite > 0 ? [] : listedTests(rowOfLine(stored.line), stored.columns);
  const isBase = (test: number): boolean =>
    test < Math.max(inSuite, keepFirst) || membersOf(listed[test] ?? null)?.get("base") === true;
  return toTestSet([...listCases(plan).keys()].filter(isBase));
}

export function changedTask({ line, columns }: StoredTask, change: Change): StoredTask {
  return { columns, line: lineOf(withTestsChanged(rowOfLine(line), columns, change)) };
}

/** Gives nothing if the line has no lists of tests that can be read. */
export function casesIn({ line, columns }: StoredTask): Case[] | undefined {
  const plan = ifReadable(() => readTests(fieldsOfLine(line, columns)));
  return plan && hasOnlyLists(plan) ? listCases(plan) : undefined;
}

export function isSameCase(one: Case | undefined, other: Case | undefined): boolean {
  const textOf = (test: Case): string =>
    "args" in test
      ? exactLiteral([test.args, test.expected === undefined ? [] : [test.expected, Boolean(test.fromJson)]])
      : JSON.stringify([test.input, test.output]);
  return one !== undefined && other !== undefined && textOf(one) === textOf(other);
}

/**
 * The line with only these tests. A loosely written test is read by the look of its neighbours, so one more may have
 * to stay as a witness. If no single one will do, they all stay.
 */
export function withOnly(
  stored: StoredTask,
  plan: ListPlan,
  tests: number[],
): { line: string; tests: number[] } {
  const cases = listCases(plan);
  const first = sizeOfBaseSuite(plan);
  const attempt = (wanted: number[]): { line: string; tests: number[] } | undefined => {
    const kept = new Set(wanted);
    const changed = changedTask(stored, (listed) => listed.filter((_, at) => kept.has(first + at)));
    const read = casesIn(changed);
    const isRight =
      read?.length === wanted.length && wanted.every((test, at) => isSameCase(cases[test], read[at]));
    return isRight ? { line: changed.line, tests: wanted } : undefined;
  };
  const all = [...cases.keys()];
  if (tests.length === all.length) return { line: stored.line, tests };
  let written = attempt(tests);
  for (const witness of all.slice(first, first + MOST_TRIED_AS_WITNESS))
    if (!written && !tests.includes(witness)) written = attempt([...tests, witness].sort((a, b) => a - b));
  return written ?? { line: stored.line, tests: all };
}
