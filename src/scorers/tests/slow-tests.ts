/** A guess, before anything has run, at which tasks have slow samples. It only decides the order of work. */
import type { Fields } from "../../records/sample.js";
import { datasetColumnsOf } from "../../records/tests/test-columns.js";

/** Such as `f(100000)` or `[3, 100000]`. A large number sets how long a loop runs, and takes no room in the tests. */
const LARGE_ARGUMENT = /[[(](?:-?\d+, ?)?\d{4,}(?:, ?-?\d+)?[\])]/;
/** With inputs this long, a program whose time grows with their square takes seconds. */
const LONG_TESTS = 500_000;

export function mayBeSlow(fields: Fields): boolean {
  const parts = Object.values(datasetColumnsOf(fields) ?? [fields.exactTests ?? fields.tests]);
  return parts.some((part) => {
    const text = typeof part === "string" ? part : (JSON.stringify(part) ?? "");
    return text.length > LONG_TESTS || LARGE_ARGUMENT.test(text);
  });
}
