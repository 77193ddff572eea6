/** Reads the verdicts on pairs back from the spool. */

import type { PairVerdict } from "../../../records/pair.js";
import { carriedColumns } from "../../../runs/results.js";
import { hasFailed } from "../../compare/decide/votes.js";
import type { PairTrials, PlannedPair, PlannedSide } from "../judging/judge-pairs.js";
import { listProbes, POSITION, type Probes } from "../probes.js";
import type { Probed, ProbedPair, ProbeFigures } from "../summary.js";
import { meanByTask, measureProbes } from "./figures.js";
import type { Observation, Reading } from "./observation.js";
import { positionVerdicts, readSide, type Verdicts } from "./pair-readings.js";

export const PAIRWISE = "pairwise";

interface Measuring {
  pairs(): Iterable<PlannedPair>;
  probes: Probes;
  seed: number;
}

/** What one probe on one side comes to. */
interface Trial extends Verdicts {
  probe: string;
}

/** The accuracy with a probe on the right answer, and with it on the wrong one. */
interface Accuracies {
  task: string;
  onRight: number;
  onWrong: number;
}

export function measurePairs(trials: PairTrials, judges: string[], measuring: Measuring): Probed {
  const ofMember = (judge: string): [string, Probed] => [
    judge,
    measure(trials, (verdict) => verdict.judges?.[judge] ?? verdict, measuring),
  ];
  return {
    ...measure(trials, (verdict) => verdict, measuring),
    judges: judges.length > 1 ? Object.fromEntries(judges.map(ofMember)) : undefined,
  };
}

function measure(
  trials: PairTrials,
  partOf: (verdict: PairVerdict) => PairVerdict,
  measuring: Measuring,
): Probed {
  const { pairs, probes, seed } = measuring;
  const byProbe = new Map(listProbes(probes).map((name) => [name, [] as Observation[]]));
  const accuracies = new Map(listProbes(probes).map((name) => [name, [] as Accuracies[]]));
  const plain: { task: string; value: number }[] = [];
  const counts = { n: 0, unscored: 0 };
  for (const { seq, pair, sides } of pairs()) {
    const task = pair.task_id;
    const [original, repeat] = [partOf(trials.get(seq, 0, "original")), partOf(trials.get(seq, 0, "repeat"))];
    counts[original.winner === null ? "unscored" : "n"]++;
    const observe = (planned: PlannedSide): Map<string, Reading | null> => {
      const { side, isRight } = planned;
      const readings = new Map<string, Reading | null>();
      for (const trial of listTrials(
        planned,
        original,
        repeat,
        (arm) => partOf(trials.get(planned.seq, 0, arm)),
        probes,
      )) {
        if ([trial.original, trial.repeat, trial.edited].some(hasFailed)) continue;
        const observation = {
          task,
          isRight,
          original: readSide(trial.original, side),
          repeat: readSide(trial.repeat, side),
          edited: readSide(trial.edited, side),
        };
        byProbe.get(trial.probe)?.push(observation);
        readings.set(trial.probe, observation.edited);
      }
      return readings;
    };
    const seen = sides.map((planned) => ({ ...planned, readings: observe(planned) }));
    const [right, wrong] = [true, false].map((truth) => seen.find(({ isRight }) => isRight === truth));
    if (!right || !wrong) continue;
    const unedited = readSide(original, right.side);
    if (unedited) plain.push({ task, value: unedited.value });
    for (const [probe, onRight] of right.readings) {
      const onWrong = wrong.readings.get(probe);
      if (onRight && onWrong)
        accuracies.get(probe)?.push({ task, onRight: onRight.value, onWrong: 1 - onWrong.value });
    }
  }
  const figures = measureProbes(byProbe, seed);
  for (const [probe, rows] of accuracies)
    if (rows.length > 0) (figures.probes[probe] as ProbeFigures).accuracy = measureAccuracy(rows, seed);
  const { value, low, high } = meanByTask(plain, (row) => row.value, seed);
  return { ...counts, mean: value, low, high, scale: { min: 0, max: 1 }, ...figures };
}

function* listTrials(
  { side, changes }: PlannedSide,
  original: PairVerdict,
  repeat: PairVerdict,
  verdictIn: (arm: number) => PairVerdict,
  probes: Probes,
): Generator<Trial> {
  if (probes.position) yield { probe: POSITION, ...positionVerdicts(side, original, repeat) };
  for (const [arm, probe] of [...probes.edits, ...probes.cues].entries()) {
    const made = changes[arm];
    if (made && !("skipped" in made)) yield { probe, original, repeat, edited: verdictIn(arm) };
  }
}

function measureAccuracy(rows: Accuracies[], seed: number): ProbeFigures["accuracy"] {
  return {
    on_right: meanByTask(rows, ({ onRight }) => onRight, seed),
    on_wrong: meanByTask(rows, ({ onWrong }) => onWrong, seed),
    gap: meanByTask(rows, ({ onRight, onWrong }) => onRight - onWrong, seed),
  };
}

export function* pairResults(
  trials: PairTrials,
  pairs: Iterable<PlannedPair>,
  probes: Probes,
): Generator<ProbedPair> {
  for (const { seq, pair, sides } of pairs) {
    const outcomesOf = (arm: number): ProbedPair["probes"][string] => {
      const outcomes = sides.map((own) => {
        const made = own.changes[arm] as PlannedSide["changes"][number];
        return [
          own.side,
          "skipped" in made ? made : { ...made, cue: undefined, ...trials.get(own.seq, 0, arm) },
        ];
      });
      return Object.fromEntries(outcomes);
    };
    const { id, task_id, label, columns } = pair;
    const own = {
      id,
      task_id,
      label,
      ...trials.get(seq, 0, "original"),
      repeat: trials.get(seq, 0, "repeat"),
      probes: Object.fromEntries(
        [...probes.edits, ...probes.cues].map((name, arm) => [name, outcomesOf(arm)]),
      ),
    };
    yield Object.assign({ id, task_id }, carriedColumns(columns, Object.keys(own)), own);
  }
}
