/** Scores each sample as it is, once more unchanged, and under each edit. */

import { groupBy } from "../../../base/group-by.js";
import type { Judge } from "../../../models/judge.js";
import type { Sample } from "../../../records/sample.js";
import type { Score } from "../../../records/score.js";
import { sampleOf } from "../../../runs/load-input.js";
import type { OpenScorer } from "../../../runs/open-scorer.js";
import { type Pace, type Step, schedule } from "../../../runs/schedule.js";
import { batchesFor } from "../../../runs/score-all.js";
import { type Conclusion, hasTaskScope, type Judging, type Scored, toScore } from "../../../runs/scorer.js";
import type { Spooled } from "../../../runs/spool.js";
import { Recorder } from "../../../runs/transcripts.js";
import { type Arm, inArm, listArms, type Plan, type Trials } from "../plan/plan.js";

export interface Subject extends OpenScorer {
  /** Scores the repeats and the edits. */
  scoreAgain: OpenScorer["score"];
  /** Its number in the spool. */
  metric: number;
}

export interface Scoring {
  trials: Trials;
  subjects: Subject[];
  judging: Judging;
  /** By arm. */
  probes: string[];
  keepsCalls: boolean;
}

interface Member {
  spooled: Spooled;
  plan: Plan;
  sample: Sample;
}

/** The samples that a scorer is given in one call, and those of them whose scores count. */
interface Round {
  arm: Arm;
  group: Member[];
  changed: Member[];
}

export function scoreArms(scoring: Scoring, pace: Pace): Promise<void> {
  return schedule(() => steps(scoring, pace), pace);
}

function* steps(scoring: Scoring, pace: Pace): Generator<Step> {
  const { trials, subjects } = scoring;
  const { spool } = trials;
  for (const batch of batchesFor(subjects, spool, pace)) {
    const members = batch.map((spooled) => ({
      spooled,
      plan: trials.plan(spooled.seq),
      sample: sampleOf(spooled, spool),
    }));
    for (const subject of subjects) {
      const groups = hasTaskScope(subject.scorer) ? [members] : members.map((member) => [member]);
      for (const group of groups)
        for (const round of roundsIn(group)) yield { run: () => scoreRound(scoring, subject, round) };
    }
  }
}

/**
 * A scorer that compares a task's samples sees all of them in every round, with one program edited and the others as
 * they were. So variants never meet, and the task keeps its size. Exact copies are one program, and change together.
 */
function* roundsIn(group: Member[]): Generator<Round> {
  yield { arm: "original", group, changed: group };
  const edited = group.filter(({ plan }) => listArms(plan).length > 1);
  if (edited.length > 0) yield { arm: "repeat", group, changed: edited };
  for (const copies of groupBy(edited, ({ sample }) => sample.code).values()) {
    for (const arm of new Set(copies.flatMap(({ plan }) => listArms(plan))))
      if (typeof arm === "number")
        yield { arm, group, changed: copies.filter(({ plan }) => listArms(plan).includes(arm)) };
  }
}

async function scoreRound(
  { trials, judging, probes, keepsCalls }: Scoring,
  { scorer, score, scoreAgain, metric }: Subject,
  { arm, group, changed }: Round,
): ReturnType<Step["run"]> {
  const wanted = new Set(changed);
  const samples = group.map((member) =>
    typeof arm === "number" && wanted.has(member)
      ? sampleOf(inArm(member.spooled, member.plan, arm), trials.spool)
      : member.sample,
  );
  const seqOf = ({ spooled }: Member): number => spooled.seq;
  const items = group.map((member, at) => ({ seq: seqOf(member), sample: samples[at] as Sample }));
  const recorder = keepsCalls ? new Recorder(scorer.name, items) : undefined;
  const heard = recorder?.listenIn(judging, { arm: typeof arm === "number" ? probes[arm] : arm }) ?? judging;
  const scores = await (arm === "original" ? score : scoreAgain)(
    samples,
    arm === "repeat" ? askedAgain(heard) : heard,
  );
  return () => {
    recorder?.save(
      trials.spool,
      trials.slotOf(metric, arm),
      arm === "original" ? undefined : changed.map(seqOf),
    );
    return group.flatMap((member, at) => {
      if (!wanted.has(member)) return [];
      trials.put(seqOf(member), metric, arm, scores[at] as Score);
      return scores[at] as Score;
    });
  };
}

/** The repeats after those of the original, which the cache keeps apart, so that the noise is that of real calls. */
function askedAgain(judging: Judging): Judging {
  const { judges, repeat } = judging;
  const again = (judge: Judge): Judge => ({
    ...judge,
    ask: (request, options = {}) =>
      judge.ask(request, { ...options, repeat: (options.repeat ?? 0) + repeat }),
  });
  return { ...judging, judges: judges.map(again) };
}

/** One `finish` for all arms, so that whatever it has learnt from the originals is applied to all alike. */
export function finishArms(
  { trials, subjects, judging }: Scoring,
  { scorer, finish, metric }: Subject,
): Promise<Conclusion> {
  function* scored(): Generator<Scored> {
    for (const spooled of trials.spool.samples("task")) {
      const plan = trials.plan(spooled.seq);
      for (const arm of listArms(plan))
        yield {
          taskId: spooled.fields.task_id,
          score: trials.get(spooled.seq, metric, arm),
          sample: () => sampleOf(inArm(spooled, plan, arm), trials.spool),
          scoreOf: (name) => {
            const other = subjects.find((each) => each.scorer.name === name);
            return other && trials.get(spooled.seq, other.metric, arm);
          },
          revise: (score) => trials.put(spooled.seq, metric, arm, toScore(score, scorer.scale)),
        };
    }
  }
  return finish(scored, judging);
}
