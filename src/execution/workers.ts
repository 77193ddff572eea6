/** Has code run by workers: one lane for each kind of job and language, so that a worker needs only some toolchains. */
import { cacheDir } from "../base/paths.js";
import { turns } from "../base/turns.js";
import type { Language } from "../languages/language.js";
import { USUAL_LANGUAGE } from "../languages/list.js";
import { type Lane, type Queue, QueueFailure, Refused } from "../queue/queue.js";
import { openCache } from "../store/cache-file.js";
import { CannotRun, type ExecutorContext, type ExecutorOptions, fewWarnings, workersOf } from "./context.js";
import {
  type Backend,
  type CodeNeed,
  type JobKind,
  type JobSettings,
  type Jobs,
  SENT_OPTIONS,
} from "./jobs.js";
import { RUN_JOB, runAsJob } from "./run-job.js";
import { SandboxFailure } from "./sandbox/job.js";

export async function openWorkers(
  queue: Queue,
  options: ExecutorOptions,
  { feedback, abandoned }: ExecutorContext,
): Promise<Backend> {
  if (options.sandbox === false || options.libraries?.length)
    feedback.warn(
      "With --queue, the workers run the code. Pass --library and --no-sandbox to assize worker.",
    );
  const isFresh = options.cache === false;
  const store = await openCache(options.cacheDir ?? cacheDir(), "executions");
  const warn = fewWarnings(feedback);

  function jobs<Settings extends JobSettings, Shared, Item, Result>(
    { name: kind, isFinal }: JobKind<Settings, Shared, Item, Result>,
    settings: Settings,
  ): Omit<Jobs<Shared, Item, Result>, "prepareAll"> {
    const sent = Object.fromEntries(SENT_OPTIONS.map((name) => [name, settings.options[name]]));
    const cache = { get: (key: string) => (isFresh ? undefined : store.get(key)), put: store.put, isFinal };
    const inTurn = turns(workersOf(options));
    const lanes = new Map<string, Promise<Lane<Shared, Item, Result>>>();

    const openLane = ({ name: language, definitionHash }: Language): Promise<Lane<Shared, Item, Result>> => {
      const need: CodeNeed = { kind, language, definitionHash, options: sent, limits: settings.limits };
      const identity = { ...need, options: { ...sent, cache: undefined } };
      const purpose = `run ${language}`;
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
  return {
    async *run(program, steps, runOptions = {}) {
      yield* await runAsJob(runs, program, steps, runOptions);
    },
    jobs,
    close: async () => store.close(),
  };
}
