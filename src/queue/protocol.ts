/** All that stands in Redis: the keys, their contents, and how long they live. */
import { sha256 } from "../base/text.js";
import type { FailureKind } from "../models/model.js";
import { pack } from "./pack.js";
import type { Need, Offer } from "./queue.js";

/** Raise it when a job or an answer changes its form. It is part of every lane's name and every job's id. */
export const FORMAT_VERSION = 1;
export const PREFIX = "assize";

/** How long after its last sign of life a worker's jobs are free, and a run's jobs are no longer started. */
export const LEASE_MS = 10_000;
/** A reply waits this long for a killed run to come back. */
export const ANSWER_SECONDS = 7 * 86_400;
/** If it runs out first, the job is sent again. */
export const SHARED_SECONDS = 3600;

export const KEYS = {
  answer: (job: string): string => `${PREFIX}:answer:${job}`,
  /** There while a worker has the job in hand. Unlike BullMQ's lock, it comes back after Redis has lost its data. */
  held: (job: string): string => `${PREFIX}:held:${job}`,
  shared: (digest: string): string => `${PREFIX}:shared:${digest}`,
  /** There while no call may start. */
  rate: (name: string): string => `${PREFIX}:rate:${name}`,
  /** The channel on which workers name the jobs that they have answered. */
  answered: (lane: string): string => `${PREFIX}:answered:${lane}`,
};

/** A run's notice that it has jobs for a lane. */
export interface Demand {
  format_version: number;
  assize_version: string;
  need: Need;
}

/** A worker's notice of what it does. */
export interface Presence {
  name: string;
  /** By lane. The warnings are those of getting ready. */
  offers: Record<string, Offer & { warnings: string[] }>;
  /** Reasons, by the id of a demand. A new run is a new demand, so the worker tries again. */
  refusals: Record<string, string>;
}

export interface JobData {
  demand: string;
  /** The digest of the shared part. */
  shared?: string;
  /** Packed. */
  item: string;
}

export type Answer = Offer & { worker: string; warnings: string[] } & (
    | { /** Packed. */ result: string }
    | { failure: Failure }
  );

export interface Failure {
  /** A provider's, or "usage" for an `AssizeError`, or "unexpected". */
  kind: FailureKind | "usage" | "unexpected";
  message: string;
  retryAfterMs?: number;
}

/** The name of its BullMQ queue. */
export function laneOf(demand: Demand): string {
  return sha256(pack(demand)).slice(0, 20);
}
