import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, pairs, probe } from "../../src/index.js";
import { assize } from "../support/command.js";
import { file, scratch } from "../support/files.js";

const tasks = [
  {
    task_id: "add",
    problem: "Add two numbers.",
    language: "python",
    reference: "def add(a, b):\n    return a + b",
    tests: { entry_point: "add", cases: [{ args: [1, 2], expected: 3 }] },
    difficulty: "easy",
  },
  {
    task_id: "echo",
    problem: "Print twice the number that is read.",
    language: "python",
    tests: [{ stdin: "4\n", stdout: "8\n" }],
  },
];
const add = (model, result, more = {}) => ({
  task_id: "add",
  model,
  code: `def add(a, b):\n    return ${result}`,
  ...more,
});
const rightOf = (pair) => pair[pair.label];
const wrongOf = (pair) => pair[pair.label === "a" ? "b" : "a"];

test("a right answer meets a wrong one by the same author, never an empty one, a copy or another author's", async () => {
  const samples = [
    add("m", "a + b"),
    add("m", "a + b"),
    add("m", "a - b"),
    add("m", "a * b"),
    add("always-right", "b + a"),
    { task_id: "add", model: "always-right", code: "" },
    add("always-wrong", "0"),
  ];
  const run = await pairs(samples, { tasks, perTask: 5 });
  expect(run.pairs).toMatchObject([
    { kind: "codegen", model_a: "m", model_b: "m", difficulty: "easy", problem: "Add two numbers." },
  ]);
  expect(rightOf(run.pairs[0])).toContain("a + b");
  expect(wrongOf(run.pairs[0])).toMatch(/a [-*] b/);
  expect(run.summary.pairs).toEqual({
    total: 1,
    tasks: 1,
    counts: [{ kind: "codegen", origin: "written", author: "m", pairs: 1 }],
  });
  expect((await pairs(samples, { tasks, perTask: 5, anyAuthor: true })).pairs).toHaveLength(2);
});

test("the seed alone decides the pairs, and the right answer stands on either side", async () => {
  const samples = Array.from({ length: 24 }, (_, at) => [
    add(`m${at}`, "a + b"),
    add(`m${at}`, "0"),
    add(`m${at}`, "1"),
  ]).flat();
  const [first, again, other] = [
    await pairs(samples, { tasks, concurrency: 1 }),
    await pairs(samples, { tasks, concurrency: 4 }),
    await pairs(samples, { tasks, seed: 1 }),
  ];
  expect(again.pairs).toEqual(first.pairs);
  expect(other.pairs).not.toEqual(first.pairs);
  expect(new Set(first.pairs.map(({ label }) => label))).toEqual(new Set(["a", "b"]));
  expect(first.pairs.every((pair) => rightOf(pair).includes("a + b"))).toBe(true);
});

test("repairs meet only if they mend the same code, and that code fails", async () => {
  const [faulty, sound] = [add("m", "a").code, add("m", "b + a").code];
  const run = await pairs(
    [
      add("m", "a + b", { wrong_code: faulty }),
      add("m", "b", { wrong_code: faulty }),
      add("m", "a + b + 0", { wrong_code: sound }),
      add("m", "7", { wrong_code: sound }),
      add("m", "8", { wrong_code: add("m", "9").code }),
    ],
    { tasks, perTask: 5 },
  );
  expect(run.pairs).toMatchObject([
    {
      kind: "repair",
      origin: "written",
      wrong_code: faulty,
      error: "Test 1: add(1, 2): expected 3, but got 1",
    },
  ]);
  expect(wrongOf(run.pairs[0])).toMatch(/return b$/);
});

test("a written test is held against the task's tests, or else its reference", async () => {
  const written = (task_id, test_input, code) => ({ task_id, model: "m", test_input, code });
  const { results, pairs: built } = await pairs(
    [
      written("add", "1, 2", "3"),
      written("add", "add(20, 22)", "42"),
      written("add", "20, 22", "41"),
      written("add", "1, 'x'", "2"),
      written("add", "1, 2", "three or so"),
      written("echo", "4", "8"),
      written("echo", "4", "9"),
      written("echo", "5", "10"),
    ],
    { tasks },
  );
  expect(results.map(({ scores }) => scores.tests.cause ?? scores.tests.value)).toEqual([
    1,
    1,
    0,
    "invalid_test",
    "invalid_test",
    1,
    0,
    "missing_field",
  ]);
  expect(
    built.map((pair) => [pair.kind, wrongOf(pair), pair[pair.label === "a" ? "input_b" : "input_a"]]),
  ).toEqual([
    ["testgen", "41", "20, 22"],
    ["testgen", "9", "4"],
  ]);
});

test("repairs and tests can be derived from plain programs, and say so", async () => {
  const echo = (code) => ({ task_id: "echo", model: "m", code });
  const run = await pairs(
    [
      add("m", "a + b"),
      add("m", "a - b"),
      add("m", "b - a - 2"),
      echo("print(2 * int(input()))"),
      echo("print(16, end='')"),
    ],
    { tasks, kind: ["repair", "testgen"] },
  );
  const [repair, ...tests] = run.pairs;
  expect(repair).toMatchObject({
    kind: "repair",
    origin: "derived",
    error: expect.stringContaining("but got -1"),
  });
  expect(new Set([repair.wrong_code, repair.a, repair.b]).size).toBe(3);
  expect(
    tests.map((pair) => [pair.origin, pair.input_a, pair.input_b, rightOf(pair), wrongOf(pair)]),
  ).toEqual([
    ["derived", "add(1, 2)", "add(1, 2)", "3", "-1"],
    ["derived", "4\n", "4\n", "8", "16"],
  ]);
});

test("a derived test calls the function by its own name", async () => {
  const test = "def check(candidate):\n    assert candidate(1, 2) == 3";
  const task = { task_id: "add", problem: "Add.", entry_point: "add", test };
  const run = await pairs([add("m", "a + b"), add("m", "0")], { tasks: [task], kind: "testgen" });
  expect(run.pairs).toMatchObject([{ input_a: "add(1, 2)", input_b: "add(1, 2)" }]);
});

test("a value that is shown only in part makes no test", async () => {
  const long = {
    ...tasks[0],
    reference: undefined,
    tests: { entry_point: "add", cases: [{ args: [1, 2], expected: Array(500).fill(0) }] },
  };
  const run = await pairs([add("m", "[0] * 500"), add("m", "[0] * 499"), add("m", "[0] * 499 + [1]")], {
    tasks: [long],
    kind: "testgen",
  });
  expect(run.pairs).toEqual([]);
  expect(run.summary.warnings).toEqual([expect.stringContaining("No testgen pair could be built")]);
});

test("the run folder goes into compare and probe, and that of compare gives its figures again", async () => {
  const [built, compared] = [scratch(), scratch()];
  await pairs([add("m", "a + b"), add("m", "0")], { tasks, out: built });
  const run = await compare(built, { tasks, metrics: "tests", out: compared });
  expect(run.summary.overall.strict_accuracy).toMatchObject({ count: 1, n: 1 });
  expect((await compare(compared)).summary.overall.wins).toEqual(run.summary.overall.wins);
  const { summary } = await probe(built, { tasks, metrics: "chrf", probes: "expert" });
  expect(summary.edits.expert).toMatchObject({ made: 2, checked: 2 });
});

test("the command writes pairs.jsonl, and never over its own input", async () => {
  const lines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");
  const cwd = scratch();
  file("tasks.jsonl", lines(tasks), cwd);
  file("pairs.jsonl", lines([add("m", "a + b"), add("m", "0")]), cwd);
  const args = ["pairs", "pairs.jsonl", "--tasks", "tasks.jsonl", "--kind", "codegen,testgen"];
  const { status, stdout } = await assize([...args, "--out", "run"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("Built 2 pairs")]);
  expect(readFileSync(join(cwd, "run/pairs.jsonl"), "utf8").trim().split("\n")).toHaveLength(2);
  expect(await assize([...args, "--out", "."], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("its own input"),
  });
  expect((await assize([...args, "--kind", "poem"], { cwd })).stderr).toContain("--kind: must be one of");
});

test("the samples' results can be exported, as with score", async () => {
  const csv = file("results.csv", "");
  await pairs([add("m", "a + b"), add("m", "a - b")], { tasks, csv });
  expect(readFileSync(csv, "utf8")).toMatch(/"add#0","add","m","python",1,.*"add#1","add","m","python",0,/s);
});
