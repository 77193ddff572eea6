import fc from "fast-check";
import { expect, test } from "vitest";
import { firstWrongLine } from "../../src/scorers/tests/accept-output.js";
import { limitsOfTask } from "../../src/scorers/tests/time-limits.js";
import { statedTolerance, toleranceOf } from "../../src/scorers/tests/tolerance.js";
import { outcomes, runTests } from "../support/run-tests.js";

const planOf = (kind, statement) => ({
  suites: [],
  conventions: { isContest: kind === "contest" },
  statement,
});
const isNear = (plan, actual, expected) => Math.abs(actual - expected) <= toleranceOf(plan)(expected);

test.each([
  ["plain", 0, 3.313e-19, false],
  ["plain", 3.313035e-19, 3.313e-19, true],
  ["plain", 0, 1e-6, false],
  ["plain", 0.00012345, 0.000123, true],
  ["plain", 5.5e-17, 0, true],
  ["plain", 0.1 + 0.2, 0.3, true],
  ["plain", 1 / 3, 0.333333, true],
  ["plain", 1234567.96, 1234567.89, false],
  ["plain", 1.98202243e20, 1.9820224e20, true],
  ["contest", 2 / 3, 0.66667, true],
  ["contest", 0, 2e-7, false],
  ["contest", 1234567.96, 1234567.89, false],
])("%s: %d is near %d: %s", (conventions, actual, expected, verdict) => {
  expect(isNear(planOf(conventions), actual, expected)).toBe(verdict);
});

test("by default a cent always counts, and so does the sign of the smallest number", () => {
  const plan = fc.constantFrom(planOf("plain"), planOf("contest"));
  fc.assert(
    fc.property(
      plan,
      fc.integer({ min: 0, max: 1e12 }),
      (p, cents) => !isNear(p, (cents + 1) / 100, cents / 100),
    ),
  );
  fc.assert(
    fc.property(plan, fc.double({ min: 1e-300, max: 1e300, noNaN: true }), (p, x) => !isNear(p, 0, x)),
  );
});

test.each([
  ["The absolute or relative error from the true value must be at most 10^{-6}.", [1e-6, 1e-3]],
  [
    "Print it. Your output is accepted when its relative or absolute\nerror is at most $10 ^ {-9}$.",
    [1e-9, 1e-6],
  ],
  ["It must have relative or absolute error less than 10 - 6.", [1e-6, 1e-3]],
  ["Answers within 10<sup>-5</sup> of the actual answer will be accepted.", [1e-5, 1e-5]],
  ["An error of 0.001 is allowed.", [1e-3, 1e-3]],
  ["A relative error of 1e-9 is allowed.", [1e-12, 1e-6]],
  ["Say whether two numbers are within 0.01 of each other.", undefined],
  ["Each weight is at least 1e-6. Raise an error otherwise.", undefined],
  ["Print 10 - 6 as dollars.", undefined],
])("the statement %j allows %j around 0.001 and 1000", (statement, gaps) => {
  const tolerance = statedTolerance(planOf("contest", statement));
  expect(tolerance && [tolerance(0.001), tolerance(1000)].map((gap) => Number(gap.toPrecision(3)))).toEqual(
    gaps,
  );
});

test.each([
  ["", "1234567.96", "1234567.89", false],
  ["", "12345678901234567.82", "12345678901234567.89", false],
  ["", "-0.00", "0.00", true],
  ["", "0.0", "0.0000000000000000003", false],
  ["", "3.0000001", "3", false],
  ["The absolute or relative error may be 10^{-6}.", "3.0000001", "3", true],
  ["The absolute or relative error may be 10^{-6}.", "100000001", "100000000", false],
  ["The absolute or relative error may be 10^{-6}.", "1234567.96", "1234567.89", true],
  ["The absolute or relative error may be 10^{-9}.", "0.333333", "0.333333333333", false],
])("under %j, the output %s is right for %s: %s", (statement, actual, expected, verdict) => {
  expect(firstWrongLine(planOf("contest", statement), actual, expected) === undefined).toBe(verdict);
});

test("a reference's rounding noise is zero, and its tiny results are not", async () => {
  const task = (task_id, reference, code, inputs) => ({
    task_id,
    entry_point: "f",
    reference: `import math\ndef f(x): return ${reference}`,
    code: `import math\ndef f(x): return ${code}`,
    tests: inputs.map((x) => ({ args: [x] })),
  });
  const scores = await runTests([
    task("noise", "math.sin(math.radians(x))", "round(math.sin(math.radians(x)), 12)", [90, 180]),
    task("tiny", "[6.626e-34 * x, 600.0]", "[0.0, 600.0]", [5e14, 1e15]),
  ]);
  expect(outcomes(scores)).toEqual(["pass", "fail"]);
});

test("argument lists give no verdict on a function that works by its effects", async () => {
  const sorts = "def f(xs):\n    xs.sort()\n";
  const row = (task_id, code, more) => ({ task_id, entry_point: "f", code, ...more });
  const ofReference = { reference: sorts, tests: [{ args: [[2, 1]] }] };
  const sorted = [{ args: [[2, 1]], expected: [1, 2] }];
  const scores = await runTests([
    row("a", "def f(xs): pass", ofReference),
    row("a", "def f(xs): raise KeyError", ofReference),
    row("b", "def f(xs): pass", { tests: [{ args: [[2, 1]], expected: null }] }),
    row("c", sorts, { problem: "Sort in place. Do not return anything.", tests: sorted }),
    row("d", sorts, { problem: "Return the list, sorted.", tests: sorted }),
    row("e", "def f(xs): return xs[0] if xs else None", {
      tests: [
        { args: [[]], expected: null },
        { args: [[1]], expected: 1 },
      ],
    }),
  ]);
  expect(outcomes(scores)).toEqual(["environment", "error", "environment", "environment", "fail", "pass"]);
  expect(scores[0].reason).toMatch(/an empty function passes.*test code/);
});

test("a task's time limit replaces the defaults, and never the user's", () => {
  const limits = { least: 4, factor: 4, suite: 60 };
  const plan = { timeLimit: 6, suites: [{ form: "calls", cases: Array(20) }] };
  expect(limitsOfTask(limits, plan, {})).toEqual({ least: 6, factor: 4, suite: 120 });
  expect(limitsOfTask(limits, plan, { minTimeLimit: 4, suiteTimeLimit: 60 })).toEqual(limits);
});
