import { capitalised, count, shorten } from "../../base/text.js";
import type { NamedTest, Score, TestFailure } from "../../records/score.js";
import { sum } from "../../stats/describe.js";
import { describeFailure, type SuiteResult } from "./suite.js";

/** Of one suite. A table can make more tests than a result should hold. */
const MOST_NAMED = 1000;
const LONGEST_REASON = 300;

/** `results` may end early, after a suite that failed. */
export function scoreOf(names: string[], results: SuiteResult[], details: boolean): Score {
  const suites = results.map((result, at) => ({ ...result, name: names[at] as string }));
  const failures = suites.flatMap(({ name, failures: all }): TestFailure[] => {
    const isOutOfTime = all.some((failure) => failure.out_of_suite_time);
    return all[0] ? [{ suite: name, ...all[0], out_of_suite_time: isOutOfTime || undefined }] : [];
  });
  const [first] = failures;
  const passed = sum(suites.map((suite) => suite.passed));
  const total = sum(suites.map((suite) => suite.total));
  const tests = suites.flatMap(namedTests);
  return {
    value: first ? 0 : 1,
    outcome: first?.outcome ?? "pass",
    suites: Object.fromEntries(
      names.map((name, at) => [
        name,
        at < suites.length ? (suites[at]?.failures[0]?.outcome ?? "pass") : "skipped",
      ]),
    ),
    reason: first
      ? reasonOf(first, names.length > 1)
      : `Passed ${total === 1 ? "its test" : `all ${count(total, "test")}`}.`,
    failures: first && failures,
    ...(tests.length > 0 && { tests }),
    ...(details && {
      passed,
      total,
      failed: Object.fromEntries(
        suites.map(({ name, failures: all }) => [name, all.flatMap(({ index }) => index ?? [])]),
      ),
    }),
  };
}

function namedTests({ name: suite, named = [], failures }: SuiteResult & { name: string }): NamedTest[] {
  const failed = failures.filter(({ name }) => name).values();
  return named.slice(0, MOST_NAMED).map(({ name, outcome }) => {
    const failure = outcome === "pass" || outcome === "skipped" ? undefined : failed.next().value;
    const reason = failure && shorten(describeFailure({ ...failure, name: undefined }), LONGEST_REASON);
    return { suite, name, outcome, ...(reason && { reason }) };
  });
}

function reasonOf(failure: TestFailure, nameSuite: boolean): string {
  const text = describeFailure(failure);
  if (failure.index === undefined) return capitalised(text);
  return `Test ${failure.index + 1}${nameSuite ? ` of ${failure.suite}` : ""}: ${text}`;
}
