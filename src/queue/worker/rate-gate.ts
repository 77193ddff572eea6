/** Rate limits that all workers share, in all runs: a provider's own pauses, and `--rpm`. */
import type { Redis } from "ioredis";
import { turns } from "../../base/turns.js";
import { pause } from "../../models/throttle.js";
import { KEYS } from "../protocol.js";

const LONGEST_NAP_MS = 1000;

/** Gives the milliseconds to wait, or -1 if the job's run is gone. At 0, the next call is held back for the gap. */
const PASS = `
  if redis.call("EXISTS", KEYS[2]) == 0 then return -1 end
  local left = redis.call("PTTL", KEYS[1])
  if left > 0 then return left end
  if tonumber(ARGV[1]) > 0 then redis.call("SET", KEYS[1], 1, "PX", ARGV[1]) end
  return 0`;

const PAUSE = `
  if redis.call("PTTL", KEYS[1]) < tonumber(ARGV[1]) then redis.call("SET", KEYS[1], 1, "PX", ARGV[1]) end`;

/** The job is dropped before anything is paid for. */
export class NotWanted extends Error {}

export interface RateGate {
  /** Rejects with `NotWanted` once the key of the run's demand is gone, or if it would have to wait past `closing`. */
  pass(name: string, gapMs: number, demandKey: string, closing: AbortSignal): Promise<void>;
  pauseAll(name: string, ms: number): Promise<void>;
}

export function rateGate(redis: Redis): RateGate {
  // Only the first in line watches the clock.
  const inLine = turns(1);
  return {
    async pass(name, gapMs, demandKey, closing) {
      const msToWait = async (): Promise<number> => {
        const ms = (await redis.eval(PASS, 2, KEYS.rate(name), demandKey, Math.ceil(gapMs))) as number;
        if (ms < 0 || (ms > 0 && closing.aborted)) throw new NotWanted();
        return ms;
      };
      // With no gap to keep, nobody is passed over by going ahead.
      if (gapMs === 0 && (await msToWait()) === 0) return;
      await inLine(async () => {
        for (let ms = await msToWait(); ms > 0; ms = await msToWait())
          await pause(Math.min(ms, LONGEST_NAP_MS), closing);
      });
    },
    async pauseAll(name, ms) {
      await redis.eval(PAUSE, 1, KEYS.rate(name), Math.max(1, Math.ceil(ms)));
    },
  };
}
