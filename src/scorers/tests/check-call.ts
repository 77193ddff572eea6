/** Holds the result of one call against the right value. */

import type { CallResult } from "../../execution/run-calls.js";
import { GARBLED } from "../../execution/sandbox/failure.js";
import { decodeValue, Garbled } from "../../execution/sandbox/wire.js";
import type { Call } from "../../records/tests/test-plan.js";
import { showValue } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";
import { type Answer, acceptsValue } from "./accept-value.js";
import type { Failure, Runnable, Setting } from "./bench.js";
import { SHOWN, showDifference } from "./show-difference.js";

export interface Checked extends Pick<Answer, "largestOfReference"> {
  index: number;
  call: Call;
  result: CallResult;
  /** Absent only for a reference's own mishap. */
  expected: Value | undefined;
  followsFloats: boolean;
}

export function checkCall(
  checked: Checked,
  { language, entryPoint = "" }: Runnable,
  { plan, reference, isTerse }: Setting,
): Failure | undefined {
  const { index, call, result, expected, followsFloats, largestOfReference } = checked;
  const notation = language === "python" ? "literal" : "json";
  const show = (value: Value): string => (isTerse ? "" : showValue(value, SHOWN, notation));
  const failure = (outcome: Failure["outcome"], actual: string): Failure => ({
    index,
    outcome,
    input: `${entryPoint}(${show(call.args).replace(/^\[|\]$/g, "")})`,
    expected: expected === undefined ? undefined : show(expected),
    actual,
  });
  if ("text" in result) return { ...failure(result.outcome, result.text), out_of_suite_time: result.isTotal };
  if (expected === undefined) return undefined;
  let actual: Value;
  try {
    actual = decodeValue(result.value);
  } catch (error) {
    if (error instanceof Garbled) return failure("error", GARBLED.text);
    throw error;
  }
  const isPython =
    language === "python" && (call.expected !== undefined || reference?.runnable.language === "python");
  const answer = {
    args: call.args,
    actual,
    expected,
    isPython,
    fromJson: call.fromJson ?? false,
    followsFloats,
    largestOfReference,
  };
  return acceptsValue(plan, answer)
    ? undefined
    : { ...failure("fail", ""), ...(!isTerse && showDifference(actual, expected, notation)) };
}
