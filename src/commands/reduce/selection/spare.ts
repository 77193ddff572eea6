/** Orders the tests that no requirement needs by how likely each is to catch a bug that nobody has seen. */
import { DEAR } from "../matrix/costs.js";
import { type Kind, killingTests, type Matrix, slipsPastBase } from "../matrix/matrix.js";
import { type TestSet, testsIn, toTestSet } from "../matrix/test-set.js";

export interface Spare {
  test: number;
  /** Comparable between tasks, and never higher than that of the test before. */
  promise: number;
}

/** A guess at an unseen bug: it shows on some of these tests. */
interface Guess {
  tests: number[];
  weight: number;
  /** The share of its weight that is left after one of its tests has been passed. */
  fade: number;
}

/** The guesses from one source share its weight. docs/measurements.md says how these were tuned. */
const SOURCES = {
  slipping: { weight: 1, fade: 0.5 },
  samples: { weight: 2, fade: 0.25 },
  mutants: { weight: 1, fade: 0.25 },
  input: { weight: 2, fade: 0.25 },
  result: { weight: 1, fade: 0.25 },
  path: { weight: 1, fade: 0.25 },
  any: { weight: 0.02, fade: 0.7 },
};
/** A guess that few tests can meet weighs more, by this power of how few. */
const RARITY = 0.25;
/** A task weighs this much more for each model that has got it wrong. */
const RISK_PER_MODEL = 0.3;
const NEGLIGIBLE = 1e-6;

export function chooseSpare(matrix: Matrix, by: readonly Kind[], cover: number[], most: number): Spare[] {
  if (most <= 0) return [];
  const { costs } = matrix;
  const kept = matrix.base | toTestSet(cover);
  const guesses = makeGuesses(matrix, by, kept);
  const gains = new Float64Array(costs.length);
  const guessesByTest = costs.map((): Guess[] => []);
  for (const guess of guesses)
    for (const test of guess.tests) {
      (gains[test] as number) += guess.weight;
      guessesByTest[test]?.push(guess);
    }
  // Among cheap tests the price hardly matters, but one huge test could take longer than all the others together.
  const prices = costs.map((cost) => 1 + Math.log10(1 + cost / DEAR) + cost / (10 * DEAR));
  const open = new Set(costs.keys());
  for (const test of testsIn(kept | matrix.repeats)) open.delete(test);
  const spare: Spare[] = [];
  while (spare.length < most && open.size > 0) {
    const best = { test: -1, promise: -Infinity };
    for (const test of open) {
      const promise = (gains[test] as number) / (prices[test] as number);
      if (promise > best.promise) Object.assign(best, { test, promise });
    }
    spare.push(best);
    open.delete(best.test);
    for (const guess of guessesByTest[best.test] ?? []) {
      const lost = guess.weight * (1 - guess.fade);
      guess.weight -= lost;
      for (const test of guess.tests) (gains[test] as number) -= lost;
    }
  }
  return spare;
}

function makeGuesses(
  { samples, mutants, traits, costs }: Matrix,
  by: readonly Kind[],
  kept: TestSet,
): Guess[] {
  const wrong = by.includes("samples") ? samples.filter(({ score }) => score.value === 0) : [];
  const risk = 1 + RISK_PER_MODEL * new Set(wrong.map(({ model }) => model)).size;
  const sets: Record<keyof typeof SOURCES, TestSet[]> = {
    slipping: wrong.filter(slipsPastBase).map(killingTests),
    samples: wrong.filter((row) => !slipsPastBase(row)).map(killingTests),
    mutants: mutants.map(killingTests),
    ...traits,
    path: by.includes("branches") ? traits.path : [],
    any: [toTestSet([...costs.keys()])],
  };
  return Object.entries(SOURCES).flatMap(([source, { weight, fade }]) => {
    const distinct = [...new Set(sets[source as keyof typeof SOURCES])].filter(Boolean);
    return distinct.flatMap((set) => {
      const left = (weight / distinct.length) * fade ** testsIn(set & kept).length;
      if (left < NEGLIGIBLE) return [];
      const tests = testsIn(set);
      return { tests, weight: risk * left * (costs.length / tests.length) ** RARITY, fade };
    });
  });
}
