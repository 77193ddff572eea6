/** The one way to run code. */

import { lazy } from "../base/lazy.js";
import type { Language } from "../languages/language.js";
import { languageNamed } from "../languages/list.js";
import type { ExecutorContext, ExecutorOptions } from "./context.js";
import { CannotRun, fewWarnings } from "./context.js";
import type { Backend, JobKind, JobSettings, Jobs } from "./jobs.js";
import { failEach, type Observation } from "./observation.js";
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

/** It loads and starts nothing until it is first used. */
export function openExecutor(options: ExecutorOptions, context: ExecutorContext): Executor {
  let opening: Promise<Backend> | undefined;
  const backend = (): Promise<Backend> => (opening ??= openBackend(options, context));
  return {
    async *run(program, steps, runOptions) {
      try {
        yield* (await backend()).run(program, steps, runOptions);
      } catch (error) {
        if (!(error instanceof CannotRun)) throw error;
        yield* failEach(steps, { kind: "environment", text: error.message, stage: "build" });
      }
    },
    jobs(kind, settings) {
      const jobs = lazy(async () => (await backend()).jobs(kind, settings));
      const prepare = async (language?: Language): Promise<string | undefined> =>
        (await jobs()).prepare(language);
      return {
        prepare,
        prepareAll: (names) => prepareAll(names, prepare),
        perform: (language, job) => retrying(async () => (await jobs()).perform(language, job)),
      };
    },
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}

async function prepareAll(
  names: string[],
  prepare: (language?: Language) => Promise<string | undefined>,
): Promise<string[]> {
  const missing = new Set<string>();
  const noteMissing = (error: unknown): undefined => {
    if (!(error instanceof CannotRun)) throw error;
    missing.add(error.message);
  };
  const languages = names.map((name) => languageNamed(name)).filter((language) => language?.runner);
  const faults = await Promise.all(
    [undefined, ...languages].map((language) => prepare(language).catch(noteMissing)),
  );
  if (missing.size > 0) throw new CannotRun([...missing].join("\n"));
  return [...new Set(faults.filter((fault) => fault !== undefined))];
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
