/** Installs the package with npm, in empty folders whose paths have spaces. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { assize } from "../support/command.js";
import { file, jsonl, ROOT, readJsonl, scratch } from "../support/files.js";
import { stub } from "../support/stub.js";
import { lacksToolchain } from "../support/toolchains.js";
import { newUser } from "./user.js";

const MOST_MIB = 350;
const NOT_IN_A_CLONE = [".git", "node_modules", "build", "dist", "assize-runs", ".env"];
const NPM_INSTALL = ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund"];

const home = mkdtempSync(join(tmpdir(), "assize user "));
const user = newUser(home);
const project = user.folder("project");
const prefix = user.folder("prefix");
let packed;

async function commitWorkingTree() {
  const repository = user.folder("repository");
  for (const name of readdirSync(ROOT).filter((each) => !NOT_IN_A_CLONE.includes(each)))
    cpSync(join(ROOT, name), join(repository, name), { recursive: true });
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "."], ["commit", "--quiet", "--message=All"]])
    await user.run(repository, "git", ...settings.flatMap((each) => ["-c", each]), ...args);
  return `git+${pathToFileURL(repository)}`;
}

beforeAll(async () => {
  await user.run(project, ...NPM_INSTALL, "--prefix=.", await commitWorkingTree());

  // Its scripts would build dist again, under the other tests.
  const pack = ["pack", "--json", "--ignore-scripts", "--pack-destination", home];
  [packed] = JSON.parse(execFileSync("npm", pack, { cwd: ROOT, encoding: "utf8" }));
  const flags = ["--global", "--prefix", prefix, "--ignore-scripts"];
  await user.run(home, ...NPM_INSTALL, ...flags, join(home, packed.filename));
  await user.run(home, "chmod", "-R", "a-w", prefix);
});

afterAll(() => {
  execFileSync("chmod", ["-R", "u+w", prefix]);
  rmSync(home, { recursive: true });
});

describe.each([
  ["from a git URL", project, "node_modules/.bin/assize"],
  ["from the tarball, global and read-only", prefix, "bin/assize"],
])("installed %s", (name, folder, command) => {
  test("it judges and runs code", async () => {
    const judge = await stub();
    const rows = [
      ["python", "def f(n):\n    return n + 1"],
      ["python", "def f(n):\n    return n"],
      ["typescript", "const f = (n: number): number => n + 1;"],
    ].map(([language, code]) => ({
      task_id: language,
      problem: `Add one, ${name}.`,
      language,
      code,
      entry_point: "f",
      tests: [{ args: [1], expected: 2 }],
    }));
    const work = user.folder(`work ${name}`);
    file("samples.jsonl", jsonl(rows), work);

    const args = ["score", "samples.jsonl", "-m", "tests", ...judge.flags, "--no-cache", "--out=run"];
    await user.run(work, join(folder, command), ...args);

    const scores = readJsonl(join(work, "run/results.jsonl")).map((result) => result.scores);
    expect(scores.map(({ tests }) => tests.outcome)).toEqual(["pass", "fail", "pass"]);
    expect(scores.map(({ correctness }) => correctness.value)).toEqual([3, 3, 3]);
    expect(readFileSync(join(work, "run/report.html"), "utf8")).toContain("correctness");
  });

  test(`it takes at most ${MOST_MIB} MiB`, () => {
    const kib = Number.parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }), 10);
    expect(kib / 1024).toBeLessThan(MOST_MIB);
  });
});

test.skipIf(lacksToolchain("cpp"))(
  "installs in different places share their cached executions of C++",
  async () => {
    const random = "#include <random>\nunsigned f() { return std::random_device()(); }";
    const row = { language: "cpp", code: random, entry_point: "f", tests: [{ args: [], expected: -1 }] };
    const samples = file("samples.jsonl", jsonl([row]));
    const { cwd } = await assize(["score", samples, "-m", "tests", "--out", "run"]);
    const results = readJsonl(join(cwd, "run/results.jsonl"));

    const work = scratch();
    execFileSync(join(prefix, "bin/assize"), ["score", samples, "-m", "tests", "--out", work], {
      stdio: "pipe",
    });
    expect(results[0].scores.tests.outcome).toBe("fail");
    expect(readJsonl(join(work, "results.jsonl"))[0].scores.tests.reason).toBe(
      results[0].scores.tests.reason,
    );
  },
);

test("the tarball holds what the command needs, and no leftovers", () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths).toEqual(
    expect.arrayContaining([
      "dist/cli/main.js",
      "dist/index.d.ts",
      "rubrics/correctness.yaml",
      "rules/effort.yaml",
      "dist/schemas/config.json",
      "templates/samples.jsonl",
      "LICENSE",
    ]),
  );
  expect(
    paths.filter((path) => /\.test\.ts$|\.map$|__pycache__|compiled\/|node_modules|assize-runs/.test(path)),
  ).toEqual([]);
});

describe("in a user's project", () => {
  beforeAll(() => cpSync(join(ROOT, "test/fixtures/typed-project"), project, { recursive: true }));

  const typeErrors = (...flags) =>
    spawnSync(join(ROOT, "node_modules/.bin/tsc"), flags, { cwd: project, encoding: "utf8" }).stdout;

  test("the types pass strict checks, with no other package's types", () => {
    expect(typeErrors("--project", "tsconfig.json")).toBe("");
  });

  test("they import no other package, and hold no `any`", () => {
    const dist = join(project, "node_modules/assize/dist");
    const paths = readdirSync(dist, { recursive: true }).filter((path) => path.endsWith(".d.ts"));
    const types = paths.map((path) => readFileSync(join(dist, path), "utf8")).join("");
    const code = types.replace(/\/\*\*.*?\*\//gs, "");
    expect(code.match(/(from |import[ (])['"][^.].*/g)).toBeNull();
    // Vitest's own declaration has this one, and ours must repeat it.
    expect(code.match(/\S.*\bany\b.*?>?/g)).toEqual(["interface Matchers<T = any>"]);
  });

  test("CommonJS can import each entry point", async () => {
    const script = `Promise.all([import("assize"), import("assize/testing"), import("assize/vitest")])
      .then(([main, testing, vitest]) => console.log(typeof main.score, typeof testing.fakeJudge, typeof vitest.createMatchers))`;
    expect(await user.run(project, process.execPath, "--eval", script)).toBe("function function function\n");
  });
});
