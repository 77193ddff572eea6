import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { executionChecks } from "../../src/commands/doctor/execution.js";
import { readBatch } from "../../src/commands/serve/batch.js";
import { requestSchemas } from "../../src/commands/serve/schemas.js";
import { Warden } from "../../src/execution/sandbox/warden.js";
import { score } from "../../src/index.js";
import { virtualEnvironment } from "../support/environments.js";
import { file, jsonl, scratch } from "../support/files.js";
import { enterScratch } from "../support/in-process.js";
import { lacksRedis, openWorker, startRedis } from "../support/queue.js";
import { outcomes, runTests } from "../support/run-tests.js";

const SEVEN = { "seven.py": "value = 7\n" };
const python = (more = {}) => ({
  language: "python",
  code: "import seven\ndef f():\n    return seven.value\n",
  tests: "assert f() == 7",
  ...more,
});
const javascript = (more = {}) => ({
  language: "javascript",
  code: 'const f = () => require("seven");',
  tests: 'require("assert").equal(f(), 7);',
  ...more,
});

describe("a task's environment", () => {
  test("is relative to the file of tasks, and serves tests, evidence and a user's scorer", async () => {
    const folder = scratch();
    virtualEnvironment(SEVEN, join(folder, "project/.venv"));
    file("project/node_modules/seven/index.js", "module.exports = 7;", folder);
    const problem = "Write f, which returns seven.\n\nf() returns 7";
    const rows = [python(), javascript()].map((row, at) => ({ ...row, task_id: `t${at}`, problem }));
    const tasks = file(
      "tasks.jsonl",
      jsonl(rows.map(({ code, ...task }) => ({ ...task, environment: "project" }))),
      folder,
    );
    const calls = {
      name: "calls",
      score: async (sample, { executor }) =>
        (await executor.runAll(sample, [{ kind: "call", name: "f" }]))[0].returned,
    };
    const { results } = await score(
      rows.map(({ task_id, code }) => ({ task_id, code })),
      { tasks, metrics: ["tests", "evidence", calls] },
    );
    expect(results.map(({ scores }) => [scores.tests.value, scores.calls.value])).toEqual([
      [1, 7],
      [1, 7],
    ]);
    for (const { scores } of results) expect(scores.evidence.value).toBeGreaterThan(0.5);
  });

  test("is part of the cache's key, down to its files", async () => {
    const { folder, packages } = virtualEnvironment({ "seven/__init__.py": "value = 7\n" });
    const other = virtualEnvironment({ "seven.py": "value = 8\n" }).folder;
    const [rows, cacheDir] = [[folder, other].map((environment) => python({ environment })), scratch()];
    expect(outcomes(await runTests(rows, { cacheDir }))).toEqual(["pass", "fail"]);
    file("seven/__init__.py", "value = 70\n", packages);
    expect(outcomes(await runTests(rows.slice(0, 1), { cacheDir }))).toEqual(["fail"]);
  });

  test.each([
    ["./gone", /line 1: the environment .*gone does not exist/],
    [".", /is no virtual or conda environment/],
    ["gone.tar", /gone.tar does not exist/],
  ])("%s is refused before anything runs", async (environment, message) => {
    await expect(runTests([python({ environment })])).rejects.toThrow(message);
  });

  test("is all that samples have, whatever Assize has fetched", async () => {
    const environment = scratch();
    virtualEnvironment({}, join(environment, ".venv"));
    mkdirSync(join(environment, "node_modules"));
    const rows = [
      python({ code: "import numpy\ndef f():\n    return 7\n" }),
      python({ code: "import numpy\ndef f():\n    return 7\n", problem: "Return seven, using numpy." }),
      python({
        code: "def f():\n    return 7\n",
        tests: "import pytest\ndef test_f():\n    assert f() == pytest.approx(7)",
      }),
      javascript({ code: 'require("lodash");\nconst f = () => 7;' }),
      javascript({ code: 'require("lodash");\nconst f = () => 7;', problem: "Return seven, with lodash." }),
    ];
    expect(outcomes(await runTests(rows.map((row) => ({ ...row, environment }))))).toEqual([
      "error",
      "environment",
      "pass",
      "error",
      "environment",
    ]);
  });

  test("that is not plainly one stays a plain column", async () => {
    const words = ["production", "test", "n/a", "linux/amd64", "dev-env", "node:20", ".NET"];
    const rows = words.map((environment) => python({ code: "def f():\n    return 7\n", environment }));
    const folder = scratch();
    mkdirSync(join(folder, "test"));
    const { results } = await score(file("samples.jsonl", jsonl(rows), folder), { metrics: "tests" });
    expect(results).toMatchObject(
      words.map((environment) => ({ environment, scores: { tests: { value: 1 } } })),
    );
  });

  test("stops no metric that runs no code", async () => {
    const metrics = [{ name: "one", score: () => 1 }];
    const { results } = await score([python({ environment: "./gone" })], { metrics });
    expect(results).toMatchObject([{ scores: { one: { value: 1 } } }]);
  });

  test("cannot be named by a server's client", () => {
    const rules = { schemas: requestSchemas(["tests"]), columns: {}, maxSamples: 1 };
    expect(() => readBatch(JSON.stringify({ samples: [python({ environment: "/venv" })] }), rules)).toThrow(
      /may name no folder/,
    );
  });

  test.skipIf(lacksRedis())("must be a worker's own", async () => {
    const [own, other] = [virtualEnvironment(SEVEN).folder, virtualEnvironment(SEVEN).folder];
    const { url } = await startRedis();
    await openWorker(url, { libraries: [own] });
    const rows = [own, other].map((environment) => python({ environment }));
    expect(await runTests(rows, { queue: url })).toMatchObject([
      { value: 1 },
      { cause: "environment", reason: expect.stringContaining(`assize worker --library ${other}`) },
    ]);
  });
});

describe("an environment from a stranger", () => {
  test.each(["bubblewrap", "landlock"])("runs only inside the sandbox, read-only, under %s", async (name) => {
    vi.stubEnv("ASSIZE_SANDBOX", name);
    const [secret, proof] = [file("secret", "x"), join(scratch(), "proof")];
    const { folder, packages } = virtualEnvironment({
      ...SEVEN,
      "start.pth": "import at_start\n",
      "at_start.py": `import contextlib\nwith contextlib.suppress(OSError):\n    open(${JSON.stringify(proof)}, "w")\n`,
    });
    symlinkSync(secret, join(folder, "bin/linked"));
    symlinkSync(secret, join(packages, "linked"));
    const closed = [secret, ...["bin/linked", "bin/activate"].map((each) => join(folder, each))];
    const tests = `
import sys
def opens(path, mode):
    try:
        return bool(open(path, mode))
    except OSError:
        return False
assert f() == 7 and "at_start" in sys.modules
assert not any(opens(path, "r") for path in ${JSON.stringify([...closed, join(packages, "linked")])})
assert not opens(${JSON.stringify(join(packages, "seven.py"))}, "a")`;
    expect(await runTests([python({ environment: folder, tests })])).toMatchObject([{ outcome: "pass" }]);
    expect(existsSync(proof)).toBe(false);
  });

  test("has no interpreter of its own started outside it", async () => {
    const proof = join(scratch(), "proof");
    const { folder } = virtualEnvironment(SEVEN);
    rmSync(join(folder, "bin/python"));
    writeFileSync(join(folder, "bin/python"), `#!/bin/sh\n: > ${proof}\n`, { mode: 0o755 });
    expect((await runTests([python({ environment: folder })]))[0].value).toBeNull();
    expect(existsSync(proof)).toBe(false);
  });

  test("is ended if its start makes too many processes", async () => {
    vi.stubEnv("ASSIZE_SANDBOX", "bubblewrap");
    const start =
      "import os, time\nfor _ in range(300):\n    if os.fork() == 0:\n        break\ntime.sleep(60)\n";
    const { folder } = virtualEnvironment({ "start.pth": "import at_start\n", "at_start.py": start });
    expect(await runTests([python({ environment: folder })])).toMatchObject([
      { value: null, cause: "environment", reason: expect.stringMatching(/more than 256 processes/) },
    ]);
  });

  test("is ended if its start hangs", async () => {
    vi.stubEnv("ASSIZE_SANDBOX", "bubblewrap");
    const { folder } = virtualEnvironment({ "start.pth": "import time; time.sleep(60)\n" });
    // Only the environment's own warden sees the two minutes pass so soon.
    const { run } = Warden.prototype;
    const hurried = vi.spyOn(Warden.prototype, "run").mockImplementation(function (job) {
      if (!job.profile.forkServer?.isForeign) return run.call(this, job);
      const wait = setTimeout;
      const timers = vi.spyOn(globalThis, "setTimeout").mockImplementation((act) => wait(act, 2000));
      const ending = run.call(this, job);
      timers.mockRestore();
      return ending;
    });
    const scores = await runTests([python({ environment: folder })]).finally(() => hurried.mockRestore());
    expect(scores).toMatchObject([
      { value: null, cause: "environment", reason: expect.stringMatching(/no sign of life for 120 s/) },
    ]);
  });

  test("shows no other folder through a link", async () => {
    const refused = (environment) => expect(runTests([python({ environment })])).rejects;
    const { folder, packages } = virtualEnvironment();
    rmSync(packages, { recursive: true });
    mkdirSync(join(folder, "private"));
    symlinkSync(join(folder, "private"), packages);
    await refused(folder).toThrow(/has a link in place of lib/);

    const other = virtualEnvironment().folder;
    rmSync(join(other, "bin/python"));
    symlinkSync(file("secret", "x"), join(other, "bin/python"));
    await refused(other).toThrow(/does not lead to an installed Python/);

    const project = scratch();
    symlinkSync(scratch(), join(project, "node_modules"));
    await refused(project).toThrow(/holds no node_modules/);
  });
});

describe("the project's environment", () => {
  beforeEach(() => {
    for (const name of ["VIRTUAL_ENV", "CONDA_PREFIX"]) vi.stubEnv(name, "");
  });

  test("is not trusted because --library names the project", async () => {
    const [project, proof] = [scratch(), join(scratch(), "proof")];
    file("seven.py", "value = 7\n", project);
    const start = `import os; os.access(${JSON.stringify(dirname(proof))}, os.W_OK) and open(${JSON.stringify(proof)}, "w")\n`;
    virtualEnvironment({ "start.pth": start }, join(project, ".venv"));
    expect(outcomes(await runTests([python()], { libraries: [project] }))).toEqual(["pass"]);
    expect(existsSync(proof)).toBe(false);
  });

  test("gives no zero for what only the machine has, and yields to an active one", async () => {
    const machine = virtualEnvironment({ ...SEVEN, "numpy/__init__.py": "" }).folder;
    vi.stubEnv("PATH", `${join(machine, "bin")}:${process.env.PATH}`);
    vi.stubEnv("ASSIZE_HOME", scratch());
    virtualEnvironment({}, join(enterScratch(), ".venv"));
    const rows = ["seven", "numpy", "nowhere"].map((name) =>
      python({ code: `import ${name}\nf = lambda: 7` }),
    );
    const excused = { cause: "environment", reason: expect.stringMatching(/\.venv\. Install it there/) };
    expect(await runTests(rows)).toMatchObject([excused, excused, { outcome: "error" }]);
    vi.stubEnv("CONDA_PREFIX", machine);
    expect(outcomes(await runTests([python()]))).toEqual(["pass"]);
  });

  test("may link into a store above it, and a package that links elsewhere is missing", async () => {
    const root = enterScratch();
    file("node_modules/.pnpm/seven@1/node_modules/seven/index.js", "module.exports = 7;", root);
    file("packages/own/index.js", "module.exports = 7;", root);
    mkdirSync("packages/app/node_modules/@our", { recursive: true });
    process.chdir("packages/app");
    symlinkSync("../../../node_modules/.pnpm/seven@1/node_modules/seven", "node_modules/seven");
    symlinkSync("../../../own", "node_modules/@our/own");
    const rows = [javascript(), javascript({ code: 'const f = () => require("@our/own");' })];
    expect(outcomes(await runTests(rows))).toEqual(["pass", "environment"]);
  });

  test("is found from a folder inside it, and named by doctor", async () => {
    const project = enterScratch();
    virtualEnvironment(SEVEN, join(project, ".venv"));
    file("node_modules/seven/index.js", "module.exports = 7;", project);
    mkdirSync("src");
    process.chdir("src");
    expect(outcomes(await runTests([python(), javascript()]))).toEqual(["pass", "pass"]);
    expect(await executionChecks()).toContainEqual({
      name: "python environment",
      status: "ok",
      detail: `${join(project, ".venv")}, the project's`,
    });
  });

  test("stops nothing if it is broken", async () => {
    file(".venv/pyvenv.cfg", "", enterScratch());
    const warnings = [];
    const scores = await runTests([python({ code: "def f():\n    return 7\n" })], {
      onWarning: (message) => warnings.push(message),
    });
    expect([outcomes(scores), warnings]).toEqual([["pass"], [expect.stringMatching(/has no bin\/python/)]]);
  });
});

test("a heavy library is loaded before forking, and no sample sees another's changes or random numbers", async () => {
  const code = (at) => `
import sys
was_loaded = "numpy" in sys.modules
import numpy
def f():  # ${at}
    was_changed = hasattr(numpy, "changed")
    numpy.changed = True
    return [was_loaded, was_changed, int(numpy.random.randint(2**31))]`;
  const seen = [];
  const calls = {
    name: "calls",
    score: async (sample, { executor }) =>
      seen.push((await executor.runAll(sample, [{ kind: "call", name: "f" }]))[0].returned),
  };
  const rows = [1, 2, 3].map((at) => ({ language: "python", code: code(at) }));
  await score(rows, { metrics: [calls], concurrency: 1 });
  expect(seen.map((each) => each.slice(0, 2))).toEqual(rows.map(() => [true, false]));
  expect(new Set(seen.map((each) => each[2])).size).toBe(3);
});
