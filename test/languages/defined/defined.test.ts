// Languages that a user defines.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { find } from "../../../scripts/test-tools.js";
import { doctor, score } from "../../../src/index.js";
import { assize } from "../../support/command.js";
import { file, jsonl, lacks, ROOT, scratch } from "../../support/files.js";
import { lacksRedis, openWorker, startRedis } from "../../support/queue.js";
import { outcomes, runTests } from "../../support/run-tests.js";
import { lacksToolchain } from "../../support/toolchains.js";

const EXAMPLE = {
  samples: join(ROOT, "examples/lua/samples.jsonl"),
  languages: join(ROOT, "examples/lua/languages.yaml"),
};
const PLAIN = { extension: "lua", run: "lua {file}" };
const LUA = { ...PLAIN, print: 'print("{text}")' };
const ADD = "function add(a, b) return a + b end";
const ASSERT = "assert(add(1, 2) == 3)";
const row = (code, tests: unknown = ASSERT, language = "lua") => ({ language, code, tests });

describe.skipIf(lacks("Lua", find(["lua"])))("Lua", () => {
  test("the example runs under tests and evidence", async () => {
    const { results } = await score(EXAMPLE.samples, {
      metrics: "tests,evidence",
      judge: "none",
      languages: EXAMPLE.languages,
    });
    expect(outcomes(results.map(({ scores }) => scores.tests))).toEqual(["pass", "fail", "pass", "fail"]);
    expect(results[2].scores.evidence.value).toBeGreaterThan(0.5);
    expect(results[3].scores.evidence.value).toBeLessThan(0.1);
  });

  test("a pass needs the end of the tests, which only `print` can prove of a sample that may exit", async () => {
    const languages = { lua: LUA, plain: PLAIN };
    const early = "os.exit(0)";
    const late = `function quit() os.exit(1) end ${ADD}`;
    const scores = await runTests(
      [
        ...[early, late].map((code) => row(code)),
        ...[early, late, ADD].map((code) => row(code, ASSERT, "plain")),
        row(ADD, "os.exit(add(1, 2) == 3)"),
        row(ADD, "print(add(1, 2))"),
        row(ADD, 'local unit = require("no_such_unit")'),
        row("-- $(touch x) `exit` {file} {text}\nfunction add() return 3 end"),
      ],
      { languages },
    );
    expect(outcomes(scores)).toEqual([
      ...["error", "pass"],
      ...["environment", "environment", "pass"],
      ...["pass", "environment", "environment", "pass"],
    ]);
  });

  test("calls do not see each other's languages, and the cache follows the definition", async () => {
    const rows = [row("print(...)", [{ stdin: "", stdout: "a" }])];
    const given = (word) => ({ languages: { lua: { ...PLAIN, run: `lua {file} ${word}` } } });
    const together = await Promise.all([runTests(rows, given("a")), runTests(rows)]);
    expect(outcomes([...together.flat(), ...(await runTests(rows, given("b")))])).toEqual([
      "pass",
      "unsupported_language",
      "fail",
    ]);
  });

  test("a toolchain that does not work is not the sample's fault", async () => {
    const run = (definition) => runTests([row(ADD)], { languages: { lua: { ...LUA, ...definition } } });
    await expect(run({ run: "no-such-lua {file}" })).rejects.toThrow("no-such-lua was not found on the PATH");
    await expect(run({ run: "lua -l no_such_module {file}" })).rejects.toThrow(
      /`print` fails.*no_such_module/s,
    );
    await expect(run({ run: "lua -l no_such_module {file}", print: undefined })).rejects.toThrow(
      "any program fails",
    );
  });

  test("doctor names it, and a configuration that was only found needs trust", async () => {
    const { checks } = await doctor({ languages: { lua: LUA } });
    expect(checks.find(({ name }) => name === "lua")).toMatchObject({ status: "ok" });
    const cwd = scratch();
    const config = file("assize.config.yaml", JSON.stringify({ languages: { lua: LUA } }), cwd);
    file("samples.jsonl", jsonl([row(ADD)]), cwd);
    const found = await assize(["test", "samples.jsonl"], { cwd });
    expect(found).toMatchObject({ status: 2, stderr: expect.stringContaining("languages") });
    const named = await assize(["test", "samples.jsonl", "--config", config, "--json"], { cwd });
    expect(JSON.parse(named.stdout).metrics.tests.mean).toBe(1);
  });

  test.skipIf(lacksRedis())("a worker runs it only by the same definition", async () => {
    const { url: queue } = await startRedis();
    await openWorker(queue, { languages: { lua: LUA } });
    expect(outcomes(await runTests([row(ADD)], { queue, languages: { lua: LUA } }))).toEqual(["pass"]);
    await expect(runTests([row(ADD)], { queue, languages: { lua: PLAIN } })).rejects.toThrow(
      "another definition",
    );
  });
});

test.skipIf(lacksToolchain("cpp"))(
  "a compiled language is built once, and its errors are quoted",
  async () => {
    const languages = {
      ansi: {
        extension: ".c",
        aliases: ["c89"],
        build: "cc -ansi {file} -o main",
        run: "./main",
        example: "int main(void) { return 0; }",
      },
    };
    const tests = "#include <assert.h>\nint main(void) { assert(add(1, 2) == 3); return 0; }";
    const scores = await runTests(
      [
        ...["a + b", "a - b", "nothing"].map((sum) =>
          row(`int add(int a, int b) { return ${sum}; }`, tests, "c89"),
        ),
        row(
          'int puts(const char *);\nint main(void) { puts("a"); return 0; }',
          [{ stdin: "", stdout: "a" }],
          "ansi",
        ),
      ],
      { languages },
    );
    expect(outcomes(scores)).toEqual(["pass", "fail", "error", "pass"]);
    expect(scores[2].reason).toContain("nothing");
  },
);

test.each([
  ["lua:\n    extension: lua", /line 3: languages\.lua\.run: must be the shell line/],
  ["lua: lua {file}", /line 2: languages\.lua: must hold at least extension and run/],
  ["lua: { extension: lua, run: lua, runs: 2 }", /line 2: languages\.lua\.runs/],
  ["lua: { extension: a/b, run: lua }", /extension: must be one word/],
  ["lua: { extension: lua, run: lua, print: print(1) }", /print: must print \{text\}/],
  ["lua: { extension: lua, run: lua, readable: [lib] }", /readable\.0: must start with \//],
  ["py: { extension: py, run: pypy }", /languages\.py: Python can be run already/],
  ["lua: { extension: lua, run: lua, aliases: [rb] }", /"rb" means Ruby/],
])("refuses %j", (text, message) =>
  expect(
    runTests([row(ADD)], { languages: file("languages.yaml", `languages:\n  ${text}\n`) }),
  ).rejects.toThrow(message),
);
