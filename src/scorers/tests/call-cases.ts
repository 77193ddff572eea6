/** The tests of a suite of argument lists: the step for each, and its result against the stated one or the reference's. */

import { MIB } from "../../base/limits.js";
import type { Call as CallStep } from "../../execution/program.js";
import type { Call, CallSuite } from "../../records/tests/test-plan.js";
import { callOn, checkCall, referCall } from "./check-call.js";
import { LARGEST_STORED, largestNumberIn } from "./reference-results.js";
import { once } from "./set-up-fault.js";
import { referenceFor, type SharedReference } from "./shared-reference.js";
import { type Candidate, type Cases, PASS, type TaskContext } from "./suite.js";
import { vetChecker } from "./task-checker.js";

const SLOWEST_BYTES_PER_SECOND = 20 * MIB;

export interface CallCases extends Cases {
  reference: SharedReference;
  /** As `SuiteTester.prepare`. */
  prepare(): Promise<void>;
  step(index: number, candidate: Candidate, seconds: number): CallStep;
}

export function callCases(suite: CallSuite, context: TaskContext): CallCases {
  const reference = referenceFor(suite, context);
  let largest: number | undefined;
  const largestOfReference = (): number => (largest ??= largestNumberIn(reference.results));
  const vet = once(async () => {
    if (!context.checker) return;
    await vetChecker(context.checker, await context.entry(["checker", suite.name]), async () => {
      await reference.fetchValues();
      return suite.cases.map(({ args, expected }, index) => {
        const ofReference = reference.results.values[index]?.read();
        return { input: args, expected: expected === undefined ? ofReference : expected, ofReference };
      });
    });
  });
  const prepare = (): Promise<void> => reference.join().then(vet);
  return {
    reference,
    prepare,
    async known() {
      await prepare();
      await reference.runUntil(() => reference.isComplete());
      const { values, seconds } = reference.results;
      return suite.cases.map(({ args, expected }, index) => {
        const value = values[index];
        const result = value && value.size <= LARGEST_STORED ? value.read() : expected;
        return { input: args, result, resultBytes: value?.size ?? 0, seconds: seconds[index] ?? 0 };
      });
    },
    step(index, candidate, seconds) {
      const step = callOn(candidate, (suite.cases[index] as Call).args);
      step.seconds = seconds;
      step.sendSeconds = (reference.results.values[index]?.size ?? 0) / SLOWEST_BYTES_PER_SECOND;
      return step;
    },
    options: () => ({ takesDigests: reference.takesDigests }),
    check(index, seen, candidate) {
      const { values, firstFloats } = reference.results;
      const call = suite.cases[index] as Call;
      const right = call.expected === undefined ? values[index] : undefined;
      if (right && seen.returned?.hasSameBytes(right)) return PASS;
      if (right && (right.isDigest || seen.returned?.isDigest)) return { kind: "needs values" };
      const checked = {
        index,
        call,
        seen,
        expected: right ? right.read() : call.expected,
        followsFloats: firstFloats >= 0 && index >= firstFloats,
        largestOfReference: right && largestOfReference,
      };
      const referral = context.checker && referCall(checked, candidate, context);
      if (referral) return { kind: "needs checker", ...referral };
      const failure = checkCall(checked, candidate, context);
      return failure ? { kind: "fail", failure } : PASS;
    },
    fetchValues: () => reference.fetchValues(),
  };
}
