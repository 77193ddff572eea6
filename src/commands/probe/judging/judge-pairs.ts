/** Judges each pair as it is, once more unchanged, and with each probe on one side and then on the other. */

import type { Judge } from "../../../models/judge.js";
import { JUDGE } from "../../../models/options.js";
import { type Pair, type PairVerdict, SIDES, type Side } from "../../../records/pair.js";
import type { Step } from "../../../runs/schedule.js";
import type { Order } from "../../../runs/spool.js";
import { Recorder } from "../../../runs/transcripts.js";
import { judgeByPanel, type PairJudging } from "../../compare/decide/judge-pair.js";
import type { Arm, Plan, Trials } from "../plan/plan.js";
import type { Probes } from "../probes.js";
import { nameArm } from "../probes.js";
import type { EditResult } from "../summary.js";
import { drawWording } from "./cues.js";

export type PairTrials = Trials<PairVerdict>;

export interface PlannedSide {
  seq: number;
  side: Side;
  isRight: boolean | undefined;
  /** By arm. */
  changes: EditResult<{ cue?: string }>[];
}

export interface PlannedPair {
  seq: number;
  pair: Pair;
  sides: PlannedSide[];
  /** By arm. */
  probes: string[];
}

export function* plannedPairs(
  trials: PairTrials,
  order: Order,
  { edits: editProbes, cues }: Probes,
  seed: number,
): Generator<PlannedPair> {
  for (const { seq } of trials.spool.samples(order)) {
    const pair = trials.pair(seq);
    if (!pair) continue;
    const cued = cues
      .map((name) => drawWording(name, pair, seed))
      .map((cue) => ({ change: `added the line "${cue}"`, cue }));
    const sides = SIDES.map((side, at) => {
      const { isRight, edits }: Plan = trials.plan(seq + at);
      return { seq: seq + at, side, isRight, changes: [...edits, ...cued] };
    });
    yield { seq, pair, sides, probes: [...editProbes, ...cues] };
  }
}

export function* pairSteps(
  trials: PairTrials,
  pairs: Iterable<PlannedPair>,
  judges: Judge[],
  { keepsCalls, ...options }: Pick<PairJudging, "view" | "steps" | "repeat"> & { keepsCalls: boolean },
): Generator<Step> {
  const step = (seq: number, arm: Arm, pair: Pair, own?: PairJudging): Step => ({
    async run() {
      const recorder = keepsCalls ? new Recorder("probe", [{ seq, sample: pair }]) : undefined;
      const verdict = await judgeByPanel(pair, judges, { ...options, arm: String(arm), ...own, recorder });
      return () => {
        recorder?.save(trials.spool, trials.slotOf(0, arm));
        trials.put(seq, 0, arm, verdict);
        return [verdict];
      };
    },
  });
  for (const { seq, pair, sides, probes } of pairs) {
    yield step(seq, "original", pair);
    yield step(seq, "repeat", pair, { firstRepeat: options.repeat ?? JUDGE.repeat.default });
    for (const { seq, side, changes } of sides)
      for (const [arm, change] of changes.entries())
        if (!("skipped" in change))
          yield step(
            seq,
            arm,
            { ...pair, [side]: change.edited ?? pair[side] },
            { cues: { [side]: change.cue }, arm: nameArm(probes[arm] as string, side) },
          );
  }
}
