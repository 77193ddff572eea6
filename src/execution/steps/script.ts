/** Drives a built program through its test code, and demands proof of the end. */
import { randomUUID } from "node:crypto";
import type { FailedTest, Observation, TestResults } from "../observation.js";
import { DEFAULT_SECONDS, type Script } from "../program.js";
import { explainEnding, GARBLED, type OwnFailure } from "../sandbox/failure.js";
import { INPUT_FILE, observes, runProcess, type Start, seenAtEnd } from "./process.js";

/** A loop of failing assertions need not be listed to its end. */
const MOST_FAILURES = 10_000;

/** A script that does not come to its end has a `failure`, which is also the last of its failed tests. */
export async function runScript(start: Start, step: Script): Promise<Observation> {
  const { totalSeconds } = start.options;
  const seconds = step.seconds ?? start.options.seconds ?? DEFAULT_SECONDS;
  const token = randomUUID();
  const tests: TestResults = { passed: 0, failed: [] };
  let isLoaded = false;
  let isOver = false;
  let failure: OwnFailure | undefined;
  const fail = (test: FailedTest): void => {
    tests.failed.push({ index: isLoaded ? tests.passed + tests.failed.length : undefined, ...test });
  };
  const end = (why?: OwnFailure): "stop" => {
    if (why) fail({ outcome: why.kind, actual: why.text });
    failure = why && (isLoaded ? why : { ...why, stage: "load" });
    isOver = true;
    return "stop";
  };
  const onFrame = (frame: Buffer): number | "stop" => {
    if (isOver) return "stop";
    const text = frame.toString();
    if (text === "L") isLoaded = true;
    else if (text.startsWith("X")) return end({ kind: "error", text: text.slice(1) });
    else if (text === `Z${token}`) {
      end();
      // What a harness has buffered comes out when it exits.
      return observes(start, "stdout") ? seconds : "stop";
    } else if (text.startsWith(`U${token}`)) {
      tests.unsupported = text.slice(1 + token.length);
      return end();
    } else if (text.startsWith("Tp")) tests.passed++;
    else if (/^T[fe]/.test(text))
      fail({ outcome: text[1] === "f" ? "fail" : "error", ...splitParts(text.slice(2)) });
    else return end(GARBLED);
    return tests.failed.length >= (step.goesOn ? MOST_FAILURES : 1) ? end() : seconds;
  };
  const ending = await runProcess(start, {
    files: { [INPUT_FILE]: token },
    seconds,
    totalSeconds,
    onFrame,
  });
  // A harness that cannot go on after a failure just exits.
  if (!isOver && (tests.failed.length === 0 || ending.limit)) end(explainEnding(ending, seconds));
  return {
    tests,
    cpu: ending.cpuSeconds,
    ...(observes(start, "stdout") && { stdout: ending.stdout.toString() }),
    ...seenAtEnd(start, ending),
    ...(failure && { failure }),
  };
}

function splitParts(text: string): Pick<FailedTest, "input" | "expected" | "actual"> {
  const [input, expected, actual] = text.split("\0");
  return actual === undefined
    ? { actual: text }
    : { input: input || undefined, expected: expected || undefined, actual };
}
