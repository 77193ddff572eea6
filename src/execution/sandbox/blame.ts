/** Tells what the machine did to a job from what the job did itself. A job's own words never settle that. */
import { constants } from "node:os";
import { MIB } from "../../base/limits.js";
import { type Ending, type Job, SandboxFailure } from "./job.js";
import { SAMPLE_LIMITS } from "./limits.js";

/** Those by which an operator or the kernel ends a process. */
const ENDING_SIGNALS = ["SIGHUP", "SIGINT", "SIGKILL", "SIGTERM"] as const;
/** Shells and the JVM exit with 128 and the signal's number. */
const ENDING_STATUSES = ENDING_SIGNALS.map((name) => 128 + constants.signals[name]);
const FULL_BYTES = MIB;
export const SAYS_FULL = /no space left|ENOSPC|quota exceeded|EDQUOT/i;
/** How GCC and Clang say that a program of theirs was killed. */
const DRIVER_SAYS_KILLED =
  /^[\w.+-]+: (fatal )?error: ((Killed|Terminated|Interrupt|Hangup) signal terminated program \w+|[\w.-]+ terminated with signal (1|2|9|15) \[\w+\]|unable to execute command: (Killed|Terminated)(: \d+)?|[\w ]+ command failed due to signal \(use -v to see invocation\))$/;
/** Debian's `sh` does not try again. */
const SAYS_INTERRUPTED = /: Cannot fork$/m;
const KILLED = "a process was killed from outside, perhaps for lack of memory";

/**
 * Runs a job. Rejects with a `SandboxFailure` if the machine ended it or its disk was full. Where the job could have
 * made the signs of that itself, it is run again: a job repeats itself, and an accident does not.
 */
export async function runBlamelessly(job: Job, run: (job: Job) => Promise<Ending>): Promise<Ending> {
  const { onFrame } = job;
  const allowed: (number | "stop")[] = [];
  const recording = (frame: Buffer): number | "stop" => {
    const next = onFrame?.(frame) ?? "stop";
    allowed.push(next);
    return next;
  };
  const ending = await run({ ...job, onFrame: onFrame && recording });
  const fault = faultOfMachine(ending, job.isBuild);
  const doubt = fault ?? doubtAbout(ending);
  if (doubt === undefined) return ending;
  // The frames of the first run have been used, so only its caller can start over.
  if (onFrame && fault) throw new SandboxFailure(fault);
  const again = await run({
    ...job,
    onFrame: onFrame && (() => allowed.shift() ?? "stop"),
    onOutput: undefined,
    stop: undefined,
  });
  const stands = !onFrame || doubtAbout(again) === doubt;
  const failure = faultOfMachine(again, job.isBuild) ?? (stands ? undefined : doubt);
  if (failure) throw new SandboxFailure(failure);
  return onFrame ? ending : again;
}

/** What the machine has certainly done. */
export function faultOfMachine(ending: Ending, isBuild = false): string | undefined {
  const { limit, signal, exitCode, stderr } = ending;
  const { freeBytes, saysFull, sentSignals } = ending.facts;
  if (limit === "disk" || (isBuild && exitCode === 0)) return undefined;
  // A program that fails for lack of space may delete its files before they are measured.
  if (freeBytes < (saysFull ? SAMPLE_LIMITS.scratchBytes : FULL_BYTES))
    return "the disk of the temporary folder is full. Free some space, or set TMPDIR.";
  if (isEnding(signal) && (isBuild || sentSignals?.includes(signal) === false))
    return `${KILLED} (${signal})`;
  if (!isBuild || exitCode === undefined) return undefined;
  // Source code can make a compiler print any line, but only as part of an error of its own.
  const errors = stderr.split("\n").filter((line) => /error/i.test(line));
  const saysKilled = errors.length > 0 && errors.every((line) => DRIVER_SAYS_KILLED.test(line));
  return saysKilled || ENDING_STATUSES.includes(exitCode) ? KILLED : undefined;
}

/** What either the machine or the job may have done. Node and Go pass a SIGTERM on to themselves. */
function doubtAbout({ signal, exitCode = 0, stderr, facts }: Ending): string | undefined {
  if (signal === "SIGKILL" && facts.sentSignals) return undefined;
  if (isEnding(signal) || ENDING_STATUSES.includes(exitCode)) return KILLED;
  if (SAYS_INTERRUPTED.test(stderr)) return "a signal interrupted a fork while it waited for the warden";
  return facts.saysFull ? "the disk was full for a moment" : undefined;
}

function isEnding(signal: string | undefined): signal is string {
  return ENDING_SIGNALS.some((name) => name === signal);
}
