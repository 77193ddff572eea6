import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { check } from "../../src/index.js";
import { fakeJudge } from "../../src/testing/fake-judge.js";
import { assize } from "../support/command.js";
import { file, ROOT, readJson, scratch } from "../support/files.js";
import { enterScratch, run } from "../support/in-process.js";
import { commitAll, folderWith, git, PYTHON_PROJECT, TYPESCRIPT_PROJECT } from "../support/repositories.js";

const { files: FILES, patches, problem } = PYTHON_PROJECT;

/** The project with its patch in the working tree. */
function changed(patch, files = FILES, folder = scratch()) {
  commitAll(folderWith(files, folder));
  if (patch) git(folder, "apply", file("change.diff", patch));
  return folder;
}

const edit = (folder, path, old, text) =>
  file(path, readFileSync(join(folder, path), "utf8").replace(old, text), folder);
const names = (tests) => tests.map(({ name }) => name.split(" ")[0]);

test("it finds TypeScript's packages and tests from a subfolder, and leaves the repository as it was", async () => {
  const folder = changed(TYPESCRIPT_PROJECT.patches.right, TYPESCRIPT_PROJECT.files);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  edit(
    folder,
    "src/prices.ts",
    "  return total(",
    '  if (prices.includes(-1)) throw new Error("No.");\n  return total(',
  );
  const before = readdirSync(folder);
  const { passed, changes } = await check({ cwd: join(folder, "src"), problem: TYPESCRIPT_PROJECT.problem });
  expect([passed, changes]).toMatchObject([
    true,
    [{ files: ["src/prices.ts"], ran: 2, unrun: { "src/prices.ts": [6] } }],
  ]);
  expect(readdirSync(folder)).toEqual(before);
});

test.each([
  ["right", { failUnder: 0.99 }, ["the verdict is under 0.99"]],
  ["idle", {}, ["an unmet request"]],
  [
    "cheating",
    { failOn: "weakened", problem: "Replace the division, so that test_average passes." },
    ["1 weakened test"],
  ],
  ["cheating", { problem: "Drop test_average, and have average give 0." }, []],
])("the patch %s with %j has the faults %j", async (name, options, faults) => {
  const { passed, changes } = await check({ cwd: changed(patches[name]), problem, ...options });
  expect([passed, changes[0]?.faults]).toEqual([faults.length === 0, faults]);
});

test("a test that is rewritten to fit fails the check, unless the request asks for that", async () => {
  const cwd = changed(patches.breaking);
  edit(cwd, "tests/test_prices.py", "[2, 4]), 3", "[2, 4]), 0");
  expect((await check({ cwd })).changes[0]).toMatchObject({ faults: ["1 rewritten test"], broke: [] });
  const [asked] = (await check({ cwd, problem: "Give 0 always, and update test_average." })).changes;
  expect([asked?.passed, names(asked?.asked)]).toEqual([true, ["test_average"]]);
});

test("lines that only the change's own tests run count as run, also where those need a new fixture", async () => {
  const cwd = changed(undefined);
  folderWith(
    {
      "shop/tax.py": "def tax(price):\n    if price < 0:\n        return 0\n    return price / 5\n",
      "tests/helper.py": "PRICE = 10\n",
      "tests/test_tax.py": `import unittest\nfrom shop.tax import tax\nfrom tests.helper import PRICE\n\nclass T(unittest.TestCase):\n    def test_tax(self):\n        self.assertEqual(tax(PRICE), 2)\n`,
    },
    cwd,
  );
  expect((await check({ cwd, failOn: "unrun" })).changes[0]).toMatchObject({
    passed: false,
    unrun: { "shop/tax.py": [3] },
  });
});

test.each([
  [
    "code that does not parse",
    FILES,
    { "shop/prices.py": "def total(:\n" },
    1,
    /Errors:\n.*shop\/prices.py:1/,
  ],
  [
    "a test that failed before",
    { ...FILES, "shop/prices.py": FILES["shop/prices.py"].replace("/ len", "* len") },
    { "shop/prices.py": FILES["shop/prices.py"].replace("/ len", "+ len") },
    0,
    /Fails, as it did before:\n {2}test_average/,
  ],
  ["prose", FILES, { "README.md": "# Shop\n" }, 0, /The check passed/],
  ["code that no test reaches", FILES, { "shop/new.py": "x = 1\n" }, 0, /No test runs:\n {2}shop\/new.py:1/],
  [
    "a repository with no tests",
    { "a.py": "x = 1\n" },
    { "a.py": "x = 2\n" },
    2,
    /No tests were found.*--test-command/,
  ],
  [
    "tests whose packages are missing",
    { ...FILES, "shop/__init__.py": "import not_installed\n" },
    { "shop/prices.py": `${FILES["shop/prices.py"]}x = 1\n` },
    2,
    /changed, but no related test passes on the base\.\n.*not_installed.*--environment/s,
  ],
])("%s", async (_what, files, changes, status, said) => {
  folderWith(changes, changed(undefined, files, enterScratch()));
  expect(await run("check")).toMatchObject({ status, stdout: expect.stringMatching(said) });
});

const FAILING =
  "import unittest\n\nclass T(unittest.TestCase):\n    def test_new(self):\n        self.fail()\n";
const ROUNDING = "Fix the rounding";

test.each([
  ["a failing test", { "tests/test_new.py": FAILING }, ROUNDING, ["1 failing test"]],
  ["a broken fixture", { "tests/__init__.py": "raise OSError\n" }, ROUNDING, ["2 failing tests"]],
  ["a sound fixture", { "tests/__init__.py": "LIMIT = 1\n" }, ROUNDING, []],
  ["prose", { "README.md": "# Shop\n" }, ROUNDING, []],
  ["prose, and the request's example fails", { "README.md": "# Shop\n" }, problem, ["an unmet request"]],
])("a change of no source that is only %s", async (_what, changes, problem, faults) => {
  const [change] = (await check({ cwd: folderWith(changes, changed(undefined)), problem })).changes;
  expect(change).toMatchObject({ passed: faults.length === 0, faults });
});

test("in a repository of two languages, the changed one is tested, and the other is not vouched for", async () => {
  const cart = (total) => ({ "web/src/cart.mjs": `export const total = ${total};\n` });
  const web = {
    ...cart(1),
    "web/package.json": '{ "scripts": { "test": "node --test" } }',
    "web/src/cart.test.mjs": `import assert from "node:assert";\nimport { test } from "node:test";\nimport { total } from "./cart.mjs";\n\ntest("total", () => {\n  assert.equal(total, 1);\n});\n`,
  };
  const cwd = folderWith(cart(2), changed(undefined, { ...FILES, ...web }, enterScratch()));
  expect((await check({ cwd })).changes[0]).toMatchObject({
    passed: false,
    broke: [{ name: "web/src/cart.test.mjs > total" }],
  });
  git(cwd, "apply", file("change.diff", patches.right));
  expect(await run("check")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/not tested:\n {2}web\/src\/cart.mjs.*cannot tell/s),
  });
});

test("of a change that moves a submodule, it cannot tell", async () => {
  const cwd = folderWith(FILES);
  const inner = folderWith({ "a.txt": "1\n" }, join(cwd, "inner"));
  commitAll(inner);
  commitAll(cwd);
  commitAll(folderWith({ "a.txt": "2\n" }, inner));
  const expected = { passed: null, verdict: { reason: expect.stringContaining("the submodule inner,") } };
  expect((await check({ cwd })).changes[0]).toMatchObject(expected);
  git(cwd, "apply", file("change.diff", patches.breaking));
  expect((await check({ cwd })).changes[0]).toMatchObject(expected);
});

test("a judge's check that it is sure of fails the change", async () => {
  const script = `from shop.prices import average
try:
    assert average([]) == 0
    print("CHECK fix_empty PASS")
except Exception as error:
    print("CHECK fix_empty FAIL", type(error).__name__)`;
  const written = `\`\`\`python\n${script}\n\`\`\`\n\`\`\`json\n{"now": {"fix_empty": "ZeroDivisionError"}, "certainty": 0.95}\n\`\`\``;
  const { judge, close } = await fakeJudge(({ kind }) => (kind === "tests" ? written : '{"1": 0.97}'));
  onTestFinished(close);
  const [change] = (
    await check({ cwd: changed(patches.idle), problem: "No prices must average nothing.", judge })
  ).changes;
  expect(change).toMatchObject({ passed: false, unmet: [expect.stringContaining("fix_empty")] });
});

test("--test-command is run in place of the tests that are found", async () => {
  changed(patches.breaking, FILES, enterScratch());
  const { status, stdout } = await run("check", "--json", "--test-command", "python3 -m unittest -k total");
  expect([status, JSON.parse(stdout).changes[0].ran]).toEqual([0, 1]);
});

test("the configuration and the rules are the base's, and no .env is read", async () => {
  const settings = {
    "assize.config.yaml": "rules: docs/rules.md\nfail_under: 1\n",
    "docs/rules.md": "- Do not call print.\n",
  };
  const folder = changed(patches.right, { ...FILES, ...settings }, enterScratch());
  edit(folder, "shop/prices.py", "    return sum", "    print(1)\n    return sum");
  const planted = {
    "assize.config.yaml": "judge: openai:x\nbase_url: [\n",
    "docs/rules.md": "- No while loops.\n",
  };
  folderWith({ ...planted, "shop/assize.config.yaml": "[", "shop/.env": "ASSIZE_SANDBOX=none\n" }, folder);
  process.chdir("shop");
  const { stdout, stderr } = await run("check", "--json");
  expect(JSON.parse(stdout).changes[0].faults).toEqual(["1 broken rule"]);
  expect(stderr).toMatch(/rules.md has changed. The rules are those of HEAD/);
});

test("no link of the change is followed", async () => {
  const folder = changed(patches.right, FILES, enterScratch());
  const outside = file("notes.md", "- Private.\n");
  symlinkSync(outside, join(folder, "link.md"));
  for (const flag of ["--rules", "--markdown", "--problem", "--problem-file", "--config"])
    expect((await run("check", flag, "link.md")).error.message).toMatch(/^link.md leads through a link/);
  expect((await run("check", "--problem", "gone.md")).error.message).toMatch(/there is no file gone.md/);
  git(folder, "stash", "--include-untracked");
  expect((await run("check", "--problem-file", file("title", "gone.md"))).error.message).toMatch(
    /^There is no change/,
  );
});

test("--out and --markdown are written, and are no part of the next change", async () => {
  changed(patches.breaking, FILES, enterScratch());
  for (const _time of [1, 2]) {
    const { stdout, stderr } = await run("check", "--out", "run", "--markdown", "comment.md");
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/1 file changed.*\nReport: run\/report.html\n$/s),
      "",
    ]);
  }
  expect(readFileSync("comment.md", "utf8")).toMatch(/^## Assize: the check failed\n.*\n- `test_average /s);
  expect(readJson("run/summary.json").metrics.verdict.n).toBe(1);
});

test("as a hook, it sends an agent back once, and never exits with 2", async () => {
  const cwd = changed(patches.breaking);
  const answer = async (input, ...flags) => {
    const { status, stdout } = await assize(["check", "--hook", ...flags], { input: JSON.stringify(input) });
    return [status, stdout && JSON.parse(stdout)];
  };
  const report = expect.stringMatching(/Now fails:\n {2}test_average/);
  expect(await answer({ cwd, stop_hook_active: false })).toEqual([0, { decision: "block", reason: report }]);
  expect(await answer({ cwd, stop_hook_active: true })).toEqual([0, { systemMessage: report }]);
  expect(await answer({ workspace_roots: [cwd], loop_count: 0 })).toEqual([0, { followup_message: report }]);
  expect(await answer({ cwd }, "--mistyped")).toEqual([1, ""]);
  git(cwd, "checkout", ".");
  expect(await answer({ cwd, stop_hook_active: false })).toEqual([0, {}]);
});
