import { setImmediate as nextTurn } from "node:timers/promises";
import type { Brake } from "../models/brake.js";

const LONGEST_TURN_MS = 50;

export type Work = () => Promise<void>;

/** Takes jobs only as workers come free, so that few are in memory. */
export async function workThrough(jobs: Iterator<Work>, workers: number, brake: Brake): Promise<void> {
  const work = async (): Promise<void> => {
    let turnBegan = performance.now();
    for (let next = jobs.next(); !next.done && !brake.abandoned; next = jobs.next()) {
      await next.value();
      // Cached replies never wait for anything, which would starve Ctrl-C and the progress bar.
      if (performance.now() - turnBegan < LONGEST_TURN_MS) continue;
      await nextTurn();
      turnBegan = performance.now();
    }
  };
  // A user's scorer need not heed the brake, so it is not waited for past the grace period.
  await Promise.race([
    Promise.all(Array.from({ length: workers }, () => work().catch((error) => brake.abandon(error)))),
    new Promise((resolve) => brake.dropCalls.addEventListener("abort", resolve)),
  ]);
  if (brake.abandoned) throw brake.abandoned.error;
}
