/** One run of a sample through some tests of a suite of argument lists. */

import { MIB } from "../../base/limits.js";
import { type CallResult, runCalls } from "../../execution/run-calls.js";
import { timedOut } from "../../execution/sandbox/failure.js";
import { sum } from "../../stats/describe.js";
import { type Contestant, type Failure, type Setting, secondsAllowed } from "./bench.js";
import { type Expectations, UNDECIDED } from "./expectations.js";

/** Of the results that wait for the reference to catch up. */
const MOST_WAITING_BYTES = 512 * MIB;
/** A limit that turns out to be higher by less than this is not worth another run. */
const NEGLIGIBLE_SECONDS = 0.2;
const LOAD_SECONDS = 4;

export interface Attempt {
  failures: Failure[];
  passed: number;
  /** The sample's own, before its first failure. */
  secondsToFail: number;
}

interface Waiting {
  index: number;
  result: CallResult;
  /** The limit that it ran under. */
  seconds: number;
}

export async function attemptCalls(
  contestant: Contestant,
  { tests, totalSeconds }: { tests: number[]; totalSeconds(): number },
  expectations: Expectations,
  setting: Setting,
): Promise<Attempt> {
  const { workbench, limits, details } = setting;
  const limitOf = (index: number): number => secondsAllowed(limits, expectations.known.seconds[index]);
  const stepOf = (index: number): number => limitOf(index) + expectations.secondsToSend(index);
  const attempt: Attempt = { failures: [], passed: 0, secondsToFail: 0 };
  const waiting: Waiting[] = [];
  const { takesDigests } = expectations;
  const wasComplete = expectations.isComplete();
  let waitingBytes = 0;
  let step = 0;
  let isUndecided = false;

  const isDecided = (): boolean => isUndecided || (!details && attempt.failures.length > 0);
  const judge = ({ index, result, seconds }: Waiting): void => {
    const wasCutShort =
      "text" in result &&
      result.outcome === "timeout" &&
      (result.isTotal ? !wasComplete : stepOf(index) > seconds + NEGLIGIBLE_SECONDS);
    const failure = wasCutShort
      ? UNDECIDED
      : expectations.check(index, withinLimit(result, limitOf(index)), contestant, takesDigests);
    if (failure === UNDECIDED) isUndecided = true;
    else if (failure) attempt.failures.push(failure);
    else attempt.passed++;
    if (attempt.failures.length === 0 && "seconds" in result) attempt.secondsToFail += result.seconds;
  };
  const judgeWhatIsKnown = (): void => {
    while (waiting[0] && expectations.has(waiting[0].index) && !isDecided()) {
      const next = waiting.shift() as Waiting;
      waitingBytes -= sizeOf(next.result);
      judge(next);
    }
  };

  const inputs = expectations.inputsFor(contestant.language);
  const mishap = await runCalls(workbench.sandbox, contestant.launch, {
    inputs: tests.map((index) => inputs[index] as Buffer),
    secondsFor(at) {
      step = stepOf(tests[at] as number);
      return step;
    },
    // A task's own limit is for an input, and not for starting up.
    loadSeconds: setting.plan.timeLimit === undefined ? limits.least : Math.max(limits.least, LOAD_SECONDS),
    takesDigests,
    totalSeconds: totalSeconds() + sum(tests.map((index) => expectations.secondsToSend(index))),
    onResult(at, result) {
      waiting.push({ index: tests[at] as number, result, seconds: step });
      waitingBytes += sizeOf(result);
      judgeWhatIsKnown();
      isUndecided ||= waitingBytes > MOST_WAITING_BYTES;
      return !isDecided() && (details || !("text" in result));
    },
  });
  if (mishap) attempt.failures.push({ outcome: mishap.outcome, actual: mishap.text });
  await expectations.until(() => {
    judgeWhatIsKnown();
    return waiting.length === 0 || isDecided();
  });
  if (!isUndecided) return attempt;
  await expectations.completeWithValues();
  return attemptCalls(contestant, { tests, totalSeconds }, expectations, setting);
}

function sizeOf(result: CallResult): number {
  return "value" in result ? result.value.length : 0;
}

/** A call can overrun and return between two of the warden's reports. */
function withinLimit(result: CallResult, seconds: number): CallResult {
  return "seconds" in result && result.seconds > seconds ? timedOut(seconds) : result;
}
