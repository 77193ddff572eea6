/** One sample as EvalPlus's result file has it. */

import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { Suite, TestPlan } from "../../records/tests/test-plan.js";
import { runnableProgram } from "../../replies/program/program.js";
import { exactJson, exactLiteral } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";

type Status = "pass" | "fail" | "timeout" | "unscored";

/** The entry as JSON. The first suite is "base", and any others are "plus". */
export async function resultEntry(sample: Sample, score: Score, plan: TestPlan | undefined): Promise<string> {
  const suites = plan?.suites ?? [];
  const [base, plus] = [suites.slice(0, 1), suites.slice(1)];
  const solution = plan ? (await runnableProgram(sample, plan)).code : sample.code;
  return jsonObject({
    task_id: JSON.stringify(sample.task_id),
    solution: JSON.stringify(solution),
    base_status: JSON.stringify(findStatus(base, score)),
    plus_status: JSON.stringify(plus.length > 0 ? findStatus(plus, score) : null),
    base_fail_tests: exactJson(base.flatMap((suite) => failedInputs(suite, score))),
    plus_fail_tests: exactJson(plus.flatMap((suite) => failedInputs(suite, score))),
    ...(score.value === null && { cause: JSON.stringify(score.cause) }),
  });
}

/** An object of values that are JSON already, spaced as Python writes it. */
export function jsonObject(members: Record<string, string>): string {
  const pairs = Object.entries(members).map(([key, json]) => `${JSON.stringify(key)}: ${json}`);
  return `{${pairs.join(", ")}}`;
}

/** EvalPlus calls an error or a slow test `fail`, and keeps `timeout` for a whole suite that ran out of time. */
function findStatus(suites: Suite[], score: Score): Status {
  if (score.value === null) return "unscored";
  const failed = suites.find(({ name }) => (score.suites?.[name] ?? score.outcome) !== "pass");
  if (!failed) return "pass";
  const ranOut = score.failures?.some(
    ({ suite, out_of_suite_time }) => suite === failed.name && out_of_suite_time,
  );
  return ranOut ? "timeout" : "fail";
}

function failedInputs(suite: Suite, { failures = [], failed }: Score): Value[][] {
  const own = failures.filter((failure) => failure.suite === suite.name);
  const didNotLoad = own.some(({ index }) => index === undefined);
  if (suite.form === "code" || didNotLoad) return [];
  const positions = failed?.[suite.name] ?? own.map(({ index }) => index as number);
  return positions.flatMap((at) => {
    const test = suite.cases[at];
    return test === undefined ? [] : ["args" in test ? asWritten(test.args) : [test.input]];
  });
}

/** JSON has no complex numbers, so EvalPlus writes each number of such a call as Python prints it. */
function asWritten(args: Value[]): Value[] {
  const isComplex = (value: Value): boolean =>
    typeof value === "object" && value !== null && "kind" in value && value.kind === "complex";
  if (!args.some(isComplex)) return args;
  return args.map((value) => (isComplex(value) || typeof value === "number" ? exactLiteral(value) : value));
}
