import { chmodSync, copyFileSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { find } from "../../scripts/test-tools.js";
import { findPython } from "../../src/execution/sandbox/python-install.js";
import { cache, test as runTest, score } from "../../src/index.js";
import { assize, start } from "../support/command.js";
import { DATA, file, jsonl, lacks, lacksData, ROOT, readJsonl, scratch } from "../support/files.js";
import { outcomes, runTests } from "../support/run-tests.js";

const python = (code, tests, more = {}) => ({
  task_id: "t",
  language: "python",
  code,
  entry_point: "f",
  tests,
  ...more,
});
const IDENTITY = "def f(n):\n    return n\n";
/** Its reason differs each time that it is really run. */
const RANDOM = python("import os\ndef f(n):\n    return os.urandom(8).hex()\n", [
  { args: [1], expected: "" },
]);

describe("the set-up is never the sample's fault", () => {
  test.each([
    ["test code", "assert f(1) == 1", "def f(n):\n    return 2\n"],
    ["stated values", [{ args: [1], expected: 1 }], "def f(n):\n    return 2\n"],
    ["its own values", [[1]], "def f(n):\n    return 1 / 0\n"],
    ["standard input", [{ stdin: "", stdout: "" }], "def f(n):\n    return 2\nprint(f(1))\n"],
  ])("a reference that fails on %s leaves the samples unscored", async (_, tests, reference) => {
    const [found] = await runTests([python(IDENTITY, tests, { reference })]);
    expect(found).toMatchObject({
      value: null,
      cause: "environment",
      reason: expect.stringContaining("reference"),
    });
  });

  test("--no-reference leaves out a reference that the tests do not need", async () => {
    const row = python(IDENTITY, "assert f(1) == 1", { reference: "a sketch" });
    expect(outcomes(await runTests([row], { reference: false }))).toEqual(["pass"]);
  });

  test("a missing toolchain stops the run, and names the install command", async () => {
    const bin = scratch();
    symlinkSync((await findPython()).executable, join(bin, "python3"));
    const path = file(
      "samples.jsonl",
      jsonl([{ ...python("func f(n int) int { return n }", [{ args: [1], expected: 1 }]), language: "go" }]),
    );
    const { status, stderr } = await assize(["score", path, "-m", "tests"], {
      env: { PATH: bin, GOROOT: "" },
    });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(/Go 1.20 .*go.dev/) });
  });

  test("a stray reply in a language without a toolchain is unscored, and the run goes on", async () => {
    const bin = scratch();
    symlinkSync((await findPython()).executable, join(bin, "python3"));
    const tests = [{ args: [1], expected: 1 }];
    const codes = [IDENTITY, IDENTITY, "```ruby\ndef f(n)\n  n\nend\n```"];
    const path = file("samples.jsonl", jsonl(codes.map((code) => ({ code, tests, entry_point: "f" }))));
    const out = scratch();
    const { status } = await assize(["score", path, "-m", "tests", "-o", out], { env: { PATH: bin } });
    const results = readFileSync(join(out, "results.jsonl"), "utf8").trim().split("\n");
    const found = results
      .map((line) => JSON.parse(line).scores.tests)
      .map(({ value, cause }) => cause ?? value);
    expect({ status, found }).toEqual({ status: 0, found: [1, 1, "environment"] });
  });

  test("a toolchain that fails a program known to be right leaves the samples unscored", async () => {
    const modules = scratch();
    file("sitecustomize.py", "import marshal\nmarshal.dumps = None\n", modules);
    const [found] = await runTests([python(IDENTITY, "assert f(1) == 1")], { libraries: [modules] });
    expect(found).toMatchObject({
      cause: "environment",
      reason: expect.stringContaining("known to be right"),
    });
  });

  test.skipIf(lacks("bubblewrap", find(["bwrap"])))(
    "a sandbox that keeps failing ends with 3, and the same command resumes",
    async () => {
      const bwrap = file(
        "bwrap",
        `#!/bin/sh\n[ -e "$0.broken" ] && exit 1\nPATH=${process.env.PATH} exec bwrap "$@"\n`,
      );
      chmodSync(bwrap, 0o755);
      const breaker = file(
        "breaker.js",
        `import { writeFileSync } from "node:fs";\nexport default { name: "breaker", setUp: () => process.env.BREAK && writeFileSync(${JSON.stringify(`${bwrap}.broken`)}, ""), score: () => 1 };\n`,
      );
      const rows = [0, 1, 2].map((n) =>
        python(`import time\ndef f(n):\n    time.sleep(0.3)\n    return n + ${n}\n`, "assert f(1)"),
      );
      const args = [
        "score",
        file("samples.jsonl", jsonl(rows)),
        "-m",
        `tests,${breaker}`,
        "-j",
        "3",
        "--json",
      ];
      const env = { PATH: `${dirname(bwrap)}:${process.env.PATH}`, ASSIZE_SANDBOX: "bubblewrap" };
      const first = await assize(args, { env: { ...env, BREAK: "1" } });
      expect(first.status).toBe(3);
      expect(JSON.parse(first.stdout).stopped.cause).toBe("sandbox_error");
      rmSync(`${bwrap}.broken`);
      expect(JSON.parse((await assize(args, { env })).stdout).metrics.tests).toMatchObject({ n: 3, mean: 1 });
    },
  );

  test("test code that can fail no sample leaves the samples unscored", async () => {
    const javascript = (tests) => ({ language: "javascript", code: "const f = (n) => n;", tests });
    const rows = [
      python(IDENTITY, "def verify():\n    print(f(1) == 2)\n"),
      javascript("console.log(f(1));"),
      javascript("f(1) === 2"),
      python(IDENTITY, "if f(1) != 1:\n    raise ValueError\n"),
    ];
    expect(outcomes(await runTests(rows))).toEqual([...Array(3).fill("environment"), "pass"]);
  });

  test("a sample cannot pass its failure off as the set-up's", async () => {
    const tricks = [
      "return \"No module named 'pytest'\"",
      "raise ImportError(\"No module named 'numpy'\")",
      "raise ImportError(\"No module named 'string'\")",
      'compile("(", "test_solution.py", "eval")',
    ];
    const rows = tricks.map((trick) =>
      python(`def f(n):\n    ${trick}\n`, "import string\nassert f(1) == 1"),
    );
    expect(outcomes(await runTests(rows))).toEqual(["fail", "error", "error", "error"]);
  });

  test("a counter-example after the answer is not the answer", async () => {
    const reply = (words) =>
      ["```python", IDENTITY, "```", words, "```python", "def f(n):\n    return -n", "```"].join("\n");
    const rows = ["A common mistake would be:", "That is a common mistake, so here it is corrected:"].map(
      (words) => python(reply(words), "assert f(1) == 1"),
    );
    expect(outcomes(await runTests(rows))).toEqual(["pass", "fail"]);
  });

  test("a language that cannot be run, and a patch, are unscored", async () => {
    const rows = [{ language: "kotlin", code: "fun f() {}" }, { patch: "diff --git a/x b/x\n" }];
    const scores = await runTests(rows.map((row) => ({ ...row, tests: "assert f()" })));
    expect(outcomes(scores)).toEqual(["unsupported_language", "unsupported_language"]);
  });
});

describe("work is not repeated", () => {
  test("identical programs run once, and a second run reads the cache", async () => {
    const [first, twin] = await runTests([RANDOM, RANDOM]);
    expect(twin).toEqual(first);
    expect(await runTests([RANDOM])).toEqual([first]);
    expect((await cache()).executions).toBe(1);
    for (const options of [{ cache: false }, { minTimeLimit: 2 }, { maxMemoryMib: 1000 }])
      expect((await runTests([RANDOM], options))[0].reason).not.toBe(first.reason);
    expect((await cache({ clear: true })).executions).toBe(0);
  });

  test("changed tests, and a changed reference, are run again", async () => {
    const run = async (tests, reference) =>
      outcomes(await runTests([python(IDENTITY, tests, { reference })]))[0];
    expect(await run([[1]], "def f(n):\n    return abs(n)\n")).toBe("pass");
    expect(await run([[-1]], "def f(n):\n    return abs(n)\n")).toBe("fail");
    expect(await run([[-1]], IDENTITY)).toBe("pass");
  });

  test("an edit deep inside a library is noticed", async () => {
    const folder = scratch();
    file("pkg/__init__.py", "", folder);
    const run = async (value) => {
      file("pkg/inner/values.py", `K = ${value}\n`, folder);
      const row = python("from pkg.inner.values import K\ndef f(n):\n    return K\n", "assert f(1) == 1");
      return outcomes(await runTests([row], { libraries: [folder] }))[0];
    };
    expect([await run(1), await run(22)]).toEqual(["pass", "fail"]);
  });

  test("a large result that is cached as a digest is still compared by value", async () => {
    const row = (result) =>
      python(`def f(n):\n    return ${result}\n`, [[5000]], {
        reference: "def f(n):\n    return list(range(n))\n",
      });
    await runTests([row("None")]);
    const scores = await runTests(
      ["[*range(n)]", "[float(k) for k in range(n)]", "[*range(1, n + 1)]"].map(row),
    );
    expect(outcomes(scores)).toEqual(["pass", "pass", "fail"]);
    expect(scores[2].failures[0].expected).toMatch(/^\[0, 1, 2/);
  });

  test("a test that failed one sample is tried first, but a pass is earned in order", async () => {
    const slow =
      "import time\ndef f(n):\n    end = time.process_time() + 0.03\n    while time.process_time() < end: pass\n";
    const tests = [0, 1, 2, 3, 4].map((n) => ({ args: [n], expected: n }));
    // The seventh sample starts only when one of the first six is done.
    const rows = [
      ...[0, 1, 2, 3, 4, 5].map((n) => `${slow}    return n % 4 # ${n}\n`),
      "def f(n):\n    return -1\n",
      "seen = []\ndef f(n):\n    seen.append(n)\n    return seen[n]\n",
    ].map((code) => python(code, tests));
    const scores = await runTests(rows, { concurrency: 1 });
    expect(scores.slice(6).map(({ failures }) => failures?.[0].index)).toEqual([4, undefined]);
  });

  test("the first version of the cache of executions opens", async () => {
    const folder = scratch();
    copyFileSync(join(ROOT, "test/fixtures/executions-format-1.sqlite"), join(folder, "executions.sqlite"));
    expect((await cache({ cacheDir: folder })).executions).toBe(1);
  });
});

describe("beside a slow reference of EvalPlus's kind", () => {
  const slowly = (seconds, result) =>
    `import time\ndef f(n):\n    end = time.process_time() + ${seconds}\n    while time.process_time() < end: pass\n    return ${result}\n`;
  const row = (code, reference) => ({
    task_id: "t",
    code,
    entry_point: "f",
    base_input: [[0], [1], [2], [3]],
    plus_input: [],
    reference,
  });

  test("a sample that is ahead gets the verdict that it would get afterwards", async () => {
    const reference = slowly(0.2, "n");
    const run = async (code) => (await runTests([row(code, reference)], { cache: false }))[0];
    expect(await run(IDENTITY)).toMatchObject({ outcome: "pass" });
    expect(await run(slowly(0, "n % 3"))).toMatchObject({
      failures: [{ index: 3, expected: "3", actual: "0" }],
    });
    expect(await run(slowly(0, "n * (2 - n) // (2 - n)"))).toMatchObject({
      failures: [{ index: 2, expected: "2", outcome: "error" }],
    });
  });

  test("large results are compared by digest, and by value where those differ", async () => {
    const list = (item) => `def f(n):\n    return [${item} for k in range(99999 * n)]\n`;
    const forger =
      'import os\ndef f(n):\n    if n: os.write(3, b"\\x32\\0\\0\\0V" + bytes(8) + b"#" + bytes(40))\n    return []\n';
    const rows = [list("k + 0"), list("float(k)"), list("k % 99998"), forger].map((code) =>
      row(code, list("k")),
    );
    expect(outcomes(await runTests(rows))).toEqual(["pass", "pass", "fail", "error"]);
  });

  test("it is not timed out before the reference has shown how long the test takes", async () => {
    const scores = await runTests([row(slowly("0.8 * (n == 3)", "n"), slowly(0.4, "n"))], {
      minTimeLimit: 0.1,
    });
    expect(outcomes(scores)).toEqual(["pass"]);
  });

  test("a reference that fails late still leaves a right sample unscored", async () => {
    expect(outcomes(await runTests([row(IDENTITY, slowly(0.2, "[0, 1, 2][n]"))]))).toEqual(["environment"]);
  });
});

describe("time", () => {
  const spinning = (seconds) =>
    `import time\ndef f(n):\n    end = time.process_time() + ${seconds}\n    while time.process_time() < end: pass\n    return n\n`;

  test("a slow reference raises the limit of its test", async () => {
    const rows = [spinning(0.4), IDENTITY].map((reference) => python(spinning(0.6), [[1]], { reference }));
    expect(outcomes(await runTests(rows, { minTimeLimit: 0.3 }))).toEqual(["pass", "timeout"]);
  });

  test("a suite has a limit of its own", async () => {
    const tests = Array.from({ length: 100 }, (_, n) => ({ args: [n], expected: n }));
    const [found] = await runTests([python(spinning(0.1), tests)], { suiteTimeLimit: 0.5 });
    expect(found).toMatchObject({ outcome: "timeout", failures: [{ out_of_suite_time: true }] });
  });

  test("Ctrl-C ends a run at once", async () => {
    const path = file("samples.jsonl", jsonl([python(spinning(500), [{ args: [1], expected: 1 }])]));
    const { child, done } = start(["score", path, "-m", "tests", "--min-time-limit", "600"]);
    child.stderr.once("data", () => setTimeout(() => child.kill("SIGINT"), 300));
    expect((await done).status).toBe(130);
  });
});

describe.skipIf(lacksData())("real data", () => {
  const tasksOf = (name) => join(DATA, "evalplus", `${name}.jsonl.gz`);

  test("every regression case gets its outcome", async () => {
    const cases = readJsonl(join(ROOT, "test/fixtures/execution.jsonl"));
    const found = [];
    for (const [prefix, name] of [
      ["HumanEval", "HumanEvalPlus"],
      ["Mbpp", "MbppPlus"],
    ]) {
      const rows = cases.filter(({ task_id }) => task_id.startsWith(prefix));
      found.push(...(await score(rows, { metrics: "tests", tasks: tasksOf(name) })).results);
    }
    expect(found.map(({ id, scores }) => [id, scores.tests.outcome])).toEqual(
      cases.map(({ id, expect }) => [id, expect]),
    );
  });

  test.each([
    ["gpt-4-2023", "HumanEvalPlus"],
    ["starcoder2-15b-instruct.mbpp", "MbppPlus"],
  ])(
    "%s gets EvalPlus's verdicts, and fails first on the same tests",
    async (name, tasks) => {
      const expected = readJsonl(join(DATA, `evalplus/expected/${name}.jsonl`)).filter(({ slow }) => !slow);
      const wanted = new Set(expected.map(({ task_id }) => task_id));
      const rows = readJsonl(join(DATA, `evalplus/samples/${name}.jsonl`)).filter(({ task_id }) =>
        wanted.has(task_id),
      );
      const { results } = await runTest(rows, { tasks: tasksOf(tasks), out: scratch() });
      const verdicts = results.map(({ task_id, scores: { tests } }) => {
        const of = (suite) => ({
          [`${suite}_status`]: tests.suites[suite] === "pass" ? "pass" : "fail",
          [`${suite}_first_fail`]: tests.failures?.find((failure) => failure.suite === suite)?.index,
        });
        return [task_id, { task_id, index: 0, ...of("base"), ...of("plus") }];
      });
      expect(Object.fromEntries(verdicts)).toEqual(
        Object.fromEntries(expected.map((row) => [row.task_id, row])),
      );
    },
    300_000,
  );
});
