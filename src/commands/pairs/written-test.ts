/** Verifies a test that a model wrote: an input, and the output that it expects. */
import { RowProblem } from "../../base/errors.js";
import { readTests } from "../../input/read-tests.js";
import type { Sample } from "../../records/sample.js";
import { type Score, unscored } from "../../records/score.js";
import type { TestPlan } from "../../records/tests/test-plan.js";
import { firstWrongLine } from "../../scorers/tests/accept-output.js";
import { acceptsValue } from "../../scorers/tests/accept-value.js";
import { parseArguments, parseLiteral } from "../../values/literal.js";
import { STRICT } from "../../values/policy.js";
import { exactLiteral } from "../../values/show-value.js";

/** `add(1, 2)`, as against the bare arguments `1, 2`. */
const WHOLE_CALL = /^(?!(?:set|frozenset|float|complex)\()[\w.]+\((.*)\)$/s;

type RunCode = (code: string, changes: Partial<Sample>) => Promise<Score>;

/** The task's own tests decide if they have this input, and otherwise its reference does. */
export async function checkWrittenTest(sample: Sample, input: string, runCode: RunCode): Promise<Score> {
  try {
    const plan = readTests(sample);
    const readsInput = plan.suites.some(({ form }) => form === "stdin");
    const args = WHOLE_CALL.exec(input.trim())?.[1] ?? input;
    const known = readsInput
      ? meetsKnownOutput(plan, input, sample.code)
      : meetsKnownValue(plan, args, sample.code);
    if (known !== undefined)
      return {
        value: Number(known),
        reason: `The task's tests expect ${known ? "the same" : "another"} output.`,
      };
    const [reference] = sample.reference ?? [];
    if (reference === undefined)
      return unscored(
        "missing_field",
        `The task's tests do not have this input, and there is no "reference" to run on it.`,
      );
    const test = readsInput
      ? { stdin: input, stdout: sample.code }
      : { args_literal: args, expected_literal: sample.code.trim() };
    const tests = { entry_point: plan.entryPoint, atol: plan.tolerance, cases: [test] };
    const run = await runCode(reference, { tests, exactTests: JSON.stringify(tests), reference: undefined });
    if (run.outcome === "error" || run.outcome === "timeout")
      return unscored("invalid_test", `The reference gives no result for this input. ${run.reason}`);
    return run.value === null
      ? run
      : { value: run.value, reason: `The reference was run on it. ${run.reason}` };
  } catch (error) {
    if (error instanceof RowProblem)
      return unscored("invalid_test", `The test cannot be read: ${error.message}`);
    throw error;
  }
}

function meetsKnownOutput(plan: TestPlan, input: string, output: string): boolean | undefined {
  const cases = plan.suites.flatMap((suite) => (suite.form === "stdin" ? suite.cases : []));
  const known = cases.find(
    (test) => firstWrongLine({ ...plan, tolerance: 0 }, input, test.input) === undefined,
  );
  return known?.output === undefined ? undefined : firstWrongLine(plan, output, known.output) === undefined;
}

function meetsKnownValue(plan: TestPlan, written: string, output: string): boolean | undefined {
  const [args, actual] = [parseArguments(written), parseLiteral(output.trim())];
  const literal = exactLiteral(args);
  const cases = plan.suites.flatMap((suite) => (suite.form === "calls" ? suite.cases : []));
  const known = cases.find((test) => test.expected !== undefined && exactLiteral(test.args) === literal);
  if (known?.expected === undefined) return undefined;
  const { expected, fromJson = false } = known;
  return acceptsValue(plan, { args, actual, expected, fromJson, equality: STRICT, followsFloats: false });
}
