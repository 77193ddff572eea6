/** Drives a built program through argument lists. */

import { failure, GARBLED, type Mishap, mishapOf, timedOut } from "./sandbox/failure.js";
import type { Launch, Sandbox } from "./sandbox/job.js";

/** The value is still encoded, since most are compared as bytes. */
export type CallResult = { value: Buffer; seconds: number } | Mishap;

export interface Calls {
  /** Each an encoded list of arguments, framed. */
  inputs: Buffer[];
  secondsFor(index: number): number;
  /** A shorter limit, for a harness that can interrupt a call and go on in the same process. */
  alarmFor?(index: number): number;
  loadSeconds: number;
  totalSeconds: number;
  /** A large value may then come as its digest. */
  takesDigests?: boolean;
  /** Gives whether to go on. */
  onResult(index: number, result: CallResult): boolean;
}

export const INPUT_FILE = "assize-input";
const VALUE_OFFSET = 9;

/** Gives a mishap if the program does not load. After a crash or a timeout, a new process takes the next input. */
export async function runCalls(sandbox: Sandbox, launch: Launch, calls: Calls): Promise<Mishap | undefined> {
  const { inputs, secondsFor, alarmFor, loadSeconds, onResult } = calls;
  let next = 0;
  let goesOn = true;
  let secondsLeft = calls.totalSeconds;
  const take = (result: CallResult): void => {
    goesOn = onResult(next++, result) && next < inputs.length;
  };
  while (goesOn) {
    let isLoaded = false;
    let mishap: Mishap | undefined;
    const onFrame = (frame: Buffer): number | "stop" => {
      const kind = frame.toString("latin1", 0, 1);
      if (!isLoaded && kind === "L") isLoaded = true;
      else if (!isLoaded && kind === "X") mishap = failure(frame.toString("utf8", 1));
      else if (isLoaded && kind === "E") take(failure(frame.toString("utf8", 1)));
      else if (isLoaded && kind === "O" && alarmFor) take(timedOut(alarmFor(next)));
      else if (isLoaded && kind === "V" && frame.length > VALUE_OFFSET)
        take({ value: frame.subarray(VALUE_OFFSET), seconds: frame.readDoubleLE(1) });
      else mishap = GARBLED;
      goesOn &&= next < inputs.length;
      return goesOn && !mishap ? secondsFor(next) : "stop";
    };
    const ending = await sandbox.run({
      ...launch,
      files: {
        ...launch.files,
        [INPUT_FILE]: Buffer.concat(inputs.slice(next)),
        ...(calls.takesDigests && { "assize-digests": "" }),
        ...(alarmFor && { "assize-alarms": doubles(inputs.slice(next).map((_, at) => alarmFor(next + at))) }),
      },
      seconds: loadSeconds,
      totalSeconds: secondsLeft,
      onFrame,
    });
    secondsLeft -= ending.cpuSeconds;
    if (!isLoaded) {
      mishap ??= mishapOf(ending, loadSeconds);
      if (next === 0) return mishap;
    }
    if (!goesOn) break;
    mishap ??= mishapOf(ending, secondsFor(next));
    take(mishap);
    if (!isLoaded || mishap.isTotal || secondsLeft <= 0) break;
  }
  return undefined;
}

function doubles(numbers: number[]): Buffer {
  const bytes = Buffer.alloc(8 * numbers.length);
  for (const [at, number] of numbers.entries()) bytes.writeDoubleLE(number, 8 * at);
  return bytes;
}
