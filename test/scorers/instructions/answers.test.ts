import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decideAll } from "../../../src/scorers/instructions/by-syntax.js";
import { readAnswer } from "../../../src/scorers/instructions/checks/answer.js";
import { decide } from "../../../src/scorers/instructions/checks/decide.js";
import { recognise } from "../../../src/scorers/instructions/recognise.js";
import { CPP } from "./cases/cpp.js";
import { GO } from "./cases/go.js";
import { JAVA } from "./cases/java.js";
import { TYPESCRIPT } from "./cases/javascript.js";
import { PYTHON } from "./cases/python.js";
import { WORDING_IN } from "./wording.js";

const block = (tag, code) => `\`\`\`${tag}\n${code}\n\`\`\`\n`;
const LOOP = "def f(n):\n    while n:\n        n -= 1";
const NO_WHILE = { kind: "statement", statement: "while", wanted: false };
const NO_FOR = { kind: "statement", statement: "for", wanted: false };
const only = (language) => ({ kind: "language", language });
const defines = (what, name) => ({ kind: "defines", what, name });
const atMost = (what, most) => ({ kind: `max-${what}`, most });

async function outcomes(raw, language, ...rules) {
  const answer = await readAnswer(raw, language);
  return rules.map((rule) => decide(rule, answer).passed);
}

describe("lines are those of the reply as it was written", () => {
  test.each([
    ["bare code", LOOP, 2],
    ["a fence", `Here it is.\n\n${block("python", LOOP)}\nDone.`, 5],
    ["a fence without a tag", `Here it is:\n${block("", LOOP)}`, 4],
    ["a fence on the line of a sentence", `Sure: \`\`\`py\n${LOOP}\`\`\``, 3],
    ["a fence in a list", `1. Write this:\n${block("python", LOOP).replace(/^/gm, "   ")}`, 4],
    ["a fence that is never closed", `Here:\n\`\`\`python\n${LOOP}`, 4],
    ["a fence that the prompt opened", `${LOOP}\n\`\`\`\nThis counts down to zero.`, 2],
    ["CRLF and a byte order mark", `\uFEFFHere:\n${block("python", LOOP)}`.replaceAll("\n", "\r\n"), 4],
    ["reasoning", `<think>\n${block("python", "for a in b: pass")}</think>\n${block("python", LOOP)}`, 8],
    ["code among sentences", `Here is the code you asked for:\n\n${LOOP}\n\nIt counts down to zero.`, 4],
    [
      "commands and output",
      `${block("bash", "for f in *; do :; done")}${block("py", LOOP)}Output:\n${block("", "x = 1")}`,
      6,
    ],
    ["a list of files", `==> README.md <==\nfor all\n\n==> a.py <==\n${LOOP}`, 6],
  ])("%s", async (_, raw, line) => {
    for (const language of ["python", undefined]) {
      const answer = await readAnswer(raw, language);
      expect(decide(NO_WHILE, answer)).toMatchObject({ passed: false, line, source: "while n:" });
      const rules = [
        NO_FOR,
        only("Python"),
        atMost("lines", 3),
        atMost("line-length", 14),
        atMost("lines", 2),
      ];
      expect(rules.map((rule) => decide(rule, answer).passed)).toEqual([true, true, true, true, false]);
    }
  });
});

test("a program may have fences in its strings", async () => {
  const code = `def f():\n    """Use:\n${block("java", "while (x) {}")}    """`;
  for (const raw of [code, block("python", code)])
    expect(await outcomes(raw, "python", NO_WHILE, only("Python"), defines("function", "f"))).toEqual([
      true,
      true,
      true,
    ]);
});

test("a width counts code points, and a tab as one", async () => {
  const raw = "def f():\n\treturn '😀😀'";
  expect(await outcomes(raw, "python", atMost("line-length", 12), atMost("line-length", 11))).toEqual([
    true,
    false,
  ]);
});

describe("an answer of several blocks", () => {
  const fixed = block("python", "def f(n):\n    return 0");

  test.each(["The original code:", "**Before**", "Here is the incorrect loop:"])(
    "drops what follows %j",
    async (lead) => {
      const raw = `${lead}\n${block("python", LOOP)}The fixed version:\n${fixed}`;
      expect(await outcomes(raw, "python", NO_WHILE, atMost("lines", 2))).toEqual([true, true]);
    },
  );

  test.each(["A refactoring of the original code:", "Here is your code:"])(
    "keeps what follows %j",
    async (lead) => {
      const raw = `${lead}\n${block("python", LOOP)}Use:\n${block("python", "f(1)")}`;
      expect(await outcomes(raw, "python", NO_WHILE)).toEqual([false]);
    },
  );

  test.each(["The bug is in this line:", "You wrote:"])(
    "drops what follows %j if a fix comes later",
    async (lead) => {
      const raw = `${lead}\n${block("python", "while i <= len(xs):")}Here is the fixed version:\n${fixed}`;
      expect(await outcomes(raw, "python", NO_WHILE, only("Python"))).toEqual([true, true]);
    },
  );

  test("counts once what it shows twice", async () => {
    const raw = `${block("python", LOOP)}The key line is\n${block("python", "while n:")}or else\n${fixed}`;
    expect(await outcomes(raw, "python", atMost("functions", 1), NO_FOR)).toEqual([true, true]);
  });

  test("gives each file its own package", async () => {
    const files = ["package shop;\nclass Cart {}", "package app;\nclass Main {}"];
    const holds = (name) => ({ kind: "package", name: "shop", classes: [name] });
    for (const raw of [files.map((file) => block("java", file)).join(""), block("java", files.join("\n"))])
      expect(await outcomes(raw, "java", holds("Cart"), holds("Main"), only("Java"))).toEqual([
        true,
        false,
        true,
      ]);
  });

  test("reads fragments", async () => {
    const raw = block("java", "void run() {\n  ...\n  while (ok) { ... }\n}");
    expect(await outcomes(raw, "java", NO_WHILE, NO_FOR)).toEqual([false, true]);
  });
});

test.each([
  ["python", "def f():\n    return (a.\n  b)"],
  ["go", "package a\nconst(A=iota;B\nC)\nfunc f(){ select { case v := <-c: g(v) } }"],
  ["cpp", "int f(std::vector<int> v = {}) { return (p->*m)(typeid(int)); }"],
  ["cpp", "EXPORT_ME int g() {}\nint WINAPI f() {}"],
  ["cpp", "class API Shape { void f() {} };"],
])("valid %s that the grammar refuses is still read: %j", async (language, code) => {
  const rules = [only(language), defines("function", "f"), defines("function", "Shape"), NO_FOR];
  expect(await outcomes(block(language, code), language, ...rules)).toEqual([true, true, false, true]);
});

test.each([
  ["javascript", "p.catch(f); m.delete({ var: 1 });", "Do not use `catch`, `delete` or `var`", true],
  ["javascript", "try {} catch (e) {}", "no try/catch", false],
  ["java", "class A { void f() { try (var r = open()) {} } }", "no try/catch", true],
  ["typescript", "Promise.any([]);", "no `any` type", true],
  ["typescript", "let a: any;", "no `any` type", false],
  ["python", "match = re.match(a, b)", "Do not use the match keyword", true],
  ["python", "match a:\n    case 1: pass", "Do not use the match keyword", false],
  ["python", 'print "a"', "Do not call print()", false],
  ["python", "import os", "no imports", false],
  ["python", "from collections import OrderedDict as OD\nx = OD()", "Variable x must be a dict", true],
  ["go", 'package a\nimport s "strconv"\nvar x = s.Itoa(1)', "Variable x must be an int", false],
  ["python", "x = 'import os'", "no imports", true],
  ["python", "def f(a, b): pass", "The function f should take integers as parameters", null],
  ["javascript", "function f() { count = 1; }", "no globals", null],
  ["javascript", 'const { join: glue } = require("path");', "Use the function join from path", false],
  [
    "cpp",
    "#define REP(i, n) for (int i = 0; i < n; i++)\nint main() { REP(i, f(3)) { g(); } }",
    "no while loops",
    true,
  ],
])("%s: %j under %j", async (language, code, text, passed) => {
  const answer = await readAnswer(block(language, code), language);
  const [decision] = await decideAll([recognise(text, WORDING_IN[language])], answer);
  expect(decision.passed).toBe(passed);
});

test.each([
  ["python", "x: int", "x", "0", false],
  ["typescript", "let done: boolean;", "done", "false", false],
  ["go", "package a\nvar x int", "x", "0", true],
  ["go", "package a\nfunc f(n int) { x := n }", "x", "0", null],
  ["java", "class A { int n; A(int n) { this.n = n; } }", "n", "0", null],
  ["java", "class A { int f() { { int n = 1; } int x = n; } static int n = 2; }", "x", "2", true],
])("%s: in %j, does %s start as %s?", async (language, code, name, value, passed) => {
  const rule = { kind: "variable-value", name, value };
  expect(await outcomes(block(language, code), language, rule)).toEqual([passed]);
});

describe.each([
  ["rust", "fn main() {\n    while true {}\n}"],
  ["csharp", "class A {\n    void F() { while (true) {} }\n}"],
  ["php", "<?php\nwhile (true) {}\necho 1;"],
  ["ruby", "while true\n  puts 1\nend"],
  ["bash", "while true; do\n  echo 1\ndone"],
  ["sql", "SELECT a\nFROM t\nWHERE b > 1"],
  ["haskell", "main = do\n  print(1)\n  print(2)"],
])("%s, which has no checks of syntax,", (language, code) => {
  test("gets the rules on lines and on the language", async () => {
    const rules = [only(language), atMost("lines", 3), atMost("lines", 2), atMost("line-length", 5)];
    expect(await outcomes(block(language, code), language, ...rules)).toEqual([true, true, false, false]);
  });

  test("leaves the others open, however its code is fenced", async () => {
    const reason = `There are no checks of syntax for ${language}.`;
    for (const raw of [block(language, code), block("", code), code])
      for (const rule of [NO_WHILE, defines("function", "F")])
        expect(decide(rule, await readAnswer(raw, language))).toEqual({ passed: null, reason });
  });
});

describe("the language", () => {
  const go = block("go", "package main\nfunc main() {}");

  test.each([
    ["a build file", go + block("", "module shop\n\ngo 1.22") + block("yaml", "a: 1"), true],
    ["a command under its tag", go + block("go", "go run main.go"), true],
    ["a command", go + block("", "go run main.go"), true],
    ["a second language", go + block("python", LOOP), false],
    ["a second language without a tag", go + block("", LOOP), false],
    ["a wrong tag", block("go", LOOP), false],
    ["SQL", go + block("sql", "SELECT 1;"), null],
    ["broken code", block("go", "package main\nfunc main( {"), null],
  ])("with %s", async (_, raw, passed) => {
    expect(await outcomes(raw, "go", only("Go"))).toEqual([passed]);
  });

  test("an answer in another language is checked in that one", async () => {
    expect(await outcomes(block("python", LOOP), "java", only("Java"), NO_WHILE, NO_FOR)).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("without a parser, only the tag and the lines decide", async () => {
    const raw = block("kotlin", "fun main() {}");
    expect(await outcomes(raw, "Kotlin", only("Kotlin"), atMost("line-length", 5), NO_FOR)).toEqual([
      true,
      false,
      null,
    ]);
  });
});

describe("what cannot be read", () => {
  const rules = [
    NO_WHILE,
    NO_FOR,
    defines("function", "f"),
    defines("class", "Absent"),
    atMost("functions", 5),
    atMost("lines", 1),
  ];

  test.each(["", " \n", "<think>\nwhile I think", "```python\n```"])("%j is no answer", async (raw) => {
    expect(await outcomes(raw, "python", ...rules)).toEqual(rules.map(() => false));
  });

  test("prose fails demands, and leaves bans to the judge", async () => {
    const raw = "The function f loops while n is positive.\nIt is fine for small inputs.";
    expect(await outcomes(raw, "python", ...rules, only("Python"))).toEqual([
      null,
      null,
      false,
      false,
      null,
      false,
      false,
    ]);
  });

  test.each([
    ["python", `${LOOP}\n    print(for_all, [1,\n    2`],
    ["java", 'class A {\n  void f() {\n    while (x) {\n      g();\n      for_all("cut'],
    ["cpp", "struct A {\n  void f() {\n    while (x) {\n      g();\n      for_all(1,"],
    ["go", "package a\nfunc f() {\n\tfor x {\n\t\tg()\n\t\tfor_all(1,"],
  ])("%s that was cut off decides only what is certain", async (language, code) => {
    expect(await outcomes(`\`\`\`${language}\n${code}`, language, ...rules)).toEqual([
      false,
      null,
      true,
      false,
      null,
      false,
    ]);
  });

  test("broken code cannot use what it never names", async () => {
    const banned = (...libraries) => ({ kind: "imports", libraries, wanted: false });
    const calls = { kind: "banned-functions", names: ["eval", "os.system"] };
    const rules = [banned("numpy", "pandas"), banned("numpy", "OpenCV"), calls, atMost("classes", 0)];
    expect(await outcomes(block("python", "def f(:\n    import cv2"), "python", ...rules)).toEqual([
      true,
      null,
      true,
      true,
    ]);
  });

  test("a body that has lost its indent is an error", async () => {
    expect(await outcomes("def f():\nx = 1", "python", { kind: "globals", wanted: false })).toEqual([null]);
  });

  test("a diff decides nothing", async () => {
    const raw = "--- a/f.py\n+++ b/f.py\n@@ -1 +1 @@\n-x = 1\n+x = 2";
    expect(await outcomes(raw, "python", ...rules)).toEqual(rules.map(() => null));
  });

  test("deep nesting is refused", async () => {
    const answer = await readAnswer(`x = ${"(".repeat(20_000)}1${")".repeat(20_000)}`, "python");
    expect(decide(atMost("functions", 1), answer).reason).toBe("The code is nested too deeply at line 1.");
  });
});

test("any piece of a program gets a decision whose line is in the answer", async () => {
  const programs = Object.entries({ python: PYTHON, java: JAVA, cpp: CPP, go: GO, typescript: TYPESCRIPT });
  const rules = [
    "Do not use global variables",
    "Variable names must be snake_case",
    "Do not use the following libraries os, fmt, map",
    "Variable found, type should be list",
    "Variable found, the initial value should be an empty list",
    "Define a class named FileStore that implements the Store interface",
    "No function may be longer than 3 lines",
  ].map((text) => recognise(text));
  const cuts = fc.tuple(fc.constantFrom(...programs), fc.nat(900), fc.nat(300));
  const property = fc.asyncProperty(cuts, async ([[language, [[code]]], start, length]) => {
    const raw = code.slice(0, start) + code.slice(start + length);
    const answer = await readAnswer(raw, language);
    for (const { line, source } of rules.map((rule) => decide(rule, answer)))
      expect(source).toBe(line === undefined ? undefined : raw.split("\n")[line - 1].trim());
  });
  await fc.assert(property, { seed: 8, numRuns: 100 });
});
