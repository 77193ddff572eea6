/** Drives a built program through its test code, and demands proof of the end. */
import { randomUUID } from "node:crypto";
import { INPUT_FILE } from "./run-calls.js";
import { failure, GARBLED, type Mishap, mishapOf } from "./sandbox/failure.js";
import type { Launch, Sandbox } from "./sandbox/job.js";

interface FailedTest {
  /** Absent when the program did not load. */
  index?: number;
  outcome: "fail" | Mishap["outcome"];
  input?: string;
  expected?: string;
  actual: string;
}

export interface TestCodeResult {
  passed: number;
  failed: FailedTest[];
  /** Why the harness cannot give these tests their true verdict. */
  unsupported?: string;
  cpuSeconds: number;
}

export interface TestRun {
  seconds: number;
  totalSeconds: number;
  /** Go on after a failure. */
  goOn: boolean;
  /** The contents of the file `assize-task`, for a harness that reads it. */
  task?: string;
}

/** A loop of failing assertions need not be listed to its end. */
const MOST_FAILURES = 10_000;

export async function runTestCode(
  sandbox: Sandbox,
  launch: Launch,
  { seconds, totalSeconds, goOn, task }: TestRun,
): Promise<TestCodeResult> {
  const token = randomUUID();
  const failed: FailedTest[] = [];
  let passed = 0;
  let isLoaded = false;
  let isOver = false;
  let unsupported: string | undefined;
  const fail = (test: FailedTest): void => {
    failed.push({ index: isLoaded ? passed + failed.length : undefined, ...test });
  };
  const end = (mishap?: Mishap): "stop" => {
    if (mishap) fail({ outcome: mishap.outcome, actual: mishap.text });
    isOver = true;
    return "stop";
  };
  const onFrame = (frame: Buffer): number | "stop" => {
    const text = frame.toString();
    if (text === "L") isLoaded = true;
    else if (text.startsWith("X")) return end(failure(text.slice(1)));
    else if (text === `Z${token}`) return end();
    else if (text.startsWith(`U${token}`)) {
      unsupported = text.slice(1 + token.length);
      return end();
    } else if (text.startsWith("Tp")) passed++;
    else if (/^T[fe]/.test(text))
      fail({ outcome: text[1] === "f" ? "fail" : "error", ...partsOf(text.slice(2)) });
    else return end(GARBLED);
    return failed.length >= (goOn ? MOST_FAILURES : 1) ? end() : seconds;
  };
  const files = { ...launch.files, [INPUT_FILE]: token, ...(task && { "assize-task": task }) };
  const ending = await sandbox.run({ ...launch, files, seconds, totalSeconds, onFrame });
  // A harness that cannot go on after a failure just exits.
  if (!isOver && (failed.length === 0 || ending.limit)) end(mishapOf(ending, seconds));
  return { passed, failed, unsupported, cpuSeconds: ending.cpuSeconds };
}

function partsOf(text: string): Pick<FailedTest, "input" | "expected" | "actual"> {
  const [input, expected, actual] = text.split("\0");
  return actual === undefined
    ? { actual: text }
    : { input: input || undefined, expected: expected || undefined, actual };
}
