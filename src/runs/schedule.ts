/** Takes a run's steps, many at a time, until they are done or the brake ends it. */

import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../base/errors.js";
import { EnvironmentFault, SandboxFailure } from "../execution/sandbox/job.js";
import { type Brake, NoReply } from "../models/brake.js";
import type { Cause, Score } from "../records/score.js";

const LONGEST_TURN_MS = 50;

/** No further step starts while those that run hold this many samples. */
const MOST_HELD = 1000;

/** Why there is no result. */
export interface Trouble {
  cause: Cause;
  reason: string;
}

/** What the scheduler knows of a result: whether it is whole, and if not, why. */
export type Ending = Pick<Score, "cause" | "reason" | "unfinished">;

export interface Step {
  /** Does the work. It gives a function that stores the results, which is not called once the run is abandoned. */
  run(): Promise<() => Ending[]>;
  /** How many samples it holds in memory, if it gains nothing from running beside many others. */
  holds?: number;
  /** A step that costs money has this, to store that the cost limit was reached before its turn. */
  leaveUnpaid?(trouble: Trouble): void;
}

export interface Pace {
  workers: number;
  /** Work in a random order, so that whatever is done when the run stops is a fair sample. */
  shuffle: boolean;
  brake: Brake;
  onResult(ending: Ending): void;
}

/** Steps are made only as workers come free, so that few are in memory. Each call of `steps` must give the same ones. */
export async function schedule(steps: () => Iterable<Step>, pace: Pace): Promise<void> {
  const { brake } = pace;
  let firstUnpaid = Number.POSITIVE_INFINITY;
  const queue = numbered(steps());
  let held = 0;
  const waiting: (() => void)[] = [];
  const work = async (): Promise<void> => {
    let turnBegan = performance.now();
    while (!brake.abandoned) {
      while (held >= MOST_HELD) await new Promise<void>((wake) => waiting.push(wake));
      const next = queue.next();
      if (next.done || brake.abandoned) return;
      const [index, step] = next.value;
      if (index > firstUnpaid && step.leaveUnpaid) continue;
      held += step.holds ?? 0;
      const store = await step.run().finally(() => {
        held -= step.holds ?? 0;
        for (const wake of waiting.splice(0)) wake();
      });
      if (brake.abandoned) return;
      for (const ending of store()) {
        if (ending.cause === "budget") firstUnpaid = Math.min(firstUnpaid, index);
        pace.onResult(ending);
      }
      // Cached replies never wait for anything, which would starve Ctrl-C and the progress bar.
      if (performance.now() - turnBegan < LONGEST_TURN_MS) continue;
      await nextTurn();
      turnBegan = performance.now();
    }
  };
  // A user's scorer need not heed the brake, so it is not waited for past the grace period.
  await Promise.race([
    Promise.all(Array.from({ length: pace.workers }, () => work().catch((error) => brake.abandon(error)))),
    new Promise((resolve) => brake.dropCalls.addEventListener("abort", resolve)),
  ]);
  if (brake.abandoned) throw brake.abandoned.error;
  if (brake.stop?.cause !== "budget") return;
  // Only the start of the shuffled order is a fair sample. Later on, just the empty, repeated and cached would have a result.
  const unpaid = { cause: "budget", reason: brake.stop.message };
  for (const [index, step] of numbered(steps())) if (index > firstUnpaid) step.leaveUnpaid?.(unpaid);
}

function* numbered<T>(items: Iterable<T>): Generator<[number, T]> {
  let index = 0;
  for (const item of items) yield [index++, item];
}

/** What is stored in place of a result when the work called `name` threw. */
export function troubleFrom(error: unknown, name: string): Trouble {
  if (error instanceof NoReply) return { cause: error.why, reason: error.message };
  if (error instanceof SandboxFailure)
    return { cause: "sandbox_error", reason: `The sandbox failed: ${error.message}` };
  if (error instanceof EnvironmentFault) return { cause: "environment", reason: error.message };
  return { cause: "scorer_error", reason: `${name} failed: ${messageOf(error)}` };
}
