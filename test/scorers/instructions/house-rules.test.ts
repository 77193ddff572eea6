import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { score } from "../../../src/index.js";
import { readAnswer } from "../../../src/scorers/instructions/checks/answer.js";
import { decide } from "../../../src/scorers/instructions/checks/decide.js";
import { search } from "../../../src/scorers/instructions/checks/search.js";
import { readHouseRule } from "../../../src/scorers/instructions/house/read.js";
import { assize } from "../../support/command.js";
import { file, jsonl, scratch } from "../../support/files.js";
import { diffOf, folderWith } from "../../support/repositories.js";
import { stub } from "../../support/stub.js";
import { WORDING_IN } from "./wording.js";

const CASES = join(import.meta.dirname, "../../fixtures/cases/files");

/** The lines that break a check; or else whether it is followed. */
const outcome = ({ passed, lines }) => lines?.join(" ") ?? passed;

async function checksOf(row, rules, options = {}) {
  const { results } = await score([row], { rules, judge: "none", ...options, metrics: "instructions" });
  return results[0].scores.instructions.checks;
}

const outcomesOf = async (language, code, rules) => (await checksOf({ language, code }, rules)).map(outcome);

describe("a team's lists", () => {
  const run = async (name) => {
    const rules = join(CASES, `${name}.md`);
    const { results } = await score(join(CASES, "house-rules.samples.jsonl"), { rules, judge: "none" });
    return results.map(({ scores }) => scores.instructions.checks.map(outcome));
  };

  test("in sentences", async () => {
    expect(await run("house-rules")).toEqual([
      Array(10).fill(true),
      ["7 8", "9", "8", "9", "7", "2 13", true, "7 8", "7", "11"],
      [true, "10", true, true, true, true, true, null, true, true],
    ]);
  });

  test("in few words", async () => {
    const T = true;
    expect(await run("house-rules-terse")).toEqual([
      Array(22).fill(T),
      [
        "7 8",
        "9",
        "8",
        "3",
        "11",
        "11",
        "11",
        T,
        "5",
        T,
        "8",
        "7",
        "10",
        false,
        "6",
        "9",
        T,
        "9",
        T,
        "8",
        "4",
        "12",
      ],
      [T, "10", T, "3", "9", T, T, T, T, T, null, T, T, false, T, T, T, T, T, T, T, T],
    ]);
  });

  test("the terminal and the page lead with a count for each rule", async () => {
    const cwd = scratch();
    const flags = ["--rules", join(CASES, "house-rules.md"), "--judge", "none", "--out", "run"];
    const { stdout } = await assize(["score", join(CASES, "house-rules.samples.jsonl"), ...flags], { cwd });
    const page = readFileSync(join(cwd, "run/report.html"), "utf8");
    expect(stdout).toMatch(
      /^9 of 10 rules are broken, by 2 of 3 samples.*No `console.log` in committed code\.\W+2\W+2\W+1\b.*CSR/s,
    );
    expect(page).toMatch(/9 of 10 rules are broken.*Samples that break each rule.*CSR/s);
    expect(page.match(/data-note="[^"]*breaks 1: Never use any/g)).toHaveLength(2);
  });
});

// biome-ignore format: a table
test.each([
  ["python", "def f(a=[]):\n    print(a)\n    print(a)", "No mutable defaults or `print` calls.", "1 2 3"],
  ["python", "def f(a):\n    print(a)", "Use the logger, not `print`, because nobody reads it.", "2"],
  ["python", "def f(a):\n    print(a)", "No `print` in request handlers.", null],
  ["python", "def f(a):\n    return a", "No `print` in request handlers.", true],
  ["python", "def f(a):\n    print(a)", "No `print`. Scripts are exempt.", null],
  ["python", "def f(a):\n    print(a)", "No `print`. Keep it simple.", "2"],
  ["python", "def f(a):\n    return a", "No `print`. Keep it simple.", null],
  ["python", "def f(a):\n    assert a", "No `assert`, except in tests.", "2"],
  ["python", "def test_f():\n    assert 1", "No `assert`, except in tests.", true],
  ["python", "import pytest\ndef helper(a):\n    assert a", "No `assert`, except in tests.", true],
  ["python", "import orjson\nx = reply.json()", "Don't use `json`; use orjson.", true],
  ["python", "class a:\n    def B(self): pass", "snake_case for functions, PascalCase for classes", "1 2"],
  ["python", "import sys\nimport os\n", "Imports must be sorted.", "1"],
  ["python", "def f():\n    print(1", "No mutable defaults.", null],
  ["typescript", "try { f(); } catch { /* it is gone already */ }", "No empty catch blocks.", null],
  ["typescript", "const a = <number>b;\nconst c = [1] as const;", "No type assertions (except `as const`).", "1"],
  ["typescript", "for (const a of b) f(a);", "Use `map` instead of `for` loops.", null],
  ["typescript", 'import m from "left-pad";', "Don't use `left-pad`.", "1"],
  ["typescript", "const f = (a) => a;\n\nconst g = (b) => b;", "Functions take at most 3 parameters and are at most 2 lines long.", true],
  ["typescript", "const f = (a) => a;\n\nconst g = (b) => b;", "Functions under 9 lines and files under 3 lines.", "3"],
  ["typescript", "const entry = (a) => {\n  const idle = a;\n};", "No unused variables.", "2"],
  ["go", "package a\nvar a any", "Write `any`, not `interface{}`.", true],
  ["go", "package main\nfunc main() { panic(1) }", "No `panic` outside `main`.", true],
  ["go", "package a\nfunc F() { panic(1) }", "Only `main` may call `panic`.", "2"],
  ["go", "package a\nfunc F() { for { func() { defer g() }() } }", "No `defer` in loops.", true],
  ["go", "package a\nfunc F(a, b bool) { if a && b { g() } }", "Cyclomatic complexity under 3.", "2"],
  ["go", "package a\nfunc F(a, b bool) { if a && b { g() } }", "Cyclomatic complexity of at most 3.", true],
  ["go", "package a\nfunc F() { g() }", "Every goroutine must have a way to stop.", true],
  ["go", "package a\nfunc F() { go g() }", "Every goroutine must have a way to stop.", null],
])("%s: %j under %j", async (language, code, rule, expected) => {
  expect(await outcomesOf(language, code, [rule])).toEqual([expected]);
});

// biome-ignore format: a table
test.each([
  ["python", "Docstrings are not required.", "You may use `print`.", "`print` is fine in scripts.", "Type hints are optional.", "Use type hints for class attributes.", "No docstrings.", "No `print` in docstrings.", "Do not avoid f-strings.", "Use f-strings or `format`.", "Lines under 100 characters in code and 72 in comments."],
  ["typescript", "Default exports are fine for pages.", "Use default exports.", "Functions need not have return types.", "Components must be used for all markup."],
  ["go", "Goroutines should be used for I/O.", "Do not wrap errors.", "It is fine to panic.", "At least 3 methods per interface."],
])("in %s, what lifts a rule or says another is not read as it", (language, ...texts) => {
  expect(texts.filter((text) => readHouseRule(text, WORDING_IN[language]))).toEqual([]);
});

test("any text gets a reading or none", () => {
  const words =
    "no not use `any` print , ; and or ( ) ` 3 max except in tests instead of ruff: pattern: —".split(" ");
  const texts = fc.array(fc.oneof(fc.constantFrom(...words), fc.string()), { maxLength: 10 });
  const isWhole = (parts) => readHouseRule(parts.join(" "), WORDING_IN.python)?.rules?.length !== 0;
  fc.assert(fc.property(texts, isWhole), { seed: 1, numRuns: 300 });
});

test.each(["python", "typescript", "go"])(
  "every topic of %s finds its offence in a program that has them all",
  async (name) => {
    const code = readFileSync(join(CASES, `../../house-rules/${name}.txt`), "utf8");
    const answer = await readAnswer(`\`\`\`${name}\n${code}\`\`\``, name);
    const rules = WORDING_IN[name].topics
      .filter(({ means }) => !means)
      .map((topic) => ({ kind: "search", ...(topic.upTo?.(1) ?? topic) }));
    const found = await search(rules, answer);
    const missed = rules.filter(
      (rule) => rule.breaks.length > 0 && decide(rule, answer, found).passed !== false,
    );
    expect(missed.map((rule) => `${rule.name}: ${decide(rule, answer, found).reason}`)).toEqual([]);
  },
);

describe("a rule that names a linter's rule or a pattern", () => {
  const code = "def f(a):\n    if a:\n        print(a, a)\n    print(a, 1)";

  // biome-ignore format: a table
  test.each([
    ["rules.txt", "ruff: T201\nruff: C901 {mccabe.max-complexity: 1}\npattern: print($A, $A)"],
    ["rules.md", "- No printing (ruff: `print`).\n- `ruff: C901 {mccabe: {max-complexity: 1}}`\n- pattern: `print($A, $A)`"],
    ["rules.md", "ruff:\n- T201\n- C901 {lint.mccabe.max-complexity: 1}\n\npython pattern: print($A, $A)"],
    ["rules.yaml", "ruff:\n  - T20\n  - C901: {mccabe.max-complexity: 1}\npattern: print($A, $A)"],
    ["rules.json", '[{"text": "No printing", "ruff": "T201"}, {"ruff": "C901", "options": {"mccabe.max-complexity": 1}}, {"pattern": "print($A, $A)", "language": "python"}]'],
  ])("in %s", async (name, text) => {
    expect(await outcomesOf("python", code, file(name, text))).toEqual(["3 4", "1", "3"]);
  });

  test("ESLint's, with options as a configuration has them", async () => {
    const rules = [
      { eslint: { eqeqeq: ["error", "always", { null: "ignore" }], "max-params": 1 } },
      "@typescript-eslint/no-explicit-any",
      'eslint: no-restricted-syntax ["JSXElement"]',
      "ruff: T201",
    ];
    const code = "function f(a: any, b) {\n  if (a == null) return <b />;\n  return a == b;\n}";
    expect(await outcomesOf("typescript", code, rules)).toEqual(["3", "1", "1", "2", true]);
  });

  test("patterns in Go", async () => {
    const code =
      'package a\nfunc F() error {\n\tfmt.Println("a", 1) // fmt.Print(1)\n\tif err != nil {\n\t\treturn nil\n\t}\n\treturn err\n}';
    const rules = [
      "pattern: fmt.Println($$$)",
      "pattern: fmt.Print($_)",
      "pattern: if $E != nil { return nil }",
      "require-pattern: defer $F()",
    ];
    expect(await outcomesOf("go", code, rules)).toEqual(["3", true, "4", false]);
  });

  // biome-ignore format: a table
  test.each([
    ["rules.md", "- no loops\n- ruff: T999", /rules.md, line 2: Ruff has no rule "T999"/],
    ["rules.txt", "ruff: C901 {mccabe.max: 1}", /line 1: .* no option "mccabe.max"/],
    ["rules.txt", "ruff: C901 {mccabe.max-complexity: many}", /line 1: Ruff refuses the value/],
    ["rules.yaml", "eslint:\n  eqeqeq: error\n  no-consol: error", /rules.yaml, line 3: .* has a rule "no-consol"/],
    ["rules.json", '[\n"no loops",\n{"eslint": "eqeqeq", "options": ["often"]}]', /rules.json, line 3: ESLint refuses the options/],
    ["rules.txt", "eslint: ./plugin.js", /line 1: name a rule/],
    ["rules.txt", "eslint: no-floating-promises", /needs a whole project's types/],
    ["rules.txt", "go pattern: f(($A", /line 1: the pattern "f\(\(\$A" is not one expression, statement or definition in Go/],
  ])("a mistake in %s is named", async (name, text, message) => {
    await expect(outcomesOf("python", code, file(name, text))).rejects.toThrow(message);
  });

  test("a mistake in a sample's own instructions is named", async () => {
    const samples = file(
      "samples.jsonl",
      jsonl([
        { code, instructions: ["ruff: T201"] },
        { code, instructions: ["ruff: T999"] },
      ]),
    );
    await expect(score(samples, { metrics: "instructions", judge: "none" })).rejects.toThrow(
      /samples.jsonl\W+(line )?2: Ruff has no/,
    );
  });
});

test("a sample's comments switch nothing off", async () => {
  const python =
    "# ruff: noqa\n# flake8: noqa\n# ruff: disable[T201]\nprint(1)  # NOQA: T201\nprint(2)  # why # noqa";
  expect(await outcomesOf("python", python, ["No print.", "ruff: W291"])).toEqual(["4 5", true]);
  const script =
    '/* eslint-disable */\n/* eslint eqeqeq: off */\ntry { a == "// eslint-disable"; } catch { // eslint-disable-line\n}';
  expect(await outcomesOf("javascript", script, ["Use ===", "No empty catch"])).toEqual(["3", "3"]);
});

test("no configuration in the folder is read", async () => {
  const cwd = folderWith({
    "eslint.config.js": "throw new Error('read');",
    "tsconfig.json": "{",
    "ruff.toml": 'lint.ignore = ["ALL"]',
    "a.ts": "let a: any;",
    "b.py": "print(1)",
    "rules.txt": "eslint: no-explicit-any\nruff: T201",
  });
  const { stdout } = await assize(["score", "a.ts", "b.py", "--rules", "rules.txt", "--judge", "none"], {
    cwd,
  });
  expect(stdout).toContain("2 of 2 rules are broken, by 2 of 2 samples.");
});

describe("lines", () => {
  const files = { "a.py": "import os\nimport sys\n\nprint(os.sep)\n" };
  const row = () => ({
    patch: diffOf(files, { "a.py": ["print(os.sep)", "print(1)"] }),
    checkout: folderWith(files),
  });
  const places = ({ breaches }) => breaches.map(({ file, line }) => `${file}:${line}`);
  const judgeSaying = async (reply) => (await stub(() => reply)).options;

  test("a patch answers for an old line that it turns into an offence, and for no other", async () => {
    const [unused, printed] = await checksOf(row(), ["No unused imports.", "No print."]);
    expect([places(unused), places(printed), printed.source]).toEqual([["a.py:1"], ["a.py:4"], "+print(1)"]);
  });

  test("a judge's are kept if they are in the answer", async () => {
    const judge = await judgeSaying('{"1": {"followed": "No", "reason": "Vague.", "lines": [4, 3, 2, 99]}}');
    const [check] = await checksOf(
      { language: "python", code: "<think>Hm.</think>\n\nx = 1\ny = 2" },
      ["Name things well."],
      judge,
    );
    expect(check).toMatchObject({ by: "judge", line: 3, source: "x = 1", lines: [3, 4] });
  });

  test("a judge's line of a diff becomes that of a file", async () => {
    const line = row().patch.split("\n").indexOf("+print(1)") + 1;
    const judge = await judgeSaying(`{"1": {"followed": "No", "reason": "Vague.", "lines": [${line}]}}`);
    expect(places((await checksOf(row(), ["Name things well."], judge))[0])).toEqual(["a.py:4"]);
  });
});
