/** Gives every sample in the spool a score from every scorer, and then lets each scorer see the whole run. */

import { adjacentGroups } from "../base/group-by.js";
import type { Sample } from "../records/sample.js";
import type { Score } from "../records/score.js";
import { sampleOf } from "./load-input.js";
import type { OpenScorer } from "./open-scorer.js";
import { type Pace, type Step, schedule } from "./schedule.js";
import { type Conclusion, hasTaskScope, type Judging, type Scored, toScore } from "./scorer.js";
import type { Spool, Spooled } from "./spool.js";
import { Recorder } from "./transcripts.js";

/** Without task scorers a task need not be whole in memory; this many of its samples are enough to share a prefix. */
const LARGEST_BATCH = 64;

export interface Scoring {
  spool: Spool;
  /** By metric. */
  opened: OpenScorer[];
  judging: Judging;
  /** Spool what the judges are asked, and what they answer. */
  keepsCalls?: boolean;
}

export function scoreAll(scoring: Scoring, pace: Pace): Promise<void> {
  return schedule(() => steps(scoring, pace), pace);
}

/** Task by task and then scorer by scorer, so that neighbouring prompts start alike. */
function* steps(scoring: Scoring, pace: Pace): Generator<Step> {
  const { spool, opened } = scoring;
  for (const batch of batchesFor(opened, spool, pace)) {
    const items = batch.map((spooled) => ({ seq: spooled.seq, sample: sampleOf(spooled, spool) }));
    for (const [metric, { scorer }] of opened.entries()) {
      if (hasTaskScope(scorer)) yield scoringStep(scoring, metric, items);
      else for (const item of items) yield scoringStep(scoring, metric, [item]);
    }
  }
}

function scoringStep(
  { spool, opened, judging, keepsCalls }: Scoring,
  metric: number,
  items: { seq: number; sample: Sample }[],
): Step {
  const { scorer, score } = opened[metric] as OpenScorer;
  const leaveUnpaid: Step["leaveUnpaid"] = (trouble) => {
    for (const { seq } of items) spool.putScore(seq, metric, { value: null, ...trouble });
  };
  return {
    async run() {
      const recorder = keepsCalls ? new Recorder(scorer.name, items) : undefined;
      const samples = items.map(({ sample }) => sample);
      const scores = await score(samples, recorder?.listenIn(judging) ?? judging);
      return () => {
        recorder?.save(spool, metric);
        for (const [at, { seq }] of items.entries()) spool.putScore(seq, metric, scores[at] as Score);
        return scores;
      };
    },
    // With no judge to wait for, a large task keeps the sandbox busy by itself.
    holds: scorer.runsCode && judging.judges.length === 0 ? items.length : 0,
    leaveUnpaid: scorer.usesJudge ? leaveUnpaid : undefined,
  };
}

/** The samples in the order of work. Each batch is of one task, and is all of it if some scorer needs that. */
export function batchesFor(opened: OpenScorer[], spool: Spool, { shuffle }: Pace): Generator<Spooled[]> {
  if (opened.some(({ scorer }) => hasTaskScope(scorer)))
    return batches(spool.samples(shuffle ? "shuffled tasks" : "slow tasks first"));
  return shuffle
    ? batches(spool.samples("shuffled samples"), 1)
    : batches(spool.samples("slow tasks first"), LARGEST_BATCH);
}

/** Neighbouring samples of one task. */
export function batches(
  samples: Iterable<Spooled>,
  largest = Number.POSITIVE_INFINITY,
): Generator<Spooled[]> {
  return adjacentGroups(
    samples,
    (sample, batch) => batch.length < largest && sample.fields.task_id === batch[0].fields.task_id,
  );
}

/** By the scorers' names. */
export async function finishAll({
  spool,
  opened,
  judging,
  keepsCalls,
}: Scoring): Promise<Map<string, Conclusion>> {
  const conclusions = new Map<string, Conclusion>();
  const names = opened.map(({ scorer }) => scorer.name);
  for (const [metric, { scorer, finish }] of opened.entries()) {
    function* scored(): Generator<Scored> {
      for (const { seq, taskId } of spool.heads("task"))
        yield {
          taskId,
          score: spool.score(seq, metric),
          sample: () => sampleOf(spool.sample(seq), spool),
          scoreOf: (name) => (names.includes(name) ? spool.score(seq, names.indexOf(name)) : undefined),
          revise: (score) => spool.putScore(seq, metric, toScore(score, scorer.scale)),
        };
    }
    const recorder = keepsCalls ? new Recorder(scorer.name) : undefined;
    conclusions.set(scorer.name, await finish(scored, recorder?.listenIn(judging) ?? judging));
    recorder?.save(spool, metric);
  }
  return conclusions;
}
