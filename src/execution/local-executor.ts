/** Runs code on this machine. */

import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { lazy } from "../base/lazy.js";
import { cacheDir } from "../base/paths.js";
import { sha256 } from "../base/text.js";
import type { Language } from "../languages/language.js";
import { borrowCache, type Cache } from "../store/cache-file.js";
import { executionCache, replayOrRun } from "./cache.js";
import { CannotRun, type ExecutorContext, type ExecutorOptions, fewWarnings, workersOf } from "./context.js";
import { borrowMachine } from "./machine.js";
import { findMissingLibrary, type MissingLibrary } from "./missing-library.js";
import { failEach, type Observation } from "./observation.js";
import { hashOfOwnCode } from "./own-code.js";
import type { Program, RunOptions, Step } from "./program.js";
import { checkLibraries, type OpenRunner, type Runners, runnersOn } from "./runners.js";
import { type Failure, unsupportedLanguage } from "./sandbox/failure.js";
import type { Sandbox } from "./sandbox/job.js";
import { drive } from "./steps/drive.js";
import type { OpenView } from "./views/views.js";

/** What a job is given. */
export interface LocalExecutor {
  /** As `Executor.run`. */
  run(program: Program, steps: Step[], options?: RunOptions): AsyncIterable<Observation>;
  /** As `Jobs.prepare`. */
  prepare(language?: Language): Promise<string | undefined>;
  /**
   * A place in the cache for what is concluded from runs whose observations are too many to read again.
   * Its key covers the programs, the code that runs them, and all that is `given`.
   */
  entry<T>(programs: Program[], given: unknown): Promise<CacheEntry<T>>;
  /** The library that one of these messages asks for, if the program really cannot have it. */
  missingLibrary(program: Program, messages: string[]): Promise<MissingLibrary | undefined>;
  /** Covers all that this machine adds to a result in the language. */
  stamp(language: Language): Promise<string>;
  /** The same for a program on a checkout. Rejects with a `CannotRun` if this machine cannot run it. */
  stampOfView(program: Program): Promise<string>;
  /** How many processes run at once. */
  workers: number;
  close(): Promise<void>;
}

export interface CacheEntry<T> {
  key: string;
  get(): T | undefined;
  put(value: T): void;
}

/** Rejects with a `CannotRun` if the machine has no sandbox. */
export async function openLocalExecutor(
  options: ExecutorOptions,
  context: ExecutorContext,
): Promise<LocalExecutor> {
  if (options.sandbox === false)
    context.feedback.warn("--no-sandbox: samples can read, change and send whatever you can.");
  const { store, sandbox, runners, close } = await openResources(options, context);
  const common = [hashOfOwnCode(), sandbox.isolation, options.maxMemoryMib];
  const cache = executionCache(store, common, { isFresh: options.cache === false });

  const runnerFor = async ({ language, environment }: Program): Promise<OpenRunner | Failure> => {
    try {
      const open = await runners.open(language, environment);
      if (!open) return unsupportedLanguage(language.name);
      return open.fault === undefined ? open : { kind: "environment", text: open.fault, stage: "build" };
    } catch (error) {
      return asFailure(error);
    }
  };
  const libraries = (options.libraries ?? []).map((path) => resolve(path));
  const { checkouts = [], environments = [] } = context.offered ?? {};
  const views = lazy(async () =>
    (await import("./views/views.js")).keepViews(sandbox, {
      libraries,
      offered: context.isWorker ? { checkouts, environments: [...environments, ...libraries] } : undefined,
      secrets: [...context.inputs, ...(context.warm?.secrets ?? []), options.cacheDir ?? cacheDir()],
      isIsolated: options.sandbox !== false,
    }),
  );
  const viewFor = async (program: Program): Promise<OpenView | Failure> =>
    (await views())(program).catch(asFailure);
  const openFor = (program: Program): Promise<OpenRunner | OpenView | Failure> =>
    program.checkout ? viewFor(program) : runnerFor(program);
  const keyFor = async (programs: Program[], given: unknown): Promise<string> => {
    const identify = async (program: Program): Promise<unknown> => {
      const open = await openFor(program);
      return [
        { ...program, language: program.language.name },
        "fingerprint" in open ? open.fingerprint : open,
      ];
    };
    return cache.keyFor([await Promise.all(programs.map(identify)), given]);
  };

  return {
    async *run(program, steps, runOptions = {}) {
      const open = await openFor(program);
      if (!("fingerprint" in open)) return yield* failEach(steps, open);
      const { witness, ...rest } = runOptions;
      const live = (own: typeof witness): AsyncIterable<Observation> =>
        "drive" in open
          ? open.drive(program, steps, { ...rest, witness: own })
          : drive(program, steps, { ...rest, witness: own }, { ...open, sandbox });
      if (rest.cache === false) return yield* live(witness);
      const key = await keyFor([program], [steps, rest, witness?.attempt]);
      yield* replayOrRun(cache, key, { steps: steps.length, witness }, live);
    },
    prepare: async (language) => language && (await runners.open(language))?.fault,
    async entry(programs, given) {
      const key = await keyFor(programs, given);
      return { key, get: () => cache.get(key), put: (value) => cache.put(key, value) };
    },
    async missingLibrary(program, messages) {
      const open = await runnerFor(program);
      return "runner" in open ? findMissingLibrary(open, messages) : undefined;
    },
    stamp: async (language) => sha256(JSON.stringify([common, (await runners.open(language))?.fingerprint])),
    stampOfView: async (program) =>
      sha256(JSON.stringify([common, (await (await views())(program)).fingerprint])),
    workers: workersOf(options),
    close,
  };
}

function asFailure(error: unknown): Failure {
  if (error instanceof CannotRun) return { kind: "environment", text: error.message, stage: "build" };
  throw error;
}

async function openResources(
  options: ExecutorOptions,
  { inputs, warm, abandoned, isWorker, feedback }: ExecutorContext,
): Promise<{ store: Cache; sandbox: Sandbox; runners: Runners; close(): Promise<void> }> {
  const folder = options.cacheDir ?? cacheDir();
  const libraries = await checkLibraries(options.libraries ?? []);
  const store = await borrowCache(folder, "executions");
  const borrow = async (): ReturnType<typeof borrowMachine> => {
    // A server holds on to it between its requests, however far apart they are.
    await warm?.keep(`sandbox ${options.maxMemoryMib}`, () => borrowMachine(options, warm.signal));
    return borrowMachine(options, abandoned);
  };
  // The hash is made while Python starts.
  setImmediate(hashOfOwnCode);
  const { machine, close: giveBack } = await borrow().catch((error) => {
    store.close();
    throw error;
  });
  // Only this run's processes end with it, unless no other run has the sandbox.
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const end = (): Promise<void> => {
    over.abort();
    abandoned.removeEventListener("abort", end);
    return giveBack();
  };
  abandoned.addEventListener("abort", end);
  if (abandoned.aborted) void end();
  const runners = runnersOn(machine, over.signal, {
    libraries,
    memoryMib: options.maxMemoryMib,
    secrets: options.sandbox === false ? undefined : [...inputs, ...(warm?.secrets ?? []), folder],
    isWorker,
    warn: fewWarnings(feedback),
  });
  return {
    store,
    sandbox: { ...machine.sandbox, run: (job) => machine.sandbox.run({ ...job, signal: over.signal }) },
    runners,
    close: () => end().finally(store.close),
  };
}
