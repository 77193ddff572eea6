/** Runs a task's reference on a suite of argument lists. Its results can be used while it is still running. */

import { MIB } from "../../base/limits.js";
import { type CallResult, runCalls } from "../../execution/run-calls.js";
import { decodeValue, holdsForeignObject, sizeOfValue } from "../../execution/sandbox/wire.js";
import type { Call } from "../../records/tests/test-plan.js";
import { showValue } from "../../values/show-value.js";
import { type Contestant, referenceFault, referenceLimits, type Setting, SetUpFault } from "./bench.js";
import { checkCall } from "./check-call.js";
import { isDigest, isMadeOfFloats, type ReferenceResults } from "./reference-results.js";

const MOST_RESULT_BYTES = 2048 * MIB;

export interface ReferenceRun {
  cases: Call[];
  inputs: Buffer[];
  takesDigests: boolean;
  /** Filled as the results arrive. */
  results: ReferenceResults;
  /** Called after each, with the seconds so far. Gives whether to go on. */
  onProgress(seconds: number): boolean;
}

export async function runReference(
  reference: Contestant,
  run: ReferenceRun,
  setting: Setting,
): Promise<void> {
  const { cases, inputs, results, takesDigests } = run;
  const { seconds, totalSeconds } = referenceLimits(setting.limits);
  const total = { bytes: 0, seconds: 0 };
  let fault: SetUpFault | undefined;
  const onResult = (index: number, result: CallResult): boolean => {
    fault = faultIn(result, index, cases[index] as Call, reference, setting);
    if (fault || "text" in result) return false;
    results.values.push(result.value);
    results.seconds.push(result.seconds);
    results.sizes.push(sizeOfValue(result.value));
    if (results.firstFloats < 0 && isMadeOfFloats(result.value)) results.firstFloats = index;
    total.bytes += result.value.length;
    total.seconds += result.seconds;
    if (total.bytes > MOST_RESULT_BYTES)
      fault = new SetUpFault("The reference's results for one suite are over 2 GiB.");
    return !fault && run.onProgress(total.seconds);
  };
  const calls = {
    inputs,
    secondsFor: () => seconds,
    loadSeconds: seconds,
    totalSeconds,
    onResult,
    takesDigests,
  };
  const mishap = await runCalls(setting.workbench.sandbox, reference.launch, calls);
  if (mishap) throw referenceFault({ outcome: mishap.outcome, actual: mishap.text });
  if (fault) throw fault;
}

function faultIn(
  result: CallResult,
  index: number,
  call: Call,
  reference: Contestant,
  setting: Setting,
): SetUpFault | undefined {
  const failure = checkCall(
    { index, call, result, expected: call.expected, followsFloats: false },
    reference,
    { ...setting, isTerse: false },
  );
  if (failure) return referenceFault(failure);
  // Two objects can look the same and differ, so their bytes must not be compared.
  const isCompared = call.expected === undefined && !setting.plan.oracle;
  if (
    !isCompared ||
    "text" in result ||
    isDigest(result.value) ||
    !holdsForeignObject(result.value, reference.language)
  )
    return undefined;
  return new SetUpFault(
    `The task's reference returns ${showValue(decodeValue(result.value), 300)}, which is no plain value and cannot be compared. Use test code.`,
  );
}
