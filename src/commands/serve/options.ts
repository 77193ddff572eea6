import { z } from "zod";
import { HIGHEST_MAX_ROW_MIB } from "../../records/limits.js";
import type { Hooks, RunOptions } from "../shared/options.js";
import { PORT, SETTINGS, someText, whole } from "../shared/settings.js";

/** Those that say how a sample is scored. Any that drop samples or write files would break a client's batch. */
const SCORING = {
  metrics: true,
  tasks: true,
  problem: true,
  language: true,
  columns: true,
  seed: true,
  encoder: true,
  k: true,
  sandbox: true,
  libraries: true,
  baseOnly: true,
  testDetails: true,
  minTimeLimit: true,
  gtTimeLimitFactor: true,
  suiteTimeLimit: true,
  maxMemoryMib: true,
  judge: true,
  baseUrl: true,
  reasoning: true,
  steps: true,
  reference: true,
  temperature: true,
  maxTokens: true,
  contextSize: true,
  vision: true,
  repeat: true,
  concurrency: true,
  rpm: true,
  queue: true,
  retries: true,
  timeout: true,
  price: true,
  maxCost: true,
  cache: true,
  cacheDir: true,
  retryUnscored: true,
  rules: true,
  judgeOnly: true,
  calibration: true,
} as const;

export type ScoringOptions = Pick<RunOptions, keyof typeof SCORING | keyof Hooks>;

export interface Limits {
  /** The largest body of a request. */
  maxRequestMib: number;
  /** The most samples in a request. A row with a list of programs counts as several. */
  maxSamples: number;
  /** Requests that are scored at once. */
  maxRequests: number;
  /** Requests that may wait for their turn. */
  maxQueue: number;
}

/** The flags of `assize serve`, in camel case. `signal`, `onProgress` and `confirm` concern its start alone. */
export interface ServeOptions extends ScoringOptions, Partial<Limits> {
  /** The default is 127.0.0.1. Any but a loopback address needs a token. */
  host?: string;
  /** 0 takes any free one. */
  port?: number;
  /** What clients must send as `Authorization: Bearer …`. The default is `tokenFile`'s text, and then ASSIZE_TOKEN. */
  token?: string;
  tokenFile?: string;
  /** Let a request start the download of a model that it needs. */
  allowDownloads?: boolean;
}

export const SERVE_SETTINGS = SETTINGS.pick(SCORING)
  .extend({
    host: someText,
    port: PORT,
    token: z.string(),
    tokenFile: someText,
    allowDownloads: z.boolean(),
    maxRequestMib: whole(1, HIGHEST_MAX_ROW_MIB),
    maxSamples: whole(1),
    maxRequests: whole(1, 1024),
    maxQueue: whole(0),
  })
  .partial();
