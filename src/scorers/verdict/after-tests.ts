/** How a sample's results on a judge's tests change the probability that evidence gave. */

import type { SuiteKind, SuiteResult } from "../../records/score.js";
import { logit, sigmoid } from "../../stats/logistic.js";
import { unproved } from "../evidence/analyse.js";

/** Below this trust a suite is dropped. */
const LEAST_TRUST = 0.2;
/**
 * If a suite is sound, the new log odds are `kept` times the old ones, plus `added`. A sample that misses every input
 * gets `forAll` on top. These were set on the tasks for development of bench/verdict.js.
 */
type Effect = { kept: number; added: number; forAll?: number };
const EFFECTS: Record<SuiteKind, { pass: Effect; miss: Effect }> = {
  small: { pass: { kept: 0.35, added: 3 }, miss: { kept: 0.1, added: -2.2, forAll: -1.2 } },
  large: { pass: { kept: 1, added: 0.8 }, miss: { kept: 0.1, added: -2.8, forAll: -0.8 } },
  counterexample: { pass: { kept: 1, added: 0 }, miss: { kept: 0.1, added: -3 } },
  unusual: { pass: { kept: 1, added: 0.3 }, miss: { kept: 0.8, added: -0.3, forAll: -2 } },
  disputed: { pass: { kept: 1, added: 0 }, miss: { kept: 0.5, added: -2 } },
  checks: { pass: { kept: 0.35, added: 2.6 }, miss: { kept: 0.2, added: -2.6, forAll: -1.2 } },
  script: { pass: { kept: 0.7, added: 1.3 }, miss: { kept: 0.5, added: -1.2, forAll: -3 } },
  query: { pass: { kept: 0.6, added: 1.4 }, miss: { kept: 0.6, added: -0.8, forAll: -1.2 } },
};
/** Missing one of these proves a sample wrong, if it is sound. */
const DECISIVE: SuiteKind[] = ["small", "large", "counterexample"];
const SURE_FAULT = 0.9;
/** That a sample is right, if the judge has misread the task. */
const IF_MISREAD = { pass: 0.1, miss: 0.4 };
const LEAST_CERTAINTY = 0.5;
const NEAREST = 1e-4;

export function isBelieved({ trust = 0 }: SuiteResult): boolean {
  return trust >= LEAST_TRUST;
}

export function isCounterexample(result: SuiteResult): boolean {
  return result.missed > 0 && (DECISIVE.includes(result.kind) || (result.fault ?? 0) >= SURE_FAULT);
}

/** Those that count. Passes come first, so that none makes up for a miss. Of several judges' suites of one kind, one pass counts. */
export function inOrderOfEffect(results: SuiteResult[]): SuiteResult[] {
  const believed = results.filter(isBelieved);
  const passes = new Map(believed.filter(({ missed }) => missed === 0).map((each) => [each.kind, each]));
  return [...passes.values(), ...believed.filter(({ missed }) => missed > 0)];
}

export function applyTests(probability: number, results: SuiteResult[]): number {
  const counted = inOrderOfEffect(results);
  const after = counted.reduce(applyOne, probability);
  return counted.some(isCounterexample) ? after : Math.max(after, Math.min(probability, unproved(after)));
}

/** The most that a sample can have, whatever is said in its favour. */
export function findCeiling(results: SuiteResult[]): number {
  return results.filter((each) => isBelieved(each) && isCounterexample(each)).reduce(applyOne, 1 - NEAREST);
}

function applyOne(probability: number, result: SuiteResult): number {
  const { kind, inputs, missed, fault, trust = 0, strength = 1, certainty = 1 } = result;
  if (fault !== undefined) {
    const ifSo = (isFault: boolean): number =>
      applyOne(probability, { ...result, fault: undefined, missed: isFault ? missed : 0 });
    return fault * ifSo(true) + (1 - fault) * ifSo(false);
  }
  const outcome = missed > 0 ? "miss" : "pass";
  const { kept, added, forAll = 0 } = EFFECTS[kind][outcome];
  const odds = clampedLogit(probability);
  const shift = (kept - 1) * odds + added + forAll * Math.sqrt(missed / inputs);
  const moved = sigmoid(odds + (missed > 0 ? Math.min(0, shift) : strength * Math.max(0, shift)));
  const read = Math.max(LEAST_CERTAINTY, certainty);
  const ifSound = read * moved + (1 - read) * Math.min(probability, IF_MISREAD[outcome]);
  return trust * ifSound + (1 - trust) * probability;
}

export function clampedLogit(probability: number): number {
  return logit(Math.max(NEAREST, Math.min(1 - NEAREST, probability)));
}
