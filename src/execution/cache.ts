/** The cache of executions. A key is a hash of all that was given, and of all the code that ran it. */
import { sha256 } from "../base/text.js";
import { pack } from "../queue/pack.js";
import type { Cache } from "../store/cache-file.js";
import { type Observation, whyNoAnswer } from "./observation.js";
import { Witness } from "./sandbox/witness.js";
import { fromStored, type StoredObservation, toStored } from "./stored.js";

/** A run that shows more than this is quicker to repeat than to store. */
const MOST_STORED_BYTES = 4 * 2 ** 20;

export interface ExecutionCache {
  get<T>(key: string): T | undefined;
  put(key: string, value: unknown): void;
  keyFor(given: unknown): string;
}

/** `common` is what holds for all that is run, such as the kind of sandbox. A fresh cache finds nothing. */
export function executionCache(
  store: Cache,
  common: unknown,
  { isFresh }: { isFresh: boolean },
): ExecutionCache {
  return {
    get: <T>(key: string) => (isFresh ? undefined : (store.get(key) as T | undefined)),
    put: store.put,
    keyFor: (given) => sha256(pack([common, given])),
  };
}

interface StoredRun {
  /** As far as its caller went. */
  observations: StoredObservation[];
  refused: string[];
  hadChildren: boolean;
}

/** Replays a stored run. If the caller wants more of it than an earlier one did, the program runs again from its start. */
export async function* replayOrRun(
  cache: ExecutionCache,
  key: string,
  { steps, witness: outer }: { steps: number; witness: Witness | undefined },
  run: (witness: Witness) => AsyncIterable<Observation>,
): AsyncGenerator<Observation> {
  const stored = cache.get<StoredRun>(key);
  const replayed = stored?.observations ?? [];
  if (stored) outer?.note(stored);
  for (const each of replayed) yield fromStored(each);
  if (replayed.length === steps) return;

  const witness = new Witness();
  const observations = [...replayed];
  let [seen, bytes] = [0, 0];
  let isSound = true;
  try {
    for await (const observation of run(witness)) {
      if (seen++ < replayed.length) continue;
      bytes += sizeOf(observation);
      // What the machine lacks today it may have tomorrow.
      isSound &&= observation.failure?.kind !== "environment";
      if (bytes <= MOST_STORED_BYTES) observations.push(toStored(observation));
      yield observation;
    }
  } catch (error) {
    isSound = false;
    throw error;
  } finally {
    const facts = { refused: [...witness.refused], hadChildren: witness.hadChildren };
    outer?.note(facts);
    // A kill of a child process is seen by its parent alone. Only a caller that has a witness confirms such a failure.
    isSound &&= outer !== undefined || !facts.hadChildren || !observations.some(whyNoAnswer);
    if (isSound && observations.length > replayed.length) cache.put(key, { observations, ...facts });
  }
}

function sizeOf({ returned, argumentsAfter, stdout = "", files = {} }: Observation): number {
  const parts = [returned?.bytes, argumentsAfter?.bytes, stdout, ...Object.values(files)];
  return parts.reduce((sum, part) => sum + (part?.length ?? 0), 0);
}
