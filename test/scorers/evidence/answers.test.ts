import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../../src/scorers/evidence/analyse.js";
import { meetsOutput, meetsValue } from "../../../src/scorers/evidence/meets-example.js";
import { comparePeers } from "../../../src/scorers/evidence/peers.js";
import { resultForEmpty } from "../../../src/scorers/evidence/statement/empty-rule.js";
import { roughIdentity } from "../../../src/values/identity.js";
import { tuple } from "../../support/values.js";

const PYTHON = { booleansAreNumbers: true, isLoose: false };

test.each([
  [Math.PI, 3.14, true],
  [2 / 3, 0.6666, true],
  [[Math.fround(2.2), Math.fround(1234.5678)], [2.2, 1234.5678], true],
  [0.1 * 30, 3n, true],
  [{ kind: "dict", entries: [["a", 1 / 3]] }, { kind: "dict", entries: [["a", 0.333]] }, true],
  [0.54, 0.5, false],
  [3.147, 3.14, false],
  [10_000_001, 10_000_000n, false],
  [[1n, 2n], tuple(1n, 2n), false],
  [[2n, 1n], [1n, 2n], false],
  [Number.NaN, 0.25, false],
])("%o against the example's %o", (actual, expected, meets) => {
  expect(meetsValue(actual, expected, PYTHON)).toBe(meets);
});

test("other languages have no tuples, and a statement may allow any order", () => {
  expect(meetsValue([1n, 2n], tuple(1n, 2n), { ...PYTHON, isLoose: true })).toBe(true);
  expect(meetsValue([2n, 1n], [1n, 2n], { ...PYTHON, isUnordered: true })).toBe(true);
});

test("output is compared word by word, with integers exact", () => {
  expect(meetsOutput("1\n0.33333333 \n", "1 0.333")).toBe(true);
  expect(meetsOutput("9007199254740993", "9007199254740992")).toBe(false);
  expect(meetsOutput("1 2", "1")).toBe(false);
});

test("short decimals are the same answer at 32 and 64 bits, and their neighbours are not", () => {
  const property = fc.property(
    fc.integer({ min: -9999, max: 9999 }),
    fc.constantFrom(1, 10, 1000),
    (digits, scale) => {
      const identity = roughIdentity(digits / scale, PYTHON);
      expect(roughIdentity(Math.fround(digits / scale), PYTHON)).toBe(identity);
      expect(roughIdentity((digits + 1) / scale, PYTHON)).not.toBe(identity);
    },
  );
  fc.assert(property);
});

test("the work on a task grows linearly with its samples, even if they all differ", () => {
  const inspection = {
    undefinedNames: [],
    outsideNeeds: [],
    isStub: false,
    hardCodesExamples: false,
    ignoresArguments: false,
  };
  const probes = [{ input: [1n], shown: "f(1)", kind: "near" }];
  const looksAt = (size) => {
    let looks = 0;
    const runs = Array.from({ length: size }, (_, at) => ({
      inspection,
      met: [],
      get answers() {
        looks++;
        return [{ identity: `${at}`, shown: `${at}` }];
      },
    }));
    const peers = comparePeers({ probes, prints: false, allowsSeveral: false }, runs);
    for (const run of runs) analyse(run, peers);
    return looks;
  };
  expect(looksAt(2000) / looksAt(200)).toBeLessThan(11);
});

test.each([
  ["If `text` is an empty string, return None.", null],
  ["// If the input list is\n// empty, then the function should return -1", -1n],
  ["Returns an empty list for an empty array.", []],
  ["The sum, or 0 for an empty list.", 0n],
  ["If the list is empty, return 0.5.", undefined],
  ["If the list is empty, return 0 or 1.", undefined],
  ["If the result is empty, return -1.", undefined],
  ["If the list is not empty, return true.", undefined],
  ["Return true if the stack is empty after all moves.", undefined],
])("the rule in %j", (statement, result) => expect(resultForEmpty(statement)).toEqual(result));
