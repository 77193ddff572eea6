import fc from "fast-check";
import { expect, test } from "vitest";
import { conflictsIn } from "../../../src/scorers/instructions/conflicts.js";
import { ratesOf } from "../../../src/scorers/instructions/rates.js";
import { recognise } from "../../../src/scorers/instructions/recognise.js";
import { WORDING_IN } from "./wording.js";

const values = (verdicts, prerequisites = {}) =>
  Object.values(
    ratesOf(
      verdicts.map((verdict, at) => ({
        passed: verdict === null ? null : verdict === 1,
        depends_on: prerequisites[at],
      })),
    ),
  ).map(({ value }) => value);

test("CSR, SSR, RSR and CCSR", () => {
  expect(values([1, 0, 1, 1, 1], { 3: [1], 4: [0, 1] })).toEqual([0, 0.8, 0.4, 0.6]);
  expect(values([1, 1, 1, 1])).toEqual([1, 1, 1, 1]);
});

test("prerequisites may point forward or repeat, and only direct ones count", () => {
  expect(values([1, 1, 1, 0], { 0: [3, 3], 1: [0], 2: [1, 1] })[2]).toBe(0.5);
});

test("an open check is neither a pass nor a failure", () => {
  expect(values([1, null, 0], { 0: [1] })).toEqual([0, 0.5, 0.5, 0.5]);
  expect(values([null, null])).toEqual([null, null, null, null]);
});

test("the bounds hold the value, and every way of closing the open checks", () => {
  const check = fc.record({
    passed: fc.constantFrom(true, false, null),
    later: fc.boolean(),
    depends_on: fc.array(fc.nat(5), { maxLength: 2 }),
  });
  fc.assert(
    fc.property(fc.array(check, { minLength: 6, maxLength: 9 }), (checks) => {
      const closed = ratesOf(checks.map((check) => ({ ...check, passed: check.passed ?? check.later })));
      return Object.entries(ratesOf(checks)).every(([name, { value, least, most }]) =>
        [value ?? least, closed[name].value].every((rate) => least <= rate && rate <= most),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

const clashes = (texts, language = "python") =>
  conflictsIn(
    texts.map((text) => recognise(text)),
    WORDING_IN[language],
  ).map(({ between }) => between);

test.each([
  ["Define a function named addOne", "Use snake_case for function names"],
  ["no loops", "use a while loop"],
  ["no globals", "Variable total should be a global variable"],
  ["Variable x should be a constant", "Variable x should not be a constant"],
  ["Do not use the for keyword", "Use a for loop"],
  ["Import os.path", "Do not import os"],
  ["Use the sqrt function from math", "Do not call sqrt"],
  ["max 1 parameter", "The function f should take a, b as parameters"],
  ["no classes", "Define a class named Shape"],
  ["max-functions: 1", "Class Stack must have methods push and pop"],
  ["max line length 10", "Define a class named ExtremelyLongName"],
  ["Write it in Go", "Write it in Java"],
])("%s contradicts %s", (one, other) => {
  expect(clashes([one, "Be brief", other])).toEqual([[0, 2]]);
  expect(clashes([other, one])).toEqual([[0, 1]]);
});

test.each([
  [["Define a function named add", "Use snake_case for function names", "Use PascalCase for class names"]],
  [["Define a function named __init__", "Use PascalCase for function names"]],
  [["use a loop", "no while loops"]],
  [["Variable x should be a constant", "Variable y should not be a constant"]],
  [["Define a variable named MAX", "Variable MAX should be a constant", "Variables must be snake_case"]],
  [["Import os", "Do not import os.path"]],
  [["max 1 parameter", "The function f should take self, b as parameters"]],
  [["max-functions: 1", "Define a function named push", "Class Stack must have the method push"]],
  [["Write it in Go", "Write it in Golang"]],
])("%j can all be followed", (texts) => {
  expect(clashes(texts)).toEqual([]);
});
