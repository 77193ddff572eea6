/** Takes a row's tests out of its columns, in a form that survives the spool. */
import { isRecord, tryParseJson } from "../../base/text.js";
import { normaliseName } from "../field-names.js";
import { asText, asTexts } from "../field-values.js";
import type { RowColumns } from "../row-columns.js";
import type { Fields } from "../sample.js";

type Tests = Pick<Fields, "tests" | "exactTests">;

/** These are kept as their exact text. */
const VALUE_COLUMNS = ["base_input", "plus_input", "public_test_cases", "private_test_cases", "input_output"];
const CODE_COLUMNS = ["test", "test_list", "test_script"];
export const ENTRY_POINT_COLUMNS = ["entry_point", "entrypoint", "function_name", "fn_name", "func_name"];
export const SET_UP_COLUMNS = ["test_imports", "test_setup", "test_setup_code"];

export function takeTests(columns: RowColumns): Tests {
  const tests = columns.take("tests", (value) => value, "tests");
  if (tests === undefined) return { tests: takeDatasetColumns(columns) };
  const isPlain = typeof tests !== "object" || asTexts(tests) !== undefined;
  return isPlain ? { tests } : { tests, exactTests: columns.exact(columns.namesOf("tests")[0] as string) };
}

/** The columns that `tests` was made of, if it was not a column itself. */
export function datasetColumnsOf({ tests, exactTests }: Tests): Record<string, unknown> | undefined {
  return exactTests === undefined && isRecord(tests) ? tests : undefined;
}

/** Copying a task's `test` into a sample's row must not hide the task's fuller tests, so data sets' columns are merged. */
export function joinTests(sample: Tests, task: Tests | undefined): Tests {
  const [own, shared] = [datasetColumnsOf(sample), task && datasetColumnsOf(task)];
  if (own && shared) return { tests: { ...shared, ...own } };
  const { tests, exactTests } = sample.tests === undefined && task ? task : sample;
  return { tests, exactTests };
}

/** One of the other columns, by any spelling of its name. A blank one is absent. */
export function columnOf({ columns }: Fields, names: readonly string[]): unknown {
  const filled = Object.entries(columns).filter(([, value]) => value !== null && value !== "");
  return names
    .map((name) => filled.find(([key]) => normaliseName(key) === name)?.[1])
    .find((value) => value !== undefined);
}

function takeDatasetColumns(columns: RowColumns): Record<string, unknown> | undefined {
  const found: Record<string, unknown> = {};
  const take = (name: string, read: (value: unknown) => unknown): void => {
    const value = columns.has(name) ? columns.takeFirst([name], read) : undefined;
    if (value !== undefined) found[name] = value;
  };
  for (const name of VALUE_COLUMNS)
    take(name, (value) => (typeof value === "object" ? columns.exact(name) : asText(value)));
  // A column called `test` may as well say which split or experiment a row belongs to.
  for (const name of CODE_COLUMNS)
    take(name, (value) => (asTexts(value)?.some((text) => /\(|\bassert\s/.test(text)) ? value : undefined));
  if (Object.keys(found).length === 0) return undefined;

  for (const name of SET_UP_COLUMNS) take(name, (value) => asTexts(value) && value);
  if (found.base_input && columns.has("plus_input")) found.plus_input ??= "[]";
  // LiveCodeBench's samples have a `metadata` of their own, which would hide their task's.
  const metadata = columns.peek("metadata");
  const stated = typeof metadata === "string" ? tryParseJson(metadata) : metadata;
  if ((found.public_test_cases || found.private_test_cases) && isRecord(stated) && asText(stated.func_name))
    found.func_name = stated.func_name;
  return found;
}
