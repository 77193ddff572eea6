import { AssizeError } from "../base/errors.js";
import type { Feedback } from "../base/feedback.js";
import { cacheDir } from "../base/paths.js";
import { turns } from "../base/turns.js";
import type { Warm } from "../base/warm.js";
import type { Batch } from "../models/batch/batch.js";
import { type Brake, NoReply } from "../models/brake.js";
import { Budget } from "../models/budget.js";
import { createJudge, type Judge, type JudgeSetup } from "../models/judge.js";
import { adviceOnTwins, type JudgeSpec, takersOfBaseUrl } from "../models/judge-spec.js";
import type { JudgeUsage } from "../models/meter.js";
import type { Model } from "../models/model.js";
import { type ModelOptions, openModel } from "../models/open-model.js";
import { levelOfThinking } from "../models/thinking.js";
import type { Queue } from "../queue/queue.js";
import { borrowCache } from "../store/cache-file.js";
import { defaultJudge } from "./default-judge.js";
import type { Batching } from "./open-batch.js";

export interface PanelOptions
  extends Pick<JudgeSetup, "concurrency" | "retries" | "reuse" | "isNew" | "rpm" | "forecast">,
    Batching,
    ModelOptions {
  /** The user's word that the served models see images. */
  vision?: boolean;
  maxCost?: number;
  /** The one judge is the default, which nobody named and the run can do without. */
  isOptional?: boolean;
  cacheDir?: string;
  brake: Brake;
  warm?: Warm;
  /** Workers make the calls. */
  queue?: Queue;
}

/** A run's judges, which share its cache and its cost limit. */
export interface Panel {
  judges: Judge[];
  usage: Record<string, JudgeUsage>;
  batch?: Batch;
  close(): Promise<void>;
}

export async function openPanel(specs: JudgeSpec[], options: PanelOptions): Promise<Panel> {
  if (specs.length === 0) return { judges: [], usage: {}, close: async () => {} };
  if (options.batchFolder !== undefined) (await import("./open-batch.js")).checkBatchable(specs);
  return options.isOptional ? optionalPanel(specs, options) : namedPanel(specs, options);
}

async function namedPanel(specs: JudgeSpec[], options: PanelOptions): Promise<Panel> {
  const { feedback, maxCost, warm, batchFolder: folder } = options;
  const keep: Warm["keep"] = (key, open) => (warm ? warm.keep(key, open) : open());
  const models = new Map<string, Model>();
  // Served judges first, so that a missing key shows before gigabytes are downloaded.
  for (const spec of specs.toSorted(
    (a, b) => Number(a.provider === "local") - Number(b.provider === "local"),
  )) {
    const model = await modelFor(spec, specs, options);
    if (maxCost !== undefined && model.costOf({ input: 1, output: 1 }) === null) {
      throw new AssizeError(
        `--max-cost cannot be kept, since the price of ${spec.name} is unknown. Pass --price INPUT,OUTPUT in dollars per million tokens.`,
      );
    }
    const twin = [...models].find(
      ([, other]) => JSON.stringify(other.identity) === JSON.stringify(model.identity),
    );
    if (twin) throw new AssizeError(`${twin[0]} and ${spec.name} are the same model. ${adviceOnTwins(spec)}`);
    models.set(spec.name, model);
  }
  const isCached = ({ name }: JudgeSpec): boolean => !models.get(name)?.isUncached;
  const cache = specs.some(isCached)
    ? await borrowCache(options.cacheDir ?? cacheDir(), "replies")
    : undefined;
  const budget = maxCost === undefined ? undefined : await keep("budget", async () => new Budget(maxCost));
  const batching =
    folder === undefined
      ? undefined
      : await (await import("./open-batch.js")).openBatch(folder, specs, options);
  const batch = batching?.batch;
  const members = specs.map((spec) =>
    createJudge(models.get(spec.name) as Model, {
      ...options,
      name: spec.name,
      thinking: levelOfThinking(spec, options.settings.reasoning),
      cache: cache && isCached(spec) ? cache : forThisRun(),
      budget,
      batch,
      warn: feedback.warn,
    }),
  );
  return {
    judges: members.map(({ judge }) => judge),
    usage: Object.fromEntries(members.map(({ judge, usage }) => [judge.name, usage])),
    batch,
    async close() {
      batching?.close();
      cache?.close();
      if (warm) return;
      for (const model of models.values()) await model.close();
    },
  };
}

function forThisRun(): JudgeSetup["cache"] {
  const replies = new Map<string, unknown>();
  return { get: (key) => replies.get(key), put: (key, reply) => void replies.set(key, reply) };
}

function optionalPanel(specs: JudgeSpec[], options: PanelOptions): Panel {
  let opened: Panel | undefined;
  const open = async (feedback: Feedback): Promise<Judge> => {
    opened = await namedPanel(specs, { ...options, feedback });
    return opened.judges[0] as Judge;
  };
  const obtain = async (): Promise<Judge> => {
    const { feedback, dryRun, queue, brake } = options;
    // With a queue, the weights are the workers' business.
    if (dryRun || queue) return open(feedback);
    const { readyDefaultJudge } = await import("../models/embedded/default-weights.js");
    return readyDefaultJudge(open, feedback, brake.noNewCalls);
  };
  return {
    judges: [defaultJudge(obtain, options.feedback)],
    get usage() {
      return opened?.usage ?? {};
    },
    close: async () => opened?.close(),
  };
}

async function modelFor(spec: JudgeSpec, panel: JudgeSpec[], options: PanelOptions): Promise<Model> {
  const { queue, warm, brake, dryRun, reuse, isOptional = false } = options;
  if (queue && spec.own)
    throw new AssizeError(
      `With --queue workers make the calls, and ${spec.name} is a function of this process. Leave out --queue, or serve it as compatible:ID.`,
    );
  // A fake judge is a function of this process, and a dry run must not have a worker download a model.
  const staysHere = spec.provider === "fake" || (spec.provider === "local" && dryRun);
  if (queue && !staysHere) {
    const { queuedModel } = await import("../queue/calls/queued-model.js");
    const takesBaseUrl = takersOfBaseUrl(panel).includes(spec);
    return queuedModel(spec, queue, { ...options, isOptional, takesBaseUrl, isFresh: reuse === "none" });
  }
  return warm ? warmModel(spec, options, warm) : openModel(spec, options, brake.noNewCalls);
}

/** One model for all runs, which take turns at it. */
function warmModel(spec: JudgeSpec, options: PanelOptions, warm: Warm): Promise<Model> {
  return warm.keep(`model ${spec.name}`, async (): Promise<Model> => {
    const feedback = { ...options.feedback, warn: warm.warn };
    const model = await openModel(spec, { ...options, feedback }, warm.signal);
    const inTurn = turns(Math.min(options.concurrency, model.mostAtOnce ?? Number.POSITIVE_INFINITY));
    return {
      ...model,
      call: (request, seed, signal) =>
        inTurn(async () => {
          if (signal.aborted) throw new NoReply("not_run", "The run was abandoned.");
          return model.call(request, seed, signal);
        }),
    };
  });
}
