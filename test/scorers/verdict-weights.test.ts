import fc from "fast-check";
import { expect, test } from "vitest";
import { Checks } from "../../src/scorers/verdict/checks.js";
import { findDispute, readChoice } from "../../src/scorers/verdict/disputes.js";
import { readProposals } from "../../src/scorers/verdict/proposals.js";
import { OutputTally, weighGrades } from "../../src/scorers/verdict/weights.js";
import { seededRandom } from "../../src/stats/random.js";

const checksOf = (n, gradeOf) =>
  Array.from({ length: n }, (_, at) => ({ probability: at % 2, grade: gradeOf(at % 2, at >> 1) }));
const rightOn = (tenths) => (truth, at) => 4 * (at % 10 < tenths ? truth : 1 - truth);

test("a judge's weight follows its accuracy, and few checks leave it near the prior", () => {
  const good = weighGrades(checksOf(120, rightOn(9)));
  expect(good).toMatchObject({ accuracy: 0.9, centre: 2, weight: expect.closeTo(0.75, 1) });
  for (const useless of [rightOn(5), rightOn(1), () => 4])
    expect(weighGrades(checksOf(120, useless)).weight).toBeLessThan(0.02);
  expect(weighGrades([]).weight).toBe(0.4);
  expect(weighGrades(checksOf(2, rightOn(10))).weight).toBeLessThan(0.6);
  // A generous judge, whose grades differ by little but in the right direction.
  expect(weighGrades(checksOf(120, (truth) => 3.5 + truth / 4))).toMatchObject({
    accuracy: 1,
    centre: 3.625,
  });
});

test("luck is seldom taken for skill", () => {
  const random = seededRandom(1);
  const weights = Array.from(
    { length: 200 },
    () => weighGrades(checksOf(120, () => Math.floor(5 * random()))).weight,
  );
  expect(weights.filter((weight) => weight > 0.1).length).toBeLessThan(12);
});

test("disputes count as checks only where evidence has a clear favourite", () => {
  const weightAfter = (probabilities, chances) => {
    const tally = new OutputTally();
    const ruling = { options: [{ samples: [0] }, { samples: [1] }], chances };
    for (let times = 0; times < 40; times++)
      tally.add(
        ruling,
        probabilities.map((probability) => ({ probability })),
      );
    return tally.weigh(0.4).weight;
  };
  expect(weightAfter([0.95, 0.05], [1, 0])).toBeGreaterThan(0.8);
  expect(weightAfter([0.95, 0.05], [0, 1])).toBe(0);
  expect(weightAfter([0.5, 0.5], [0, 1])).toBe(0.4);
});

test("the checks are bounded and balanced, whatever the order of the tasks", () => {
  const chosen = (tasks) => {
    const checks = new Checks(0);
    for (const task of tasks) {
      const samples = Array.from({ length: 20 }, (_, at) => ({
        task_id: task,
        problem: "p",
        code: `${task} ${at}`,
      }));
      checks.offer(
        samples,
        samples.map((_, at) => ({ probability: at < 5 ? 0.99 : 0.01, stage: "examples" })),
      );
    }
    return checks.chosen(1000);
  };
  const tasks = Array.from({ length: 100 }, (_, at) => `t${at}`);
  expect(chosen(tasks)).toEqual(chosen(tasks.toReversed()));
  expect(chosen(tasks).map(({ probability }) => probability)).toEqual([
    ...Array(60).fill(0.99),
    ...Array(60).fill(0.01),
  ]);
  expect(chosen(["only"])).toEqual([]);
});

test("the most common result is not always shown first", () => {
  const answers = ["1", "2"].map((shown) => ({ shown, isFailure: false, samples: [] }));
  const firsts = Array.from(
    { length: 100 },
    (_, at) => findDispute({ shown: `f(${at})`, answers }, 0).options[0].shown,
  );
  expect(Math.abs(firsts.filter((shown) => shown === "1").length - 50)).toBeLessThan(15);
});

test.each([
  ['{"choice": "B", "reason": "A is off by one."}', [0, 1]],
  ["<think>Answer: A.</think>\n**B**", [0, 1]],
  ["The list is sorted first.\nAnswer: Result A", [1, 0]],
  ['{"choice": "none"}', [0, 0]],
  ['{"choice": "C"}', undefined],
  ["A list is returned.", undefined],
  ["The answer is A list.", undefined],
  ["Score: 1", undefined],
  ["2", undefined],
  ['{"score": 4, "reason": "A."}', undefined],
])("the choice in %j", (text, chances) => {
  expect(readChoice({ text, finish: "stop" }, ["A", "B"])).toEqual(chances);
});

test("a choice uses token probabilities", () => {
  const odds = [{ before: '{"choice": "', token: "A", top: { A: 0.5, B: 0.25, none: 0.25 } }];
  expect(readChoice({ text: '{"choice": "A"}', finish: "stop", odds }, ["A", "B"])).toEqual([0.5, 0.25]);
});

test("proposed tests take the signature's types, and no reply makes their reader throw", () => {
  const parameters = [{ name: "x", type: { kind: "float", bits: 64 } }];
  const specification = { form: "calls", signature: { name: "f", parameters, returns: { kind: "text" } } };
  const read = (tests) => readProposals({ text: JSON.stringify({ tests }) }, specification);
  expect(
    read([
      { input: "f(2)", output: "two" },
      { input: "1, 2", output: "''" },
      { input: "'x'", output: "''" },
    ]),
  ).toEqual([{ input: [2], expected: "two" }]);
  const part = fc.oneof(fc.string(), fc.jsonValue());
  fc.assert(
    fc.property(
      fc.array(fc.oneof(part, fc.record({ input: part, output: part }))),
      (tests) => read(tests).length <= 4,
    ),
  );
});
