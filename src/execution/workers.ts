/** Has code run by workers: one lane for each kind of job and language, so that a worker needs only some toolchains. */
import { cacheDir } from "../base/paths.js";
import { turns } from "../base/turns.js";
import type { Language } from "../languages/language.js";
import { USUAL_LANGUAGE } from "../languages/list.js";
import { type Lane, type Queue, QueueFailure, Refused } from "../queue/queue.js";
import { borrowCache } from "../store/cache-file.js";
import { CannotRun, type ExecutorContext, type ExecutorOptions, fewWarnings, workersOf } from "./context.js";
import {
  type Backend,
  type CodeNeed,
  type JobKind,
  type JobSettings,
  type Jobs,
  SENT_OPTIONS,
  type ViewNeed,
} from "./jobs.js";
import type { Observation } from "./observation.js";
import type { OnCheckout, Program, RunOptions, Step } from "./program.js";
import { RUN_JOB, runAsJob } from "./run-job.js";
import { SandboxFailure } from "./sandbox/job.js";
import { pathsInside } from "./views/places.js";

const IDLE_MS = 30_000;

export async function openWorkers(
  queue: Queue,
  options: ExecutorOptions,
  { feedback, abandoned, inputs }: ExecutorContext,
): Promise<Backend> {
  if (options.sandbox === false || options.libraries?.length)
    feedback.warn(
      "With --queue, the workers run the code. Pass --library and --no-sandbox to assize worker.",
    );
  const isFresh = options.cache === false;
  const store = await borrowCache(options.cacheDir ?? cacheDir(), "executions");
  const warn = fewWarnings(feedback);
  const turnsOfViews = turns(workersOf(options));

  function jobs<Settings extends JobSettings, Shared, Item, Result>(
    { name: kind, isFinal }: JobKind<Settings, Shared, Item, Result>,
    settings: Settings,
    view?: ViewNeed,
  ): Omit<Jobs<Shared, Item, Result>, "prepareAll"> & { close(): Promise<unknown> } {
    // These two are the run's, even for a scorer that was made with options of its own.
    const given = { ...settings.options, cache: options.cache, maxMemoryMib: options.maxMemoryMib };
    const sent = Object.fromEntries(SENT_OPTIONS.map((name) => [name, given[name]]));
    const cache = { get: (key: string) => (isFresh ? undefined : store.get(key)), put: store.put, isFinal };
    const inTurn = view ? turnsOfViews : turns(workersOf(options));
    const lanes = new Map<string, Promise<Lane<Shared, Item, Result>>>();

    const openLane = ({ name: language, definitionHash }: Language): Promise<Lane<Shared, Item, Result>> => {
      const need: CodeNeed = { kind, language, definitionHash, options: sent, limits: settings.limits, view };
      const identity = { ...need, options: { ...sent, cache: undefined } };
      const purpose = view ? `run commands in ${view.folder}` : `run ${language}`;
      return queue
        .lane<Shared, Item, Result>(need, {
          purpose,
          identity,
          isFresh,
          stop: abandoned,
          drop: abandoned,
          warn,
        })
        .catch((error) => Promise.reject(error instanceof Refused ? new CannotRun(error.message) : error));
    };
    const laneFor = (language: Language | undefined): Promise<Lane<Shared, Item, Result>> => {
      // Every sandbox has the usual language, and any worker can say that another cannot be run.
      const needed = language?.runner ? language : USUAL_LANGUAGE;
      const lane = lanes.get(needed.name) ?? openLane(needed);
      lanes.set(needed.name, lane);
      return lane;
    };
    return {
      close: () => Promise.allSettled([...lanes.values()].map(async (lane) => (await lane).close())),
      async prepare(language) {
        if (language) await laneFor(language);
        return undefined;
      },
      async perform(language, job) {
        try {
          const lane = await laneFor(language);
          return await inTurn(() => lane.send(job, cache));
        } catch (error) {
          throw error instanceof QueueFailure ? new SandboxFailure(error.message) : error;
        }
      },
    };
  }

  const runs = jobs(RUN_JOB, { options });
  const ofViews = new Map<string, { runs: typeof runs; users: number; idle?: NodeJS.Timeout }>();

  /** A data set may have thousands of bases, so the lane of each is closed soon after its last job. */
  async function runInView(
    program: Program,
    given: OnCheckout,
    steps: Step[],
    runOptions: RunOptions,
  ): Promise<Observation[]> {
    const { changes, ...where } = { ...given, hidden: pathsInside(given.folder, inputs) };
    const view = { ...where, environment: program.environment?.folder };
    const key = JSON.stringify(view);
    const open = ofViews.get(key) ?? { runs: jobs(RUN_JOB, { options }, view), users: 0 };
    ofViews.set(key, open);
    open.users++;
    clearTimeout(open.idle);
    try {
      return await runAsJob(open.runs, { ...program, checkout: { ...where, changes } }, steps, runOptions);
    } finally {
      const close = (): unknown => ofViews.delete(key) && open.runs.close();
      if (--open.users === 0) open.idle = setTimeout(close, IDLE_MS).unref();
    }
  }

  return {
    async *run(program, steps, runOptions = {}) {
      const { checkout } = program;
      yield* await (checkout
        ? runInView(program, checkout, steps, runOptions)
        : runAsJob(runs, program, steps, runOptions));
    },
    jobs,
    async close() {
      for (const { idle } of ofViews.values()) clearTimeout(idle);
      store.close();
    },
  };
}
