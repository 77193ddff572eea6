import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { AssizeError, messageOf } from "../base/errors.js";
import { shownAddress } from "./address.js";

const CONNECT_MS = 10_000;
const RECONNECT_MS = 250;
/** A connection that the network dropped without a word is given up after this. Workers block for a few seconds only. */
const SILENCE_MS = 60_000;
const GOODBYE_MS = 2000;

/** The first attempt must succeed. From then on, commands wait for as long as Redis is away. */
export async function connect(url: string): Promise<Redis> {
  const redis = new Redis(url, {
    password: new URL(url).password ? undefined : process.env.ASSIZE_QUEUE_PASSWORD,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    connectTimeout: CONNECT_MS,
    socketTimeout: SILENCE_MS,
  });
  redis.setMaxListeners(0);
  const failed = new Promise<never>((_, reject) => redis.on("error", reject));
  const silent = async (): Promise<never> => {
    await sleep(CONNECT_MS, undefined, { ref: false });
    throw new Error("it does not answer");
  };
  try {
    await Promise.race([failed, silent(), redis.connect().then(() => redis.ping())]);
    return redis;
  } catch (error) {
    redis.disconnect();
    const advice = /NOAUTH|WRONGPASS|\bAUTH\b/.test(messageOf(error))
      ? "Put its password in ASSIZE_QUEUE_PASSWORD."
      : "Start Redis 6.2 or later there, or correct --queue.";
    throw new AssizeError(
      `Cannot use the queue ${shownAddress(url)}: ${messageOf(error).replace(/\.$/, "")}. ${advice}`,
    );
  }
}

/** For last words to a Redis that may be away. Whatever they would have removed runs out by itself. */
export async function briefly(goodbye: Promise<unknown>): Promise<void> {
  await Promise.race([goodbye.catch(() => {}), sleep(GOODBYE_MS, undefined, { ref: false })]);
}
