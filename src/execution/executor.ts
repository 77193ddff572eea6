/** The one way to run code. */
import type { ExecutorContext, ExecutorOptions } from "./context.js";
import { fewWarnings } from "./context.js";
import type { JobKind, JobSettings, Jobs } from "./jobs.js";
import type { Observation } from "./observation.js";
import type { Program, RunOptions, Step } from "./program.js";
import { retrying } from "./sandbox/job.js";

export interface Executor {
  /**
   * Gives one observation for each step, in order, as soon as it is made. Leaving the loop ends the process.
   * Steps that cannot start, as in a program that does not compile, each get the same failure.
   * The loop throws a `SandboxFailure` if the machine got in the way; then what it gave says nothing of the program.
   */
  run(program: Program, steps: Step[], options?: RunOptions): AsyncIterable<Observation>;
  jobs<Settings extends JobSettings, Shared, Item, Result>(
    kind: JobKind<Settings, Shared, Item, Result>,
    settings: Settings,
  ): Jobs<Shared, Item, Result>;
  close(): Promise<void>;
}

/** Where an executor's code runs: on this machine, or on workers. Its jobs are tried once. */
export type Backend = Executor;

/** It loads and starts nothing until it is first used. */
export function openExecutor(options: ExecutorOptions, context: ExecutorContext): Executor {
  let opening: Promise<Backend> | undefined;
  const backend = (): Promise<Backend> => (opening ??= openBackend(options, context));
  return {
    async *run(program, steps, runOptions) {
      yield* (await backend()).run(program, steps, runOptions);
    },
    jobs(kind, settings) {
      const jobs = lazy(async () => (await backend()).jobs(kind, settings));
      return {
        prepare: async (language) => (await jobs()).prepare(language),
        perform: (language, job) => retrying(async () => (await jobs()).perform(language, job)),
      };
    },
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}

function lazy<T>(open: () => Promise<T>): () => Promise<T> {
  let opened: Promise<T> | undefined;
  return () => (opened ??= open());
}

async function openBackend(options: ExecutorOptions, context: ExecutorContext): Promise<Backend> {
  if (context.queue) return (await import("./workers.js")).openWorkers(context.queue, options, context);
  const local = await (await import("./local-executor.js")).openLocalExecutor(options, context);
  const warn = fewWarnings(context.feedback);
  return {
    run: local.run,
    jobs(kind, settings) {
      const doJob = kind.open(local, settings);
      return { prepare: local.prepare, perform: (_, job) => doJob(job, warn) };
    },
    close: local.close,
  };
}
