/** From a sample's or a task's fields to its tests. `docs/input.md` shows every shape. */

import { RowProblem } from "../base/errors.js";
import { sha256 } from "../base/text.js";
import { DATASETS, TEST_COLUMNS } from "../datasets/list.js";
import { findChecker } from "../records/checker.js";
import { asText } from "../records/field-values.js";
import { ANSWER_FIELDS, type Fields, type Sample, statementOf } from "../records/sample.js";
import { readCases, subjectOf } from "../records/tests/cases.js";
import { readKeptChecks } from "../records/tests/kept-checks.js";
import {
  firstMember,
  firstName,
  listIn,
  type Members,
  membersOf,
  unwrapped,
  within,
  wrongShape,
} from "../records/tests/members.js";
import { casesOfParallelLists, hasParallelLists } from "../records/tests/parallel-lists.js";
import {
  CONTEST_COLUMN,
  columnOf,
  datasetColumnsOf,
  ENTRY_POINT_COLUMNS,
  SET_UP_COLUMNS,
  TASK_STATEMENT,
  TIME_LIMIT_COLUMN,
  TOLERANCE_COLUMNS,
} from "../records/tests/test-columns.js";
import { readTestFiles } from "../records/tests/test-files.js";
import type { Suite, TestPlan } from "../records/tests/test-plan.js";
import { secondsOf } from "../records/tests/time-limit.js";
import { parseLiteral } from "../values/literal.js";
import { valueOfMemory } from "../values/memory-value.js";
import { floatOfText } from "../values/number-text.js";
import type { Value } from "../values/value.js";
import { sequenceOf } from "../values/value-parts.js";

export const CASE_LISTS = ["cases", "tests", "test_cases", "test", "test_list", "test_script", "code"];
const GENERATED_COLUMNS = TEST_COLUMNS.flatMap(({ values = [], isGenerated }) => (isGenerated ? values : []));
const LONGEST_CHECKED_LIST = 1000;
/** Every other field counts towards the identity of the tests, so that a new one cannot be forgotten. */
const NOT_OF_TESTS: (keyof Sample)[] = [
  ...ANSWER_FIELDS,
  ...(["id", "model", "raw", "languageSource", "label", "variant_of", "images", "instructions"] as const),
  ...(["columns", "checkerNamedIn", "databaseNamedIn"] as const),
];

/** Throws a `RowProblem` if there are no tests, or if they cannot be read. */
export function readTests(fields: Fields): TestPlan {
  if (fields.tests === undefined) throw new RowProblem('there are no tests. Add a "tests" column.');
  const given = within('"tests"', () =>
    fields.exactTests === undefined
      ? unwrapped(valueOfMemory(fields.tests))
      : parseLiteral(fields.exactTests),
  );
  const members = withInputOutput(membersOf(given) ?? new Map([["tests", given]]));
  const setting = (names: string[]): Value =>
    firstMember(members, names) ?? valueOfMemory(columnOf(fields, names));
  const entryPoint = entryPointOf(firstMember(members, ["function"]) ?? setting(ENTRY_POINT_COLUMNS));
  const tolerance = toleranceOf(setting(TOLERANCE_COLUMNS));

  const plan = planOf(members, given, fields, entryPoint);
  if (plan.suites.every(isEmpty)) throw new RowProblem("the tests are empty. Add one, or remove the row.");
  const suites = plan.suites.map((suite) =>
    suite.form === "code"
      ? {
          ...suite,
          code: [...SET_UP_COLUMNS.flatMap((name) => linesOf(name, setting([name]))), suite.code].join("\n"),
        }
      : suite,
  );
  return {
    ...plan,
    suites,
    entryPoint,
    tolerance,
    checker: suites.some(({ form }) => form !== "code")
      ? (findChecker({ checker: members.get("checker") }) ?? findChecker(fields))
      : undefined,
    timeLimit: secondsOf(setting([TIME_LIMIT_COLUMN])) ?? plan.timeLimit,
    statement: taskStatement(fields),
    starter: fields.prompt,
    files: suites.every(({ form }) => form === "code")
      ? within('"files"', () => readTestFiles(members.get("files") ?? null))
      : undefined,
    environment: fields.environment,
  };
}

/** The same text for samples whose tests and reference are the same, however their other columns differ. */
export function identityOfTests(fields: Fields): string {
  const tests = fields.exactTests === undefined ? fields.tests : undefined;
  const ofTask = Object.entries({ ...fields, tests, problem: taskStatement(fields) })
    .filter(([name, value]) => value !== undefined && !NOT_OF_TESTS.includes(name as keyof Sample))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const settings = [ENTRY_POINT_COLUMNS, TOLERANCE_COLUMNS, TIME_LIMIT_COLUMN, CONTEST_COLUMN, SET_UP_COLUMNS]
    .flat()
    .map((name) => columnOf(fields, [name]));
  return JSON.stringify([ofTask, settings]);
}

/** The samples of a task share one object of tests, which can hold megabytes. */
const hashes = new WeakMap<object, string>();

/** The same for rows from which `readTests` reads the same. It is quicker to find than either that or their identity. */
export function keyOfTests(fields: Fields): string {
  const { tests, exactTests, columns, checkerNamedIn } = fields;
  const isObject = exactTests === undefined && typeof tests === "object" && tests !== null;
  if (isObject && !hashes.has(tests)) hashes.set(tests, sha256(JSON.stringify(tests)));
  // A column can mark a data set by its mere presence.
  const context = [checkerNamedIn, ...Object.keys(columns)];
  return identityOfTests({ ...fields, tests: isObject ? [hashes.get(tests)] : tests }) + context;
}

/** Neighbouring rows often carry the same tests, and then share what `read` makes of them. */
export function onceForNeighbours<Row extends Fields, T>(read: (row: Row) => T): (row: Row) => T {
  let last: { key: string; result: T } | undefined;
  return (row) => {
    const key = keyOfTests(row);
    if (last?.key !== key) last = { key, result: read(row) };
    return last.result;
  };
}

/** Throws what `readTests` would, in less time. Says whether some test leaves its result to the reference. */
export function checkTests(fields: Fields): { needsReference: boolean; hasChecker: boolean } {
  const columns = datasetColumnsOf(fields);
  const abridged = Object.entries(columns ?? {}).map(([name, text]) => {
    const isLong = GENERATED_COLUMNS.includes(name) && String(text).length > LONGEST_CHECKED_LIST;
    return [name, isLong && /^\[\s*\[/.test(String(text)) && String(text).endsWith("]") ? "[[]]" : text];
  });
  const plan = readTests(columns ? { ...fields, tests: Object.fromEntries(abridged) } : fields);
  return { needsReference: needsReference(plan), hasChecker: plan.checker !== undefined };
}

export function needsReference({ suites, checker }: TestPlan): boolean {
  return (
    !checker &&
    suites.some(
      (suite) => suite.form !== "code" && suite.cases.some((one) => !("expected" in one || "output" in one)),
    )
  );
}

/** With the starter code, whose signature and comments say as much. */
function taskStatement(fields: Fields): string | undefined {
  const problem = asText(fields.columns[TASK_STATEMENT]) ?? fields.problem;
  return statementOf({ problem, prompt: fields.prompt }) || undefined;
}

function planOf(members: Members, given: Value, fields: Fields, entryPoint: string | undefined): TestPlan {
  const readPlainly = (): TestPlan => {
    const isParallel = hasParallelLists(members);
    const list = isParallel ? undefined : firstName(members, CASE_LISTS);
    const suite =
      readKeptChecks(members) ??
      within(`"${list ?? "tests"}"`, () => {
        const listed = list === undefined ? given : unwrapped(members.get(list) as Value);
        const cases = isParallel ? casesOfParallelLists(members) : (sequenceOf(listed) ?? [listed]);
        return readCases("tests", cases, subjectOf(fields, entryPoint));
      });
    const isContest = /^true$/i.test(`${columnOf(fields, [CONTEST_COLUMN])}`);
    return { suites: [suite], conventions: isContest ? { isContest } : {} };
  };
  for (const dataset of DATASETS) {
    const plan = dataset.readTests?.({ members, fields, entryPoint, readPlainly });
    if (plan) return plan;
  }
  return readPlainly();
}

/** Contests keep their tests, and the name of their function, in one column of JSON. */
function withInputOutput(members: Members): Members {
  const column = members.get("input_output") ?? null;
  if (column === null) return members;
  return within('"input_output"', () => {
    const inner = membersOf(unwrapped(column));
    if (!inner?.has("inputs")) throw wrongShape(column, '{"inputs": […], "outputs": […]}');
    return new Map([...members, ...inner]);
  });
}

function entryPointOf(stated: Value): string | undefined {
  if (stated === null) return undefined;
  if (typeof stated === "string") return stated.trim() || undefined;
  throw new RowProblem(`the entry point: ${wrongShape(stated, "the name of a function").message}`);
}

function toleranceOf(stated: Value): number | undefined {
  if (stated === null) return undefined;
  // A spreadsheet may write a decimal comma.
  const tolerance = typeof stated === "object" ? undefined : floatOfText(String(stated).replace(",", "."));
  if (tolerance !== undefined && Number.isFinite(tolerance) && tolerance >= 0) return tolerance;
  throw new RowProblem(
    `the tolerance: ${wrongShape(stated, "a number of at least 0, such as 1e-6").message}`,
  );
}

function linesOf(name: string, code: Value): string[] {
  return within(`"${name}"`, () => {
    const given = unwrapped(code);
    const lines = typeof given === "string" ? [given] : listIn(given, "code");
    if (!lines.every((line) => typeof line === "string")) throw wrongShape(given, "code");
    return lines.filter((line) => line.trim());
  });
}

function isEmpty(suite: Suite): boolean {
  return suite.form === "code"
    ? suite.code.trim() === "" || suite.checks?.length === 0
    : suite.cases.length === 0;
}
