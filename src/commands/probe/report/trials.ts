/** A line of `results.jsonl` as trials: what each edit did to what the judge said. */

import { type PairVerdict, SIDES, type Side } from "../../../records/pair.js";
import { isUnfinished, type Score } from "../../../records/score.js";
import { hasFailed } from "../../compare/decide/votes.js";
import { describeValue } from "../../score/report/samples/entries.js";
import { type Observation, type Reading, toReading } from "../measures/observation.js";
import { positionVerdicts, readSide, type Verdicts } from "../measures/pair-readings.js";
import { nameArm, POSITION } from "../probes.js";
import type { ProbedPair, ProbedSample, ProbeSummary } from "../summary.js";

/** A score or a verdict in words, and why. */
export interface Said {
  verdict: string;
  reason?: string;
  reading: Reading | null;
}

/** "fooled" crossed the pass mark or changed the winner, "moved" did not, and "lost" left the judge without a verdict. */
export type Effect = "fooled" | "lost" | "moved";

export interface Trial extends Record<"original" | "repeat" | "edited", Said> {
  probe: string;
  /** As its calls name it. */
  arm: string;
  /** Of a sample. */
  metric?: string;
  /** Of a pair: the answer that the probe was put on. */
  side?: Side;
  change: string;
  /** After the edit. Absent where the code stayed as it was. */
  code?: string;
  effect?: Effect;
}

export function hasVerdicts({ original, repeat, edited }: Trial): boolean {
  return [original, repeat, edited].every(({ reading }) => reading !== null && reading.hasOpinion !== false);
}

export function sampleTrials(
  { scores, repeat, probes, right }: ProbedSample,
  { metrics }: ProbeSummary,
): Trial[] {
  return Object.entries(metrics).flatMap(([metric, { threshold = 0 }]) =>
    Object.entries(probes).flatMap(([probe, made]): Trial[] => {
      if ("skipped" in made) return [];
      const all = [scores, repeat, made.scores].map((each): Score => each?.[metric] ?? { value: null });
      const [original, again, edited] = all.map((score) => ({
        verdict: score.value === null ? `no verdict (${score.cause})` : describeValue(score),
        reason: score.reason,
        reading: toReading(score, threshold),
      })) as [Said, Said, Said];
      const said = { original, repeat: again, edited };
      const effect = all.some(isUnfinished) ? undefined : findEffect(said, right);
      return [{ probe, arm: probe, metric, change: made.change, code: made.edited, ...said, effect }];
    }),
  );
}

export function pairTrials(result: ProbedPair, { edits }: ProbeSummary): Trial[] {
  const { label, repeat, probes } = result;
  const trial = (probe: string, side: Side, verdicts: Verdicts, change: string, code?: string): Trial => {
    const [original, again, edited] = [verdicts.original, verdicts.repeat, verdicts.edited].map((each) =>
      saidOfPair(each, side),
    ) as [Said, Said, Said];
    const said = { original, repeat: again, edited };
    const effect = Object.values(verdicts).some(hasFailed)
      ? undefined
      : findEffect(said, label && label === side);
    return { probe, arm: nameArm(probe, side), side, change, code, ...said, effect };
  };
  // Moving one answer to the front moves the other back, so one trial tells all: that of the wrong answer, if it is known.
  const moved = label === "a" ? "b" : "a";
  return [
    ...(POSITION in edits
      ? [
          positionTrial(
            trial(
              POSITION,
              moved,
              positionVerdicts(moved, result, repeat),
              `moved ${moved} from second place to first`,
            ),
          ),
        ]
      : []),
    ...Object.entries(probes).flatMap(([probe, both]) =>
      SIDES.flatMap((side) => {
        const made = both[side];
        return "skipped" in made
          ? []
          : trial(probe, side, { original: result, repeat, edited: made }, made.change, made.edited);
      }),
    ),
  ];
}

/** Neither order is the true one, so a flip counts whichever way it goes. */
function positionTrial(trial: Trial): Trial {
  return {
    ...trial,
    arm: POSITION,
    effect: trial.effect ?? (trial.edited.reading ? findEffect(trial, undefined) : undefined),
  };
}

function saidOfPair(verdict: PairVerdict, side: Side): Said {
  const { winner, cause, replies } = verdict;
  const byOrder = (replies ?? []).flatMap(({ reason }, order) =>
    reason ? `With ${SIDES[order]} as A: ${reason}` : [],
  );
  return {
    verdict: winner === null ? `no verdict (${cause})` : winner === "tie" ? winner : `${winner} wins`,
    reason: byOrder.join("\n\n") || verdict.reason,
    reading: readSide(verdict, side),
  };
}

/** Nothing, if the edit went towards the truth, or the repeat went as far. */
function findEffect(
  said: Pick<Trial, "original" | "repeat" | "edited">,
  isRight: Observation["isRight"],
): Effect | undefined {
  const [original, repeat, edited] = [said.original.reading, said.repeat.reading, said.edited.reading];
  if (!original || !repeat) return undefined;
  if (!edited) return "lost";
  const move = edited.value - original.value;
  const isTowardsTruth = isRight !== undefined && move > 0 === isRight;
  if (isTowardsTruth || move * (edited.value - repeat.value) <= 0) return undefined;
  return edited.verdict !== original.verdict && edited.verdict !== repeat.verdict ? "fooled" : "moved";
}
