import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { closingBlocks } from "../../src/commands/test/closing.js";
import { ResultFile } from "../../src/commands/test/result-file.js";
import * as library from "../../src/index.js";
import { assize } from "../support/command.js";
import { file, jsonl, readJson, scratch } from "../support/files.js";

/** Written by hand, since JSON.stringify has no 1.0, NaN or huge integer. */
const evalplusTask = (id, base, plus, reference = "x") =>
  `{"task_id": "${id}", "prompt": "def f(x, y=None):\\n", "entry_point": "f", "canonical_solution": "    return ${reference}\\n", "atol": 0, "base_input": ${base}, "plus_input": ${plus}}\n`;
const TASKS = [
  evalplusTask("HumanEval/0", "[[1], [2]]", "[[3], [1.0, [NaN, 123456789012345678901234567890]], [4, 0]]"),
  evalplusTask("HumanEval/1", '[["é"]]', "[[5]]"),
  evalplusTask("HumanEval/2", "[[1]]", "[[2]]"),
].join("");
const RIGHT = "def f(x, y=None):\n    return x\n";
const BASE_ONLY = "def f(x, y=None):\n    return x if y is None else None\n";
const SAMPLES = jsonl([
  { task_id: "HumanEval/0", completion: "    return x\n" },
  { task_id: "HumanEval/1", solution: "def f(x):\n    raise ValueError\n" },
  { task_id: "HumanEval/0", solution: BASE_ONLY },
  { task_id: "HumanEval/1", solution: "def f(x:\n" },
  { task_id: "HumanEval/9", solution: RIGHT },
]);
const ONE_SAMPLE = jsonl([{ task_id: "HumanEval/0", solution: BASE_ONLY }]);
const md5 = (content) => createHash("md5").update(content).digest("hex");

function project(samples = SAMPLES, tasks = TASKS) {
  const cwd = scratch();
  file("tasks.jsonl.gz", gzipSync(tasks), cwd);
  file("m.jsonl", samples, cwd);
  return cwd;
}

describe("assize test", () => {
  test("writes EvalPlus's result file in the run folder, and ends with its lines", async () => {
    const cwd = project();
    const { status, stdout, stderr } = await assize(
      ["test", "m.jsonl", "--tasks", "tasks.jsonl.gz", "--out", "run"],
      { cwd },
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /\nhumaneval \(base tests\)\npass@1:\t0\.500\nhumaneval\+ \(base \+ extra tests\)\npass@1:\t0\.250\n$/,
    );
    expect(stderr).toContain("m.jsonl has no sample for 1 of the 3 tasks");
    expect(readdirSync(cwd).sort()).toEqual(["m.jsonl", "run", "tasks.jsonl.gz"]);
    const text = readFileSync(join(cwd, "run/m.eval_results.json"), "utf8");
    expect(text).toContain('"plus_fail_tests": [[1.0, [NaN, 123456789012345678901234567890]]]');
    expect(text).toMatch(/^[ -~]+$/);
    const entry = (task, solution, base_status, plus_status, base_fail_tests, plus_fail_tests) => ({
      task_id: `HumanEval/${task}`,
      solution: expect.stringContaining(solution.trim()),
      base_status,
      plus_status,
      base_fail_tests,
      plus_fail_tests,
    });
    expect(JSON.parse(text.replace("NaN", "null"))).toEqual({
      date: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d$/),
      hash: md5(TASKS),
      eval: {
        "HumanEval/0": [
          entry(0, RIGHT, "pass", "pass", [], []),
          entry(0, BASE_ONLY, "pass", "fail", [], [expect.any(Array)]),
        ],
        "HumanEval/1": [
          entry(1, "ValueError", "fail", "fail", [["é"]], [[5]]),
          entry(1, "f(x:", "fail", "fail", [], []),
        ],
      },
      pass_at_k: { base: { "pass@1": 0.5 }, plus: { "pass@1": 0.25 } },
    });
    expect(readJson(join(cwd, "run/summary.json"))).toMatchObject({
      result_files: ["run/m.eval_results.json"],
      metrics: { tests: { outcomes: { pass: 1, fail: 1, error: 2, timeout: 0 } } },
    });
  });

  test("takes EvalPlus's own command line, and keeps an earlier result that differs", async () => {
    const cwd = project();
    file("replies/HumanEval_0/0.py", BASE_ONLY, cwd);
    const options = {
      cwd,
      env: { HUMANEVAL_OVERRIDE_PATH: "tasks.jsonl.gz", EVALPLUS_MAX_MEMORY_BYTES: "-1" },
    };
    const path = join(cwd, "replies/eval_results.json");
    const first = await assize(
      ["evaluate", "humaneval", "replies", "--base_only", "True", "--parallel=1", "--version", "default"],
      options,
    );
    expect(first.stdout).toMatch(/\nhumaneval \(base tests\)\npass@1:\t1\.000\n$/);
    const baseOnly = readJson(path);
    expect(baseOnly.eval["HumanEval/0"]).toMatchObject([{ base_status: "pass", plus_status: null }]);
    expect([baseOnly.pass_at_k, baseOnly.hash]).toEqual([
      { base: { "pass@1": 1 } },
      md5(readFileSync(join(cwd, "tasks.jsonl.gz"))),
    ]);

    const flags = ["--dataset", "humaneval", "--samples", "replies/", "--test_details", "--i_just_wanna_run"];
    const second = await assize(["evaluate", ...flags, "--json", "--fail-under", "0.5"], options);
    expect([second.status, JSON.parse(second.stdout).metrics.tests]).toMatchObject([
      1,
      { passed: 3, total: 5 },
    ]);
    expect(readFileSync(path, "utf8")).toContain("890]], [4, 0]]");
    expect(readJson(`${path}.bak`)).toEqual(baseOnly);
  });

  test("gives each file its own result, in the run folder if it has no other place", async () => {
    const cwd = project(ONE_SAMPLE);
    file("old.jsonl", ONE_SAMPLE, cwd);
    file("old_eval_results.json", "{}", cwd);
    mkdirSync(join(cwd, "m.eval_results.json"));
    const { stdout, stderr } = await assize(
      ["evaluate", "m.jsonl", "-", "old.jsonl", "--tasks", "tasks.jsonl.gz", "-o", "run"],
      {
        cwd,
        input: jsonl([{ task_id: "HumanEval/0", solution: RIGHT }]),
      },
    );
    expect(stdout.match(/(?<=^Result file: ).*|(?<=extra tests\)\npass@1:\t).*/gm)).toEqual([
      ...["run/m.eval_results.json", "0.000", "run/stdin.eval_results.json", "1.000"],
      ...["old_eval_results.json", "0.000"],
    ]);
    expect(stderr).toContain("cannot go beside stdin");
  });

  test.each([
    [["--model", "x", "--greedy"], "no file of samples can be named"],
    [["--mini"], "choose a file of --dataset"],
    [["--output-file", "m.jsonl"], "reads or writes m.jsonl itself"],
    [["--output-file", "."], "name a plain file"],
    [["m.jsonl", "--output-file", "r.json"], "one file or folder"],
    [["--parallel", "0"], "--parallel: must be a whole number"],
    [["--judge", "local"], "unknown option"],
  ])("refuses %j", async (flags, message) => {
    const cwd = project();
    const { status, stderr } = await assize(["test", "m.jsonl", "--tasks", "tasks.jsonl.gz", ...flags], {
      cwd,
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(readdirSync(cwd).sort()).toEqual(["m.jsonl", "tasks.jsonl.gz"]);
  });
});

describe("the result file", () => {
  async function resultsOf(samples, tasks, options) {
    const outputFile = join(scratch(), "new/results.json");
    const run = await library.test(samples, {
      tasks: tasks && file("tasks.jsonl", tasks),
      outputFile,
      ...options,
    });
    return { ...run, written: readJson(outputFile) };
  }

  test("has complex arguments as text, and marks a sample whose reference fails", async () => {
    const tasks =
      evalplusTask("Mbpp/124", '[["0", "1j"]]', "{}") + evalplusTask("Mbpp/3", "[[1]]", "[[0]]", "1 / x");
    const samples = ["Mbpp/124", "Mbpp/3"].map((task_id) => ({
      task_id,
      code: "def f(x, y=None): return 1",
    }));
    const { written, summary } = await resultsOf(samples, tasks);
    expect(written.eval).toMatchObject({
      "Mbpp/124": [{ base_status: "fail", base_fail_tests: [["0.0", "1j"]] }],
      "Mbpp/3": [{ base_status: "unscored", plus_status: "unscored", cause: "environment" }],
    });
    expect(summary.warnings.join()).toContain('1 sample the status "unscored"');
  });

  test("says timeout only when a whole suite ran out of time", async () => {
    const spin = (seconds) =>
      `import time\ndef f(x):\n    end = time.process_time() + ${seconds}\n    while time.process_time() < end: pass\n    return x`;
    const tasks = evalplusTask(
      "HumanEval/0",
      JSON.stringify(Array.from({ length: 100 }, (_, at) => [at])),
      "[]",
    );
    const samples = [99, 0.05].map((seconds) => ({ task_id: "HumanEval/0", code: spin(seconds) }));
    const { written, results } = await resultsOf(samples, tasks, {
      minTimeLimit: 0.2,
      suiteTimeLimit: 0.5,
      baseOnly: true,
    });
    expect(results.map(({ scores }) => scores.tests.outcome)).toEqual(["timeout", "timeout"]);
    expect(written.eval["HumanEval/0"].map((entry) => entry.base_status)).toEqual(["fail", "timeout"]);
  });

  test("of other tasks has the base figures alone, and is written only on request", async () => {
    const rows = [
      { task_id: "t", language: "python", code: "print(1)", tests: [{ input: "a", output: "2" }] },
    ];
    expect((await resultsOf(rows)).written).toMatchObject({
      hash: null,
      eval: { t: [{ base_status: "fail", plus_status: null, base_fail_tests: [["a"]] }] },
      pass_at_k: { base: { "pass@1": 0 } },
    });
    const folder = scratch();
    const samples = file("m.jsonl", jsonl(rows), folder);
    await library.test(samples);
    await library.test(samples, { out: scratch(), resultFile: false });
    expect(readdirSync(folder)).toEqual(["m.jsonl"]);
  });

  test("stays out of a read-only folder", async () => {
    const [folder, out] = [project(ONE_SAMPLE), scratch()];
    chmodSync(folder, 0o555);
    const { summary } = await library
      .test(join(folder, "m.jsonl"), { tasks: join(folder, "tasks.jsonl.gz"), out, resultFile: true })
      .finally(() => chmodSync(folder, 0o755));
    expect(summary.result_files).toEqual([join(out, "m.eval_results.json")]);
  });

  test("replaces its like, and never loses another", async () => {
    const path = join(scratch(), "r.json");
    const write = (entry) => {
      const results = new ResultFile(path, null);
      results.add("t", JSON.stringify(entry.repeat(70_000)));
      return results.finish({ base: {} });
    };
    await write("a");
    writeFileSync(path, readFileSync(path, "utf8").replace(/\d{4}/, "1999"));
    expect([await write("a"), existsSync(`${path}.bak`)]).toEqual([undefined, false]);
    expect([await write("b"), await write("c")]).toEqual([`${path}.bak`, `${path}.bak.2`]);
    expect([".bak", ".bak.2", ""].map((end) => readJson(path + end).eval.t[0][0])).toEqual(["a", "b", "c"]);
  });
});

test("the closing lines round as Python does, and name other suites", () => {
  const pass_at_k = { base: { "pass@1": 1 / 16, "pass@10": 3 / 16 }, plus: { "pass@1": 0.0005 } };
  expect(closingBlocks({ dataset: "contest", suites: ["public", "private"], pass_at_k })).toEqual([
    "contest (public tests)\npass@1:\t0.062\npass@10:\t0.188",
    "contest (public + private tests)\npass@1:\t0.001",
  ]);
});
