import { expect, test } from "vitest";
import { variantsOf } from "../../src/edits/catalogue.js";
import { mutantsOf } from "../../src/edits/mutants.js";
import { languageNamed } from "../../src/languages/list.js";
import { PROGRAMS } from "./programs.js";
import { edited } from "./support.js";

const python = (body) => `def f(a, b):\n    ${body.replaceAll("\n", "\n    ")}\n`;

test.each([
  ["swap-branches", "return 1 if a < b else 2", ["return 2 if not (a < b) else 1"]],
  ["swap-branches", "return 1 if len(a) < 3 else 2", ["return 2 if len(a) >= 3 else 1"]],
  ["mirror-comparison", "return a.pop() < a.pop() or a <= b", ["return a.pop() < a.pop() or b >= a"]],
  ["expand-compound-assignment", "c = 0\nc -= a + b\na += b", ["c = 0\nc = c - (a + b)\na += b"]],
  ["expand-boolean-return", "return a or b", []],
  ["repeat-condition", "if a.pop():\n    return 1", []],
  ["inline-constant", "c = 7\nd = 1\nd += c", ["d = 1\nd += 7"]],
  ["join-statements", "c = a\nd = b\nif c: d = 1", ["c = a; d = b\nif c: d = 1"]],
  ["locals-to-globals", "c = a\nd = f(b, c)\nreturn c + d", []],
  ["comparison-strictness", "return 0 < a <= b", ["return 0 <= a <= b", "return 0 < a < b"]],
  ["off-by-one", "return a[:b - 1:2]", ["return a[:b:2]", "return a[:b - 2:2]"]],
  ["arithmetic-operator", "return 'a' + a, a % b", ["return 'a' + a, a // b"]],
  ["logical-operator", "return a and b", ["return a or b"]],
  ["negate-condition", "while a not in b: a += 1", ["while a in b: a += 1"]],
  ["initial-value", "c = 1.0\nd = 0\nc *= d", ["c = 0.0\nd = 0\nc *= d"]],
  ["delete-guard", "if not a:\n    return 0\nreturn b", ["return b"]],
  ["swap-arguments", "return max(a, b), pow(a, b)", ["return max(a, b), pow(b, a)"]],
  ["wrong-variable", "return a", ["return b"]],
  ["exchange-opposites", "return any(a)", ["return all(a)"]],
  ["drop-normalising-call", "return 2 * abs(a - b)", ["return 2 * (a - b)"]],
  [
    "constant-subroutine",
    "def g(n):\n    n += 1\n    n *= 2\n    return str(n)\nreturn g(a)",
    ['def g(n):\n    return ""\nreturn g(a)'],
  ],
])("%s on %j", async (name, body, expected) => {
  expect((await edited(name, "python", python(body))).sort()).toEqual(expected.map(python).sort());
});

test.each([
  ["expand-compound-assignment", "int n = 1; n *= 2.5; byte b = 1; b += 1; return n;"],
  ["exchange-opposites", "while (true) { if (a > 0) break; a++; } return a;"],
  ["arithmetic-operator", 'return (a + "b").length();'],
  ["delete-block", "int n; if (a > 0) { a++; n = 1; } else { a--; n = 2; } return n;"],
  ["delete-block", "a++; if (a > 0) { a++; return 1; } else { a--; return 2; }"],
])("%s leaves alone what Java would refuse: %s", async (name, body) => {
  expect(await edited(name, "java", `class A { int f(int a) { ${body} } }`)).toEqual([]);
});

test("Go loses the variables and imports that a fault leaves unused", async () => {
  const source =
    'package main\nimport (\n\t"sort"\n)\nfunc f(a []int) int {\n\tn := 0\n\tpart := a[n:]\n\tsort.Ints(part)\n\treturn 1\n}\n';
  expect(await edited("drop-normalising-call", "go", source)).toEqual([
    "package main\nfunc f(a []int) int {\n\treturn 1\n}\n",
  ]);
});

test("a constant declared in the head of a loop does not take the loop with it", async () => {
  const loop = "function f(a) {\n  for (let n = 5; a < n; a++) g()\n}";
  expect(await edited("inline-constant", "javascript", loop)).toEqual([loop.replace("a < n", "a < 5")]);
});

test("a flattened function still ends where a handler lets it", async () => {
  const source = python("a += 1\nb += 1\ntry:\n    return a / b\nexcept ZeroDivisionError:\n    pass");
  const [variant] = await edited("flatten-control-flow", "python", source);
  expect(variant).toMatch(/pass\n {12}return\n$/);
});

test("a variant says what changed and where, and keeps the line ends", async () => {
  const source = "def f(a):\r\n    # 😀\r\n    return a < 1\r\n";
  expect(
    (await variantsOf("comparison-strictness", { source, language: languageNamed("python") }).next()).value,
  ).toEqual({
    source: source.replace("<", "<="),
    line: 3,
    change: "`<` became `<=`",
  });
});

test("the seed orders the sites", async () => {
  const [first, second] = await Promise.all(
    [1, 2].map((seed) => edited("negate-condition", "python", PROGRAMS.python, { seed })),
  );
  expect(first).not.toEqual(second);
  expect(first.sort()).toEqual(second.sort());
});

test.each(["function f( {", `function f(a) { return ${"(".repeat(5000)}a < 1${")".repeat(5000)} }`])(
  "code that is broken or too deep has no variants (%#)",
  async (source) => {
    expect(await mutantsOf({ source, language: languageNamed("javascript") })).toEqual([]);
  },
);

test("mutants cover each kind of token once, and spare docstrings", async () => {
  const source = python('"""Doc 1."""\nif not a == "k":\n    b += 2\nreturn True');
  const mutants = await mutantsOf({ source, language: languageNamed("python") });
  expect(mutants.map(({ line, change }) => `${line} ${change}`)).toEqual([
    '3 `not a == "k"` became `a == "k"`',
    "3 `a` became `b`",
    '3 `"k"` became `"XXk"`',
    '3 `"k"` became `""`',
    "3 `==` became `!=`",
    '3 `not a == "k"` became `True`',
    '3 `not a == "k"` became `False`',
    "4 `+=` became `-=`",
    "4 `2` became `3`",
    "4 `2` became `1`",
    "4 `+=` became `=`",
    "4 `b += 2` went",
    "5 `True` became `False`",
    "5 `True` became `None`",
  ]);
  expect(await mutantsOf({ source, language: languageNamed("python") }, 4)).toHaveLength(4);
});
