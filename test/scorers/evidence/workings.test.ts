import fc from "fast-check";
import { expect, test } from "vitest";
import { score } from "../../../src/index.js";
import { languageNamed } from "../../../src/languages/list.js";
import { listMoves } from "../../../src/records/moves.js";
import { SUITE_KINDS } from "../../../src/records/score.js";
import { OF_CALLS, OF_MISSES, OF_PATCHES, OF_QUERIES, OF_SCENARIOS } from "../../../src/records/signs.js";
import { WEIGHTS as OF_PATCH } from "../../../src/scorers/evidence/patches/weights.js";
import { QUERY_WEIGHTS } from "../../../src/scorers/evidence/queries/weights.js";
import { WEIGHTS as OF_SCENARIO } from "../../../src/scorers/evidence/scenarios/weights.js";
import { specificationOf } from "../../../src/scorers/evidence/statement/specification-of.js";
import { findPlaces } from "../../../src/scorers/evidence/statement/unread.js";
import { WEIGHTS } from "../../../src/scorers/evidence/weights.js";
import { decide } from "../../../src/scorers/verdict/decide.js";
import { weighGrades } from "../../../src/scorers/verdict/weights.js";

test.each([
  ["calls", OF_CALLS, WEIGHTS.contender],
  ["misses", OF_MISSES, WEIGHTS.refuted],
  ["scenarios", OF_SCENARIOS, OF_SCENARIO],
  ["queries", OF_QUERIES, QUERY_WEIGHTS],
  ["patches", OF_PATCHES, OF_PATCH],
])("each weight of %s has its words, once", (_name, { ofTask = [], topics }, weights) => {
  const worded = ["intercept", ...ofTask, ...topics.flatMap(([features]) => features)];
  expect(worded.filter((each) => each in weights).sort()).toEqual(Object.keys(weights).sort());
});

test("whatever the judges said, the last move ends at the score", () => {
  const share = fc.integer({ min: 0, max: 100 }).map((n) => n / 100);
  const suite = fc.record({
    kind: fc.constantFrom(...SUITE_KINDS),
    inputs: fc.constant(3),
    missed: fc.nat(3),
    support: fc.integer({ min: -6, max: 3 }),
    fault: fc.option(share, { nil: undefined }),
    reason: fc.constant("Seen."),
  });
  const opinion = fc.record({
    grade: fc.option(fc.nat(4), { nil: undefined }),
    suites: fc.array(suite, { maxLength: 3 }),
    reason: fc.constant(""),
  });
  const formula = { intercept: 0.2, evidence: 0.8, written_tests: 1.1, grade: 0.5, alike: 0.1 };
  const weight = { grades: weighGrades([]), tests: { tasks: 1, usable: 1, sound: {} } };
  const endsAtScore = (value, opinions, floor, isCalibrated) => {
    const weights = new Map(opinions.map((_, at) => [`${at}`, weight]));
    const calibration = isCalibrated ? { judged: formula, judge_alone: formula } : undefined;
    const decided = decide(
      { value, reason: "Ran.", opinions: { ...opinions } },
      { weights, calibration },
      floor / 10,
    );
    expect(listMoves(decided).at(-1)?.value ?? value ?? -1).toBeCloseTo(decided.value ?? -1, 3);
    expect(JSON.stringify(listMoves(decided))).not.toMatch(/undefined|NaN|null|""/);
  };
  const panel = fc.array(opinion, { minLength: 1, maxLength: 2 });
  fc.assert(fc.property(fc.option(share), panel, share, fc.boolean(), endsAtScore), {
    seed: 1,
    numRuns: 300,
  });
});

test.each([
  ["f(1) -> 2\nf(2) -> about four", ["f(2) -> about four"]],
  [">>> f(1)\n2\n>>> round(f(2.5), 1)\n5.0", [">>> round(f(2.5), 1)\n5.0"]],
  ['assert f(1) == 2\nassert f("a)") == [1, 2', ['assert f("a)") == [1, 2']],
  [
    "Example:\nInput: x = 1\nOutput: 2\nInput: x = 2\nOutput: any of 3 or 4",
    ["Input: x = 2\nOutput: any of 3 or 4"],
  ],
  ["`f(x)` returns a number, and f(x: int) -> int. f(3) = f(2) + f(1). Try f(7).\nf(1) == 2", undefined],
  ["There is a bug: f(1) returns 3, but it should be 2. Also f(2) gives nonsense.", undefined],
])("the examples that could not be read of %j", async (text, unread) => {
  const sample = {
    task_id: "t",
    problem: `Write \`f\`.\n${text}`,
    code: "def f(x):\n    return x",
    columns: {},
  };
  expect((await specificationOf([sample], languageNamed("python"))).unread).toEqual(unread);
});

test("a place is always a part of the statement", () => {
  const unit = fc.constantFrom(..."f(|)|1|'|[| -> |\n|>>> |Example\n|Input: |Output: |assert ".split("|"));
  const areParts = (text) => findPlaces(text, ["f"]).every(({ given, at }) => text.includes(given, at));
  fc.assert(fc.property(fc.string({ unit, maxLength: 30 }), areParts), { seed: 1, numRuns: 300 });
});

test("scenarios and queries have their moves, and their unread examples", async () => {
  const stack = (pop) =>
    `class Stack:\n  def __init__(self): self.a = []\n  def push(self, x): self.a.append(x)\n  def pop(self): return self.a.pop(${pop})`;
  const tasks = [
    [
      "python",
      "Write a class `Stack`.\n```python\n>>> s = Stack()\n>>> s.push(1)\n>>> s.pop()\n1\n```\nThen s.push(5) gives nothing at all.",
      [stack(""), stack("0")],
    ],
    [
      "sql",
      "```sql\nCREATE TABLE t (n INT);\n```\nList the n over 1.\n\nOutput:\n| n |\n| 2 |",
      [">", ">="].map((sign) => `SELECT n FROM t WHERE n ${sign} 1`),
    ],
  ];
  const rows = tasks.flatMap(([language, problem, codes]) =>
    codes.map((code) => ({ task_id: language, language, problem, code })),
  );
  const scores = (await score(rows, { metrics: "evidence" })).results.map(({ scores }) => scores.evidence);
  expect(scores.map((each) => listMoves(each).at(-1).value)).toEqual(scores.map(({ value }) => value));
  // The words are not stored.
  expect(JSON.stringify(scores)).not.toContain("It meets examples");
  expect([scores[0], scores[2]].map((each) => ({ ...each, moves: listMoves(each) }))).toMatchObject([
    {
      unread_examples: ["s.push(5) gives nothing at all."],
      moves: expect.arrayContaining([
        expect.objectContaining({ text: "It meets examples of the statement." }),
      ]),
    },
    {
      unread_examples: ["Output:\n| n |\n| 2 |"],
      moves: expect.arrayContaining([
        expect.objectContaining({ text: "Some other samples give other results." }),
      ]),
    },
  ]);
});
