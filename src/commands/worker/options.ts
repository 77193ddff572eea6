import { z } from "zod";
import type { RunOptions } from "../shared/options.js";
import { oneOrMore, SETTINGS } from "../shared/settings.js";

const KINDS_OF_WORK = ["calls", "code"] as const;

/** The flags of `assize worker`, in camel case. All that affects a result comes with the job. */
export interface WorkerOptions
  extends Pick<RunOptions, "libraries" | "sandbox" | "cacheDir" | "onWarning" | "onProgress"> {
  /** The address of Redis. */
  queue: string;
  /** Servers that may be sent this machine's keys, beside each provider's own. */
  baseUrl?: string | string[];
  /** Take only model calls, or only code to run. */
  take?: (typeof KINDS_OF_WORK)[number];
  /** Calls at once for each model (the default is 8), and programs at once (the default is the number of cores). */
  concurrency?: number;
  /** Calls to a model that may start in a minute, counting those of all workers. */
  rpm?: number;
  /** Download the default judge even for a run that named none. */
  allowDownloads?: boolean;
}

export const WORKER_SETTINGS = SETTINGS.pick({
  libraries: true,
  sandbox: true,
  cacheDir: true,
  concurrency: true,
  rpm: true,
}).extend({
  queue: SETTINGS.shape.queue.unwrap(),
  baseUrl: oneOrMore(z.string()).optional(),
  take: z.enum(KINDS_OF_WORK, `must be ${KINDS_OF_WORK.join(" or ")}`).optional(),
  allowDownloads: z.boolean().optional(),
});
