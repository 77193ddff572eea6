/** Scores each sample as it is, once more unchanged, and under each edit. */

import { groupBy } from "../../base/group-by.js";
import type { Brake } from "../../models/brake.js";
import type { Judge } from "../../models/judge.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import { finishScorer } from "../../runs/conclude.js";
import { sampleOf } from "../../runs/load-input.js";
import { batches, runScorer } from "../../runs/schedule.js";
import {
  type Conclusion,
  hasTaskScope,
  type Scored,
  type Scorer,
  type ScorerContext,
  toScore,
} from "../../runs/scorer.js";
import type { Spooled } from "../../runs/spool.js";
import { type Work, workThrough } from "../../runs/work.js";
import { type Arm, armsOf, inArm, type Plan, type Trials } from "./plan.js";

export interface Subject {
  scorer: Scorer;
  /** Scores the repeats and the edits. For a scorer that learns from what it sees, it is a second instance. */
  understudy: Scorer;
  /** Its number in the spool. */
  metric: number;
}

export interface Scoring {
  subjects: Subject[];
  context: ScorerContext;
  workers: number;
  /** So that what is done when the money runs out is a fair sample. */
  shuffle: boolean;
  brake: Brake;
  onScored(score: Score): void;
}

interface Member {
  spooled: Spooled;
  plan: Plan;
  sample: Sample;
}

export function scoreArms(trials: Trials, scoring: Scoring): Promise<void> {
  return workThrough(jobs(trials, scoring), scoring.workers, scoring.brake);
}

function* jobs(trials: Trials, scoring: Scoring): Generator<Work> {
  const { spool } = trials;
  const wholeTasks = scoring.subjects.some(({ scorer }) => hasTaskScope(scorer));
  const order = !scoring.shuffle ? "task" : wholeTasks ? "shuffled tasks" : "shuffled samples";
  for (const batch of batches(spool.samples(order), wholeTasks ? Number.POSITIVE_INFINITY : 1)) {
    const members = batch.map((spooled) => ({
      spooled,
      plan: trials.plan(spooled.seq),
      sample: sampleOf(spooled, spool),
    }));
    for (const subject of scoring.subjects) {
      const fields = hasTaskScope(subject.scorer) ? [members] : members.map((member) => [member]);
      for (const field of fields)
        for (const [arm, changed] of roundsOf(field))
          yield () => scoreRound(trials, subject, field, arm, changed, scoring);
    }
  }
}

/**
 * A scorer that compares a task's samples sees all of them in every round, with one program edited and the others as
 * they were. So variants never meet, and the field keeps its size. Exact copies are one program, and change together.
 */
function* roundsOf(field: Member[]): Generator<[Arm, Member[]]> {
  yield ["original", field];
  const edited = field.filter(({ plan }) => armsOf(plan).length > 1);
  if (edited.length > 0) yield ["repeat", edited];
  for (const copies of groupBy(edited, ({ sample }) => sample.code).values()) {
    for (const arm of new Set(copies.flatMap(({ plan }) => armsOf(plan))))
      if (typeof arm === "number") yield [arm, copies.filter(({ plan }) => armsOf(plan).includes(arm))];
  }
}

async function scoreRound(
  trials: Trials,
  { scorer, understudy, metric }: Subject,
  field: Member[],
  arm: Arm,
  changed: Member[],
  { context, brake, onScored }: Scoring,
): Promise<void> {
  const wanted = new Set(changed);
  const samples = field.map((member) =>
    typeof arm === "number" && wanted.has(member)
      ? sampleOf(inArm(member.spooled, member.plan, arm), trials.spool)
      : member.sample,
  );
  const scores = await runScorer(
    arm === "original" ? scorer : understudy,
    samples,
    arm === "repeat" ? askedAgain(context) : context,
  );
  if (brake.abandoned) return;
  for (const [at, member] of field.entries()) {
    if (!wanted.has(member)) continue;
    trials.put(member.spooled.seq, metric, arm, scores[at] as Score);
    onScored(scores[at] as Score);
  }
}

/** The repeats after those of the original, which the cache keeps apart, so that the noise is that of real calls. */
function askedAgain({ judges, repeat }: ScorerContext): ScorerContext {
  const again = (judge: Judge): Judge => ({
    ...judge,
    ask: (request, options = {}) =>
      judge.ask(request, { ...options, repeat: (options.repeat ?? 0) + repeat }),
  });
  return { judges: judges.map(again), repeat };
}

/** One `finish` for all arms, so that whatever it has learnt from the originals is applied to all alike. */
export async function finishArms(
  trials: Trials,
  { scorer, metric }: Subject,
  all: Subject[],
  context: ScorerContext,
): Promise<Conclusion> {
  function* scored(): Generator<Scored> {
    for (const spooled of trials.spool.samples("task")) {
      const plan = trials.plan(spooled.seq);
      for (const arm of armsOf(plan))
        yield {
          taskId: spooled.fields.task_id,
          score: trials.get(spooled.seq, metric, arm),
          sample: () => sampleOf(inArm(spooled, plan, arm), trials.spool),
          scoreOf: (name) => {
            const other = all.find((each) => each.scorer.name === name);
            return other && trials.get(spooled.seq, other.metric, arm);
          },
          revise: (score) => trials.put(spooled.seq, metric, arm, toScore(score, scorer.scale)),
        };
    }
  }
  return finishScorer(scorer, scored, context);
}
