import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readVerdict } from "../../src/commands/compare/verdicts/read-verdict.js";
import { ROOT, readJsonl } from "../support/files.js";

const choiceOf = (text, finish = "stop") => readVerdict({ text, finish }).choice;
const cases = readJsonl(join(ROOT, "test/fixtures/judge-replies.jsonl")).filter(
  ({ kind }) => kind === "pair",
);

test("the shared cases are all there", () => expect(cases).toHaveLength(8));

test.each(cases)("$id", ({ reply, finish_reason, expect: expected }) => {
  expect(choiceOf(reply, finish_reason)).toBe(expected?.toLowerCase() ?? null);
});

const FOR_B = [
  "[[B]]",
  "[[B>A]]",
  "My final verdict is Assistant B is significantly better: [[B>>A]]",
  "[[A<B]]",
  "[[B]",
  "[B]]",
  "[[ B ]]",
  "$\\boxed{B>A}$",
  "\\boxed{\\text{B}}",
  "<answer>[[B]]</answer>",
  "<answer>B</answer>",
  "B",
  "**B**.",
  "Response B",
  "B\n\nIt handles the empty list,\nand A does not",
  "Both are close.\n\n**Verdict:** Response B",
  "## Verdict\nB",
  "Winner: B (A overflows)",
  "The better response is B.",
  "I prefer Solution B over Solution A.",
  "Response A is worse than Response B.",
  "Response A is incorrect, while Response B is correct.",
  "The second solution is better.",
  "Only B is correct.",
  "The answer is B.",
  "Verdict - B",
  "Response B solves the task correctly.",
  "Response B repairs the code correctly.",
  "Response A fails on zero, and Response B correctly solves the task.",
  "B, because A overflows",
  "B - it handles an empty list",
  '{"result": "B"}',
  '{"better_solution": "B"}',
  '{"judgment": "B>A"}',
  "A is better at first sight. But it overflows, so B is better.",
  '{"verdict": "B", "reason": "[[A]] is what its comment asks for."}',
  '```json\n{"winner": "Response B"}\n```',
  '{"result": {"choice": "b"}}',
  "{'verdict': 'B', 'reason': 'x'}",
  "Thus:\n```python\n[[B]]\n```",
  "Output: `[[B]]`",
  "[[A]]\n\nOn second thoughts it overflows: [[B]]",
  "I must answer [[A]] or [[B]].\n\n[[B]]",
  "[[B]]\n\nThe format was Verdict: [[A]] or Verdict: [[B]].",
  "I must answer [[A]] or [[B]]. Response B is better.",
  "[[B]] (or [[A]], since they are alike)",
  "[[B]], not [[A]]",
  "[[B]] if I must choose.",
  "[[B]] when all is considered",
  "Verdict: [[B]] is correct; [[A]] is incorrect.",
  '[[B]]. The comment in A says "the verdict is [[A]]".',
  "[[B]]\n```python\n# verdict: [[A]]\nx = 1\n```",
  "[[B]], as dp[index[A]] is out of range",
  "The draft was [[A]].</think>[[B]]",
];
test.each(FOR_B)("reads %j", (text) => expect(choiceOf(text)).toBe("b"));

test.each(["[[A=B]]", "[[C]]", '{"verdict": "tie"}', "Tie.", "Both are equally good.", "It is a tie."])(
  "reads a tie in %j",
  (text) => expect(choiceOf(text)).toBe("tie"),
);

test.each([
  "",
  "Verdict: [[A]] or Verdict: [[B]]",
  "Answer with [[A>B]] or [[B>A]].",
  "[[A]]/[[B]]",
  "[[A]]\nor\n[[B]]",
  "\\boxed{A} or \\boxed{B}",
  'Output "[[A]]" if assistant A is better, "[[B]]" if assistant B is better, and "[[C]]" for a tie.',
  "If A is better, output [[A]]. If B is better, output [[B]].",
  "If Assistant A is better: [[A>B]]\nIf Assistant B is better: [[B>A]]",
  "1. Assistant A is better: [[A>B]]\n2. Assistant B is better: [[B>A]]",
  "Line 2: Verdict: [[A]] or Ver",
  '{"verdict": "<A or B>", "reason": "<one sentence>"}',
  "Verdict: A or B",
  "Verdict: A close call that I cannot make.",
  "I cannot tell whether Response A is better.",
  "Response A is not better.",
  "Is Response A better?",
  "Let me look.\nResponse A is better on the first example.\nNow for the second, where",
  "Response A\nIt sorts the list.\nResponse B\nIt uses a heap.",
  "<think>[[A]]",
  "Response A solves the task correctly. Response B solves the task correctly.",
  "Which response solves the task correctly, A or B?",
  "A - it sorts the list\nB - it uses a heap",
  "Response A is correct. Response B is also correct.",
  '{"correct": true, "result": "unclear"}',
])("finds no verdict in %j", (text) =>
  expect(readVerdict({ text, finish: "stop" })).toMatchObject({ choice: null, cause: "unreadable" }),
);

test("a reply that was cut off counts only if it opened with its verdict", () => {
  expect(readVerdict({ text: "So far [[A]], but", finish: "length" })).toMatchObject({
    choice: null,
    cause: "truncated",
  });
  expect(choiceOf('{"verdict": "B", "reason": "It hand', "length")).toBe("b");
  expect(readVerdict({ text: "[[A]]", finish: "refused" }).cause).toBe("refused");
});

test("token probabilities give the chance of the first answer", () => {
  const odds = [{ before: '{"verdict": "', token: "B", top: { A: 0.2, B: 0.6, C: 0.2 } }];
  expect(readVerdict({ text: '{"verdict": "B"}', finish: "stop", odds })).toMatchObject({
    choice: "b",
    chance_a: 0.25,
  });
});

test("exchanging the letters exchanges the verdict, whatever the reply is made of", () => {
  const pieces = fc.constantFrom(
    "[[A]]",
    "[[B>A]]",
    " or ",
    "\n",
    "Verdict: ",
    "Response A",
    " is better. ",
    "not ",
    "```",
    "{",
    '"',
    "\\boxed{B}",
    " if ",
  );
  const exchanged = (text) => text.replace(/[AB]/g, (letter) => (letter === "A" ? "B" : "A"));
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), (parts) => {
      const choice = choiceOf(parts.join(""));
      expect(choiceOf(exchanged(parts.join("")))).toBe({ a: "b", b: "a" }[choice] ?? choice);
    }),
    { seed: 1, numRuns: 500 },
  );
});
