import { expect, test } from "vitest";
import { withEntryPoint } from "../../src/edits/entry-point.js";
import { listRenamable, rename } from "../../src/edits/names.js";
import { parseProgram } from "../../src/edits/program.js";
import { languageNamed } from "../../src/languages/list.js";
import { applySplices } from "../../src/syntax/splice.js";

// Each § is an occurrence of the first renamable local called x. Each plain x is something else.
test.each([
  ["python", "def f():\n  § = 1\n  return g(x=§), o.x, f'{§:>{§}}', [x for x in §], lambda x=§: x"],
  [
    "python",
    "def f():\n  § = 1\n  def g():\n    nonlocal §\n    § += 1\n  def h():\n    global x\n    x = 2",
  ],
  ["python", "def f():\n  [(§ := y) for y in z]\n  class A:\n    x = 1\n    def m(self): return §"],
  ["python", "def f(y):\n  match y:\n    case P(x=§): return §"],
  ["python", "def f(x):\n  return x"],
  ["python", "def f():\n  def g(x): return x\n  return g(x=1)"],
  ["python", "def f():\n  x = 1\n  return f'{x=}'"],
  ["python", "def f():\n  x = 1\n  return eval('x')"],
  ["javascript", "function f() { g(§); { var § = 1 } { let x = 2; g(x) } return { x: §.x } }"],
  ["typescript", "function f(§: number) { return (x: string) => x + o.x }"],
  ["java", "class A { int x; int f() { x++; int § = this.x; return x(§) + g(A::x); } }"],
  ["cpp", "int f(int §) { vector<int> v(§), w(2 * §); { int x = 1; g(x); } return n::x + o.x + §; }"],
  ["cpp", "#define TWICE (x * 2)\nint f(int x) { return TWICE; }"],
  [
    "go",
    "type P struct{ x int }\nfunc f(§ int) {\n{ x := § + 1; g(x) }\n§, y := h()\ng(P{x: §}, map[int]int{§: y})\n}",
  ],
  ["go", "func f(x int) { g([]P{{x: 1}}) }"],
])("%s: %j", async (language, marked) => {
  const source = `${marked.replaceAll("§", "x")}\n`;
  const program = await parseProgram({ source, language: languageNamed(language) });
  const variable = listRenamable(program).find(({ name }) => name === "x");
  expect(program.hasError).toBe(false);
  expect(applySplices(source, variable ? rename(program, variable, "§") : [])).toBe(`${marked}\n`);
});

test("shorthand properties keep their keys", async () => {
  const source = "function f(o) { const { x = 1 } = o; return { x } }";
  const program = await parseProgram({ source, language: languageNamed("javascript") });
  const variable = listRenamable(program)[1];
  expect(applySplices(source, rename(program, variable, "y"))).toBe(
    "function f(o) { const { x: y = 1 } = o; return { x: y } }",
  );
});

test.each([
  ["python", 'def §(n):\n  """>>> §(1)"""\n  return §(n - 1) + o.f\ndef h(f): return f\n'],
  ["python", "class Solution:\n  def §(self, n): return self.§(n) + o.f()\n"],
  ["javascript", "const § = (n) => { return §(n) + o.f() }\nmodule.exports = { § }\n"],
  ["java", "class A { int §(int f) { return §(f) + o.f() + g(this::§); } }"],
  ["cpp", "int §(int);\nint §(int n) { return §(n) + o.f(); }\nint main() { §(1); }"],
  ["go", "func §(n int) int { return §(n) + o.f() }\n"],
])("renames the entry point in %s: %j", async (language, marked) => {
  const editable = {
    source: marked.replaceAll("§", "f"),
    language: languageNamed(language),
    entryPoint: "f",
  };
  expect(await withEntryPoint(editable, "wanted")).toBe(marked.replaceAll("§", "wanted"));
});

test("an entry point does not take a name that is in use", async () => {
  expect(
    await withEntryPoint({ source: "def f(a): return sum(a)", language: languageNamed("python") }, "sum"),
  ).toBeUndefined();
});
