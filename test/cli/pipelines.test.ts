import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { examplePackages } from "../../scripts/test-tools.js";
import { CONFIG_FILE } from "../../src/commands/shared/config-keys.js";
import { compare, init, score } from "../../src/index.js";
import { fakeJudge } from "../../src/testing/fake-judge.js";
import { matchers } from "../../src/testing/matchers.js";
import { assize } from "../support/command.js";
import { file, lacks, ROOT, readJson, samples, scratch } from "../support/files.js";

expect.extend(matchers);
const row = { problem: "Add two numbers.", code: "def add(a, b):\n    return a + b" };

async function scored(metrics, script, rows = [row]) {
  const { judge, calls } = await fakeJudge(script);
  const { results } = await score(rows, { metrics, judge });
  return { calls, scores: results.flatMap(({ scores }) => Object.values(scores)) };
}

describe("the fake judge", () => {
  test.each([
    ["correctness", 3, {}],
    ["usefulness", 0, {}],
    ["effort", 5, {}],
    ["faults", 0.45, {}],
    ["faults", 1, {}],
    ["pass-fail", 0, {}],
    ["pass-fail", 1, {}],
    ["description", 2, { reference: "A ring.", description: "A circle." }],
    ["patch", 1, { code: undefined, patch: "--- a\n+++ b\n@@ -1 +1 @@\n-x\n+y" }],
    ["instructions", 0, { instructions: ["Be friendly to beginners."] }],
    [join(ROOT, "examples/readability.yaml"), 4, {}],
  ])("gives %s the score %d, from one answer", async (metric, value, fields) => {
    const { scores, calls } = await scored(metric, [value], [{ ...row, ...fields }]);
    expect([scores[0].value, calls.length]).toEqual([value, 1]);
  });

  test("records calls, fails as scripted, and leaves the cache alone", async () => {
    const causes = ["unreadable", "truncated", "refused", "too_long", "provider_error"];
    const script = ({ code }) => [...causes.map((fail) => ({ fail })), "Score: 2"][Number(code.at(-1))];
    const { scores, calls } = await scored("correctness", script, samples(6));
    expect(scores.map(({ cause, value }) => cause ?? value)).toEqual([...causes, 2]);
    expect(calls.map(({ code }) => code).sort()).toEqual(samples(6).map(({ code }) => code));
    expect(readdirSync(process.env.ASSIZE_CACHE_DIR)).toEqual([]);
  });

  test("lifts the verdict of the sample that it grades well", async () => {
    const rows = ["+", "-"].map((sign) => ({
      task_id: "add",
      problem: row.problem,
      code: `def add(a: int, b: int):\n    return a ${sign} b`,
    }));
    const { scores } = await scored("verdict", ({ code }) => (code.includes("+") ? 4 : 0), rows);
    expect(scores[0].value).toBeGreaterThan(2 * scores[1].value);
    const [{ grade, outputs }] = Object.values(scores[0].opinions);
    expect([grade, outputs]).toEqual([4, undefined]);
  });

  test("ends the run when its script has no answer", async () => {
    await expect(scored("correctness", [4], samples(2))).rejects.toThrow("no answer for call 2");
  });

  test.each([
    [{ prefer: "a + b" }, "b"],
    [{ winner: "first" }, "tie"],
  ])("answers %j on a pair", async (script, winner) => {
    const pair = { problem: row.problem, a: "a - b", b: "a + b" };
    expect((await compare([pair], { judge: (await fakeJudge(script)).judge })).results[0].winner).toBe(
      winner,
    );
  });
});

describe("the matchers", () => {
  test("pass, or fail with the reason", async () => {
    const { judge } = await fakeJudge({ score: 2, prefer: "a + b", reason: "It misses a case." });
    await expect(row).toScoreAtLeast("correctness", 2, { judge });
    await expect(row).not.toScoreAtLeast("correctness", 3, { judge });
    await expect(row).toBeat("a - b", { judge, k: 1 });
    await expect(row.code).toPassTests("assert add(1, 2) == 3");
    await expect(expect(row).toScoreAtLeast("correctness", 3, { judge })).rejects.toThrow(
      "correctness is 2, and must be at least 3.\nIt misses a case.",
    );
    await expect(expect(row).not.toBeat("a - b", { judge })).rejects.toThrow("It misses a case.");
  });

  test("fail when there is no verdict, under .not too", async () => {
    const { judge } = await fakeJudge({ fail: "refused" });
    const rules = ["Do not use a for loop.", "Be friendly to beginners."];
    for (const subject of [() => expect(row), () => expect(row).not]) {
      await expect(subject().toScoreAtLeast("correctness", 1, { judge })).rejects.toThrow(
        "no verdict (refused)",
      );
      await expect(subject().toScoreAtLeast("verdict", 0.3, { judge })).rejects.toThrow(
        /no verdict.*The fake judge refuses/,
      );
      await expect(subject().toBeat("a - b", { judge })).rejects.toThrow("no verdict (refused)");
      await expect(subject().toFollowInstructions(rules, { judge })).rejects.toThrow("no verdict");
    }
  });
});

describe("init and the schemas", () => {
  // Zod's intersections let unknown keys through, so each part of allOf is checked by itself.
  function accepts(kind, text) {
    const { allOf = [], ...rest } = readJson(join(ROOT, `dist/schemas/${kind}.json`));
    return [rest, ...allOf].every((part) => z.fromJSONSchema(part).safeParse(parse(text)).success);
  }

  test("init writes files that run with no key, and never overwrites", async () => {
    const { cwd } = await assize(["init"]);
    const { models } = JSON.parse((await assize(["score", "--json"], { cwd })).stdout).metrics.verdict;
    expect(models.careful.mean).toBeGreaterThan(models.hasty.mean + 0.5);
    expect((await scored(join(cwd, "readability.yaml"), 5)).scores[0].value).toBe(5);
    for (const name of ["assize.config.yaml", "readability.yaml"]) {
      const text = readFileSync(join(cwd, name), "utf8");
      const schema = z.fromJSONSchema(readJson(join(cwd, /\$schema=(.*)/.exec(text)[1])));
      expect(schema.safeParse(parse(text)).success).toBe(true);
    }
    const mine = file("samples.jsonl", "mine", cwd);
    expect([(await init(cwd)).written, readFileSync(mine, "utf8")]).toEqual([[], "mine"]);
  });

  test.each([
    [readFileSync(join(ROOT, "examples/assize.config.yaml"), "utf8"), true],
    ["# nothing", true],
    ["max-tokens: 9\nmax_cost: 1\nfail_under: { tests: 1 }\nmetric: tests\nk: 1\nout:", true],
    ["judge: [local, { model: compatible:m, base-url: u }]\ngenerate: { model: a, top_p: 1 }", true],
    ["languages: { lua: { extension: lua, run: lua, env: { LUA_PATH: a } } }", true],
    ["languages: { lua: { extension: lua } }", false],
    ["judge: { name: x }", false],
    ["judge: { model: m, urll: u }", false],
    ["max_tokens: 0", false],
    ["reasoning: lots", false],
    ["sandbox: false", false],
    ["metricks: tests", false],
  ])("the schema and the reader agree on the configuration %j", (text, isValid) => {
    expect([accepts("config", text), CONFIG_FILE.safeParse(parse(text) ?? {}).success]).toEqual([
      isValid,
      isValid,
    ]);
  });

  test("the rubric's schema takes every rubric that we ship, and no bad one", () => {
    const paths = [
      ...readdirSync(join(ROOT, "rubrics")).map((name) => `rubrics/${name}`),
      "examples/readability.yaml",
    ];
    const good = [
      ...paths.map((path) => readFileSync(join(ROOT, path), "utf8")),
      "criteria: x\nscale: [1, 5]",
    ];
    const bad = [
      "criteria: x",
      "scale: [1, 5]",
      "criteria: x\nscale: [1]",
      "criteria: x\nscale: [1, 5]\nstep: 1",
    ];
    expect(good.filter((text) => !accepts("rubric", text))).toEqual([]);
    expect(bad.filter((text) => accepts("rubric", text))).toEqual([]);
  });
});

const packages = { promptfoo: await examplePackages("promptfoo"), "ai-sdk": await examplePackages("ai-sdk") };

describe.skipIf(lacks("the examples' packages", Object.values(packages).every(Boolean)))(
  "the examples",
  () => {
    /** Runs Node in a copy of the example, where Assize and `dependency` are installed. */
    function runExample(name, dependency, args, env = {}) {
      const cwd = scratch();
      cpSync(join(ROOT, "examples", name), cwd, {
        recursive: true,
        filter: (path) => !path.endsWith("node_modules"),
      });
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(ROOT, join(cwd, "node_modules/assize"));
      symlinkSync(join(packages[name], dependency), join(cwd, "node_modules", dependency));
      const offline = ["--import", join(ROOT, "test/support/offline.js")];
      const options = { cwd, encoding: "utf8", env: { ...process.env, ...env }, timeout: 150_000 };
      return { cwd, ...spawnSync(process.execPath, [...offline, ...args], options) };
    }

    test("promptfoo passes the right answer, and fails the wrong one with the reason", () => {
      const args = ["node_modules/promptfoo/dist/src/entrypoint.js", "eval", "--no-table", "-o", "out.json"];
      const { cwd, status, stdout, stderr } = runExample("promptfoo", "promptfoo", args, {
        PROMPTFOO_CONFIG_DIR: scratch(),
        PROMPTFOO_DISABLE_TELEMETRY: "1",
        PROMPTFOO_DISABLE_UPDATE: "1",
        PROMPTFOO_DISABLE_SHARING: "1",
        // Its lean install has no binary for SQLite, and finds ours here.
        NODE_PATH: join(ROOT, "node_modules"),
      });
      expect(status, stdout + stderr).toBe(100);
      const [right, wrong] = readJson(join(cwd, "out.json")).results.results.sort(
        (a, b) => a.testIdx - b.testIdx,
      );
      expect([right.success, wrong.success]).toEqual([true, false]);
      expect(wrong.gradingResult.reason).toMatch(/verdict is 0.*clamp\(12, 0, 10\)/s);
    });

    test("the AI SDK app picks the one right answer of three", () => {
      const { stdout, stderr } = runExample("ai-sdk", "ai", ["app.js"]);
      expect(stdout, stderr).toMatch(/^def clamp\(x, low, high\):\n {4}return max\(low, min\(x, high\)\)/);
    });
  },
);
