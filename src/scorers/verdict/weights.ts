/**
 * How far to believe a judge. A weight is its skill: 0 at chance, and 1 for a judge that is never wrong. One that is
 * right 90% of the time, between two choices, has 0.8.
 */
import { mean, rounded, sum } from "../../stats/describe.js";
import type { Evidence } from "../evidence/findings.js";
import { likeliestOption, type Ruling } from "./disputes.js";

/** An untried judge is taken to be right 70% of the time. That belief counts as much as a few checks. */
const PRIOR = { skill: 0.4, centre: 2, variance: 4, checks: 5 };
const HIGHEST_SKILL = 0.95;
/** A dispute tries the judge when evidence gives one result this share of the chance. */
const CLEAR_FAVOURITE = 0.7;
const DECIMALS = 4;

export interface GradeWeight {
  checks: number;
  /** The share of checks on the right side of `centre`; `null` without any. */
  accuracy: number | null;
  weight: number;
  /** The grade that says nothing either way, and how far grades usually lie from it. */
  centre: number;
  spread: number;
}

export type OutputWeight = Pick<GradeWeight, "checks" | "accuracy" | "weight">;

export interface JudgeWeights {
  grades: GradeWeight;
  outputs: OutputWeight;
}

export function weighGrades(checks: { grade: number; probability: number }[]): GradeWeight {
  const right = checks.filter(({ probability }) => probability > 0.5);
  const wrong = checks.filter(({ probability }) => probability <= 0.5);
  // The rarer kind limits what is known, as when a judge's replies about one kind cannot be read.
  const known = 2 * Math.min(right.length, wrong.length);
  if (known === 0)
    return {
      checks: 0,
      accuracy: null,
      weight: PRIOR.skill,
      centre: PRIOR.centre,
      spread: Math.sqrt(PRIOR.variance),
    };
  type Measure = (check: (typeof checks)[number]) => number;
  const balanced = (of: Measure): number => (mean(right.map(of)) + mean(wrong.map(of))) / 2;
  const gap = (of: Measure): number => mean(right.map(of)) - mean(wrong.map(of));
  const centre = balanced(({ grade }) => grade);
  const variance = balanced(({ grade }) => (grade - centre) ** 2);
  const correlation = variance > 1e-12 ? gap(({ grade }) => grade) / 2 / Math.sqrt(variance) : 0;
  // Evidence is sometimes wrong itself, which hides part of the skill.
  const skill = correlation / gap(({ probability }) => probability);
  const share = known / (known + PRIOR.checks);
  return {
    checks: checks.length,
    accuracy: rounded(
      balanced(
        ({ grade, probability }) => (1 + Math.sign(grade - centre) * Math.sign(probability - 0.5)) / 2,
      ),
      DECIMALS,
    ),
    weight: cautious(skill, known),
    centre: rounded(centre, DECIMALS),
    spread: rounded(Math.sqrt(share * variance + (1 - share) * PRIOR.variance), DECIMALS),
  };
}

/** The judge sees neither the code nor the counts, so each dispute that evidence can call is a check at no cost. */
export class OutputTally {
  /** By the number of options. Whole numbers, so that the order of work cannot show in a sum. */
  private readonly asked = [0, 0, 0, 0, 0];
  private agreed = 0;

  add(ruling: Ruling, evidence: Evidence[]): void {
    const backing = ruling.options.map(({ samples }) =>
      samples.reduce((most, at) => Math.max(most, evidence[at]?.probability ?? 0), 0),
    );
    const most = Math.max(...backing);
    if (most < CLEAR_FAVOURITE * Math.max(sum(backing), 0.5)) return;
    (this.asked[backing.length] as number)++;
    if (likeliestOption(ruling) === backing.indexOf(most)) this.agreed++;
  }

  /** `untried` is the weight to start from. */
  weigh(untried: number): OutputWeight {
    const checks = sum(this.asked);
    if (checks === 0) return { checks, accuracy: null, weight: untried };
    const byChance = sum(this.asked.map((times, options) => times && times / options));
    const skill = (this.agreed - byChance) / (checks - byChance);
    return {
      checks,
      accuracy: rounded(this.agreed / checks, DECIMALS),
      weight: cautious(skill, checks, untried),
    };
  }
}

export function weighJudge(grades: GradeWeight, outputs: OutputTally): JudgeWeights {
  return { grades, outputs: outputs.weigh(Math.min(PRIOR.skill, grades.weight)) };
}

/** Less one standard error, so that luck is seldom taken for skill, and drawn towards the prior. */
function cautious(measured: number, checks: number, prior: number = PRIOR.skill): number {
  const skill = Math.max(-1, Math.min(HIGHEST_SKILL, measured));
  const atLeast = skill - (1 - skill ** 2) / Math.sqrt(checks);
  return rounded(Math.max(0, (checks * atLeast + PRIOR.checks * prior) / (checks + PRIOR.checks)), DECIMALS);
}
