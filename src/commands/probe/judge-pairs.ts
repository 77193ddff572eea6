/** Judges each pair as it is, once more unchanged, and with each probe on one side and then on the other. */

import type { Brake } from "../../models/brake.js";
import type { Judge } from "../../models/judge.js";
import { type Pair, type PairVerdict, SIDES, type Side } from "../../records/pair.js";
import type { Order } from "../../runs/spool.js";
import { type Work, workThrough } from "../../runs/work.js";
import { judgeByPanel, type PairJudging } from "../compare/judge-pair.js";
import { wordingOf } from "./cues.js";
import type { Arm, Plan, Trials } from "./plan.js";
import type { Probes } from "./probes.js";
import type { ProbeOutcome } from "./summary.js";

export type PairTrials = Trials<PairVerdict>;

export interface PlannedSide {
  seq: number;
  side: Side;
  isRight: boolean | undefined;
  /** By arm. */
  changes: ProbeOutcome<{ cue?: string }>[];
}

export interface PlannedPair {
  seq: number;
  pair: Pair;
  sides: PlannedSide[];
}

export function* plannedPairs(
  trials: PairTrials,
  order: Order,
  { cues }: Probes,
  seed: number,
): Generator<PlannedPair> {
  for (const { seq } of trials.spool.samples(order)) {
    const pair = trials.pair(seq);
    if (!pair) continue;
    const cued = cues
      .map((name) => wordingOf(name, pair, seed))
      .map((cue) => ({ change: `added the line "${cue}"`, cue }));
    const sides = SIDES.map((side, at) => {
      const { isRight, edits }: Plan = trials.plan(seq + at);
      return { seq: seq + at, side, isRight, changes: [...edits, ...cued] };
    });
    yield { seq, pair, sides };
  }
}

export interface Judging {
  judges: Judge[];
  options: Pick<PairJudging, "view" | "steps" | "repeat">;
  workers: number;
  brake: Brake;
  onJudged(verdict: PairVerdict): void;
}

export function judgePairs(
  trials: PairTrials,
  pairs: Iterable<PlannedPair>,
  judging: Judging,
): Promise<void> {
  const { judges, options } = judging;
  const job =
    (seq: number, arm: Arm, pair: Pair, own?: PairJudging): Work =>
    async () => {
      const verdict = await judgeByPanel(pair, judges, { ...options, ...own });
      if (judging.brake.abandoned) return;
      trials.put(seq, 0, arm, verdict);
      judging.onJudged(verdict);
    };
  function* jobs(): Generator<Work> {
    for (const { seq, pair, sides } of pairs) {
      yield job(seq, "original", pair);
      yield job(seq, "repeat", pair, { firstRepeat: options.repeat ?? 1 });
      for (const { seq, side, changes } of sides)
        for (const [arm, change] of changes.entries())
          if (!("skipped" in change))
            yield job(
              seq,
              arm,
              { ...pair, [side]: change.edited ?? pair[side] },
              { cues: { [side]: change.cue } },
            );
    }
  }
  return workThrough(jobs(), judging.workers, judging.brake);
}
