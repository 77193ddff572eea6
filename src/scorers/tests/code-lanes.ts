/** A run's way to have code run by workers: one lane for each language, so that a worker needs only some toolchains. */
import { cacheDir } from "../../base/paths.js";
import { turns } from "../../base/turns.js";
import { isRunnable, runnerNameOf, USUAL_LANGUAGE } from "../../execution/runnable.js";
import { SandboxFailure } from "../../execution/sandbox/job.js";
import type { RunnableLanguage } from "../../languages/parts/runner.js";
import { type Lane, type Payload, type Queue, QueueFailure, Refused } from "../../queue/queue.js";
import type { RunStart } from "../../runs/scorer.js";
import { openCache } from "../../store/cache-file.js";
import { CannotRun, workersOf } from "./open-bench.js";
import type { TestsOptions } from "./options.js";

/** The options that a run may set on a worker. The sandbox and the libraries are the worker's own affair. */
export const SENT_OPTIONS = [
  "baseOnly",
  "testDetails",
  "minTimeLimit",
  "gtTimeLimitFactor",
  "suiteTimeLimit",
  "maxMemoryMib",
  "reference",
  "cache",
] as const;

export interface CodeNeed {
  kind: "tests" | "evidence" | "reduce";
  language: RunnableLanguage;
  options: Pick<TestsOptions, (typeof SENT_OPTIONS)[number]>;
  /** Those of `evidence`. */
  limits?: Record<string, number>;
}

export interface CodeLanes<Shared, Item, Result> {
  /** Waits for a worker that can run the language. Rejects with a `CannotRun` if none can. */
  open(language: string | undefined): Promise<unknown>;
  /** Rejects with a `SandboxFailure` if the job got no result. */
  send(language: string | undefined, payload: Payload<Shared, Item>): Promise<Result>;
  close(): Promise<void>;
}

interface Work<Result> extends Pick<CodeNeed, "kind" | "limits"> {
  /** Whether another attempt would give the same, so that it can be cached. */
  isFinal(result: Result): boolean;
  warn(message: string): void;
}

export async function openCodeLanes<Shared, Item, Result>(
  queue: Queue,
  { kind, limits, isFinal, warn }: Work<Result>,
  options: TestsOptions,
  { feedback, abandoned }: RunStart,
): Promise<CodeLanes<Shared, Item, Result>> {
  if (options.sandbox === false || options.libraries?.length)
    feedback.warn(
      "With --queue, the workers run the code. Pass --library and --no-sandbox to assize worker.",
    );
  const sent: CodeNeed["options"] = Object.fromEntries(SENT_OPTIONS.map((name) => [name, options[name]]));
  const isFresh = options.cache === false;
  const store = await openCache(options.cacheDir ?? cacheDir(), "executions");
  const cache = { get: (key: string) => (isFresh ? undefined : store.get(key)), put: store.put, isFinal };
  const inTurn = turns(workersOf(options));
  const lanes = new Map<string, Promise<Lane<Shared, Item, Result>>>();

  const openLane = async (language: RunnableLanguage): Promise<Lane<Shared, Item, Result>> => {
    const need: CodeNeed = { kind, language, options: sent, limits };
    const identity = { ...need, options: { ...sent, cache: undefined } };
    try {
      const purpose = `run ${language}`;
      return await queue.lane(need, { purpose, identity, isFresh, stop: abandoned, drop: abandoned, warn });
    } catch (error) {
      throw error instanceof Refused ? new CannotRun(error.message) : error;
    }
  };
  const laneFor = (language: string | undefined): Promise<Lane<Shared, Item, Result>> => {
    // Every sandbox has Python, and any worker can say that another language cannot be run.
    const name = runnerNameOf(isRunnable(language) ? language : USUAL_LANGUAGE) as RunnableLanguage;
    const lane = lanes.get(name) ?? openLane(name);
    lanes.set(name, lane);
    return lane;
  };
  return {
    open: laneFor,
    async send(language, payload) {
      try {
        const lane = await laneFor(language);
        return await inTurn(() => lane.send(payload, cache));
      } catch (error) {
        throw error instanceof QueueFailure ? new SandboxFailure(error.message) : error;
      }
    },
    close: async () => store.close(),
  };
}

/** The same, with a worker found for each language of the run. */
export async function readyCodeLanes<Shared, Item, Result>(
  ...given: Parameters<typeof openCodeLanes<Shared, Item, Result>>
): Promise<CodeLanes<Shared, Item, Result>> {
  const [, , , { languages }] = given;
  const lanes = await openCodeLanes<Shared, Item, Result>(...given);
  try {
    await Promise.all(languages.filter(isRunnable).map(lanes.open));
    return lanes;
  } catch (error) {
    await lanes.close();
    throw error;
  }
}
