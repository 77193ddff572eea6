/** Gives every sample in the spool a score from every scorer. */
import { messageOf } from "../base/errors.js";
import { adjacentGroups } from "../base/group-by.js";
import { type Brake, NoReply } from "../models/brake.js";
import type { Sample } from "../records/sample.js";
import { type Score, unscored } from "../records/score.js";
import { sampleOf } from "./load-input.js";
import { hasTaskScope, missingField, type Scorer, type ScorerContext, toScore } from "./scorer.js";
import type { Order, Spool, Spooled } from "./spool.js";
import { Recorder } from "./transcripts.js";
import { type Work, workThrough } from "./work.js";

/** Without task scorers a task need not be whole in memory; this many of its samples are enough to share a prefix. */
const LARGEST_BATCH = 64;

export interface Schedule {
  scorers: Scorer[];
  context: ScorerContext;
  concurrency: number;
  /** Work in a random order, so that whatever is done when the run stops is a fair sample. */
  shuffle: boolean;
  /** Spool what the judges are asked, and what they answer. */
  keepsCalls?: boolean;
  brake: Brake;
  onScored(score: Score): void;
}

interface Job {
  /** Its place in the order of work. */
  index: number;
  metric: number;
  items: { seq: number; sample: Sample }[];
}

export async function scoreAll(spool: Spool, schedule: Schedule): Promise<void> {
  const { scorers, context, brake } = schedule;
  let firstUnpaid = Number.POSITIVE_INFINITY;
  const isPastBudget = ({ index, metric }: Job): boolean =>
    index > firstUnpaid && Boolean(scorers[metric]?.usesJudge);
  const score = async ({ index, metric, items }: Job): Promise<void> => {
    const scorer = scorers[metric] as Scorer;
    const recorder = schedule.keepsCalls ? new Recorder(scorer.name, items) : undefined;
    const scores = await runScorer(
      scorer,
      items.map(({ sample }) => sample),
      recorder?.listenIn(context) ?? context,
    );
    if (brake.abandoned) return;
    recorder?.save(spool, metric);
    if (scores.some(({ cause }) => cause === "budget")) firstUnpaid = Math.min(firstUnpaid, index);
    for (const [at, { seq }] of items.entries()) {
      spool.putScore(seq, metric, scores[at] as Score);
      schedule.onScored(scores[at] as Score);
    }
  };
  function* work(): Generator<Work> {
    for (const job of jobs(spool, schedule)) if (!isPastBudget(job)) yield () => score(job);
  }
  await workThrough(work(), schedule.concurrency, brake);
  if (brake.stop?.cause !== "budget") return;
  // Only the start of the shuffled order is a fair sample. Later on, just the empty, repeated and cached would have a score.
  const unpaid = unscored("budget", brake.stop.message);
  for (const job of jobs(spool, schedule))
    if (isPastBudget(job)) for (const { seq } of job.items) spool.putScore(seq, job.metric, unpaid);
}

/** Task by task and then scorer by scorer, so that neighbouring prompts start alike. */
function* jobs(spool: Spool, { scorers, shuffle }: Schedule): Generator<Job> {
  const wholeTasks = scorers.some(hasTaskScope);
  const order: Order = !shuffle ? "task" : wholeTasks ? "shuffled tasks" : "shuffled samples";
  const largest = wholeTasks ? Number.POSITIVE_INFINITY : shuffle ? 1 : LARGEST_BATCH;
  let index = 0;
  for (const batch of batches(spool.samples(order), largest)) {
    const items = batch.map((spooled) => ({ seq: spooled.seq, sample: sampleOf(spooled, spool) }));
    for (const [metric, scorer] of scorers.entries()) {
      if (hasTaskScope(scorer)) yield { index: index++, metric, items };
      else for (const item of items) yield { index: index++, metric, items: [item] };
    }
  }
}

export function batches(samples: Iterable<Spooled>, largest: number): Generator<Spooled[]> {
  return adjacentGroups(
    samples,
    (sample, batch) => batch.length < largest && sample.fields.task_id === batch[0].fields.task_id,
  );
}

export async function runScorer(scorer: Scorer, samples: Sample[], context: ScorerContext): Promise<Score[]> {
  const missing = samples.map((sample) => missingField(scorer, sample));
  const complete = samples.filter((_, at) => missing[at] === undefined);
  const scores = complete.length === 0 ? [] : await callScorer(scorer, complete, context);
  let next = 0;
  return missing.map((field) =>
    field === undefined
      ? (scores[next++] as Score)
      : unscored("missing_field", `${scorer.name} needs the field "${field}".`),
  );
}

async function callScorer(scorer: Scorer, samples: Sample[], context: ScorerContext): Promise<Score[]> {
  try {
    // Copies, so that one scorer cannot change what the next one sees.
    const copies = samples.map((sample) => ({ ...sample, columns: { ...sample.columns } }));
    const returned = hasTaskScope(scorer)
      ? await scorer.scoreTask(copies, context)
      : [await scorer.score(copies[0] as Sample, context)];
    if (!Array.isArray(returned) || returned.length !== samples.length)
      throw new Error(`scoreTask must return a list of ${samples.length} scores, one for each sample`);
    // Through JSON now, so that a value that cannot be stored is this scorer's error and not the run's.
    return Array.from(returned, (score) => JSON.parse(JSON.stringify(toScore(score, scorer.scale))));
  } catch (error) {
    const score =
      error instanceof NoReply
        ? unscored(error.why, error.message)
        : unscored("scorer_error", `${scorer.name} failed: ${messageOf(error)}`);
    return samples.map(() => score);
  }
}
