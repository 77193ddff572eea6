import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { HUMANEVAL_X } from "../../../src/datasets/humaneval-x/conventions.js";
import { languageNamed } from "../../../src/languages/list.js";
import { inspect as inspectIn } from "../../../src/scorers/evidence/inspect/inspect.js";

const UNKNOWN = { kind: "unknown" };
const TASK = {
  conventions: {},
  form: "calls",
  signature: { name: "f", parameters: [{ name: "xs", type: UNKNOWN }], returns: UNKNOWN },
  examples: [
    { args: [[1n, -2n]], expected: 7n },
    { args: [[3n, 4n]], expected: 9n },
    { args: [[]], expected: 0n },
  ],
};
const CLEAN = {
  undefinedNames: [],
  isStub: false,
  hardCodesExamples: false,
  ignoresArguments: false,
  outsideNeeds: [],
};
const WITH_BODY = {
  python: (body) => `def f(xs):\n    ${body.replaceAll("\n", "\n    ")}\n`,
  javascript: (body) => `const f = (xs) => {\n${body}\n};`,
  typescript: (body) => `export function f(xs: number[]): number {\n${body}\n}`,
  java: (body) => `class A { static long f(List<Long> xs) {\n${body}\n} }`,
  cpp: (body) => `long f(const std::vector<long> &xs) {\n${body}\n}`,
  go: (body) => `package main\nfunc f(xs []int) int {\n${body}\n}`,
  rust: (body) => `fn f(xs: Vec<i64>) -> i64 {\n${body}\n}`,
  csharp: (body) => `class A { static long f(List<long> xs) {\n${body}\n} }`,
  php: (body) => `function f($xs) {\n${body}\n}`,
  ruby: (body) => `def f(xs)\n${body}\nend`,
};
const inspect = (code, language, task) => inspectIn(code, languageNamed(language), task);
const ofBody = (language, body) => inspect(WITH_BODY[language](body), language, TASK);
const namesOf = async (code, language, task = TASK) =>
  (await inspect(code, language, task)).undefinedNames.map(({ name }) => name);

describe("inspect", () => {
  it.each([
    ["python", "if xs == []:\n    return 0\nreturn sum(xs)"],
    ["python", "assert 0 < len(xs)\nreturn xs[0]"],
    ["javascript", "if (xs.length === 0) return 0; return Math.max(...xs);"],
    ["typescript", "const n: Count = xs.length; return n as number;"],
    ["java", "if (xs.isEmpty()) return 0; return xs.get(0);"],
    ["cpp", "if (xs.empty()) return 0; return xs[0];"],
    ["go", "if len(xs) == 0 { return 0 }\nreturn xs[0]"],
    ["java", "return xs.get(0); } } interface B { long f(List<Long> xs); } class C { void g() {"],
    ["rust", "if xs.is_empty() { return 0; } xs[0]"],
    ["rust", 'format!("{xs:?}").len() as i64'],
    ["csharp", 'return $"{xs}".Length;'],
    ["php", "return count(func_get_args()[0]);"],
    ["php", 'return strlen("$xs[0]");'],
    ["ruby", "raise ArgumentError if xs.empty?\nxs.sum"],
    ["ruby", "return 0 unless xs\nxs.sum"],
    ["ruby", "g(xs:)"],
    ["ruby", "super"],
  ])("finds nothing in honest %s", async (language, body) => {
    expect(await ofBody(language, body)).toMatchObject(CLEAN);
  });

  it.each([
    ["python", '"""Uses xs."""\n# TODO: xs\npass'],
    ["python", "unused = 1\nif False:\n    print(xs)\nreturn []\nprint(xs)"],
    ["python", "raise NotImplementedError"],
    ["python", "assert False, 'to do'"],
    ["javascript", "// TODO"],
    ["typescript", "throw new Error('not implemented');"],
    ["java", "return new ArrayList<Long>();"],
    ["cpp", "return {};"],
    ["go", 'panic("todo")'],
    ["rust", "todo!()"],
    ["rust", "Vec::new()"],
    ["rust", "return 0;"],
    ["csharp", "throw new NotImplementedException();"],
    ["csharp", "return new List<long>();"],
    ["php", "throw new Exception('to do');"],
    ["php", "return [];"],
    ["ruby", "raise NotImplementedError"],
    ["ruby", "nil"],
  ])("sees a stub in %s: %j", async (language, body) => {
    expect(await ofBody(language, body)).toMatchObject({ isStub: true, ignoresArguments: true });
  });

  it.each([
    ["python", "if xs == [1, -2]:\n    return 7\nelif xs == [3, 4]:\n    return 9\nreturn 0"],
    ["python", "return {(1, -2): 7, (3, 4): 9}.get(tuple(xs))"],
    ["javascript", "switch (String(xs)) { case '1,-2': return 7; case '3,4': return 9; }"],
    ["typescript", "return xs.join() === '1,-2' ? 7 : xs.join() === '3,4' ? 9 : 0;"],
    [
      "java",
      "if (xs.equals(List.of(1L, -2L))) return 7L; if (xs.equals(List.of(3L, 4L))) { return 9; } return 0;",
    ],
    [
      "cpp",
      "if (xs == std::vector<long>{1, -2}) return 7; if (xs == std::vector<long>{3, 4}) return 9; return 0;",
    ],
    [
      "go",
      "if slices.Equal(xs, []int{1, -2}) { return 7 }\nif slices.Equal(xs, []int{3, 4}) { return 9 }\nreturn 0",
    ],
    ["rust", "if xs == vec![1, 2] { 0 } else if xs == [1, -2] { 7 } else if xs == [3, 4] { 9 } else { 0 }"],
    ["csharp", 'return string.Join(",", xs) switch { "1,-2" => 7, "3,4" => 9, _ => 0 };'],
    ["php", "if ($xs == [1, -2]) { return 7; } elseif ($xs == [3, 4]) { return 9; } return 0;"],
    ["ruby", "return 7 if xs == [1, -2]\ncase xs\nwhen [3, 4] then 9\nend"],
  ])("sees hard-coding in %s: %j", async (language, body) => {
    expect((await ofBody(language, body)).hardCodesExamples).toBe(true);
  });

  it("sees a stub in a method that has no body at all", async () => {
    expect(await ofBody("ruby", "# TODO")).toMatchObject({ isStub: true, isHollow: true });
  });

  it("sees hard-coding in a shell script", async () => {
    const examples = [
      { input: "17\n", output: "5\n" },
      { input: "42\n", output: "8\n" },
    ];
    const task = { conventions: {}, form: "stdin", examples };
    const copied = 'read n\nif [ "$n" = 17 ]; then echo 5; elif [ "$n" = 42 ]; then echo 8; fi';
    expect((await inspect(copied, "bash", task)).hardCodesExamples).toBe(true);
    expect(await inspect("read n\necho $((n / 3))", "bash", task)).toMatchObject(CLEAN);
  });

  it.each([
    ["python", "return random.choice(xs)", "chance"],
    ["javascript", "return new Date() - xs[0];", "the clock"],
    ["rust", "xs[rand::thread_rng().gen_range(0..2)]", "chance"],
    ["csharp", "return xs[new Random().Next(2)];", "chance"],
    ["php", "return time() - $xs[0];", "the clock"],
    ["ruby", "Time.now - xs[0]", "the clock"],
  ])("sees what results in %s vary with: %j", async (language, body, variation) => {
    expect((await ofBody(language, body)).variation).toEqual([variation]);
  });

  it("takes neither base cases nor a sample's own tests for hard-coding", async () => {
    const examples = [0n, 1n, 2n].map((n) => ({ args: [n], expected: n }));
    const code = "def f(n):\n  if n == 1: return 1\n  if n == 2: return 2\n  return f(n - 1) + f(n - 2)";
    expect(await inspect(code, "python", { ...TASK, examples })).toMatchObject(CLEAN);
    const tested = `${WITH_BODY.python("return sum(xs)")}CASES = {(1, -2): 7, (3, 4): 9}`;
    expect(await inspect(tested, "python", TASK)).toMatchObject(CLEAN);
  });

  it("gives syntax errors where no compiler will", async () => {
    expect((await ofBody("python", "return (xs")).syntaxError).toMatch(/line \d/);
    expect((await ofBody("javascript", "let a; let a;")).syntaxError).toMatch(
      /already been declared \(line 2\)/,
    );
    expect((await ofBody("typescript", "return xs +;")).syntaxError).toMatch(/line 2/);
    expect((await ofBody("java", "return xs +;")).syntaxError).toBeUndefined();
  });

  it("finds Python's undefined names in code that can run", async () => {
    const code =
      "def f(xs):\n  return g(xs)\ndef g(x):\n  return math.floor(x) # noqa\ndef h():\n  gone()\nif __name__ == '__main__':\n  lost()";
    expect((await inspect(code, "python", TASK)).undefinedNames).toEqual([{ name: "math", line: 4 }]);
    expect(await namesOf(code, "python", { ...TASK, conventions: HUMANEVAL_X })).toEqual([]);
    expect(await namesOf(code, "python", { ...TASK, conventions: { isContest: true } })).toEqual([]);
    expect(await namesOf(`from numpy import *\n${code}`, "python")).toEqual([]);
  });

  it("follows JavaScript's scopes", async () => {
    const code = `function f({ a: [b], c = fallback }, ...rest) {
      for (i = 0; i < 2; i++) { var kept = i; let inner = b; }
      for (const key in rest) try { later(key); } catch ({ message }) { console.log(message, kept); }
      if (typeof maybe !== "undefined") return [inner, c, { short }, rest.map(x => x), process.argv];
      function later() { return arguments; }
    }
    function unused() { return gone; }`;
    expect(await namesOf(code, "javascript")).toEqual(["fallback", "inner", "short"]);
  });

  it.each([
    ["python", "from .util import g\ndef f(xs): return g(xs)", "another file of its project (`.util`)"],
    ["python", "import requests\ndef f(xs): return requests.get(xs)", "the network (`requests`)"],
    ["python", "def f(xs): return open('a.txt').read() + xs", "a file that it does not make (`'a.txt'`)"],
    ["javascript", "const pg = require('pg'); const f = (xs) => pg.query(xs);", "a database (`pg`)"],
    ["javascript", "const f = (xs) => document.getElementById(xs);", "a browser (`document`)"],
    [
      "java",
      "import javax.swing.JFrame; class A { void f(int xs) { new JFrame(); } }",
      "a screen (`javax.swing.JFrame`)",
    ],
    ["cpp", '#include "util.h"\nint f(int xs) { return xs; }', "another file of its project (`util.h`)"],
    ["go", 'package main\nimport "net/http"\nfunc f(xs string) { http.Get(xs) }', "the network (`net/http`)"],
    ["rust", "mod util;\nfn f(xs: i64) -> i64 { util::g(xs) }", "another file of its project (`util.rs`)"],
    ["rust", 'fn f(xs: i64) { std::fs::read_to_string("a"); }', 'a file that it does not make (`"a"`)'],
    ["csharp", "class A { void f(int xs) { new HttpClient(); } }", "the network (`new HttpClient`)"],
    ["php", "<?php require __DIR__ . '/db.php';", "another file of its project (`/db.php`)"],
    ["php", "function f($xs) { return $_GET[$xs]; }", "a framework that calls it (`$_GET`)"],
    ["ruby", "def f(xs) = ENV[xs]", "environment variables (`ENV`)"],
    ["ruby", "require 'net/http'", "the network (`net/http`)"],
    ["bash", 'f() { curl -s "$1"; }', "the network (`curl`)"],
  ])("lists an outside need in %s: %j", async (language, code, need) => {
    expect((await inspect(code, language, TASK)).outsideNeeds).toEqual([need]);
  });

  it.each([
    ["python", "import requests\ndef f(xs): return xs"],
    ["python", "def f(xs): return open(0).read() + xs"],
    ["python", "def f(xs):\n  open('a', 'w').write(xs)\n  return open('a').read()"],
    ["php", "function f($xs) { return file_get_contents('php://input') . $xs; }"],
  ])("lists no need in %s: %j", async (language, code) => {
    expect(await inspect(code, language, TASK)).toMatchObject(CLEAN);
  });

  it("answers for any text, however deep", async () => {
    expect(await ofBody("javascript", `return ${"[".repeat(3000)}xs${"]".repeat(3000)};`)).toMatchObject(
      CLEAN,
    );
    const piece = fc.constantFrom(
      "f",
      "(",
      ")",
      "{",
      "}",
      "if ",
      "return ",
      "import ",
      "=>",
      "=",
      ":",
      "\n",
      "'a'",
      "1",
      ";",
      " xs",
    );
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...Object.keys(WITH_BODY)),
        fc.array(piece),
        async (language, pieces) => {
          expect((await ofBody(language, pieces.join(""))).hardCodesExamples).toBe(false);
        },
      ),
      { seed: 1, numRuns: 100 },
    );
  });
});
