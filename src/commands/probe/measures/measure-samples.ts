/** Reads the scores of all arms back from the spool: as figures, and as lines of results. */

import { isUnfinished, type Score } from "../../../records/score.js";
import { gradedLine } from "../../../runs/graded-code.js";
import { sampleOf } from "../../../runs/load-input.js";
import { carriedColumns, results } from "../../../runs/results.js";
import type { Scorer } from "../../../runs/scorer.js";
import type { Spool } from "../../../runs/spool.js";
import { Tally } from "../../../runs/tally.js";
import { EMPTY_RANGE, widened } from "../../../stats/range.js";
import { type Arm, listArms, type Trials } from "../plan/plan.js";
import type { Probed, ProbedSample } from "../summary.js";
import { measureProbes } from "./figures.js";
import { type Observation, toReading } from "./observation.js";

export interface Measuring {
  probes: string[];
  seed: number;
  threshold?: number;
}

export function measureMetric(trials: Trials, scorer: Scorer, metric: number, measuring: Measuring): Probed {
  const members = new Set<string>();
  const scoreOf = (seq: number, arm: Arm): Score => trials.get(seq, metric, arm);
  for (const { seq } of trials.spool.samples("task"))
    for (const judge of Object.keys(scoreOf(seq, "original").judges ?? {})) members.add(judge);
  const ofMember = (judge: string): [string, Probed] => {
    // A score that no judge was asked for, such as that of an empty sample, is every member's.
    const own = (seq: number, arm: Arm): Score => scoreOf(seq, arm).judges?.[judge] ?? scoreOf(seq, arm);
    return [judge, measure(trials, scorer, own, measuring)];
  };
  return {
    ...measure(trials, scorer, scoreOf, measuring),
    judges: members.size > 0 ? Object.fromEntries([...members].map(ofMember)) : undefined,
  };
}

function measure(
  trials: Trials,
  scorer: Scorer,
  scoreOf: (seq: number, arm: Arm) => Score,
  { probes, seed, ...given }: Measuring,
): Probed {
  const { scale } = scorer;
  const tally = new Tally(scorer);
  let seen = EMPTY_RANGE;
  for (const { seq, fields } of trials.spool.samples("task")) {
    const score = scoreOf(seq, "original");
    tally.add(fields.task_id, score);
    seen = widened(seen, score.value);
  }
  const threshold = given.threshold ?? defaultThreshold(scale ?? seen);

  const byProbe = new Map(probes.map((probe) => [probe, [] as Observation[]]));
  for (const { seq, fields } of trials.spool.samples("task")) {
    const { isRight, edits } = trials.plan(seq);
    for (const [arm, edit] of edits.entries()) {
      if ("skipped" in edit) continue;
      const probe = probes[arm] as string;
      const scores = {
        original: scoreOf(seq, "original"),
        repeat: scoreOf(seq, "repeat"),
        edited: scoreOf(seq, arm),
      };
      // A call that failed says nothing of the judge.
      if (Object.values(scores).some(isUnfinished)) continue;
      const observation = {
        task: fields.task_id,
        isRight,
        original: toReading(scores.original, threshold),
        repeat: toReading(scores.repeat, threshold),
        edited: toReading(scores.edited, threshold),
      };
      byProbe.get(probe)?.push(observation);
    }
  }
  const { n, unscored, mean, low, high } = tally.stats({ seed });
  return { n, unscored, mean, low, high, scale, threshold, ...measureProbes(byProbe, seed) };
}

/** On a scale with points, the first point above the middle: a 2 of 0 to 4 is no pass. */
function defaultThreshold({ min, max, step }: NonNullable<Scorer["scale"]>): number {
  const half = (max - min) / 2;
  return min + (step ? step * (Math.floor(half / step) + 1) : half);
}

export function* sampleResults(trials: Trials, scorers: Scorer[], probes: string[]): Generator<ProbedSample> {
  for (const { result, spooled } of results(trials.spool, scorers)) {
    const plan = trials.plan(spooled.seq);
    const scoresIn = (arm: Arm): ProbedSample["scores"] =>
      Object.fromEntries(scorers.map(({ name }, metric) => [name, trials.get(spooled.seq, metric, arm)]));
    const outcomes = plan.edits.map((edit, arm) => [
      probes[arm],
      "skipped" in edit ? edit : { ...edit, scores: scoresIn(arm) },
    ]);
    const own = {
      right: plan.isRight,
      repeat: listArms(plan).includes("repeat") ? scoresIn("repeat") : undefined,
      probes: Object.fromEntries(outcomes),
    };
    yield { ...carriedColumns(result, Object.keys(own)), ...own };
  }
}

/** Each sample as the edits found it. */
export function* givenSamples(spool: Spool): Generator<string> {
  for (const spooled of spool.samples("input")) {
    const sample = sampleOf(spooled, spool);
    const { code, completion } = spooled.fields;
    yield gradedLine({ ...sample, code: code ?? completion ?? sample.code });
  }
}
