/** Gathers what a warden says of one job, and holds the job to its limits on time and output. */
import { constants } from "node:os";
import { SAYS_FULL } from "./blame.js";
import { Unframer } from "./frames.js";
import type { Ending, Facts, Job, Limit } from "./job.js";
import { LARGEST_FRAME, STDERR_BYTES } from "./limits.js";
import { Stopwatch, type Usage } from "./stopwatch.js";

type WardenEnding = Pick<Ending, "exitCode" | "limit" | "stopped" | "cpuSeconds"> &
  Omit<Facts, "saysFull" | "sentSignals"> & { signal?: number; sentSignals: number[] | null };

const TELLS_OF_ERROR = /^([XE]|T[fe])/;
const LIMIT_OF_SIGNAL: Record<string, Limit> = { SIGXCPU: "time", SIGXFSZ: "disk" };

export class RunningJob {
  readonly stopwatch: Stopwatch;
  private readonly frames = new Unframer(4);
  private readonly stdout: Buffer[] = [];
  private stdoutBytes = 0;
  private stderr: Buffer = Buffer.alloc(0);
  private readonly kept: [string, Buffer[]][] = [];
  private saysFull = false;
  private verdict: Pick<Ending, "limit" | "stopped"> | undefined;

  constructor(
    private readonly job: Job,
    private readonly kill: () => void,
  ) {
    this.stopwatch = new Stopwatch(job.seconds);
  }

  /** Gives the ending with the job's last message. */
  take(kind: string, contents: Buffer): Ending | undefined {
    if (kind === "F") this.takeFrames(contents);
    else if (kind === "O") this.takeOutput(contents);
    else if (kind === "E") this.takeErrors(contents);
    else if (kind === "U") this.takeUsage(JSON.parse(contents.toString()));
    else if (kind === "N") this.kept.push([JSON.parse(contents.toString()), []]);
    else if (kind === "B") this.kept.at(-1)?.[1].push(contents);
    return kind === "D" ? this.endingOf(JSON.parse(contents.toString())) : undefined;
  }

  stop(): void {
    this.end({ stopped: true });
  }

  private end(verdict: Pick<Ending, "limit" | "stopped">): void {
    if (!this.verdict) this.kill();
    this.verdict ??= verdict;
  }

  private takeFrames(chunk: Buffer): void {
    if (this.verdict || !this.job.onFrame) return;
    for (const frame of this.frames.push(chunk)) {
      if (TELLS_OF_ERROR.test(frame.toString("latin1", 4, 6)))
        this.saysFull ||= SAYS_FULL.test(frame.toString("latin1", 4, STDERR_BYTES));
      const next = this.job.onFrame(frame.subarray(4));
      if (next === "stop") {
        this.stop();
        return;
      }
      this.stopwatch.restart(next);
    }
    if (this.frames.awaited > LARGEST_FRAME) this.end({ limit: "output" });
  }

  private takeOutput(chunk: Buffer): void {
    const room = (this.job.outputBytes ?? 0) - this.stdoutBytes;
    if (room > 0 && this.job.onOutput) this.job.onOutput(chunk.subarray(0, room));
    else if (room > 0) this.stdout.push(chunk.subarray(0, room));
    this.stdoutBytes += chunk.length;
    if (chunk.length > room && this.job.stopAtOutputLimit) this.end({ limit: "output" });
  }

  private takeErrors(chunk: Buffer): void {
    const all = Buffer.concat([this.stderr, chunk]);
    this.stderr =
      all.length <= 2 * STDERR_BYTES
        ? all
        : Buffer.concat([all.subarray(0, STDERR_BYTES), all.subarray(-STDERR_BYTES)]);
  }

  private takeUsage(usage: Usage): void {
    if (this.stopwatch.isOver(usage)) this.end({ limit: "time" });
    else if (!usage.isLoading && usage.cpuSeconds > (this.job.totalSeconds ?? Number.POSITIVE_INFINITY))
      this.end({ limit: "total time" });
  }

  private endingOf(told: WardenEnding): Ending {
    const { signal: number, exitCode, limit, cpuSeconds, sentSignals, stopped: _, ...facts } = told;
    const signal = number ? nameOfSignal(number) : undefined;
    const stderr = this.stderr.toString();
    // A job may overrun and end between two reports.
    const overran = !this.job.onFrame && cpuSeconds > this.job.seconds ? "time" : undefined;
    // While Assize is too busy to say stop, the kernel's limit on CPU time ends the job.
    const ranOut =
      signal && cpuSeconds > (this.job.totalSeconds ?? Number.POSITIVE_INFINITY) ? "total time" : undefined;
    const reached = limit ?? overran ?? ranOut ?? LIMIT_OF_SIGNAL[signal ?? ""];
    return {
      ...(this.verdict ?? (reached ? { limit: reached } : { exitCode, signal })),
      stdout: Buffer.concat(this.stdout),
      stderr,
      cpuSeconds,
      kept: Object.fromEntries(this.kept.map(([name, chunks]) => [name, Buffer.concat(chunks)])),
      facts: {
        ...facts,
        saysFull: this.saysFull || SAYS_FULL.test(stderr),
        sentSignals: sentSignals?.map(nameOfSignal),
      },
    };
  }
}

function nameOfSignal(number: number): string {
  return Object.entries(constants.signals).find(([, each]) => each === number)?.[0] ?? `signal ${number}`;
}
