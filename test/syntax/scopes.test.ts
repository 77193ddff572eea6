import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allLanguages, languageNamed } from "../../src/languages/list.js";
import { openReader } from "../../src/languages/parse.js";
import { classify, listNodes } from "../../src/syntax/program.js";
import { isWrite, listVariables, resolveName } from "../../src/syntax/scopes.js";
import { parserFor } from "../../src/syntax/tree.js";
import { PROGRAMS } from "../edits/programs.js";

const read = async (language, source) => (await openReader(languageNamed(language)))(source);

/** For each `x` in order, the number of its variable or "?", and "=" if it is written there. */
test.each([
  ["python", "x = 1\ndef f(x=x):\n    return [x for x in x]", "0= 1= 0 2 2= 1"],
  ["python", "def f():\n    global x\n    x = 1\nprint(x)", "0 0= 0"],
  ["python", "class A:\n    x = 1\n    def f(self):\n        return x", "0= ?"],
  ["javascript", "function f() { x; { var x; } { let x; x++; } } x;", "0 0= 1= 1= ?"],
  ["typescript", "function f({ x }: A) { return (x: number) => x; }", "0= 1= 1"],
  ["java", "class A { int x; void f() { for (int x : x) g(x); x = 1; } }", "0= 1= 0 1 0="],
  ["cpp", "int x; void f() { g(x); int x = 1; x += 2; }", "0= 0 1= 1="],
  ["go", "package p\nfunc f(x int) { if x := x + 1; x > 0 { x-- } }", "0= 1= 0 1 1="],
])("%s resolves the names of %j", async (language, source, expected) => {
  const program = await read(language, source);
  const variables = listVariables(program).filter(({ name }) => name === "x");
  const uses = listNodes(program, "variableName").filter(({ text }) => text === "x");
  const shown = uses.map((use) => {
    const at = variables.indexOf(resolveName(program, use));
    return `${at < 0 ? "?" : at}${isWrite(program, use) ? "=" : ""}`;
  });
  expect(shown.join(" ")).toBe(expected);
});

test("a kind is chosen by type, role, token or pattern, less what is left out", async () => {
  const kinds = { statement: "*_statement !pass_statement", fixedName: "assignment.left", effect: "'not'" };
  const program = classify((await parserFor("python"))("a = not b\npass\nreturn"), { kinds });
  const texts = Object.keys(kinds).map((kind) => listNodes(program, kind).map(({ text }) => text));
  expect(texts).toEqual([["a = not b", "return"], ["a"], ["not"]]);
});

test("a language with edits or counters says what its nodes mean", () => {
  const lacking = allLanguages().filter((each) => (each.edits || each.coverage) && !each.grammar);
  expect(lacking.map(({ name }) => name)).toEqual([]);
});

describe.each(Object.entries(PROGRAMS))("in %s", (language, source) => {
  test("each use in a program with a piece cut out belongs to one variable of its name", async () => {
    const reader = await openReader(languageNamed(language));
    const cut = fc.tuple(fc.nat(source.length), fc.nat(80));
    const property = fc.property(cut, ([at, size]) => {
      const program = reader(source.slice(0, at) + source.slice(at + size));
      for (const variable of listVariables(program)) {
        const strays = variable.uses.filter(
          (use) => use.text !== variable.name || resolveName(program, use) !== variable,
        );
        expect(strays.map(({ start }) => start)).toEqual([]);
        expect(variable.uses.map(({ start }) => start)).toContain(variable.declaration.start);
      }
    });
    fc.assert(property, { numRuns: 15 });
  });
});
