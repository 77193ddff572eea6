/** Drives a built program through calls, constructions and method calls. */
import { randomUUID } from "node:crypto";
import { EncodedValue } from "../encoded-value.js";
import { failEach, type Observation, readRaised } from "../observation.js";
import { DEFAULT_SECONDS, type Invocation } from "../program.js";
import { explainEnding, type Failure, GARBLED, OUT_OF_TIME, timedOut } from "../sandbox/failure.js";
import type { Ending, Files } from "../sandbox/job.js";
import { encodeArguments, encodeWithTargets } from "./inputs.js";
import { INPUT_FILE, observes, runProcess, type Start, seenAtEnd } from "./process.js";
import { Sections } from "./sections.js";

const VALUE_OFFSET = 9;

interface Protocol {
  /** Each input says what to call. Otherwise the program was built around its one function. */
  namesTargets: boolean;
}

/** Gives the observations in batches, as they arrive. After a crash or a timeout, a new process takes the next step. */
export async function* runCalls(
  start: Start,
  steps: Invocation[],
  protocol: Protocol,
): AsyncGenerator<Observation[]> {
  let secondsLeft = start.options.totalSeconds ?? enoughFor(steps, start);
  for (let done = 0; done < steps.length; ) {
    const process = new CallProcess(start, steps.slice(done), protocol, secondsLeft);
    try {
      for (let batch = await process.next(); batch; batch = await process.next()) {
        done += batch.length;
        yield batch;
      }
    } finally {
      process.stop();
      secondsLeft -= (await process.ended).cpuSeconds;
    }
    const last = process.seen.at(-1)?.failure;
    const failure = last?.stage || last?.isTotal ? last : secondsLeft <= 0 ? OUT_OF_TIME : undefined;
    if (!failure) continue;
    yield failEach(steps.slice(done), { ...failure, stage: failure.stage ?? "waiting" });
    return;
  }
}

export async function loadOnly(start: Start): Promise<Observation> {
  const process = new CallProcess(start, [], { namesTargets: false }, enoughFor([], start));
  const { cpuSeconds } = await process.ended;
  return process.seen[0] ?? { cpu: cpuSeconds };
}

function secondsFor(step: Invocation | undefined, { options }: Start): number {
  return step?.seconds ?? options.seconds ?? DEFAULT_SECONDS;
}

function enoughFor(steps: Invocation[], start: Start): number {
  const loading = 2 * (start.options.loadSeconds ?? DEFAULT_SECONDS);
  return steps.reduce((sum, step) => sum + secondsFor(step, start) + (step.sendSeconds ?? 0), loading);
}

/** One process. It runs ahead of its reader, so what it shows waits here. */
class CallProcess {
  readonly seen: Observation[] = [];
  readonly ended: Promise<Ending>;
  private readonly stopper = new AbortController();
  /** The harness prints it after loading and after each call, if it is asked to observe. */
  private readonly marker: string | undefined;
  private readonly printed: Sections | undefined;
  private isLoaded = false;
  private isOver = false;
  private failure: Failure | undefined;
  private argumentsAfter: EncodedValue | undefined;
  private taken = 0;
  private wake: (() => void) | undefined;

  constructor(
    private readonly start: Start,
    private readonly steps: Invocation[],
    protocol: Protocol,
    totalSeconds: number,
  ) {
    if (observes(start, "arguments") || observes(start, "stdout")) this.marker = `<${randomUUID()}>`;
    const printed = observes(start, "stdout") ? new Sections(this.marker as string) : undefined;
    this.printed = printed;
    this.ended = runProcess(start, {
      ...(printed && {
        stopAtOutputLimit: true,
        onOutput: (chunk) => {
          printed.push(chunk);
          this.wake?.();
        },
      }),
      files: this.filesFor(protocol),
      seconds: this.loadSeconds,
      totalSeconds,
      stop: this.stopper.signal,
      onFrame: (frame) => this.takeFrame(frame),
    }).then((ending) => this.takeEnding(ending));
    const finish = (): void => {
      this.isOver = true;
      this.wake?.();
    };
    this.ended.then(finish, finish);
  }

  /** Those that have come since the last time, or nothing at the end. */
  async next(): Promise<Observation[] | undefined> {
    while (this.taken >= this.ready && !this.isOver) await new Promise<void>((wake) => (this.wake = wake));
    if (this.isOver) await this.ended;
    const batch = this.seen.slice(this.taken, this.ready);
    // The first section is what loading printed.
    if (this.printed)
      for (const [at, each] of batch.entries()) each.stdout = this.printed.text(this.taken + at + 1);
    this.taken += batch.length;
    return batch.length > 0 ? batch : undefined;
  }

  stop(): void {
    if (!this.isOver) this.stopper.abort("stopped");
  }

  private get loadSeconds(): number {
    return this.start.options.loadSeconds ?? DEFAULT_SECONDS;
  }

  /** How many observations are complete. The last step waits for the end, which may add to it. */
  private get ready(): number {
    if (this.isOver) return this.seen.length;
    const withOutput = this.printed ? this.printed.complete - 1 : Number.POSITIVE_INFINITY;
    return Math.min(this.seen.length, this.steps.length - 1, withOutput);
  }

  private filesFor({ namesTargets }: Protocol): Files {
    const { options, format } = this.start;
    const inputs = namesTargets ? encodeWithTargets(this.steps, format) : encodeArguments(this.steps, format);
    const hasAlarms = this.steps.some(({ alarmSeconds }) => alarmSeconds !== undefined);
    const alarms =
      hasAlarms && Float64Array.from(this.steps, (step) => step.alarmSeconds ?? Number.POSITIVE_INFINITY);
    return {
      [INPUT_FILE]: inputs,
      ...(options.takesDigests && { "assize-digests": "" }),
      ...(options.keepsUndefined && { "assize-undefined": "" }),
      ...(this.marker && { "assize-observe": this.marker }),
      ...(alarms && { "assize-alarms": new Uint8Array(alarms.buffer) }),
    };
  }

  private takeFrame(frame: Buffer): number | "stop" {
    const kind = String.fromCharCode(frame[0] ?? 0);
    if (this.isLoaded) this.takeResult(kind, frame);
    else if (kind === "L") this.isLoaded = true;
    else this.failure = kind === "X" ? { kind: "error", text: frame.toString("utf8", 1) } : GARBLED;
    const next = this.steps[this.seen.length];
    return next && !this.failure ? secondsFor(next, this.start) + (next.sendSeconds ?? 0) : "stop";
  }

  private takeResult(kind: string, frame: Buffer): void {
    const step = this.steps[this.seen.length] as Invocation;
    const { format, options } = this.start;
    const overran = (limit: number): Observation => ({ cpu: limit, failure: timedOut(limit) });
    if (kind === "V" && frame.length > VALUE_OFFSET) {
      const [cpu, limit] = [frame.readDoubleLE(1), secondsFor(step, this.start)];
      const returned = new EncodedValue(frame.subarray(VALUE_OFFSET), format);
      if (returned.isDigest && !options.takesDigests) this.add({ cpu: 0, failure: GARBLED });
      // A call can overrun and return between two of the warden's reports.
      else this.add(cpu > limit ? overran(limit) : { returned, cpu });
    } else if (kind === "E") this.add({ raised: readRaised(frame.toString("utf8", 1)), cpu: 0 });
    else if (kind === "O" && step.alarmSeconds !== undefined) this.add(overran(step.alarmSeconds));
    else if (kind === "A" && this.marker && !this.argumentsAfter)
      this.argumentsAfter = new EncodedValue(frame.subarray(1), format);
    else this.failure = GARBLED;
  }

  private add(observation: Observation): void {
    if (this.argumentsAfter && observes(this.start, "arguments"))
      observation.argumentsAfter = this.argumentsAfter;
    this.argumentsAfter = undefined;
    this.seen.push(observation);
    this.wake?.();
  }

  private takeEnding(ending: Ending): Ending {
    const step = this.steps[this.seen.length];
    if (!this.isLoaded) {
      const failure = this.failure ?? explainEnding(ending, this.loadSeconds);
      this.add({ cpu: 0, failure: { ...failure, stage: "load" } });
    } else if (step) {
      const limit = secondsFor(step, this.start);
      const failure = this.failure ?? explainEnding(ending, limit);
      this.add({ cpu: failure.kind === "timeout" ? limit : 0, failure });
    }
    Object.assign(this.seen.at(-1) ?? {}, seenAtEnd(this.start, ending));
    return ending;
  }
}
