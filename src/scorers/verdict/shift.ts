/** How far a judge's opinion moves the log odds that evidence gave. */
import type { Opinion } from "../../records/score.js";
import { sum } from "../../stats/describe.js";
import { logit } from "../../stats/logistic.js";
import type { JudgeWeights } from "./weights.js";

/** One reader's mistakes on programs that behave alike go together, so their grades count for less than its own. */
const WORTH_OF_ALIKE = 0.45;
/** A right result on one input says less than a wrong one. */
const WORTH_OF_PASSING = 0.5;
const SUREST = 0.95;

export function weighOpinion({ grade, alike = [], outputs, tests }: Opinion, weights: JudgeWeights): number {
  const { centre, spread, weight } = weights.grades;
  const ofGrade = (given: number): number => logOdds(weight, (given - centre) / spread);
  const ofVote = (skill: number, vote = 0): number =>
    logOdds(skill, vote) * (vote > 0 ? WORTH_OF_PASSING : 1);
  return (
    ofGrade(grade ?? centre) +
    (WORTH_OF_ALIKE * sum(alike.map(ofGrade))) / Math.sqrt(alike.length || 1) +
    ofVote(weights.outputs.weight, outputs) +
    // Writing a test takes both skills, and has no checks of its own.
    ofVote(Math.min(weight, weights.outputs.weight), tests)
  );
}

/** For a judge that is right 90% of the time and leans wholly one way, these are the odds of 9 to 1. */
function logOdds(skill: number, leaning: number): number {
  const chance = (1 + skill * Math.max(-1.5, Math.min(1.5, leaning))) / 2;
  return logit(Math.max(1 - SUREST, Math.min(SUREST, chance)));
}
