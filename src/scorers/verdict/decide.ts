/** From evidence and opinions to the final score. */
import type { Opinion, Score } from "../../records/score.js";
import { mean, rounded } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import { applyFormula, type Calibration, evidenceIn, opinionsIn, readSignals } from "./calibration.js";
import { weighOpinion } from "./shift.js";
import type { JudgeWeights } from "./weights.js";

/** A reader alone is never certain. */
const MARGIN_OF_READING = 0.05;

export interface Weighing {
  weights: Map<string, JudgeWeights>;
  /** Its formulas for opinions, only if they were fitted to these judges. */
  calibration?: Calibration;
}

/** `floor` is the highest score of the task's samples that evidence settled as wrong. */
export function decide(score: Score, { weights, calibration }: Weighing, floor: number): Score {
  const opinions = opinionsIn(score);
  if (opinions.length === 0) return withoutOpinion(score);
  const said = opinions
    .map(([judge, { reason }]) => (weights.size > 1 ? `${judge}: ${reason}` : reason))
    .join(" ");
  const signals = readSignals(score);
  if (score.value === null) {
    const { cause: _cause, ...rest } = score;
    const formula = calibration?.judge_alone;
    const leanings = (["grade", "tests"] as const).filter((signal) =>
      opinions.some(([, opinion]) => opinion[signal] !== undefined),
    );
    const leaning = mean(leanings.map((signal) => signals[signal])) || 0;
    return {
      ...rest,
      value: formula ? applyFormula(formula, signals) : rounded(0.5 + (0.5 - MARGIN_OF_READING) * leaning, 6),
      evidence: null,
      stage: "judge",
      calibrated: formula !== undefined,
      reason: `${said}\nJudged by ${leanings.includes("tests") ? "the judge" : "reading"} alone${formula ? "" : ", and not calibrated"}. ${score.reason}`,
    };
  }

  // The mean and not the sum, since judges make the same mistakes.
  const shift = mean(
    opinions.map(([judge, opinion]) => weighOpinion(opinion, weights.get(judge) as JudgeWeights)),
  );
  if (!calibration?.judged && shift === 0) return score;
  const moved = calibration?.judged
    ? applyFormula(calibration.judged, signals)
    : sigmoid(readSignals({ value: score.value }).evidence + shift);
  // A failed example outweighs any opinion, so no opinion puts a sample below one that failed.
  const value = score.value > floor ? Math.max(moved, floor + moved / 10) : moved;
  return {
    ...score,
    value: rounded(value, 6),
    evidence: evidenceIn(score),
    stage: "judge",
    reason: `${score.reason}\n${said}`,
  };
}

/** Evidence stands as it is. Without any, the score says what became of the judge. */
function withoutOpinion({ opinions = {}, ...score }: Score): Score {
  const tried = Object.values(opinions).find(({ cause }: Opinion) => cause);
  const kept = tried ? { ...score, opinions } : score;
  const failure = score.unfinished ?? tried;
  if (score.value !== null || !failure) return kept;
  return {
    ...kept,
    unfinished: undefined,
    cause: failure.cause,
    reason: `${failure.reason}\n${score.reason}`,
  };
}
