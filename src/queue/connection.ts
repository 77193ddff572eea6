import { unescape as percentDecoded } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { messageOf } from "../base/errors.js";
import { shownAddress } from "./address.js";
import { UnusableQueue } from "./queue.js";

const ANSWER_MS = 10_000;
const RECONNECT_MS = 250;
/** A connection that the network dropped without a word is given up after this. Workers block for a few seconds only. */
const SILENCE_MS = 60_000;
const GOODBYE_MS = 2000;

/** The first attempt must succeed. From then on, commands wait for as long as Redis is away. */
export async function connect(url: string): Promise<Redis> {
  const { username, password } = new URL(url);
  // No `lazyConnect`: BullMQ would give its copy of the connection a single attempt.
  const redis = new Redis(shownAddress(url), {
    username: percentDecoded(username),
    password: percentDecoded(password) || process.env.ASSIZE_QUEUE_PASSWORD,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    connectTimeout: ANSWER_MS,
    socketTimeout: SILENCE_MS,
  });
  // Not 0 for no limit, since BullMQ adds to it.
  redis.setMaxListeners(Number.POSITIVE_INFINITY);
  const failed = new Promise<never>((_, reject) => redis.on("error", reject));
  const silent = async (): Promise<never> => {
    await nap(ANSWER_MS);
    throw new Error("it does not answer");
  };
  try {
    await Promise.race([failed, silent(), redis.ping()]);
    return redis;
  } catch (error) {
    redis.disconnect();
    const trouble = troubleIn(error);
    throw new UnusableQueue(url, `${trouble} ${adviceOn(trouble)}`);
  }
}

/** As a sentence, without the name of the script that met it. */
export function troubleIn(error: unknown): string {
  const message = messageOf(error);
  if (/\bOOM\b/.test(message)) return "it is full. Raise its maxmemory, or lower --concurrency.";
  if (/^NOAUTH\b/.test(message)) return "it asks for a password.";
  if (/^WRONGPASS\b/.test(message)) return "it refuses the user name or the password.";
  return `${message
    .replace(/ script: .*/s, "")
    .trim()
    .replace(/\.$/, "")}.`;
}

function adviceOn(trouble: string): string {
  if (/password|\bAUTH\b/.test(trouble)) return "Put its password in ASSIZE_QUEUE_PASSWORD.";
  if (/DB index/.test(trouble)) return "Choose another database at the end of --queue, such as /0.";
  return "Start Redis 6.2 or later there, or correct --queue.";
}

/** For last words to a Redis that may be away. Whatever they would have removed runs out by itself. */
export async function briefly(goodbye: Promise<unknown>): Promise<void> {
  await Promise.race([goodbye.catch(() => {}), nap(GOODBYE_MS)]);
}

/** Resolves once Redis has left a question unanswered for a while, or has been let go. */
export async function untilAway(redis: Redis): Promise<void> {
  while (await Promise.race([redis.ping().catch(() => {}), nap(ANSWER_MS)])) await nap(RECONNECT_MS);
}

/** It keeps no process alive. */
function nap(ms: number): Promise<void> {
  return sleep(ms, undefined, { ref: false });
}
