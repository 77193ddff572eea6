/** Puts a worker's answers into Redis, and sees that they stay there: a reply has been paid for. */
import type { Redis } from "ioredis";
import { pause } from "../../models/throttle.js";
import { ANSWER_SECONDS, type Answer, KEYS, LEASE_MS } from "../protocol.js";

const RETRY_MS = 1000;
/** For a failure, and for an answer that the run has probably read already. */
const BRIEF_SECONDS = 600;

export interface AnswerStore {
  /** A Redis that is full or read-only is asked again and again, until the worker closes. */
  put(job: string, answer: Answer): Promise<void>;
  close(): void;
}

export function answerStore(redis: Redis, closing: AbortSignal): AnswerStore {
  /** The results of the last seconds in which Redis was there. It may have gone down before the run read them. */
  let newer = new Map<string, string>();
  let older = new Map<string, string>();
  const forgetting = setInterval(() => {
    if (redis.status === "ready") [older, newer] = [newer, new Map()];
  }, LEASE_MS);
  const restore = (): void => {
    for (const [job, text] of [...newer, ...older])
      redis.set(KEYS.answer(job), text, "EX", BRIEF_SECONDS, "NX").catch(() => {});
  };
  redis.on("ready", restore);
  return {
    async put(job, answer) {
      const text = JSON.stringify(answer);
      const seconds = "result" in answer ? ANSWER_SECONDS : BRIEF_SECONDS;
      const attempt = (): Promise<unknown> => redis.set(KEYS.answer(job), text, "EX", seconds);
      while (!(await attempt().catch(() => closing.aborted))) await pause(RETRY_MS, closing);
      if ("result" in answer) newer.set(job, text);
    },
    close() {
      clearInterval(forgetting);
      redis.off("ready", restore);
    },
  };
}
