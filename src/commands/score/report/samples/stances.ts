/** Whether the judge, the evidence and the tests each take a sample to be right, and where they disagree. */
import { isRecord } from "../../../../base/text.js";
import type { Opinion, Score } from "../../../../records/score.js";
import { OUTCOMES } from "../../../../runs/pass-tally.js";
import { isBelieved } from "../../../../scorers/verdict/after-tests.js";
import { mean } from "../../../../stats/describe.js";

const SIDES = ["judge", "evidence", "tests"] as const;
type Side = (typeof SIDES)[number];
/** A side that has no view, or is undecided, is absent. */
export type Stances = Partial<Record<Side, boolean>>;

/** A grade above this says right. For code 3 of 4 means wrong on an edge case, and for a patch that was tried, probably right. */
const PASS_MARK = { code: 3.5, patch: 2 };
const PAIRS = SIDES.flatMap((one, at) => SIDES.slice(at + 1).map((other) => [one, other] as const));
const ANY_PAIR = "any two disagree";
const nameOf = ([one, other]: readonly [Side, Side]): string => `${one} against ${other}`;

/** All that `listDisagreements` can give. */
export const DISAGREEMENTS: string[] = [ANY_PAIR, ...PAIRS.map(nameOf)];

export function findStances(scores: Record<string, Score>): Stances {
  const all = Object.values(scores);
  const ran = all.find(({ stage, calibrated }) => stage !== undefined && calibrated !== undefined);
  const judged = all.find(({ opinions }) => isRecord(opinions));
  const mark = judged?.patch ? PASS_MARK.patch : PASS_MARK.code;
  const leanings = Object.values(judged?.opinions ?? {}).flatMap(
    (each) => (each && leaningOf(each, mark)) ?? [],
  );
  // Where `verdict` did not hear the judge, its grade of correctness may have been asked for.
  const grade = scores.correctness?.value;
  const tested = all.find(({ value, outcome }) => value !== null && outcome && OUTCOMES.includes(outcome));
  return {
    judge: leanings.length > 0 ? isAbove(mean(leanings), 0) : isAbove(grade, PASS_MARK.code),
    evidence: isAbove(ran?.evidence === undefined ? ran?.value : ran.evidence, 0.5),
    tests: tested && tested.outcome === "pass",
  };
}

function isAbove(value: unknown, middle: number): boolean | undefined {
  return typeof value !== "number" || value === middle ? undefined : value > middle;
}

/** 1 for right, and -1 for wrong. A counterexample outweighs the judge's grade, which outweighs its other tests. */
function leaningOf({ tests, grade, alike = [], suites = [] }: Opinion, mark: number): number | undefined {
  if (tests === -1) return -1;
  if (grade !== undefined || alike.length > 0) return Math.sign((grade ?? mean(alike)) - mark);
  // An older run has only the sum of its tests.
  if (suites.length === 0) return tests ? Math.sign(tests) : undefined;
  const telling = suites.filter((each) => isBelieved(each) && each.kind !== "unusual");
  if (telling.some(({ missed, fault = 1 }) => missed > 0 && fault > 0.5)) return -1;
  return telling.some(({ kind }) => kind !== "counterexample" && kind !== "disputed") ? 1 : undefined;
}

export function listDisagreements(stances: Stances): string[] {
  const found = PAIRS.filter(
    (pair) => pair.some((side) => stances[side] === true) && pair.some((side) => stances[side] === false),
  );
  return found.length > 0 ? [ANY_PAIR, ...found.map(nameOf)] : [];
}

/** Gives nothing if all agree. */
export function describeDisagreement(stances: Stances): string | undefined {
  const [right, wrong] = [true, false].map((view) =>
    SIDES.filter((side) => stances[side] === view)
      .map((side) => `the ${side}`)
      .join(" and "),
  );
  return right && wrong ? `Right, according to ${right}. Wrong, according to ${wrong}.` : undefined;
}
