/** The sandbox, the cache of executions and the warnings. All scorers of a run that execute code share them. */
import { availableParallelism } from "node:os";
import { AssizeError } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { cacheDir } from "../../base/paths.js";
import { sha256 } from "../../base/text.js";
import type { Warm } from "../../base/warm.js";
import type { Sandbox } from "../../execution/sandbox/job.js";
import { openWorkbench, type Workbench } from "../../execution/workbench.js";
import { BadLibrary } from "../../languages/parts/runner.js";
import { QUEUED_CONCURRENCY } from "../../queue/queue.js";
import type { RunStart } from "../../runs/scorer.js";
import { type Cache, openCache } from "../../store/cache-file.js";
import type { Bench } from "./bench.js";
import type { TestsOptions } from "./options.js";

const MOST_WARNINGS = 5;

export interface OpenBench extends Pick<Bench, "workbench" | "warn"> {
  /** Its keys also cover the sandbox, the scorer and its limits. Each must hold a runner's fingerprint. */
  cacheFor(scorer: string, limits: object): Bench["cache"];
  /** The sandbox closes with its last user. */
  close(): Promise<void>;
}

/** The machine cannot run code, as opposed to an option being wrong. */
export class CannotRun extends AssizeError {}

const shared = new WeakMap<RunStart, { opened: Promise<OpenBench>; users: number }>();

/** How many programs run at once. */
export function workersOf({ concurrency, queue }: TestsOptions): number {
  return concurrency ?? (queue === undefined ? availableParallelism() : QUEUED_CONCURRENCY);
}

/** Each task may have something to warn of, so only the first few are heard. */
export function fewWarnings(feedback: Feedback): (message: string) => void {
  const warnings = new Set<string>();
  return (message) => {
    if (warnings.size === MOST_WARNINGS) return;
    warnings.add(message);
    feedback.warn(message);
  };
}

export async function openBench(options: TestsOptions, run: RunStart): Promise<OpenBench> {
  const entry = shared.get(run) ?? { opened: open(options, run), users: 0 };
  shared.set(run, entry);
  entry.users++;
  const bench = await entry.opened;
  let isClosed = false;
  const close = async (): Promise<void> => {
    if (isClosed) return;
    isClosed = true;
    if (--entry.users > 0) return;
    shared.delete(run);
    await bench.close();
  };
  return { ...bench, close };
}

/** An error from opening the sandbox or a toolchain, as a `CannotRun` unless a `--library` is to blame. */
export function blamed(error: unknown): unknown {
  const isMachine = error instanceof AssizeError && !(error instanceof BadLibrary);
  return isMachine ? new CannotRun(error.message) : error;
}

interface Place {
  store: Cache;
  workbench: Workbench;
  close(): Promise<void>;
}

async function openPlace(options: TestsOptions, secrets: string[], signal: AbortSignal): Promise<Place> {
  const folder = options.cacheDir ?? cacheDir();
  const store = await openCache(folder, "executions");
  const workbench = await openWorkbench({
    workers: workersOf(options),
    memoryMib: options.maxMemoryMib,
    isolated: options.sandbox,
    libraries: options.libraries,
    secrets: [...secrets, folder],
    signal,
  }).catch((error) => {
    store.close();
    throw blamed(error);
  });
  const { sandbox } = workbench;
  signal.addEventListener("abort", () => void sandbox.close());
  return { store, workbench, close: () => sandbox.close().finally(store.close) };
}

/** A run's share of a server's sandbox. When the run is abandoned, only its own jobs end. */
async function borrowPlace(options: TestsOptions, warm: Warm, signal: AbortSignal): Promise<Place> {
  const { store, workbench } = await warm.keep(`sandbox ${options.maxMemoryMib}`, () =>
    openPlace(options, warm.secrets, warm.signal),
  );
  workbench.forgetFailures();
  const sandbox: Sandbox = { ...workbench.sandbox, run: (job) => workbench.sandbox.run({ ...job, signal }) };
  return { store, workbench: { ...workbench, sandbox }, close: async () => {} };
}

async function open(
  options: TestsOptions,
  { feedback, abandoned, inputs, warm }: RunStart,
): Promise<OpenBench> {
  const { maxMemoryMib: memoryMib, sandbox: isolated } = options;
  if (isolated === false) feedback.warn("--no-sandbox: samples can read, change and send whatever you can.");
  const { store, workbench, close } = await (warm
    ? borrowPlace(options, warm, abandoned)
    : openPlace(options, inputs, abandoned));
  const { sandbox } = workbench;
  return {
    workbench,
    cacheFor(scorer, limits) {
      const common = JSON.stringify([scorer, sandbox.isolation, memoryMib, limits]);
      return {
        get: (key) => (options.cache === false ? undefined : store.get(sha256(common + key))),
        put: (key, value) => store.put(sha256(common + key), value),
      };
    },
    warn: fewWarnings(feedback),
    close,
  };
}
