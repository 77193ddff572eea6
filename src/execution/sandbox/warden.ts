/** Assize's end of one warden: the process in `harness/warden` that runs jobs one at a time. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { rm } from "node:fs/promises";
import type { Socket } from "node:net";
import { MIB } from "../../base/limits.js";
import { hasMoreTasks } from "./census.js";
import { framed, Unframer } from "./frames.js";
import type { WardenCommand } from "./isolations.js";
import { type Ending, EnvironmentFault, type Job, type Launch, SandboxFailure } from "./job.js";
import { BUILD_LIMITS, KEPT_LIMITS, LOADING_SECONDS, SAMPLE_LIMITS, VIEW_LIMITS } from "./limits.js";
import { RunningJob } from "./running-job.js";
import { encodeView } from "./view.js";

/** A warden reports ten times a second, so this much silence means that it is stuck. */
const SILENCE_MS = 120_000;
const CLOSING_MS = 5000;
const CENSUS_MS = 100;
/** Well above a job's own limit, which a sound warden enforces first. */
const MOST_TASKS = 2 * SAMPLE_LIMITS.tasks;
const STDIN_FILE = "assize-stdin";

export class Warden {
  readonly closed: Promise<void>;
  isAlive = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private current: RunningJob | undefined;
  private waiter: { answer(result: Buffer | Ending): void; fail(error: unknown): void } | undefined;
  private silence: NodeJS.Timeout | undefined;
  private errors = "";
  private readonly isForeign: boolean;

  constructor(
    { program, args, env, scratch, isForeign = false }: WardenCommand,
    private readonly memoryMib: number,
  ) {
    // In a session of its own, so that it outlives a signal to Assize's group for long enough to clean up.
    this.child = spawn(program, args, { env, cwd: "/", detached: true });
    this.isForeign = isForeign;
    const census = isForeign ? setInterval(() => this.countTasks(), CENSUS_MS).unref() : undefined;
    const messages = new Unframer(5);
    this.child.stdout.on("data", (chunk: Buffer) => {
      this.silence?.refresh();
      try {
        for (const message of messages.push(chunk)) this.take(message);
      } catch (error) {
        this.waiter?.fail(error);
        void this.close();
      }
    });
    this.child.stderr.on("data", (chunk) => {
      this.errors = (this.errors + chunk).slice(-2000);
    });
    this.child.stdin.on("error", () => {});
    this.child.on("error", (error) => {
      this.errors = error.message;
    });
    this.closed = new Promise((resolve) => {
      this.child.on("close", (code, signal) => {
        this.isAlive = false;
        clearInterval(census);
        const lastWords = this.errors.trim().split("\n").at(-1);
        this.waiter?.fail(
          new SandboxFailure(lastWords || `its warden was ended from outside (${signal ?? code})`),
        );
        resolve(scratch ? rm(scratch, { recursive: true, force: true }).catch(() => {}) : undefined);
      });
    });
  }

  run(job: Job): Promise<Ending> {
    this.start(job, false);
    const stop = (): void => this.current?.stop();
    if (job.stop?.aborted) stop();
    job.stop?.addEventListener("abort", stop);
    return (this.nextAnswer() as Promise<Ending>).finally(() => job.stop?.removeEventListener("abort", stop));
  }

  ask(server: Launch, request: Uint8Array, seconds: number): Promise<Buffer | Ending> {
    const onFrame = (frame: Buffer): number => {
      this.waiter?.answer(frame);
      return Number.POSITIVE_INFINITY;
    };
    if (!this.current) this.start({ ...server, seconds, isBuild: true, onFrame }, true);
    this.current?.stopwatch.restart(seconds);
    this.send("I", framed(request));
    return this.nextAnswer();
  }

  /** An idle warden lets Assize's process exit, and ends with it. */
  holdProcess(holds: boolean): void {
    const { child } = this;
    for (const handle of [child, ...(child.stdio as unknown as (Socket | null)[])])
      handle?.[holds ? "ref" : "unref"]();
  }

  /** The warden kills its job when its input closes. */
  close(): Promise<void> {
    this.holdProcess(true);
    this.isAlive = false;
    this.child.stdin.end();
    const timer = setTimeout(() => this.child.kill("SIGKILL"), CLOSING_MS);
    return this.closed.finally(() => clearTimeout(timer));
  }

  private start(job: Job, isServer: boolean): void {
    // A short job's last frame and its ending come together, and then there is nothing left to kill.
    const kill = (): void =>
      queueMicrotask(() => this.current === running && this.send("K", Buffer.alloc(0)));
    const running: RunningJob = new RunningJob(job, kill);
    this.current = running;
    const files = Object.entries({
      ...job.files,
      ...(job.stdin !== undefined && { [STDIN_FILE]: job.stdin }),
    });
    const seconds = job.totalSeconds ?? (job.onFrame ? undefined : job.seconds);
    const loadingSeconds = job.reportsLoading ? LOADING_SECONDS : 0;
    const view = job.view && encodeView(job.view);
    const request = {
      view: view?.plan ?? null,
      command: job.command,
      files: files.map(([name, contents]) => [name, Buffer.byteLength(contents)]),
      keep: job.keep ?? [],
      keepsWritten: job.keepsWritten ? KEPT_LIMITS : null,
      isServer,
      wantsOutput: Boolean(job.outputBytes),
      limits: {
        ...(job.isBuild
          ? BUILD_LIMITS
          : { ...(view ? VIEW_LIMITS : SAMPLE_LIMITS), memoryBytes: this.memoryMib * MIB }),
        // The kernel's own limit, in case Assize is suspended and cannot say stop.
        // It counts by sampling, which can run well ahead of the exact time on a busy machine.
        cpuSeconds: seconds && Math.ceil(3 * seconds) + 10 + loadingSeconds,
        loadingSeconds,
        stackBytes: job.stackMib && job.stackMib * MIB,
      },
    };
    this.send(
      "J",
      Buffer.from(JSON.stringify(request)),
      ...files.map(([, contents]) => contents),
      ...(view?.contents ?? []),
    );
  }

  private send(kind: string, contents: Uint8Array, ...following: (string | Uint8Array)[]): void {
    const { stdin } = this.child;
    stdin.cork();
    for (const part of [kind, framed(contents), ...following]) stdin.write(part);
    stdin.uncork();
  }

  private take(message: Buffer): void {
    const ending = this.current?.take(message.toString("latin1", 0, 1), message.subarray(5));
    if (!ending) return;
    this.current = undefined;
    this.waiter?.answer(ending);
    // A closed port stays taken for a minute, so the next job gets another network.
    if (ending.facts.hasUsedPorts) void this.close();
  }

  private countTasks(): void {
    if (this.child.pid && hasMoreTasks(this.child.pid, MOST_TASKS))
      this.blameEnvironment(`started more than ${MOST_TASKS} processes or threads`);
  }

  /** Bubblewrap takes all its processes along. */
  private blameEnvironment(what: string): void {
    this.isAlive = false;
    this.waiter?.fail(new EnvironmentFault(`The environment's interpreter ${what}, and was ended.`));
    this.child.kill("SIGKILL");
  }

  private nextAnswer(): Promise<Buffer | Ending> {
    this.silence = setTimeout(() => {
      if (this.isForeign) this.blameEnvironment(`gave no sign of life for ${SILENCE_MS / 1000} s`);
      else void this.close();
    }, SILENCE_MS);
    return new Promise<Buffer | Ending>((answer, fail) => {
      this.waiter = { answer, fail };
    }).finally(() => {
      clearTimeout(this.silence);
      this.silence = undefined;
    });
  }
}
