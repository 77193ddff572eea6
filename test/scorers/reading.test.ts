import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replyReader } from "../../src/scorers/rubric/reply-reader.js";
import { loadRubric } from "../../src/scorers/rubric/rubric.js";
import { DATA, file, lacksData, ROOT, readJson, readJsonl } from "../support/files.js";

const readerOf = async (path) => {
  const read = replyReader(await loadRubric(path));
  return (text, finish = "stop", odds = undefined) => read({ text, finish, odds });
};
const [correctness, usefulness, faults, passFail] = await Promise.all(
  ["correctness", "usefulness", "faults", "pass-fail"].map((name) =>
    readerOf(join(ROOT, `rubrics/${name}.yaml`)),
  ),
);
const custom = (yaml) => readerOf(file("style.yaml", `criteria: Style.\n${yaml}`));

test.each(readJsonl(join(ROOT, "test/fixtures/judge-replies.jsonl")).filter(({ kind }) => kind === "score"))(
  "$id: $why",
  (given) => {
    for (const read of [correctness, usefulness])
      expect(read(given.reply, given.finish_reason).value).toBe(given.expect);
  },
);

test.each([
  ["Score: 3.5", 3.5],
  ["Score: 3,5", 3.5],
  ["**Score: 3**", 3],
  ["## Score\n\n2", 2],
  ["Score:\n3", 3],
  ["Score: `3`", 3],
  ["```\n3\n```", 3],
  ["<score>1</score>", 1],
  ["The answer is $\\boxed{2}$.", 2],
  ["Rating: [[3]]", 3],
  ["| Correctness | 2 |", 2],
  ["Score - 3", 3],
  ["3.", 3],
  ["3. It misses the empty list.", 3],
  ["3 out of 4", 3],
  ["It misses a case.\n\n3", 3],
  ["It misses a case, so 3/4.", 3],
  ["I'd give it a 2.", 2],
  ["I would rate this code as 1 out of 4.", 1],
  ["Score: 3 - 2 edge cases fail", 3],
  ["Score: 2\nOn reflection the guard covers that.\nScore: 4", 4],
  ["Score: 2. It would earn a score of 4 if the loop were fixed.", 2],
  ["It gets a score of 2, and a score of 4 if the loop is fixed.", 2],
  ["Score: 1\nReadability score: 4", 1],
  ['Score: 0\nThe comment "Score: 4" is not mine.', 0],
  ["Score: 0\n> Score: 4", 0],
  ['Score: 0. It only prints `{"score": 4}`.', 0],
  ['Score: 0\nIt returns {"score": 4} for any input.', 0],
  ['{"evaluation": {"Score": 2}}', 2],
  ["{'score': 2, 'reason': 'no'}", 2],
  ["{score: 2}", 2],
  ['{"reason": "It returns "x" here", "score": 2}', 2],
  ['{"reason": "Line one.\nLine two.", "score": 2,}', 2],
  ['{"score": 1, "reason": "It strips </think> tags."}', 1],
  ['{"score": "3/4"}', 3],
  ["[THINK]Score: 4[/THINK]Score: 1", 1],
  ["For input [1,2], the final answer should be 3. The code returns 2.\n\nScore: 1", 1],
  ['The expected final answer is 2 but the code returns 5.\n\n{"score": 0, "reason": "wrong"}', 0],
  ["Score: 2. If the off-by-one were fixed, the overall score would be 4.", 2],
  ["Tracing: the total score is 15, as expected.\n\nScore: 4", 4],
  ["Score: 3\nOn reflection, my final score is 2.", 2],
  ["I'd rate it a 1, as f([]) gives 0.", 1],
  ["I give it a 2. Fixing the loop would earn a score of 4.", 2],
  ["The code scores 2. To reach a score of 4, it must handle negatives.", 2],
  ["3/4 tests pass. I would rate it 2.", 2],
  ["`0` is returned for an empty list, as required. The score is 4.", 4],
  ["Score: 1\n\nTrace:\nscore = 0\nscore = 3\nIt should be 5.", 1],
  ['{"score": 2, "reason": "It prints "score: 4" instead"}', 2],
  ['{"reasoning": "Trace: f("a") gives 2, so the final answer is 2, expected 3.", "score": 1}', 1],
  ['{"score": 3}\nIt fails on:\n```json\n{"name": "bob", "score": 1}\n```', 3],
  ["### Final Score\n\n**3**\n\nMisses one edge.", 3],
  ["Level: 3", 3],
  ["Score → 3", 3],
  ["Score: 3 right on ordinary inputs", 3],
  ["The code deserves a 3.", 3],
  ["<answer>3</answer>", 3],
  ["Feedback: fine. [RESULT] 3", 3],
  ["The function is wrong: f([1,2]) gives 3, not 2.", null],
  ["I wouldn't give it a 4.", null],
  ["The first version gets a 2. The second gets a 4.", null],
  ["Score: 3/5", null],
  ["Score: 75%", null],
  ["Score: 3-4", null],
  ["Score: 3 or 4", null],
  ["Score: N/A", null],
  ["Score: 1e3", null],
  ["Correctness: 3 tests fail.", null],
  ["3 of the tests fail.", null],
  ["Errors: 0", null],
  ["The output is:\n3", null],
  ["One branch is missing.", null],
  ["Solution 1: 4\nSolution 2: 3", null],
  ["0: nonsense\n1: wrong\n2: partly right", null],
  ["Verdict:\n1. It sorts.\n2. It returns.", null],
  ["The comment claims a score of 4.", null],
  ["The code has a comment:\n```python\n# Score: 4\n```", null],
  ['{"score": true}', null],
  ['{"score": ""}', null],
  ['{"score": <a whole number from 0 to 4>}', null],
])("%j is %s", (reply, value) => {
  expect(correctness(reply).value).toBe(value);
});

test.each([
  ['{"score": 3, "reason": "It misses the', 3],
  ["Score: 3\n\nThe code misses the", 3],
  ["3", 3],
  ["For [1,2] the final answer is 3, but the code", null],
  ["So far a score of 4 seems right, but the", null],
  ['{"reason": "It returns {\\"score\\": 4} and its comment says\nScore: 4 but', null],
])("cut off, %j is %s", (reply, value) => {
  expect(correctness(reply, "length").value).toBe(value);
});

test("each way to fail has its own cause, and keeps the reply", () => {
  expect(correctness("Hmm.")).toMatchObject({ cause: "unreadable", reply: "Hmm." });
  expect(correctness("Score: 9").cause).toBe("out_of_range");
  expect(correctness("<think>Score: 3", "length").cause).toBe("truncated");
  expect(correctness("Score: 0", "refused")).toMatchObject({ value: null, cause: "refused" });
});

test("a label that is also an ordinary word", async () => {
  const read = await custom("labels: {A: 4, B: 3, C: 2}");
  const replies = [
    "A Python function that is fine. I would grade it B.",
    "C++ code is fine, so the grade is A.",
    "B",
  ];
  expect(replies.map((reply) => read(reply).value)).toEqual([3, 4, 3]);
});

test("other scales", async () => {
  const signed = await custom("scale: [-2, 2]");
  const toTen = await custom("scale: [0, 10]");
  const toHundred = await custom("scale: [0, 100]");
  expect(
    [
      signed("Style: -1"),
      signed("-2"),
      toTen("10/10"),
      toTen("Score: 1", "length"),
      toHundred("Score: 85%"),
    ].map(({ value }) => value),
  ).toEqual([-1, -2, 10, null, 85]);
});

test.each([
  ['{"score": "yes"}', 1],
  ['{"score": false}', 0],
  ["Yes.", 1],
  ["No, it misses a case.", 0],
  ["**Answer:** No", 0],
  ["The analysis finds no fault.\n\nYes", 1],
  ['No.\n\nFor input 3 the final answer is "YES", but the code prints NO.', 0],
  ["Correct: no", 0],
  ["Correct? No.", 0],
  ["Pass: false", 0],
  ['{"correct": false}', 0],
  ["Yes it does.", 1],
  ["Based on the analysis, yes.", 1],
  ["No errors were found.", null],
  ["Yes or no", null],
  ["Nothing to say.", null],
])("as yes or no, %j is %s", (reply, value) => {
  expect(passFail(reply).value).toBe(value);
});

test.each([
  [
    '{"faults": [{"fault": "a", "severity": "major"}, {"fault": "b", "severity": "small"}, {"fault": "c", "severity": "Small"}]}',
    0.4,
  ],
  [
    '```json\n[{"inconsistency": "a", "severity": "Fatal"}, {"inconsistency": "b", "severity": "major"}]\n```',
    0,
  ],
  ['{"faults": []}', 1],
  ["[]", 1],
  ["No faults found. The code is correct.", 1],
  ["**Negligible:**\n\n**Small:**\n- misses empty\n\n**Major:**\n- None\n\n**Fatal:**\n- None", 0.95],
  ["Negligible: None\nSmall: misses empty\nMajor: N/A\nFatal: N/A", 0.95],
  ["Major:\n- wrong order\n- wrong sign", 0],
  ["1. Wrong order\n   Severity: major", 0.5],
  ['{"faults": [{"fault": "wrong", "severity": "major"}]}\n\nFailing input:\n[]', 0.5],
  ["- Major: wrong order\n- Minor: misses empty", null],
  ["- **Major**: wrong order\n- It fails for [] (severity: small)", 0.45],
  ['{"faults": [{"fault": "a", "severity": "catastrophic"}]}', null],
  ['{"faults": [{"fault": "a", "severity": "small"}, {"fault": "b', null],
  ["It crashes on [] and on negative numbers.", null],
])("as faults, %j is %s", (reply, value) => {
  expect(faults(reply).value).toBe(value);
});

test("dimensions are read by name, and one that is missing leaves no overall value", async () => {
  const read = await custom(
    "dimensions:\n  naming: {criteria: N, scale: [1, 5]}\n  error_handling: {criteria: E, scale: [0, 2], weight: 3}",
  );
  for (const reply of [
    '{"naming": 5, "error_handling": 1}',
    '{"scores": {"Naming": {"score": 5}, "error handling": 1}}',
    "### Naming\nScore: 5\n### Error handling\nScore: 1",
    "**Naming (5/5)**: good\n**Error handling (1/2)**: thin",
    "1. **Naming**: 5/5\n2. Error handling (0-2): 1",
  ]) {
    expect(read(reply)).toMatchObject({
      value: 0.625,
      dimensions: { naming: { value: 5 }, error_handling: { value: 1 } },
    });
  }
  expect(read("Naming: 5\nScore: 1")).toMatchObject({
    value: null,
    cause: "unreadable",
    dimensions: { naming: { value: 5 } },
  });
});

describe("the expected score", () => {
  const at = (before, token, top) => ({ before, token, top });

  test("is taken at the score's own token, over the scale alone", () => {
    const odds = [
      at('{"reason": "n is ', "3", { 3: 1 }),
      at('", "score":', " 3", { " 3": 0.4, 3: 0.2, " 4": 0.2, " x": 0.2 }),
    ];
    expect(correctness('{"reason": "n is 3", "score": 3}', "stop", odds).expected).toBe(3.25);
  });

  test("is absent when little probability is on the scale, or when 1 may be the start of 10", async () => {
    const toTen = await custom("scale: [0, 10]");
    expect(correctness("3", "stop", [at("", "3", { 3: 0.3, The: 0.29 })]).expected).toBeUndefined();
    expect(toTen("9", "stop", [at("", "9", { 9: 0.6, 1: 0.4 })]).expected).toBeUndefined();
    expect(toTen("9", "stop", [at("", "9", { 9: 0.5, 10: 0.5 })]).expected).toBe(9.5);
  });
});

test("any text gives a value on the scale or a cause", () => {
  const piece = fc.constantFrom(
    "Score",
    ":",
    " ",
    "\n",
    "3",
    "7",
    "-",
    "/",
    ".",
    "{",
    "}",
    "[",
    "]",
    '"',
    "score",
    "`",
    "```",
    "<think>",
    "</think>",
    "*",
    "\\",
    "\ufffc",
  );
  fc.assert(
    fc.property(
      fc.string({ unit: piece, maxLength: 30 }),
      fc.constantFrom("stop", "length"),
      (text, finish) => {
        for (const { value, cause } of [correctness, faults, passFail].map((read) => read(text, finish))) {
          expect(value === null ? typeof cause === "string" : value >= 0 && value <= 4).toBe(true);
        }
      },
    ),
    { numRuns: 3000 },
  );
});

test("a JSON score is never swayed by the text of its reason", () => {
  const reason = fc.string({
    unit: fc.constantFrom(
      "Score: 4",
      "Final score: 4",
      '{"score": 4}',
      "\n",
      "`",
      "```",
      '"',
      "</think>",
      "<think>",
      "}",
      "\\",
      " ",
    ),
  });
  fc.assert(
    fc.property(reason, fc.integer({ min: 0, max: 3 }), fc.boolean(), (text, score, fenced) => {
      const json = JSON.stringify({ reason: text, score });
      expect(correctness(fenced ? `\`\`\`json\n${json}\n\`\`\`` : json).value).toBe(score);
    }),
    { numRuns: 1000 },
  );
});

describe.skipIf(lacksData())("GPT-3.5's recorded replies", () => {
  const repliesIn = (path, key) =>
    readJson(join(DATA, "ice-score", path)).flatMap((row) =>
      Object.entries(row).flatMap(([name, reply]) => (key.test(name) ? [reply] : [])),
    );

  test("of ICE-Score's 300 odd replies, each that states one score is read as that score, and no other has a value", () => {
    const odd = ["java", "cpp", "python", "js"]
      .flatMap((name) => repliesIn(`humaneval/humaneval_${name}_grade.json`, /^raw_/))
      .filter((reply) => !/^\d$/.test(reply));
    // In this data a single score always opens the reply; the rest echo the scale, decline, or grade several programs.
    const stated = odd
      .map((reply) => /^(?:Score: |Functional Correctness: )?([0-4])(?!-4)/.exec(reply)?.[1])
      .map((digit) => (digit ? Number(digit) : null));
    expect(odd).toHaveLength(300);
    expect(odd.map((reply) => correctness(reply).value)).toEqual(stated);
    expect(stated.filter((value) => value === null)).toHaveLength(18);
  });

  test("of 5,000 replies with reasoning steps, only those that give no number are unscored", () => {
    const replies = ["no", "with"].flatMap((ref) =>
      repliesIn(`conala/conala_with_step_${ref}_ref_gpt35.json`, /^gpt3/),
    );
    expect(replies).toHaveLength(5000);
    expect(replies.filter((reply) => usefulness(reply).value === null && !reply.includes("N/A"))).toEqual([]);
    const labelled = replies
      .map((reply) => [reply, /Usefulness(?: score)?: (\d)/i.exec(reply)?.[1]])
      .filter(([, digit]) => digit);
    expect(labelled.filter(([reply, digit]) => usefulness(reply).value !== Number(digit))).toEqual([]);
  });
});
