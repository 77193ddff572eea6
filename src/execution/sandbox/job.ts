/** What can be asked of the sandbox. */

import { AssizeError } from "../../base/errors.js";
import type { View } from "./view.js";

/** What a kind of job may see, beyond the system's programs and libraries. Sandboxes are kept warm per profile. */
export interface Profile {
  /** Files and folders, at the same paths as outside. Those that do not exist are left out. */
  readable: string[];
  /** Only for building what is kept between runs, and never while a sample's code is read or run. */
  writable?: string[];
  /** For jobs with a `view`: the folders that it is made of. */
  layers?: string[];
  /** Beside HOME and TMPDIR, which are the scratch folder, and a minimal PATH. */
  env?: Record<string, string>;
  /** For Python: the interpreter, and the script that is loaded once and whose `main` each job forks into. */
  forkServer?: {
    python: string;
    script: string;
    stackMib: number;
    /** The interpreter is not trusted. Where a warden is not itself isolated, each job starts the script instead. */
    isForeign?: boolean;
  };
}

export type Files = Record<string, string | Uint8Array>;

/** A process to start in an empty scratch folder, which is its working directory. */
export interface Launch {
  profile: Profile;
  /** The program by its full path, or "./NAME" for one of `files`. Under a fork server, the arguments of `main`. */
  command: string[];
  /** Written first, by relative path. All are executable. */
  files?: Files;
  /** The main thread's stack. C libraries give other threads as much, which counts as memory. */
  stackMib?: number;
  /** Its harness says on descriptor 4 when it loads a library, and that time does not count. */
  reportsLoading?: boolean;
  /** On standard input, the CPU seconds that its runtime may take to start, beyond the test's limit. */
  startSeconds?: number;
}

export interface Job extends Launch {
  /** Ends this job alone, with a `SandboxFailure`. */
  signal?: AbortSignal;
  /** Ends this job at once, as "stop" from `onFrame` does. */
  stop?: AbortSignal;
  stdin?: string | Uint8Array;
  /** CPU seconds, of all its processes and threads, until it ends or sends its next frame. */
  seconds: number;
  /** CPU seconds in all. The default is no more than `seconds` allows. */
  totalSeconds?: number;
  /** How much standard output to keep. Without `stopAtOutputLimit`, the rest is dropped. */
  outputBytes?: number;
  stopAtOutputLimit?: boolean;
  /** Takes the standard output as it comes, in place of the ending. */
  onOutput?(chunk: Buffer): void;
  /** A compiler's job: the user's memory limit for samples does not apply. */
  isBuild?: boolean;
  /** It starts in this view of a repository, with the limits for whole suites. A folder may then be kept too. */
  view?: View;
  /** Files to bring back from the scratch folder, where they exist. */
  keep?: string[];
  /** Also bring back the plain files that it wrote or changed, as far as `KEPT_LIMITS` allows. */
  keepsWritten?: boolean;
  /** Takes each frame from descriptor 3, and gives the CPU seconds allowed for the next, or "stop". */
  onFrame?(frame: Buffer): number | "stop";
}

/** A limit that ended a job. "time" is that of one step, "total time" that of the whole job. */
export type Limit = "time" | "total time" | "memory" | "processes" | "output" | "disk";

export interface Ending {
  /** Set if it ended by itself. */
  exitCode?: number;
  /** The signal that killed it, such as "SIGSEGV", unless the sandbox sent it. */
  signal?: string;
  limit?: Limit;
  /** `onFrame` asked for the end. */
  stopped?: boolean;
  stdout: Buffer;
  /** Its start and its end. */
  stderr: string;
  /** Without the time of loading libraries. */
  cpuSeconds: number;
  kept: Record<string, Buffer>;
  facts: Facts;
}

/** What helps to tell the machine's faults from a job's. It can forge only `saysFull`. */
export interface Facts {
  /** The least that its disk had free. */
  freeBytes: number;
  /** Its errors speak of a full disk. */
  saysFull: boolean;
  /** The signals that it sent to its own processes, where the sandbox can see them. */
  sentSignals?: string[];
  /** What it asked for in vain, such as "network". */
  refused: string[];
  hadChildren: boolean;
  hasUsedPorts: boolean;
  /** Of a view: where its scratch folder was, and the new files of its `listed` folders. */
  scratch?: string;
  written?: string[];
}

/** Both methods wait for a free worker, and reject with a `SandboxFailure` if the sandbox or the machine fails. */
export interface Sandbox {
  /** How it isolates, such as "bubblewrap". */
  readonly isolation: string;
  /** Without them, a job can have no image as its root. */
  readonly hasNamespaces: boolean;
  run(job: Job): Promise<Ending>;
  /**
   * Asks a trusted server, such as a warm compiler, that stays running between requests; each worker gets its own.
   * It reads frames on standard input, and answers each with one on descriptor 3. If it dies or takes more than
   * `seconds` of CPU time, the answer is its ending, and the next request starts another.
   */
  ask(server: Launch, request: Uint8Array, seconds: number): Promise<Buffer | Ending>;
  /** Later jobs get new processes in place of the warm ones: all, or those whose folders have changed since they started. */
  retire(which: "all" | "stale"): void;
  close(): Promise<void>;
}

/** The sandbox broke, or the machine ended a job, which says nothing of the sample. */
export class SandboxFailure extends Error {}

/** An environment's own code broke the limits before or beside any job. Another attempt would end the same way. */
export class EnvironmentFault extends AssizeError {}

const ATTEMPTS = 3;

/** Starts over after a `SandboxFailure`, a few times. */
export async function retrying<T>(attempt: () => Promise<T>): Promise<T> {
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof SandboxFailure) || attempts === ATTEMPTS) throw error;
    }
  }
}
