/** What every command that calls models or runs samples stands on: the spool, the brake, the judges and the summary's frame. */

import type { Feedback, Progress } from "../../base/feedback.js";
import { count } from "../../base/text.js";
import type { Warm } from "../../base/warm.js";
import { openExecutor } from "../../execution/executor.js";
import { withLanguages } from "../../languages/list.js";
import { Brake } from "../../models/brake.js";
import type { Judge } from "../../models/judge.js";
import type { JudgeSpec } from "../../models/judge-spec.js";
import { totalUsage } from "../../models/meter.js";
import { CALLS } from "../../models/options.js";
import { lazyQueue } from "../../queue/lazy-queue.js";
import { QUEUED_CONCURRENCY, type Queue } from "../../queue/queue.js";
import type { BadRow } from "../../records/row.js";
import { isUnfinished, type Score } from "../../records/score.js";
import { CHOICE } from "../../runs/options.js";
import { openPanel, type Panel, type PanelOptions } from "../../runs/panel.js";
import type { Pace } from "../../runs/schedule.js";
import type { RunStart } from "../../runs/scorer.js";
import { Spool } from "../../runs/spool.js";
import { headingOf, type RunFrame, skippedRows } from "../../runs/summary.js";
import { checkBatchOptions, finishBatch } from "./batching.js";
import { feedbackFor } from "./feedback.js";
import type { RunOptions } from "./options.js";
import { loadLanguages } from "./own-languages.js";
import { recordedSettings, settingsOf } from "./setup.js";

const DEFAULT_CONCURRENCY = 8;

/** Calls in flight for each model. */
export function concurrencyOf({ concurrency, queue }: Pick<RunOptions, "concurrency" | "queue">): number {
  return concurrency ?? (queue === undefined ? DEFAULT_CONCURRENCY : QUEUED_CONCURRENCY);
}

export interface Job {
  options: RunOptions;
  seed: number;
  spool: Spool;
  brake: Brake;
  feedback: Feedback & { warnings: string[] };
  startedAt: Date;
  /** Set in a server. */
  warm?: Warm;
  /** Set with `--queue`. */
  queue?: Queue;
  /** The work that failed and that another run could do, with the last one's trouble. */
  unfinished: { count: number } & Pick<Score, "cause" | "reason">;
  /** The models that it has opened. They close with it. */
  panels: Panel[];
  /** What else is closed when the job ends. */
  toClose: { close(): Promise<void> }[];
}

/** Ties `work` to the caller's signal, and clears up after it. */
export async function withJob<T>(options: RunOptions, work: (job: Job) => Promise<T>): Promise<T> {
  const { signal, seed = CHOICE.seed.default } = options;
  signal?.throwIfAborted();
  checkBatchOptions(options);
  const queue =
    options.queue === undefined
      ? undefined
      : lazyQueue(options.queue, { notify: (message) => options.onWarning?.(message) });
  const job: Job = {
    options,
    queue,
    seed,
    spool: new Spool(seed),
    brake: new Brake(),
    feedback: feedbackFor(options),
    startedAt: new Date(),
    unfinished: { count: 0 },
    panels: [],
    toClose: [],
  };
  const interrupt = (): void => job.brake.abandon(signal?.reason);
  signal?.addEventListener("abort", interrupt);
  try {
    if (!options.dryRun) await queue?.connect();
    return await withLanguages(await loadLanguages(options.languages), () => work(job));
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", interrupt);
    for (const opened of [...job.panels, ...job.toClose]) await opened.close();
    await queue?.close();
    job.spool.close();
  }
}

/** So that it starts while the input is read. A failure shows when the job first needs it. */
export function startSandbox({ options, brake, toClose }: Job): void {
  if (options.dryRun || options.queue !== undefined) return;
  const borrowed = import("../../execution/machine.js")
    .then(({ borrowMachine }) => borrowMachine(options, brake.givenUp))
    .catch(() => undefined);
  toClose.push({ close: async () => (await borrowed)?.close() });
}

export interface ModelUse extends Pick<PanelOptions, "isOptional"> {
  /** About how many calls each model gets. It is asked when the first is due. */
  countCalls(): number;
}

/** The models behind the job's cache, retries and cost limit. */
export async function openModels(
  job: Job,
  specs: JudgeSpec[],
  { isOptional, countCalls }: ModelUse,
): Promise<Judge[]> {
  const { options, spool, brake, feedback } = job;
  const notify = (message: string): void => options.onWarning?.(message);
  const panel = await openPanel(specs, {
    settings: settingsOf(options),
    concurrency: concurrencyOf(options),
    rpm: options.rpm,
    vision: options.vision,
    retries: options.retries ?? CALLS.retries.default,
    timeoutSeconds: options.timeout ?? CALLS.timeout.default,
    reuse: options.cache === false ? "none" : options.retryUnscored ? "usable" : "all",
    isNew: (key) => spool.isNew(key),
    cacheDir: options.cacheDir,
    maxCost: options.maxCost,
    dryRun: options.dryRun ?? false,
    brake,
    feedback,
    warm: job.warm,
    queue: job.queue,
    batchFolder: options.batch,
    submits: options.submit,
    isOffline: options.batch !== undefined && !options.submit,
    notify,
    // A server's runs take turns at one model, and nobody waits at its terminal.
    forecast: job.warm ? undefined : { countCalls, say: notify },
    isOptional,
  });
  job.panels.push(panel);
  return panel.judges;
}

/** Applies `--sample` and `--limit`. What `--limit` counts may take several of the spool's places. */
export function keepChosen({ options: { sample, limit }, spool }: Job, placesEach = 1): void {
  if (sample !== undefined) spool.keepTasks(sample);
  if (limit !== undefined) spool.keepFirst(limit * placesEach);
}

/** The job as scorers and testers meet it, with the one executor that they share. `inputs` are the paths that it has read. */
export function startRun(job: Job, inputs: string[], judges: Judge[] = []): RunStart {
  const { options, brake, feedback, spool, warm, queue } = job;
  const context = { feedback, abandoned: brake.givenUp, inputs, warm, queue };
  const executor = openExecutor(options, context);
  job.toClose.push(executor);
  return {
    ...context,
    signal: brake.noNewCalls,
    hasJudge: judges.length > 0,
    isDry: options.dryRun,
    languages: spool.mainLanguages(),
    databases: [...spool.databases.values()],
    executor,
  };
}

/** How the job's steps are taken. Their results move the progress bar, and those that another run could mend are counted. */
export function paceFor(job: Job, workers: number, progress: Omit<Progress, "done">): Pace {
  const { options, brake, feedback } = job;
  let done = 0;
  const show = (): void => {
    if (!options.dryRun) feedback.progress({ ...progress, done });
  };
  show();
  return {
    workers,
    shuffle: options.maxCost !== undefined,
    brake,
    onResult(ending) {
      if (isUnfinished(ending)) noteUnfinished(job, ending.unfinished ?? ending);
      done++;
      show();
    },
  };
}

export function noteUnfinished(
  { unfinished }: Job,
  { cause, reason }: Pick<Score, "cause" | "reason">,
): void {
  Object.assign(unfinished, { count: unfinished.count + 1, cause, reason });
}

/** The part of `summary.json` that the commands with a job share. It ends a batch's round. */
export async function makeFrame<Name extends string>(
  command: Name,
  job: Job,
  skipped: BadRow[],
): Promise<RunFrame & { command: Name }> {
  const { options, startedAt, feedback } = job;
  const stopped = (await finishBatch(job.panels, job.brake)) ?? whyStopped(job);
  const usage = Object.fromEntries(job.panels.flatMap((panel) => Object.entries(panel.usage)));
  return {
    ...headingOf(command),
    status: options.dryRun ? "dry_run" : stopped ? "incomplete" : "done",
    stopped,
    started_at: startedAt.toISOString(),
    seconds: (Date.now() - startedAt.getTime()) / 1000,
    usage: { ...totalUsage(Object.values(usage)), judges: usage },
    settings: recordedSettings(options),
    skipped: skippedRows(skipped),
    warnings: feedback.warnings,
  };
}

function whyStopped({ unfinished, brake }: Job): RunFrame["stopped"] {
  if (unfinished.count === 0) return undefined;
  const inSandbox = unfinished.cause === "sandbox_error";
  return (
    brake.stop ?? {
      cause: inSandbox ? "sandbox_error" : "provider_error",
      message: `${count(unfinished.count, inSandbox ? "execution" : "judgment")} failed, and the same command would try again. The last failure: ${unfinished.reason}`,
    }
  );
}
