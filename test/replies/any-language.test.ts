import { describe, expect, test } from "vitest";
import { languageNamed } from "../../src/languages/list.js";
import { answerOf } from "../../src/replies/answer.js";
import { showsFence } from "../../src/replies/program/fences.js";
import { runnableProgram } from "../../src/replies/program/program.js";
import { fitTests } from "../../src/replies/program/test-code.js";
import { string, tokens } from "../../src/syntax/tokens.js";

const fence = (code, tag) => `\`\`\`${tag}\n${code}\n\`\`\`\n`;
const programOf = (fields, plan = {}) =>
  runnableProgram(
    { id: "s", task_id: "t", model: "m", columns: {}, ...fields, ...answerOf(fields, "file") },
    { suites: [], ...plan },
  );
const withTests = (code) => ({ suites: [{ form: "code", code }] });
const squeezed = (code) => code.replace(/\s+/g, " ").trim();

describe("a language without rules", () => {
  const ADD = "local function add(a, b)\n  return a + b\nend";
  const STARTER = "-- Adds two numbers.\nlocal function add(a, b)\n";
  const USAGE = `${"print(add(1, 2)) -- prints the number three\n".repeat(5)}`;

  test.each([
    ["alone", ADD, "as written"],
    ["after a draft", `${fence(ADD.replace("+", "-"), "lua")}No:\n${fence(ADD, "lua")}`, "one block"],
    ["before its output", `${fence(ADD, "lua")}It prints:\n${fence("3\n".repeat(40), "")}`, "one block"],
    ["before long usage", `${fence(ADD, "lua")}Use it so:\n${fence(USAGE, "lua")}`, "one block"],
    [
      "before a command",
      `${fence(ADD, "lua")}Run it:\n${fence("lua add.lua --with many flags", "sh")}`,
      "one block",
    ],
    ["after reasoning", `<think>${fence(USAGE, "lua")}</think>Here:\n${fence(ADD, "")}`, "one block"],
  ])("gets its program %s", async (_, code, origin) => {
    const program = await programOf({ language: "lua", code }, { entryPoint: "add" });
    expect({ code: program.code.trim(), origin: program.origin }).toEqual({ code: ADD, origin });
  });

  test.each([
    ["a body", "  return a + b\nend"],
    ["a body that goes on into prose", "  return a + b\nend\n```\nThis adds them."],
    ["the whole function", ADD],
    ["the whole function in a fence", `Sure:\n${fence(ADD, "lua")}`],
  ])("joins %s to the starter code", async (_, completion) => {
    const { code } = await programOf({ language: "lua", prompt: STARTER, completion });
    expect(squeezed(code)).toBe(squeezed(`${STARTER}return a + b end`));
  });
});

test.each([
  ["how to start it", "awk '{ print $1 }'", "chmod +x script.sh\necho 1 | ./script.sh", ""],
  [
    "its usage",
    "add() { echo $(($1 + $2)); }",
    "total=$(add 1 2)\necho The total is $total",
    "[ $(add 1 2) = 3 ]",
  ],
])("a script is told from %s", async (_, script, other, tests) => {
  const code = `${fence(script, "bash")}Then:\n${fence(other, "bash")}`;
  expect((await programOf({ language: "bash", code }, withTests(tests))).code.trim()).toBe(script);
});

test("a directive is a whole statement, so PHP keeps its opening tag", async () => {
  const program = "<?php\nfunction f($a) { return $a; }";
  const code = fence(`${program}\necho f(1);`, "php");
  expect((await programOf({ language: "php", code }, { entryPoint: "f" })).code.trim()).toBe(program);
});

test("a body alone gets the starter code", async () => {
  const fields = {
    language: "lua",
    prompt: "function add(a, b)\n",
    code: fence("  return a + b\nend", "lua"),
  };
  expect(squeezed((await programOf(fields)).code)).toBe("function add(a, b) return a + b end");
});

test("apostrophes around a fence do not hide it where strings span lines", () => {
  const syntax = { tokens: tokens(string(/'[^']*(?:'|(?<open>))/)) };
  expect(showsFence(`Here's one:\n${fence("echo 1", "sh")}It's short`, syntax)).toBe(true);
  expect(showsFence(`echo '\n${fence("ls", "sh")}'`, syntax)).toBe(false);
});

describe("tests that begin by closing the function", () => {
  const CASES = [
    ["cpp", "#include <map>\nlong f(long x) {\n", "}\nint main() { assert(f(1) == 1); }\n", "}"],
    [
      "java",
      "class Problem {\n  static long f(long x) {\n",
      '  }\n  static void main() { g("}"); }\n}\n',
      "} }",
    ],
    ["swift", "func f(x: Int) -> Int {\n", "}\nassert(f(x: 1) == 1)\n", "}"],
  ];

  test.each(CASES)("close a program in %s, once", async (language, prompt, tests, closers) => {
    const body = "  return x;";
    const answers = [{ completion: body }, { code: prompt + body }, { completion: `${body}\n${closers}` }];
    for (const answer of answers) {
      const { code } = await programOf({ language, prompt, ...answer }, withTests(tests));
      expect(squeezed(code)).toBe(squeezed(`${prompt}${body} ${closers}`));
    }
  });

  test("lose those braces, and keep their lines", () => {
    const fitted = fitTests({}, CASES[1][2], { code: "", language: languageNamed("java") });
    expect(fitted.tests).toBe('   \n  static void main() { g("}"); }\n \n');
  });
});

test("C keeps the types and the helpers that only C allows", async () => {
  const program = `#include <stdlib.h>
typedef struct node { struct node *next; } Node, *List;
typedef int (*Order)(int, int);
enum { SIZE = 2 };
static int delete(int class, Order by) { return by(class, SIZE); }
int f(List new, Order by) { return new ? delete(1, by) : 0; }`;
  const code = `Here:\n${fence(`${program}\nint main() { return f(0, 0); }`, "c")}`;
  expect((await programOf({ language: "c", code }, { entryPoint: "f" })).code.trim()).toBe(program);
});

test("the entry point is found in the reply's own case", async () => {
  const program = "int twoSum(int a) { return a; }";
  const code = `${fence(program, "cpp")}Call it:\n${fence("int main() { twoSum(1); }", "cpp")}`;
  expect((await programOf({ language: "cpp", code }, { entryPoint: "two_sum" })).code.trim()).toBe(program);
});
