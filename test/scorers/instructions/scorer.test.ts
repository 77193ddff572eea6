import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { score } from "../../../src/index.js";
import { assize } from "../../support/command.js";
import { file, jsonl, readJsonl, scratch } from "../../support/files.js";
import { failure, stub } from "../../support/stub.js";

const REPLY =
  "The loop never ended.\n\n```python\ndef drain(xs):\n    while xs:\n        xs.pop()\n```\n\nTry it:\n\n```python\ndrain([1])\n```";
const MIXED = ["Explain the bug", "no while loops", "Define a function named drain", "Be polite"];
const SAMPLE = { problem: "Fix it.", language: "python", code: REPLY, instructions: MIXED };

async function run(samples, options = {}) {
  const { summary, results } = await score([samples].flat(), {
    metrics: "instructions",
    judge: "none",
    ...options,
  });
  const scores = results.map((result) => result.scores.instructions);
  return { summary, metric: summary.metrics.instructions, scores, first: scores[0] };
}
const judged = (server, options) => ({ ...server.options, metrics: "instructions", retries: 0, ...options });
const verdicts = ({ checks }) => checks.map(({ passed }) => passed);

describe("without a judge", () => {
  test("syntax decides what it can, with the line; the rest is open, and bounds the rates", async () => {
    const { first, metric } = await run(SAMPLE);
    expect(first.checks).toMatchObject([
      { text: MIXED[0], passed: null, type: "other" },
      { text: MIXED[1], passed: false, by: "syntax", line: 5 },
      { text: MIXED[2], passed: true, by: "syntax", line: 4 },
      { text: MIXED[3], passed: null },
    ]);
    expect(first.value).toBe(0.5);
    expect(metric.ssr).toMatchObject({ mean: 0.5, least: 0.25, most: 0.75 });
    expect(metric.checks).toEqual({ total: 4, syntax: 2, judge: 0, open: 2, syntax_share: 0.5 });
  });

  test("nothing decided is no verdict, and no answer breaks everything", async () => {
    const { scores } = await run([
      { ...SAMPLE, instructions: ["Be polite"] },
      { ...SAMPLE, code: " " },
      { ...SAMPLE, instructions: [] },
    ]);
    expect(scores).toMatchObject([
      { value: null, cause: "undecided" },
      { value: 0 },
      { value: null, cause: "missing_field" },
    ]);
    expect(verdicts(scores[1])).toEqual([false, false, false, false]);
  });

  test("open checks count against a gate", async () => {
    const sample = { ...SAMPLE, instructions: ["use a loop", "Be polite"] };
    const { metric, summary } = await run(sample, { failUnder: 0.9 });
    expect([metric.mean, summary.gate.passed, summary.gate.metrics.instructions.value]).toEqual([
      1,
      false,
      0.5,
    ]);
  });

  test("rules follow a sample's own instructions, with their prerequisites moved along", async () => {
    const rules = ["no loops", { text: "max-lines: 50", depends_on: [0] }];
    const { scores } = await run(
      [
        { ...SAMPLE, instructions: ["no globals"] },
        { code: "x = 1", language: "py" },
      ],
      { rules },
    );
    expect(scores.map(verdicts)).toEqual([
      [true, false, true],
      [true, true],
    ]);
    expect(scores[0].rates.rsr.value).toBeCloseTo(1 / 3);
  });

  test("a completion is checked with its starter code, and a patch is never parsed", async () => {
    const { scores } = await run(
      [
        { prompt: "def add(a, b):\n", completion: "    return a + b" },
        { patch: "--- a/x.py\n+++ b/x.py\n@@ -1 +1 @@\n-x = 1\n+def add(): pass\n" },
      ],
      { rules: ["Define a function named add"] },
    );
    expect(scores.map(verdicts)).toEqual([[true], [null]]);
  });

  test.each([
    ["members of a class", "public:\n  int size() const;"],
    ["a line that is cut off", "#include <stdio.h"],
  ])("includes are found before %s", async (_, rest) => {
    const { first } = await run({
      language: "cpp",
      code: `#include <cmath>\n${rest}`,
      instructions: ["Import cmath"],
    });
    expect(first.checks).toMatchObject([{ passed: true, line: 1 }]);
  });

  const task = (question_id, item_set, programming_language, texts, instruction_dependence = {}) => ({
    question_id,
    question: "Drain a list.",
    meta_info: { programming_language, item_set },
    instruction_list: texts.map((instruction, at) => ({ type: at ? "function" : "global", instruction })),
    instruction_dependence,
  });

  test("CodeIF's rows: the demanded language wins, and rates are means over answers", async () => {
    const [yes, no] = ["Define a function named drain", "Define a function named fill"];
    const tasks = [
      task(1, "hard", "go", ["Write it in Python", no, yes, yes, yes], { 3: [1], 4: [0, 1] }),
      task(2, "easy", "python", ["no for loops", yes, yes, yes]),
    ];
    const { metric } = await run(
      [1, 2].map((question_id) => ({ question_id, response: REPLY })),
      { tasks },
    );
    expect([metric.csr, metric.ssr, metric.rsr, metric.ccsr].map(({ mean }) => mean)).toEqual([
      0.5, 0.9, 0.7, 0.8,
    ]);
    expect(metric.csr).toMatchObject({ low: 0, high: 1, least: 0.5, most: 0.5 });
    expect(Object.keys(metric.by_language)).toEqual(["python"]);
    expect(metric.by_difficulty).toMatchObject({
      easy: { n: 1, rsr: { mean: 1 } },
      hard: { rsr: { mean: 0.4 } },
    });
    expect(metric.by_type).toMatchObject({
      global: { n: 2, mean: 1 },
      function: { n: 7, mean: expect.closeTo(6 / 7) },
    });
    expect(metric.models.samples.rsr.mean).toBe(0.7);
  });

  test("a prerequisite outside the list, and a sample with no instructions, are refused", async () => {
    await expect(run({ ...SAMPLE, instructions: [{ text: "no loops", depends_on: [1] }] })).rejects.toThrow(
      /from 0 to 0/,
    );
    await expect(run({ code: "x = 1" })).rejects.toThrow(/needs the field "instructions".*--rules/);
  });
});

describe("with a judge", () => {
  test("one call asks about the open instructions alone, and shows the whole answer", async () => {
    const server = await stub(() => '{"2": {"followed": "No", "reason": "Curt."}, "1": {"followed": "Yes"}}');
    const { scores } = await run([SAMPLE, { ...SAMPLE, instructions: ["no loops"] }], judged(server));
    expect(verdicts(scores[0])).toEqual([true, false, true, false]);
    expect(scores[0].checks[3]).toMatchObject({ by: "judge", reason: "Curt." });
    expect(server.calls).toHaveLength(1);
    expect(server.calls[0].prompt).toContain("1. Explain the bug\n2. Be polite");
    expect(server.calls[0].prompt.replace(/^\d+\| /gm, "")).toContain(REPLY);
    expect(server.calls[0].prompt).not.toContain("no while loops");
  });

  test("prose is judged as it stands", async () => {
    const server = await stub(() => "1. Yes");
    const { first } = await run(
      { code: "It sorts the list in place.", instructions: ["Use plain words"] },
      judged(server),
    );
    expect([first.value, server.calls[0].prompt]).toEqual([
      1,
      expect.stringContaining("It sorts the list in place."),
    ]);
  });

  test("a failed call keeps the task, and the next run finishes it", async () => {
    const server = await stub(({ index }) => (index === 0 ? failure(500, "down") : '{"2": "Yes"}'));
    const options = judged(server, { cacheDir: scratch() });
    const failed = await run(SAMPLE, options);
    expect([failed.summary.status, failed.metric.n, verdicts(failed.first)]).toEqual([
      "incomplete",
      1,
      [null, false, true, null],
    ]);
    const resumed = await run(SAMPLE, options);
    expect([resumed.summary.status, verdicts(resumed.first)]).toEqual(["done", [null, false, true, true]]);
  });

  test("repeats and panels vote on each instruction, and a tie stays open", async () => {
    const repeated = await stub(({ index }) => `["Yes", "${index === 0 ? "Yes" : "No"}"]`);
    const { first } = await run(SAMPLE, judged(repeated, { repeat: 3 }));
    expect([verdicts(first), first.checks[3].repeats.toSorted()]).toEqual([
      [true, false, true, false],
      [false, false, true],
    ]);

    const panel = await stub(({ body }) => `["Yes", "${body.model === "a" ? "Yes" : "No"}"]`);
    const split = await run(SAMPLE, judged(panel, { judge: ["compatible:a", "compatible:b"] }));
    expect(verdicts(split.first)).toEqual([true, false, true, null]);
    expect(split.first.checks[3].judges).toEqual({ "compatible:a": true, "compatible:b": false });
  });

  test("judge-only asks about everything in one message, and counts the judge's mistakes", async () => {
    const server = await stub(() => "['Yes', 'Yes', 'Yes', 'Yes']");
    const { first, metric } = await run(SAMPLE, judged(server, { judgeOnly: true }));
    expect(server.calls.map(({ body }) => body.messages.map(({ role }) => role))).toEqual([["user"]]);
    expect(first.checks[1]).toMatchObject({ passed: true, by: "judge", syntax: { passed: false, line: 5 } });
    expect(metric.judge_audit).toMatchObject({
      n: 2,
      mean: 0.5,
      by_rule: { statement: { wrongly_passed: 1, wrongly_failed: 0 }, defines: { mean: 0 } },
    });
    await expect(run(SAMPLE, { judgeOnly: true })).rejects.toThrow(/needs a judge/);
  });
});

test("the command takes rules from a flag or the configuration, and shows each check with its line", async () => {
  const cwd = scratch();
  file("samples.jsonl", jsonl([{ ...SAMPLE, instructions: ["use a while loop", "<b>Be bold</b>"] }]), cwd);
  file("team/rules.txt", "no while loops\n", cwd);
  file("team/config.yaml", "rules: rules.txt\n", cwd);
  const command = ["score", "samples.jsonl", "--judge", "none", "--out", "run"];
  const [byFlag, byConfig, misplaced] = await Promise.all([
    assize([...command, "--instructions", "team/rules.txt"], { cwd }),
    assize([...command, "--out", "other", "-c", "team/config.yaml"], { cwd }),
    assize([...command, "--rules", "team/rules.txt", "-m", "bleu"], { cwd }),
  ]);
  expect([byFlag.status, byConfig.status, misplaced.status]).toEqual([0, 0, 2]);
  expect(byFlag.stdout).toMatch(
    /CCSR[\s\S]*broken, line 5: no while loops[\s\S]*1 task has instructions that contradict/,
  );
  expect(readJsonl(join(cwd, "other/results.jsonl"))).toEqual(readJsonl(join(cwd, "run/results.jsonl")));
  const page = readFileSync(join(cwd, "run/report.html"), "utf8");
  expect(page).toMatch(/line 5 <code> *while xs:/);
  expect(page).toMatch(/data-note="[^"]*breaks \d[^"]*"[^>]*> +<i class="keyword">while<\/i> xs:/);
  expect(page).toContain("Contradicts instruction 3");
  expect(page).not.toContain("<b>Be bold");
});
