import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reduce, score } from "../../../src/index.js";
import { assize } from "../../support/command.js";
import { file, jsonl, readJson, readJsonl, scratch } from "../../support/files.js";
import { failure, stub } from "../../support/stub.js";
import { lacksToolchain } from "../../support/toolchains.js";

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
const ABS = "def f(n):\n    if n < 0:\n        return -n\n    return n\n";
const evalPlus = (own = {}) => ({
  task_id: "t",
  prompt: "",
  canonical_solution: ABS,
  entry_point: "f",
  base_input: [[1], [2]],
  plus_input: range(-10, 30).map((n) => [n]),
  ...own,
});
/** The number of the test whose argument is `n`. */
const testOf = (n) => n + 12;
const wrongOn = (model, condition, instead = "return 99") => ({
  task_id: "t",
  model,
  code: `def f(n):\n    if ${condition}:\n        ${instead}\n    return abs(n)\n`,
});
const QUICK = { minTimeLimit: 0.3, concurrency: 1 };
const BY_SAMPLES = { ...QUICK, by: "samples" };

test("the cover catches every wrong sample, and a model that is left out is not caught by its own test", async () => {
  const samples = [
    wrongOn("a", "n in (7, 9)"),
    wrongOn("b", "n in (9, 11)"),
    wrongOn("c", "n == 20"),
    wrongOn("d", "n == 1"),
    wrongOn("e", "False"),
  ];
  const { summary, tasks, results } = await reduce(samples, { ...BY_SAMPLES, tasks: [evalPlus()] });
  expect(tasks.map((line) => JSON.parse(line))).toEqual([evalPlus({ plus_input: [[9], [20]] })]);
  const values = results.map(({ scores }) => Object.values(scores).map(({ value }) => value));
  // Full, base, reduced, held out. Without a, b is caught by its cheaper test, 9; without b, a is caught by 7.
  expect(values).toEqual([
    [0, 1, 0, 0],
    [0, 1, 0, 1],
    [0, 1, 0, 1],
    [0, 0, 0, 0],
    [1, 1, 1, 1],
  ]);
  expect(summary.reduce.leave_one_out).toMatchObject({
    missed_by_base: 3,
    caught: 1,
    models: {
      c: { extra_tests: 1, pass_at_1: { base: { value: 1 }, reduced: { value: 1 }, full: { value: 0 } } },
    },
  });
});

test("with no base tests, the summary gives them no pass rate", async () => {
  const tasks = [{ task_id: "t", reference: ABS, entry_point: "f", tests: [[1], [2]] }];
  const { summary } = await reduce([wrongOn("a", "n == 1")], { ...BY_SAMPLES, tasks });
  expect(summary.reduce.leave_one_out.models.a.pass_at_1).toMatchObject({
    base: { n: 0, value: null },
    full: { n: 1, value: 0 },
  });
  expect(Object.keys(summary.metrics)).toEqual(["tests", "reduced_tests", "held_out_tests"]);
});

test("by default a small suite keeps a fifth of its tests, and a large one 6.75", async () => {
  const keptOf = async (size) => {
    const tasks = [
      evalPlus({ canonical_solution: "f = abs\n", plus_input: range(3, 3 + size).map((n) => [n]) }),
    ];
    return (await reduce([wrongOn("a", "n == 7")], { ...QUICK, tasks })).summary.reduce.tests;
  };
  expect([await keptOf(10), await keptOf(60)]).toMatchObject([
    { cover: 1, spare: 1 },
    { cover: 1, spare: 5 },
  ]);
});

test("tests may stand in the samples' rows, if they agree", async () => {
  const own = { entry_point: "f", tests: [1, 2, 3].map((n) => ({ args: [n], expected: n })) };
  const samples = [wrongOn("a", "n == 2"), wrongOn("b", "False")].map((row) => ({ ...row, ...own }));
  const out = scratch();
  const { tasks } = await reduce(samples, { ...BY_SAMPLES, out });
  expect(tasks.map((line) => JSON.parse(line))).toEqual([{ task_id: "t", ...own, tests: [own.tests[1]] }]);
  expect(readJsonl(join(out, "assize-graded.jsonl"))).toHaveLength(2);
  const other = { ...samples[0], tests: own.tests.slice(1) };
  await expect(reduce([...samples, other], BY_SAMPLES)).rejects.toThrow("not those of the first sample");
  const { summary } = await reduce(samples, { tasks: [evalPlus()], dryRun: true });
  expect(summary.warnings).toEqual([expect.stringContaining("tests of its own")]);
});

test("a timeout neither hides a kill nor invents one", async () => {
  const samples = [
    wrongOn("loops", "n == 3 or n == 25", "while n == 3: pass\n        return 0"),
    wrongOn("slow", "n in (4, 26)", "sum(range(3_000_000))\n        return 4"),
    wrongOn("always", "n > 9", "while True: pass"),
    { task_id: "t", model: "broken", code: "def f(n:" },
  ];
  const { matrix } = await reduce(samples, { ...BY_SAMPLES, slowTime: 0.25, tasks: [evalPlus()] });
  expect(matrix[0].samples).toMatchObject([
    { failed: [testOf(25)], timed_out: [testOf(3)], undecided: [] },
    { failed: [testOf(26)], timed_out: [], undecided: [] },
    { failed: [], timed_out: [10, 11].map(testOf), undecided: range(12, 30).map(testOf) },
    { failed: range(0, 42), passes_base: false },
  ]);
});

test("a sample that fails only after an earlier call is still caught", async () => {
  const code =
    "seen = set()\ndef f(n):\n    seen.add(n)\n    return 0 if n == 20 and 18 in seen else abs(n)\n";
  const { tasks, results } = await reduce([{ task_id: "t", code }], { ...BY_SAMPLES, tasks: [evalPlus()] });
  expect(JSON.parse(tasks[0]).plus_input).toEqual([[17], [18], [19], [20]]);
  expect(results[0].scores.reduced_tests.value).toBe(0);
});

test("with no samples, the branches and the mutants choose, and survivors are listed", async () => {
  const byBranches = await reduce([], { ...QUICK, by: "branches", budget: 0, tasks: [evalPlus()] });
  expect(JSON.parse(byBranches.tasks[0]).plus_input).toEqual([[-9]]);
  const { matrix, summary } = await reduce([], { ...QUICK, by: "mutants", budget: 0, tasks: [evalPlus()] });
  const { base, reduced, full, total } = summary.reduce.mutants;
  expect([base < reduced, reduced === full, full < total]).toEqual([true, true, true]);
  expect(matrix[0].mutants).toContainEqual(
    expect.objectContaining({ line: 2, change: expect.stringContaining("<="), failed: [] }),
  );
});

const PROGRAMS = {
  python: ["def f(n):\n    return BODY\n", "n = int(input())\nprint(BODY)\n"],
  javascript: [
    "function f(n) { return BODY; }",
    'const n = Number(require("fs").readFileSync(0, "utf8"));\nconsole.log(BODY);',
  ],
  java: [
    "class Solution { public int f(int n) { return BODY; } }",
    "public class Main { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); System.out.println(BODY); } }",
  ],
  cpp: [
    "int f(int n) { return BODY; }",
    "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << BODY; }",
  ],
  go: [
    "package main\nfunc f(n int) int { return BODY }",
    'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(BODY) }',
  ],
};

for (const [language, [called, script]] of Object.entries(PROGRAMS)) {
  describe.skipIf(lacksToolchain(language))(language, () => {
    test("users' argument lists and standard input are reduced, and marked tests stay", async () => {
      const rows = [
        {
          task_id: "calls",
          entry_point: "f",
          code: called,
          tests: [1, 2, 7].map((n) => ({ args: [n], expected: n })),
        },
        {
          task_id: "stdin",
          code: script,
          tests: [1, 2, 7].map((n) => ({ stdin: `${n}\n`, stdout: `${n}\n` })),
        },
      ];
      for (const { tests } of rows) tests[0].base = true;
      const samples = rows.map(({ task_id, code }) => ({ task_id, code: code.replace("BODY", "n % 5") }));
      const tasks = rows.map(({ code: _, ...task }) => ({ ...task, language }));
      const run = await reduce(samples, { by: "samples", budget: 0, concurrency: 1, tasks });
      expect(run.tasks.map((line) => JSON.parse(line))).toEqual(
        tasks.map((task) => ({ ...task, tests: task.tests.toSpliced(1, 1) })),
      );
    });
  });
}

test("a program on standard input has branches and mutants too", async () => {
  const reference = "n = int(input())\nif n > 5:\n    n = 5\nprint(n)\n";
  const tasks = [{ task_id: "t", reference, tests: [1, 2, 3, 9].map((n) => ({ stdin: `${n}` })) }];
  const { matrix, summary } = await reduce([], { budget: 0, concurrency: 1, tasks });
  expect(matrix[0].branches.map(({ tests }) => tests)).toEqual([[3], [0, 1, 2]]);
  expect(matrix[0].kept.map(({ test }) => test)).toEqual([0, 3]);
  expect(summary.reduce.mutants.reduced).toBeGreaterThan(1);
});

test("test code, and a task whose reference is wrong, are left whole with a notice", async () => {
  const tasks = [
    { task_id: "code", tests: "assert f(1) == 1" },
    {
      task_id: "wrong",
      reference: ABS,
      tests: [
        { args: [1], expected: 2 },
        { args: [2], expected: 2 },
      ],
    },
  ];
  const samples = tasks.map(({ task_id }) => ({ task_id, code: ABS }));
  const run = await reduce(samples, { ...BY_SAMPLES, tasks });
  expect(run.tasks.map((line) => JSON.parse(line))).toEqual(tasks);
  expect(run.summary.warnings).toEqual([
    expect.stringContaining("The tests are code"),
    expect.stringContaining("f(1): expected 2, but got 1"),
  ]);
  expect(run.results.map(({ scores }) => scores.tests.cause ?? scores.tests.value)).toEqual([
    1,
    "environment",
  ]);
});

describe("--grow", () => {
  const task = evalPlus({
    canonical_solution: "def f(items):\n    return max(items)\n",
    contract: '\n    assert all(item >= 0 for item in items), "invalid inputs" # $_CONTRACT_$\n',
    base_input: [[[1, 2]], [[3, 5, 8]]],
    plus_input: [],
  });
  const options = { ...QUICK, by: "samples", tasks: [task], grow: true, growCount: 30 };
  const samples = [{ task_id: "t", code: "def f(items):\n    return items[-1]\n" }];

  test("adds only what the contract and the reference accept, the same for the same seed", async () => {
    const { tasks, results } = await reduce(samples, { ...options, budget: 100 });
    const added = JSON.parse(tasks[0]).plus_input.map(([items]) => items);
    expect(new Set(added.map(String)).size).toBe(30);
    expect(added.filter((items) => items.length === 0 || items.some((item) => item < 0))).toEqual([]);
    expect(results[0].scores).toMatchObject({ base_tests: { value: 1 }, tests: { value: 0 } });
    expect((await reduce(samples, { ...options, budget: 100, cache: false })).tasks).toEqual(tasks);
  });

  test("holds an arrow function to its contract, and not its helper", async () => {
    const arrow = {
      task_id: "t",
      language: "javascript",
      entry_point: "f",
      reference: "function twice(m) { return 2 * m; }\nconst f = (n) => twice(n);",
      contract: 'if (n % 2) throw new Error("odd");',
      tests: [2, 4].map((n) => ({ args: [n], expected: 2 * n })),
    };
    const { tasks } = await reduce([], {
      ...options,
      by: "branches",
      tasks: [arrow],
      growCount: 3,
      budget: 9,
    });
    expect(JSON.parse(tasks[0]).tests.map(({ args: [n] }) => n % 2 === 0)).toEqual(Array(5).fill(true));
  });

  test("takes a model's inputs through the same filter, and is incomplete without them", async () => {
    const server = await stub(({ index }) =>
      index === 0 ? failure(500, "down") : "```\n[[-5]]\n[[]]\n[[7777, 1]]\n```",
    );
    const withModel = { ...options, growCount: 1, model: "compatible:stub", baseUrl: server.url, retries: 0 };
    const estimate = async () =>
      (await reduce(samples, { ...withModel, dryRun: true, price: { input: 1, output: 1 } })).summary.usage;
    const before = await estimate();
    expect([before.calls, before.spent > 0, server.calls]).toEqual([1, true, []]);
    expect((await reduce(samples, withModel)).summary.status).toBe("incomplete");
    expect(JSON.parse((await reduce(samples, withModel)).tasks[0]).plus_input).toEqual([[[7777, 1]]]);
    expect(await estimate()).toMatchObject({ calls: 0, cached: 1, spent: 0 });
  });
});

test("the command writes exact values, a matrix and a page, and its suite can be run", async () => {
  const cwd = scratch();
  const head = `{"task_id": "t", "prompt": "", "canonical_solution": ${JSON.stringify(ABS)}, "entry_point": "f", "big": 123456789012345678901234567890, "base_input": [[1]], "plus_input": `;
  file("all.jsonl", `${head}[[3], [-2.0], [4], [100000000000000000001], [Infinity]]}\n`, cwd);
  const samples = [wrongOn("<b>", "type(n) is float and n < 0"), wrongOn("b", "n == 10**20 + 1")];
  file("samples.jsonl", jsonl(samples), cwd);
  const { status, stdout } = await assize(
    "reduce samples.jsonl --tasks all.jsonl --budget 2 --out run --fail-under 1 -j 1".split(" "),
    { cwd },
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining("Kept 2 of 5 extra tests")]);
  const at = (name) => join(cwd, "run", name);
  expect(readFileSync(at("tasks.jsonl"), "utf8")).toBe(`${head}[[-2.0], [100000000000000000001]]}\n`);
  expect(readJsonl(at("matrix.jsonl"))[0].samples.map(({ failed }) => failed)).toEqual([[2], [4]]);
  expect(readJson(at("summary.json"))).toMatchObject({ command: "reduce", format_version: 1 });
  const page = readFileSync(at("report.html"), "utf8");
  expect([page.includes("Mutants that survive every test"), page.includes("&lt;b>")]).toEqual([true, true]);
  const { summary } = await score(samples, { metrics: "tests", tasks: at("tasks.jsonl"), concurrency: 1 });
  expect(summary.metrics.tests).toMatchObject({ n: 2, mean: 0 });
});

test.each([
  [{ tasks: undefined }, "--tasks"],
  [{ by: "luck" }, "--by: must be some of samples, branches, mutants"],
  [{ budget: 1, meanBudget: 2 }, "Choose one"],
  [{ budget: -1 }, "--budget"],
  [{ model: "local" }, "Pass --grow too"],
])("%j is refused", async (options, message) => {
  await expect(reduce([wrongOn("a", "n")], { tasks: [evalPlus()], ...options })).rejects.toThrow(message);
});
