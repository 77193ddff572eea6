/** How a judge's tests and grades take a sample from its evidence to its score, step by step. */
import { count, formatCount } from "../../base/text.js";
import type { Move, Opinion, SuiteKind, SuiteResult } from "../../records/score.js";
import { mean, rounded } from "../../stats/describe.js";
import { sigmoid } from "../../stats/logistic.js";
import { applyTests, clampedLogit, inOrderOfEffect } from "./after-tests.js";
import { applyFormula, type Formula, type Signals } from "./calibration.js";
import { weighGrade } from "./shift.js";
import type { GradeWeight } from "./weights.js";

/** A reader alone is never certain. */
const MARGIN_OF_READING = 0.05;

const NOUNS: Record<SuiteKind, string> = {
  small: "small test",
  unusual: "unusual input",
  large: "large input",
  disputed: "disputed large input",
  counterexample: "counterexample",
  checks: "check",
  script: "check",
  query: "database",
};
const SIGNALS: [keyof Signals, string][] = [
  ["evidence", "evidence"],
  ["written_tests", "judge's tests"],
  ["grade", "judge's grade"],
  ["alike", "judge's grades of samples that behave alike"],
];

/** What one judge made of the sample. */
export interface Heard {
  /** Starts a sentence about it, in a panel. */
  prefix: string;
  opinion: Opinion;
  grades: GradeWeight;
}

export function byTestsAndGrades(probability: number, heard: Heard[]): Move[] {
  const results = inOrderOfEffect(heard.flatMap(({ opinion }) => opinion.suites ?? []));
  const oddsAfter = (suites: number): number =>
    clampedLogit(applyTests(probability, results.slice(0, suites)));
  const tested = results.map(
    (result, at): Move => ({
      by: "judge's tests",
      text: `${heard.find(({ opinion }) => opinion.suites?.includes(result))?.prefix}${describeSuite(result)}`,
      value: sigmoid(oddsAfter(at + 1)),
    }),
  );
  const odds = oddsAfter(results.length);
  // The mean and not the sum, since judges make the same mistakes.
  const shifts = heard.map(({ opinion, grades }) => weighGrade(opinion, grades));
  const read = heard.flatMap(({ prefix, opinion, grades }, at): Move[] => {
    const said = describeGrade(opinion);
    const value = sigmoid(odds + mean(shifts.map((shift, other) => (other <= at ? shift : 0))));
    const weight = `The judge's weight is ${grades.weight.toFixed(2)} of 1, and a grade above ${rounded(grades.centre, 1)} counts in favour.`;
    return said ? [{ by: "judge's grade", text: `${prefix}${said}\n${weight}`, value }] : [];
  });
  return [...tested, ...read];
}

/** Where nothing could be run. */
export function byReadingAlone(heard: Heard[], { grade }: Signals): Move[] {
  const text = heard
    .flatMap(({ prefix, opinion }) => (describeGrade(opinion) ? prefix + describeGrade(opinion) : []))
    .join(" ");
  return [{ by: "judge's grade", text, value: 0.5 + (0.5 - MARGIN_OF_READING) * grade }];
}

/** The user's formula takes in one signal after another. */
export function byFormula(formula: Formula, signals: Signals): Move[] {
  const taken: Signals = { evidence: 0, written_tests: 0, grade: 0, alike: 0 };
  return SIGNALS.flatMap(([name, words], at): Move[] => {
    taken[name] = signals[name];
    const text = name in formula ? `Your calibration weighs the ${words}.` : "Your calibration starts here.";
    const isIdle = at > 0 && !(formula[name] && signals[name]);
    return isIdle ? [] : [{ by: "calibration", text, value: applyFormula(formula, taken) }];
  });
}

function describeSuite({ kind, inputs, missed, fault, trust = 0, certainty = 1 }: SuiteResult): string {
  const all = count(inputs, NOUNS[kind]);
  const some = missed === inputs ? all : `${formatCount(missed)} of ${all}`;
  const outcome =
    kind === "query"
      ? `It ${missed > 0 ? `differs from the judge's query on ${some}` : `agrees with the judge's query on ${all}`}.`
      : `It ${missed > 0 ? `misses ${some}` : `passes ${all}`}.`;
  const percent = (share: number): string => `${Math.min(99, Math.round(100 * share))}%`;
  const doubts = [
    `Trust in these tests: ${percent(trust)}.`,
    certainty < 1 && `The judge is ${percent(certainty)} sure of how it read the task.`,
    fault !== undefined && `The worst miss is a fault with a chance of ${percent(fault)}.`,
  ];
  return `${outcome}\n${doubts.filter(Boolean).join(" ")}`;
}

function describeGrade({ grade, alike }: Opinion): string | undefined {
  if (grade !== undefined) return `It gets ${rounded(grade, 1)} of 4.`;
  return alike && `Samples that behave like it get ${rounded(mean(alike), 1)} of 4.`;
}
