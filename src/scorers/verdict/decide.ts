/** From evidence, the judges' tests and their grades to the final score. */
import type { Move, Opinion, Score, SuiteResult } from "../../records/score.js";
import { mean, rounded } from "../../stats/describe.js";
import { findCeiling, isBelieved, isCounterexample } from "./after-tests.js";
import { type Calibration, evidenceIn, opinionsIn, readSignals } from "./calibration.js";
import { byFormula, byReadingAlone, byTestsAndGrades } from "./moves.js";
import { weighGrade } from "./shift.js";
import { trustIn } from "./trust.js";
import type { JudgeWeights } from "./weights.js";

export const TESTS_STAGE = "judge's tests";
const SURE_TRUST = 0.7;

export interface Weighing {
  weights: Map<string, JudgeWeights>;
  /** Its formulas for opinions, only if they were fitted to these judges. */
  calibration?: Calibration;
}

/** `floor` is the highest score of the task's samples that evidence settled as wrong. */
export function decide(given: Score, { weights, calibration }: Weighing, floor: number): Score {
  const weightsOf = (judge: string): JudgeWeights => weights.get(judge) as JudgeWeights;
  const weighed = Object.entries(given.opinions ?? {}).map(([judge, own]) => [
    judge,
    withTrust(own, weightsOf(judge)),
  ]);
  const score: Score = { ...given, opinions: Object.fromEntries(weighed) };
  const opinions = opinionsIn(score);
  if (opinions.length === 0) return withoutOpinion(score);
  const said = opinions
    .map(([judge, { reason }]) => (weights.size > 1 ? `${judge}: ${reason}` : reason))
    .join(" ");
  const results = opinions.flatMap(([, { suites = [] }]) => suites.filter(isBelieved));
  const signals = readSignals(score);
  const formula = calibration?.[score.value === null ? "judge_alone" : "judged"];

  const heard = opinions.map(([judge, opinion]) => ({
    prefix: weights.size > 1 ? `${judge}: ` : "",
    opinion,
    grades: weightsOf(judge).grades,
  }));
  const isTested = results.length > 0;
  const steps = formula
    ? byFormula(formula, signals)
    : score.value === null && !isTested
      ? byReadingAlone(heard, signals)
      : byTestsAndGrades(score.value ?? 0.5, heard);
  const estimate = (steps.at(-1) as Move).value;
  const moved = Math.min(estimate, findCeiling(results));
  if (moved < estimate && results.some(isCounterexample))
    steps.push({
      by: "judge's tests",
      text: "A test that it misses outweighs all in its favour.",
      value: moved,
    });
  const allMoves = (): Move[] =>
    [...(score.moves ?? []), ...steps].map((each) => ({ ...each, value: rounded(each.value, 6) }));
  const stage = isTested ? TESTS_STAGE : "judge";
  if (score.value === null) {
    const { cause: _cause, ...rest } = score;
    const alone = `Judged by ${isTested ? "the judge's tests" : "reading"} alone${formula ? "" : ", and not calibrated"}.`;
    const reason = `${said}\n${alone} ${score.reason}`;
    return {
      ...rest,
      value: rounded(moved, 6),
      evidence: null,
      stage,
      calibrated: formula !== undefined,
      reason,
      moves: allMoves(),
    };
  }
  if (!formula && !isTested && mean(heard.map(({ opinion, grades }) => weighGrade(opinion, grades))) === 0)
    return { ...score, moves: allMoves() };
  // A failed example outweighs all that a judge does, so no judge puts a sample below one that failed.
  const value = score.value > floor ? Math.max(moved, floor + moved / 10) : moved;
  if (value > moved)
    steps.push({
      by: "evidence",
      text: "It stays above the task's samples that evidence proved wrong.",
      value,
    });
  const reason = isTested ? `${said}\n${score.reason}` : `${score.reason}\n${said}`;
  return {
    ...score,
    value: rounded(value, 6),
    evidence: evidenceIn(score),
    stage,
    reason,
    moves: allMoves(),
  };
}

/** Adds how far each suite is believed, and what those that are believed showed. */
function withTrust(opinion: Opinion, { tests }: JudgeWeights): Opinion {
  if (!opinion.suites) return opinion;
  const suites = opinion.suites.map((each) => ({ ...each, trust: trustIn(each, tests) }));
  const believed = suites.filter(isBelieved);
  if (believed.length === 0) return { ...opinion, suites };
  const misses = believed.filter(({ missed }) => missed > 0);
  const [proof] = misses.filter(isCounterexample).sort((a, b) => b.trust - a.trust);
  const passes = believed.filter(
    ({ kind, missed }) => missed === 0 && kind !== "counterexample" && kind !== "disputed",
  );
  const shown = proof ? [proof] : [...misses.slice(0, 1), ...passes];
  const reason = [...shown.map(describeResult), opinion.reason].filter(Boolean).join(" ");
  return { ...opinion, suites, tests: proof ? -1 : misses.length > 0 ? 0 : 1, reason };
}

function describeResult({ reason, missed, trust = 0 }: SuiteResult): string {
  return missed > 0 && trust < SURE_TRUST ? `${reason} That test may well be wrong.` : reason;
}

/** Evidence stands as it is. Without any, the score says what became of the judge. */
function withoutOpinion({ opinions = {}, ...score }: Score): Score {
  const tried = Object.values(opinions).find(
    ({ cause, suites, reason }: Opinion) => cause || suites || reason,
  );
  const kept = tried ? { ...score, opinions } : score;
  const failure = score.unfinished ?? Object.values(opinions).find(({ cause }: Opinion) => cause);
  if (score.value !== null || !failure) return kept;
  return {
    ...kept,
    unfinished: undefined,
    cause: failure.cause,
    reason: `${failure.reason}\n${score.reason}`,
  };
}
