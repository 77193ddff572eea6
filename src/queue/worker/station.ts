/** Does the jobs of one lane, and stores their answers. */
import { setMaxListeners } from "node:events";
import { Worker as BullWorker } from "bullmq";
import type { Redis } from "ioredis";
import { AssizeError, messageOf } from "../../base/errors.js";
import { CallError } from "../../models/model.js";
import { pause } from "../../models/throttle.js";
import { demandBoard } from "../board.js";
import { briefly } from "../connection.js";
import { pack, unpack } from "../pack.js";
import {
  type Answer,
  type Failure,
  type JobData,
  KEYS,
  LEASE_MS,
  PREFIX,
  type Presence,
  type WorkerIdentity,
} from "../protocol.js";
import type { Handler, Turn } from "../queue.js";
import { answerStore } from "./answer-store.js";
import { NotWanted, rateGate } from "./rate-gate.js";

/** A dead worker's job moves on within the lease and two of these checks: 16 seconds. */
const STALL_CHECK_MS = 3000;
/** A job that has outlived so many workers may be what ends them. */
const MOST_STALLS = 5;
/** Well within the time that a run gives workers to say which jobs they hold, after Redis has lost its data. */
const RENEW_MS = 500;
const RETRY_MS = 1000;

/** Takes the job, unless it is answered, its run is gone, or a worker still has it from before Redis restarted. */
const CLAIM = `
  if redis.call("EXISTS", KEYS[1]) == 1 or redis.call("EXISTS", KEYS[2]) == 0 then return 0 end
  return redis.call("SET", KEYS[3], ARGV[1], "PX", ARGV[2], "NX") and 1 or 0`;

export interface StationOptions {
  worker: WorkerIdentity;
  /** The handler's, which grow. Every answer carries them. */
  warnings: ReadonlySet<string>;
  tally: { answered: number };
}

export interface Station {
  offer: Presence["offers"][string];
  isIdle(): boolean;
  /** Finishes the jobs in hand first. */
  close(): Promise<void>;
}

export function openStation(redis: Redis, lane: string, handler: Handler, options: StationOptions): Station {
  const { worker, warnings, tally } = options;
  const demands = demandBoard(redis);
  const gate = rateGate(redis);
  const held = new Set<string>();
  const inHand = new Set<Promise<void>>();
  const closing = new AbortController();
  const closed = new AbortController();
  setMaxListeners(0, closing.signal);
  const answers = answerStore(redis, closing.signal);
  /** A task's jobs come one after another, so the last shared part is usually the next one's too. */
  let lastShared: { digest: string; value: unknown } | undefined;

  const sharedPart = async (demand: string, digest: string): Promise<unknown> => {
    if (lastShared?.digest === digest) return lastShared.value;
    const text = await redis.get(KEYS.shared(demand, digest));
    if (text === null) throw new NotWanted();
    lastShared = { digest, value: unpack(text) };
    return lastShared.value;
  };

  const answerTo = async ({ demand, shared, item }: JobData): Promise<Answer | undefined> => {
    const own = new Set<string>();
    const turn: Turn = {
      warn: (message) => void own.add(message),
      awaitRate: (rate, gapMs) => gate.pass(rate, gapMs, demands.keyOf(demand), closing.signal),
      pauseAll: gate.pauseAll,
    };
    const from = (): Omit<Answer, "result" | "failure"> => ({
      worker,
      stamp: handler.stamp,
      warnings: [...warnings, ...own],
    });
    try {
      const result = await handler.run(
        { shared: shared && (await sharedPart(demand, shared)), item: unpack(item) },
        turn,
      );
      return { ...from(), result: pack(result) };
    } catch (error) {
      return error instanceof NotWanted ? undefined : { ...from(), failure: toFailure(error) };
    }
  };

  /** A job that is left without an answer is sent again, if its run still wants it. */
  const work = async (id: string, data: JobData): Promise<void> => {
    const keys = [KEYS.answer(id), demands.keyOf(data.demand), KEYS.held(id)];
    if (closing.signal.aborted || held.has(id)) return;
    if (!(await redis.eval(CLAIM, keys.length, ...keys, worker.name, LEASE_MS))) return;
    held.add(id);
    try {
      const answer = await answerTo(data);
      if (!answer) return;
      await answers.put(id, answer);
      tally.answered++;
    } finally {
      held.delete(id);
      await redis.del(KEYS.held(id));
    }
  };

  const renewHolds = async (): Promise<void> => {
    while (!closed.signal.aborted) {
      await Promise.allSettled([...held].map((id) => redis.set(KEYS.held(id), worker.name, "PX", LEASE_MS)));
      await pause(RENEW_MS, closed.signal);
    }
  };
  void renewHolds();

  const consumer = new BullWorker<JobData>(
    lane,
    ({ id, data }) => {
      const job = work(id as string, data).finally(() => inHand.delete(job));
      inHand.add(job);
      return job;
    },
    {
      connection: redis,
      prefix: PREFIX,
      concurrency: handler.atOnce,
      lockDuration: LEASE_MS,
      lockRenewTime: LEASE_MS / 4,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MOST_STALLS,
      runRetryDelay: RETRY_MS,
      skipWaitingForReady: true,
    },
  );
  // Only now is the id free for another attempt, which the run may send at once.
  consumer.on("completed", ({ id }) => void redis.publish(KEYS.answered(lane), id as string).catch(() => {}));
  // BullMQ reports lost connections and lost locks here. The first mend themselves, and answers do not depend on the second.
  consumer.on("error", () => {});

  return {
    offer: { stamp: handler.stamp, warnings: [...warnings] },
    isIdle: () => inHand.size === 0,
    async close() {
      closing.abort();
      const drained = consumer.close();
      await Promise.allSettled(inHand);
      closed.abort();
      await briefly(drained);
      answers.close();
      await handler.close();
    },
  };
}

function toFailure(error: unknown): Failure {
  const message = messageOf(error);
  if (error instanceof CallError) return { kind: error.kind, message, retryAfterMs: error.retryAfterMs };
  return { kind: error instanceof AssizeError ? "usage" : "unexpected", message };
}
