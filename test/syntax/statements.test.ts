import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allLanguages, languageNamed } from "../../src/languages/list.js";
import { awaitedCloser, shapeOf } from "../../src/syntax/shape.js";
import { delimitedBlocks } from "../../src/syntax/statements/delimited.js";
import { findFunctions } from "../../src/syntax/statements/functions.js";
import { closeBlocks, findStatements } from "../../src/syntax/statements/statements.js";
import {
  DOUBLE_QUOTED,
  HASH_COMMENT,
  NESTED_COMMENT,
  SHORT_STRING,
  tokens,
} from "../../src/syntax/tokens.js";

test("a shape keeps every position, and each statement is where it says", () => {
  const pieces = [
    ...`"'\`(){}[]\\\n /*#;:1x`,
    "//",
    '"""',
    'R"(',
    ')"',
    "def f",
    "end",
    "class A",
    "<<X\n",
    "😀",
  ];
  const syntaxes = allLanguages().flatMap(({ syntax }) => syntax ?? []);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 }), (text) => {
      for (const syntax of syntaxes) {
        expect(shapeOf(text, syntax)).toHaveLength(text.length);
        for (const each of findStatements(text, syntax).flatMap((outer) => [outer, ...(outer.members ?? [])]))
          expect(text.substr(each.start, each.text.length)).toBe(each.text);
      }
    }),
    { seed: 1 },
  );
});

test("comments may nest, and kinds of token may share the names of their groups", () => {
  const syntax = { tokens: tokens(NESTED_COMMENT, DOUBLE_QUOTED, SHORT_STRING) };
  expect(shapeOf(`a /* /* } */ */ "}" '}' "b`, syntax)).toBe(`a               """ """ \0\0`);
  expect(awaitedCloser("a /* /* */", syntax)).toBe("*/");
});

test.each([
  [
    "python",
    "class A:\n    @cache\n    def f(self, a: int) -> int:\n        return a\ndef g(b)",
    "A.f g",
    "def g(b)",
  ],
  [
    "java",
    "class A {\n  // Doc\n  static <T> List<T> f(T a) throws E {\n",
    "A.f",
    "static <T> List<T> f(T a) throws E",
  ],
  [
    "cpp",
    "namespace n { struct A { int f() { return 1; } }; }\nMACRO(x)\nint g(int b)",
    "A.f g",
    "MACRO(x)\nint g(int b)",
  ],
  [
    "go",
    "func (a *A) f() {}\nfunc g(b interface{}) interface{} {\n",
    "A.f g",
    "func g(b interface{}) interface{}",
  ],
  [
    "typescript",
    "class A { f() {} }\nconst g = (b: number): { c: number } => {\n}",
    "A.f g",
    "const g = (b: number): { c: number } =>",
  ],
])("the functions of %s have their owners and heads", (language, code, names, lastHead) => {
  const found = findFunctions(code, languageNamed(language).syntax);
  expect(found.map(({ name, owner }) => (owner ? `${owner}.${name}` : name)).join(" ")).toBe(names);
  expect(found.at(-1).head.text.trim()).toBe(lastHead);
  expect(code.slice(found.at(-1).start).startsWith(lastHead)).toBe(true);
});

describe("blocks that end with a keyword", () => {
  const syntax = {
    tokens: tokens(HASH_COMMENT, SHORT_STRING),
    statements: {
      blocks: delimitedBlocks({
        endsAt: "line",
        keywords: {
          opens: /\b(?:def|class|do)\b|(?<=^ *)if\b/gm,
          closes: /\bend\b/g,
          closerFor: () => "end",
        },
      }),
      read({ shape }) {
        const { keyword, name } = /^(?<keyword>def|class) (?<name>\w+)/.exec(shape)?.groups ?? {};
        return { kind: { def: "function", class: "type" }[keyword] ?? "action", names: name ? [name] : [] };
      },
    },
  };

  test("hold their statements", () => {
    const code =
      'class A\n  def f(a)\n    return "end" if a\n  end\nend\ndef g; end\n[1].each do |x|\n  g\nend\n';
    const found = findStatements(code, syntax);
    expect(found.map(({ kind, names, isPartial }) => [kind, ...names, isPartial])).toEqual([
      ["type", "A", false],
      ["function", "g", true],
      ["action", undefined],
    ]);
    expect(findFunctions(code, syntax).map(({ head }) => head.text)).toEqual(["def f(a)", "def g"]);
  });

  test("are closed, unless they stop in the middle of a branch", () => {
    expect(closeBlocks("class A\n  def f\n    1\n", syntax)).toBe("class A\n  def f\n    1\nend\nend\n");
    expect(closeBlocks("def f(a)\n  if a\n    g", syntax)).toBe("def f(a)\n  if a\n    g");
  });
});
