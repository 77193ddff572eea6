import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { compare } from "../../src/index.js";
import { file, jsonl, ROOT, scratch } from "../support/files.js";
import { listen } from "../support/stub.js";
import { judge, pairs, program } from "./support.js";

const PARQUET = join(ROOT, "test/fixtures/repair-pairs.parquet");

test("CodeJudgeBench's three kinds each get their own prompt, which never tells the right answer", async () => {
  const { options, calls } = await judge(() => "[[A]]");
  const row = {
    question_id: "q",
    question_content: "Add.",
    pos_response: "x = 1",
    neg_response: "x = 2",
    platform: "web",
  };
  const wrong_meta = { error_code: -4, inputs: null, error: null, error_message: "It raised." };
  const rows = [
    row,
    { ...row, wrong_code: "x = 0", wrong_meta },
    { ...row, pos_input: "1 2", neg_input: "3 4", pos_response: 3, neg_response: [8] },
  ];
  const { results, summary } = await compare(rows, { ...options, concurrency: 1 });
  expect(results.map(({ id, kind, label, winner, platform }) => [id, kind, label, winner, platform])).toEqual(
    [
      ["q#0", "codegen", "a", "tie", "web"],
      ["q#1", "repair", "a", "tie", "web"],
      ["q#2", "testgen", "a", "tie", "web"],
    ],
  );
  expect(summary.overall).toMatchObject({ accuracy: { value: 0.5 }, both_right: { value: 0 } });
  expect(new Set(calls.map(({ body }) => body.messages[0].content)).size).toBe(3);
  expect(calls[2].prompt).toMatch(/x = 0[\s\S]*fails while it runs.\nError:\nIt raised./);
  expect(
    calls
      .slice(4)
      .map(({ prompt }) =>
        /Response A:\nInput:\n```\n(.*)\n```\nExpected output:\n```\n(.*)/.exec(prompt).slice(1),
      )
      .sort(),
  ).toEqual([
    ["1 2", "3"],
    ["3 4", "[8]"],
  ]);
  expect(calls.filter(({ prompt }) => /pos_|neg_|label/.test(prompt))).toEqual([]);
});

test("a test's values reach the judge as they were written", async () => {
  const { options, calls } = await judge(() => "[[A]]");
  const row = `{"question": "Grow.", "pos_input": [1.0], "neg_input": "", "pos_response": [123456789012345678901], "neg_response": false}`;
  await compare(file("tests.jsonl", row), options);
  for (const text of ["[1.0]", "[123456789012345678901]", "false"])
    expect(calls[0].prompt).toContain(`\n${text}\n`);
});

test("a failure makes a repair, even of no code, and one whose fields are all null is absent", async () => {
  const { options } = await judge();
  const rows = [
    { error_code: -1, error: "Empty." },
    { error_code: null, error: null },
  ].map((wrong_meta) => ({
    ...pairs(1)[0],
    wrong_code: "",
    wrong_meta,
  }));
  expect((await compare(rows, options)).results.map(({ kind }) => kind)).toEqual(["repair", "codegen"]);
});

test("a user's own columns are carried through, and change nothing", async () => {
  const own = { group: "sums", error: "none", patch: "--- a/f.py\n+++ b/f.py\n@@ -1 +1 @@\n-x\n+y\n" };
  const rows = pairs(2).map((pair) => ({ ...pair, ...own }));
  const metrics = [{ name: "number", score: ({ code }) => Number(/return (\d+)/.exec(code)?.[1] ?? 0) }];
  const { results, summary } = await compare(rows, { metrics });
  expect(results).toMatchObject([
    { ...own, winner: "a" },
    { ...own, winner: "b" },
  ]);
  expect(summary.best_of_n).toBeUndefined();
});

test("lists pair each right answer with each wrong one", async () => {
  const { options } = await judge();
  const row = (question_id, neg) => ({
    question_id,
    question_content: "Add.",
    pos_response: [program(5)],
    neg_response: neg.map(program),
  });
  const { results, summary } = await compare([row("q", [1, 2]), row("r", [3, 9])], options);
  expect(results.map(({ id, winner }) => `${id} ${winner}`)).toEqual([
    "q#0#0-0 a",
    "q#0#0-1 a",
    "r#0#0-0 a",
    "r#0#0-1 b",
  ]);
  expect(summary.best_of_n).toMatchObject({ count: 1, n: 2 });
});

test("a named data set is downloaded once, and its splits name the authors", async () => {
  const bytes = readFileSync(PARQUET);
  const lfs = { oid: createHash("sha256").update(bytes).digest("hex") };
  const paths = [
    "coderepair/one_1.5-00000-of-00001.parquet",
    "coderepair/two-00000-of-00001.parquet",
    "codegen/one_1.5-00000-of-00001.parquet",
  ];
  const asked = [];
  const mirror = await listen(({ url }, response) => {
    asked.push(url.replace(/[\da-f]{40}/, "REVISION"));
    response.end(
      url.startsWith("/api/")
        ? JSON.stringify(paths.map((path) => ({ type: "file", path, size: bytes.length, lfs })))
        : bytes,
    );
  });
  vi.stubEnv("HF_ENDPOINT", mirror);
  vi.stubEnv("ASSIZE_HOME", scratch());
  const { options, calls } = await judge();
  const { summary } = await compare("codejudgebench-coderepair", options);
  expect(Object.keys(summary.by_author)).toEqual(["one_1.5", "two"]);
  expect(summary.by_kind.repair.accuracy).toMatchObject({ count: 8, n: 8 });
  expect(
    calls.some(({ prompt }) =>
      prompt.includes("wrong answer.\nInput:\n7\nIts output:\n0\nExpected output:\n2"),
    ),
  ).toBe(true);
  expect((await compare("codejudgebench-coderepair:two", options)).summary.pairs).toBe(2);
  await expect(compare("codejudgebench-coderepair:three", options)).rejects.toThrow(
    "Its splits are: one_1.5, two.",
  );
  expect(asked).toEqual([
    "/api/datasets/mattymchen/codejudgebench/tree/REVISION?recursive=true",
    ...paths.slice(0, 2).map((path) => `/datasets/mattymchen/codejudgebench/resolve/REVISION/${path}`),
  ]);
});

test("a table with other names for its columns gives the same results", async () => {
  const { options } = await judge();
  const lines = pairs(2).map(
    ({ id, problem, a, b, label }) => `${id};${problem};"${a}";"${b}"; ${label.toUpperCase()}`,
  );
  const table = file(
    "pairs.csv",
    ["\ufeffMy pairs", "Pair ID;Question;Old;New;Label", ...lines].join("\r\n"),
  );
  const { results } = await compare(table, { ...options, columns: { a: "old", b: "new" } });
  expect(results).toEqual((await compare(file("pairs.jsonl", jsonl(pairs(2))), options)).results);
});

test.each([
  [{ b: null }, 'line 2: the pair has no "b"'],
  [{ problem: " " }, 'line 2: the pair has no "problem"'],
  [{ label: 1 }, 'line 2: "label" should be "a" or "b"'],
  [{ kind: "review" }, 'line 2: "kind" should be codegen, repair or testgen'],
  [{ wrong_code: "x", wrong_meta: { error_code: -9 } }, "error_code -9"],
])("refuses %j before any call, or skips it and counts it against the gate", async (change, message) => {
  const { options, calls } = await judge();
  const [good, bad] = pairs(2);
  const path = file("pairs.jsonl", jsonl([good, { ...bad, ...change }]));
  await expect(compare(path, options)).rejects.toThrow(message);
  expect(calls).toEqual([]);
  const { summary } = await compare(path, { ...options, skipInvalid: true, failUnder: 0.9 });
  expect([summary.skipped.length, summary.gate.value, summary.gate.passed]).toEqual([1, 0.5, false]);
});

test("samples are paired by task, and their labels tell the right one", async () => {
  const { options } = await judge();
  const tasks = ["t0", "t1", "t2"].map((task_id) => ({
    task_id,
    prompt: `def f():\n    """Task ${task_id}."""\n`,
  }));
  const samples = (name, ...rows) =>
    file(name, jsonl(rows.map(([task_id, n, label]) => ({ task_id, completion: `    return ${n}`, label }))));
  const old = samples("old.jsonl", ["t0", 1, "fail"], ["t1", 5, "pass"], ["t2", 1, 0]);
  const next = samples("new.jsonl", ["t1", 7, "pass"], ["t0", 2, "pass"]);
  const { results, summary } = await compare([old, next], { ...options, tasks });
  expect(results).toMatchObject([
    { task_id: "t0", model_a: "old", model_b: "new", winner: "b", label: "b" },
    { task_id: "t1", winner: "b" },
  ]);
  expect([summary.overall.labelled, Object.keys(summary.by_author)]).toEqual([1, ["old vs new"]]);
  expect(summary.leaderboard.models.map(({ model }) => model)).toEqual(["new", "old"]);
  expect(summary.warnings.join()).toContain("Left out: 1 sample");
  await expect(compare(old, { ...options, tasks })).rejects.toThrow("samples of one model");
  await expect(compare([old, next], { ...options, tasks: tasks.slice(1) })).rejects.toThrow(
    "not in the tasks file",
  );
});

test("samples with a column called gold are samples, and unknown columns are asked for as a pair's", async () => {
  const { options } = await judge();
  const samples = [1, 2].map((n) => ({
    model: `m${n}`,
    question: "Count.",
    response: program(n),
    gold: "2",
  }));
  expect((await compare(samples, options)).results).toMatchObject([{ winner: "b", gold: "2" }]);
  await expect(compare([{ problem: "Count.", left: "1", right: "2" }], options)).rejects.toThrow(
    "--column a=NAME",
  );
});

test("a column split names the author, unless it is a mere train or test", async () => {
  const { options } = await judge(() => "[[A]]");
  const rows = ["one_1.5", "test"].map((split) => ({
    id: split,
    problem: "Add.",
    a: "x = 1",
    b: "x = 2",
    split,
  }));
  const { results } = await compare(rows, options);
  expect(results.map(({ model_a, split }) => [model_a, split])).toEqual([
    ["one_1.5", undefined],
    [undefined, "test"],
  ]);
});
