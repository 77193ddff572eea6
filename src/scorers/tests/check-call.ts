/** Holds the result of one call against the right value. */
import type { Observation } from "../../execution/observation.js";
import type { Call as CallStep } from "../../execution/program.js";
import { GARBLED } from "../../execution/sandbox/failure.js";
import { valueRules } from "../../languages/parts/values.js";
import type { Answer, Call } from "../../records/tests/test-plan.js";
import { LOOSE } from "../../values/policy.js";
import { showValue } from "../../values/show-value.js";
import type { Value } from "../../values/value.js";
import { acceptsValue } from "./accept-value.js";
import { ownFailure } from "./set-up-fault.js";
import { SHOWN, showDifference } from "./show-difference.js";
import type { Candidate, FailedCase, TaskContext } from "./suite.js";

export interface Checked extends Pick<Answer, "largestOfReference"> {
  index: number;
  call: Call;
  seen: Observation;
  /** Absent for the reference, where it decides. */
  expected: Value | undefined;
  followsFloats: boolean;
}

export function callOn({ entryPoint }: Candidate, args: Value[]): CallStep {
  return { kind: "call", name: entryPoint || "solution", args };
}

export function checkCall(
  checked: Checked,
  { language, entryPoint = "" }: Candidate,
  { plan, reference, isTerse }: TaskContext,
): FailedCase | undefined {
  const { index, call, seen, expected, followsFloats, largestOfReference } = checked;
  const { notation, equality } = valueRules(language);
  const show = (value: Value): string => (isTerse ? "" : showValue(value, SHOWN, notation));
  const failed = (outcome: FailedCase["outcome"], actual: string): FailedCase => ({
    index,
    outcome,
    input: `${entryPoint}(${show(call.args).replace(/^\[|\]$/g, "")})`,
    expected: expected === undefined ? undefined : show(expected),
    actual,
  });
  const failure = ownFailure(seen);
  if (failure) return { ...failed(failure.kind, failure.text), out_of_suite_time: failure.isTotal };
  if (expected === undefined) return undefined;
  const actual = seen.returned?.read();
  if (actual === undefined) return failed("error", GARBLED.text);
  // A reference in another language cannot show the differences that the sample's can.
  const isInOwnTerms = call.expected !== undefined || reference?.language === language;
  const answer = {
    args: call.args,
    actual,
    expected,
    equality: isInOwnTerms ? equality : LOOSE,
    fromJson: call.fromJson ?? false,
    followsFloats,
    largestOfReference,
  };
  return acceptsValue(plan, answer)
    ? undefined
    : { ...failed("fail", ""), ...(!isTerse && showDifference(actual, expected, notation)) };
}
