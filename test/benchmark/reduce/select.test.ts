import fc from "fast-check";
import { expect, test } from "vitest";
import { KINDS, NO_KILLS } from "../../../src/commands/reduce/matrix/matrix.js";
import { testsIn, toTestSet } from "../../../src/commands/reduce/matrix/test-set.js";
import { findCover } from "../../../src/commands/reduce/selection/cover.js";
import { choicesFor, withinBudget } from "../../../src/commands/reduce/selection/select.js";

test("a set of tests lists what it was made of", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(300)), (tests) => {
      expect(testsIn(toTestSet(tests))).toEqual(tests.toSorted((a, b) => a - b));
    }),
  );
});

test("both covers meet every requirement, and the exact one is as small as any", async () => {
  const requirements = fc.array(fc.uniqueArray(fc.nat(7), { minLength: 1, maxLength: 3 }), { maxLength: 12 });
  const costs = fc.array(fc.nat(1e6), { minLength: 8, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(requirements, costs, async (lists, cost) => {
      const sets = lists.map(toTestSet);
      const covers = (set) => sets.every((tests) => tests & set);
      const everyCover = Array.from({ length: 256 }, (_, bits) => BigInt(bits)).filter(covers);
      const [exact, greedy] = [await findCover(sets, cost), await findCover(sets, cost, true)];
      expect([covers(toTestSet(exact.tests)), covers(toTestSet(greedy.tests)), exact.isExact]).toEqual([
        true,
        true,
        true,
      ]);
      expect(exact.tests.length).toBe(Math.min(...everyCover.map((set) => testsIn(set).length)));
    }),
    { numRuns: 60 },
  );
});

test("the solver finds two tests where greed takes three", async () => {
  // Tests 0 and 1 are the two rows of a grid. Tests 2, 3 and 4 are ever smaller groups of its columns.
  const groups = [2, 2, 2, 2, 3, 3, 4];
  const sets = [0, 1].flatMap((row) =>
    groups.map((group, column) => toTestSet([row, group, 5 + 7 * row + column])),
  );
  const costs = Array(19).fill(1);
  expect(await findCover(sets, costs, true)).toEqual({ tests: [2, 3, 4], isExact: false });
  expect((await findCover(sets, costs)).tests.sort()).toEqual([0, 1]);
});

test.each([true, false])(
  "of tests that do the same, the cheapest is taken (greedy: %s)",
  async (isGreedy) => {
    const { tests } = await findCover([toTestSet([0, 1]), toTestSet([2, 3])], [900, 5, 7, 800], isGreedy);
    expect(tests.sort()).toEqual([1, 2]);
  },
);

const wrong = (model, killers) => ({
  ...NO_KILLS,
  model,
  score: { value: 0 },
  passesBase: true,
  failed: toTestSet(killers),
});
const matrix = (samples, size = 30) => ({
  costs: Array(size).fill(1),
  base: 1n,
  repeats: 0n,
  samples,
  mutants: [],
  branches: [],
  traits: { input: [], result: [], path: [] },
});
const policy = { by: KINDS, budget: 3, isShared: true, isGreedy: false };

test("a model's samples have no effect on its own fold", async () => {
  const others = [wrong("a", [4, 5, 6])];
  const { without } = await choicesFor(matrix([...others, wrong("b", [20]), wrong("b", [21, 22])]), policy);
  expect(without.get("b")).toEqual((await choicesFor(matrix(others), policy)).withAll);
});

test("a shared budget is spent in full, and mostly where bugs have slipped past the base tests", async () => {
  const matrices = [
    matrix([]),
    matrix([wrong("a", [4, 5, 6, 7, 8]), wrong("b", [7, 8, 9, 10])]),
    matrix([], 2),
  ];
  const choices = await Promise.all(matrices.map(async (each) => (await choicesFor(each, policy)).withAll));
  const [quiet, buggy, tiny] = withinBudget(choices, policy).map(
    ({ cover, spare }) => cover.tests.length + spare.length,
  );
  expect(quiet + buggy + tiny).toBe(9);
  expect(buggy).toBeGreaterThan(quiet);
});
