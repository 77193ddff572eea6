/** All that stands in Redis: the keys, their contents, and how long they live. */
import { z } from "zod";
import { sha256 } from "../base/text.js";
import type { FailureKind } from "../models/model.js";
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
  /** Each demand has its own, so that no run deletes what another still needs. */
  shared: (demand: string, digest: string): string => `${PREFIX}:shared:${demand}:${digest}`,
  /** There while no call may start. */
  rate: (name: string): string => `${PREFIX}:rate:${name}`,
  /** The channel on which workers name the jobs that they have answered. */
  answered: (lane: string): string => `${PREFIX}:answered:${lane}`,
};

const REASONS = z.record(z.string(), z.string());

/** A run's notice that it has jobs for a lane. Later formats must still fit it, to be refused with a reason. */
export const DEMAND = z.object({
  format_version: z.number(),
  assize_version: z.string(),
  need: z.custom<Need>(),
  /** Why some workers should leave the lane to others for now, by their ids. */
  sidelined: REASONS.default({}),
});
export type Demand = z.infer<typeof DEMAND>;

/** A worker's notice of what it does. */
export const PRESENCE = z.object({
  name: z.string(),
  /** By lane. The warnings are those of getting ready. */
  offers: z.record(z.string(), z.object({ stamp: z.string(), warnings: z.array(z.string()) })),
  /** By the id of a demand. A new run is a new demand, so the worker tries again. */
  refusals: REASONS,
});
export type Presence = z.infer<typeof PRESENCE>;

export interface JobData {
  demand: string;
  /** The digest of the shared part. */
  shared?: string;
  /** Packed. */
  item: string;
}

/** Two workers in one process have the same name. */
export interface WorkerIdentity {
  id: string;
  name: string;
}

export type Answer = Offer & { worker: WorkerIdentity; warnings: string[] } & (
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
export function nameLane({ format_version, assize_version, need }: Omit<Demand, "sidelined">): string {
  // Not `pack`: a worker must find the same name from the JSON of the notice.
  return sha256(JSON.stringify([format_version, assize_version, need])).slice(0, 20);
}
