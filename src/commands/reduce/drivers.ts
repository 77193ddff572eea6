/** Runs a program on any tests of a suite, under any limits, and says what each test did. */

import { type CallResult, runCalls } from "../../execution/run-calls.js";
import { runWithInput } from "../../execution/run-with-input.js";
import { decodeValue } from "../../execution/sandbox/wire.js";
import type { Program } from "../../languages/parts/runner.js";
import type { CallSuite, InputSuite } from "../../records/tests/test-plan.js";
import type { Contestant, Runnable, Setting } from "../../scorers/tests/bench.js";
import { calledProgram } from "../../scorers/tests/call-suite.js";
import { Expectations, UNDECIDED } from "../../scorers/tests/expectations.js";
import { inputChecker } from "../../scorers/tests/input-suite.js";
import { isDigest, LARGEST_STORED } from "../../scorers/tests/reference-results.js";
import { sum } from "../../stats/describe.js";
import type { Value } from "../../values/value.js";

/** Below this, starting a process or warming a compiler would look like an overrun. */
const LEAST_SECONDS = { call: 0.3, process: 1 };

export type ListSuite = CallSuite | InputSuite;
export type Verdict = "pass" | "fail" | "timeout";

export interface Trial {
  tests: number[];
  secondsFor(test: number): number;
  /** The limits are far below the suite's own, and are raised to what the runner can tell from noise. */
  isQuick: boolean;
  /** Gives whether to go on. */
  onVerdict(test: number, verdict: Verdict, seconds: number): boolean;
}

export interface KnownTest {
  input: Value[] | string;
  /** Absent where it is too large to keep. */
  result?: Value;
  resultBytes: number;
  /** The reference's. */
  seconds: number;
}

export interface Driver {
  tests: KnownTest[];
  programOf(runnable: Runnable): Program;
  /** Gives false if the program does not load. */
  run(contestant: Contestant, trial: Trial): Promise<boolean>;
  /** The text that the program returns or prints for each test, if any. */
  textsOf(contestant: Contestant, secondsFor: Trial["secondsFor"]): Promise<(string | undefined)[]>;
}

/** Runs the reference, and rejects with a `SetUpFault` if that fails. */
export function driverFor(suite: ListSuite, setting: Setting): Promise<Driver> {
  const terse = { ...setting, isTerse: true };
  return suite.form === "calls" ? callDriver(suite, terse) : inputDriver(suite, terse);
}

async function callDriver(suite: CallSuite, setting: Setting): Promise<Driver> {
  const { workbench, limits, plan } = setting;
  const programOf = (runnable: Runnable): Program => calledProgram(runnable, plan);
  const expectations = new Expectations(suite, setting, programOf);
  await expectations.prepare();
  await expectations.until(() => expectations.isComplete());
  const { values, sizes, seconds } = expectations.known;

  const call = async (
    { launch, language }: Contestant,
    { tests, secondsFor, isQuick }: Omit<Trial, "onVerdict">,
    onResult: (test: number, result: CallResult, limit: number) => boolean,
  ): Promise<boolean> => {
    const inputs = expectations.inputsFor(language);
    const hasAlarm = isQuick && language === "python";
    const own = (at: number): number => secondsFor(tests[at] as number);
    const limit = (at: number): number => (isQuick ? Math.max(LEAST_SECONDS.call, own(at)) : own(at));
    const mishap = await runCalls(workbench.sandbox, launch, {
      inputs: tests.map((test) => inputs[test] as Buffer),
      secondsFor: (at) => limit(at) + expectations.secondsToSend(tests[at] as number),
      alarmFor: hasAlarm ? own : undefined,
      loadSeconds: limits.least,
      totalSeconds: limits.suite + sum(tests.map((_, at) => 2 * limit(at))),
      takesDigests: expectations.takesDigests,
      onResult: (at, result) => onResult(tests[at] as number, result, hasAlarm ? own(at) : limit(at)),
    });
    return !mishap;
  };

  const run: Driver["run"] = async (contestant, trial) => {
    if (trial.tests.length === 0) return true;
    const { takesDigests } = expectations;
    const needValues: number[] = [];
    let goesOn = true;
    const loads = await call(contestant, trial, (test, result, limit) => {
      const spent = "seconds" in result ? result.seconds : 0;
      if ("text" in result ? result.outcome === "timeout" : !trial.isQuick && spent > limit)
        goesOn = trial.onVerdict(test, "timeout", limit);
      else {
        const failure = "text" in result || expectations.check(test, result, contestant, takesDigests);
        if (failure === UNDECIDED) needValues.push(test);
        else goesOn = trial.onVerdict(test, failure ? "fail" : "pass", spent);
      }
      return goesOn;
    });
    if (needValues.length === 0 || !goesOn) return loads;
    await expectations.completeWithValues();
    return run(contestant, { ...trial, tests: needValues });
  };

  return {
    tests: suite.cases.map(({ args, expected }, test) => {
      const value = values[test];
      const isKept = value !== undefined && !isDigest(value) && value.length <= LARGEST_STORED;
      return {
        input: args,
        result: isKept ? decodeValue(value) : expected,
        resultBytes: sizes[test] ?? 0,
        seconds: seconds[test] ?? 0,
      };
    }),
    programOf,
    run,
    async textsOf(contestant, secondsFor) {
      const texts: (string | undefined)[] = suite.cases.map(() => undefined);
      if (texts.length === 0) return texts;
      await call(contestant, { tests: [...texts.keys()], secondsFor, isQuick: false }, (test, result) => {
        if ("value" in result) texts[test] = String(decodeValue(result.value));
        return true;
      });
      return texts;
    },
  };
}

async function inputDriver(suite: InputSuite, setting: Setting): Promise<Driver> {
  const { programOf, attempt, ofReference } = inputChecker(suite, setting);
  const known = await ofReference();
  const outputs = suite.cases.map(({ output }, test) => output ?? known[test]?.output ?? "");
  return {
    tests: suite.cases.map(({ input }, test) => ({
      input,
      result: outputs[test],
      resultBytes: outputs[test]?.length ?? 0,
      seconds: known[test]?.seconds ?? 0,
    })),
    programOf,
    async run(contestant, { tests, secondsFor, isQuick, onVerdict }) {
      for (const test of tests) {
        const limit = Math.max(isQuick ? LEAST_SECONDS.process : 0, secondsFor(test));
        const result = await attempt(contestant, test, limit, outputs[test]);
        const goesOn = !("outcome" in result)
          ? onVerdict(test, "pass", result.seconds)
          : result.outcome === "timeout"
            ? onVerdict(test, "timeout", limit)
            : onVerdict(test, "fail", 0);
        if (!goesOn) break;
      }
      return true;
    },
    async textsOf({ launch }, secondsFor) {
      const texts: (string | undefined)[] = [];
      for (const [test, { input }] of suite.cases.entries()) {
        const result = await runWithInput(setting.workbench.sandbox, launch, {
          input,
          seconds: secondsFor(test),
        });
        texts.push("output" in result ? result.output : undefined);
      }
      return texts;
    },
  };
}
