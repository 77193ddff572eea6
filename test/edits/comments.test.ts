import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutComments } from "../../src/edits/comments.js";
import { parseProgram } from "../../src/edits/program.js";
import { languageNamed } from "../../src/languages/list.js";

test.each([
  ["python", '"""Doc."""\nx = "# kept"  # gone\n# gone\ny = 1\n', 'x = "# kept"\ny = 1\n'],
  ["python", 'def f():\n    """Doc."""\n    return 1\n', "def f():\n    return 1\n"],
  ["python", 'def f():\n    """Alone."""\n', 'def f():\n    """Alone."""\n'],
  ["python", 'def f(): "Doc"; return 1\n', "def f(): return 1\n"],
  ["python", 'def f():\n    f"{g()}"\n    return 1\n', 'def f():\n    f"{g()}"\n    return 1\n'],
  ["python", "#!/usr/bin/python\r\nx = 1 # a\r\n# b\r\ny = 2\r\n", "#!/usr/bin/python\r\nx = 1\r\ny = 2\r\n"],
  ["python", "def f(:\n    # gone\n    return 1\n", "def f(:\n    return 1\n"],
  ["javascript", "a = b +/* x */+c; // é😀\nr = /\\/* no/;\n", "a = b + +c;\nr = /\\/* no/;\n"],
  ["javascript", "function f() { return /*\n*/ 1 }", "function f() { return\n1 }"],
  ["java", "/** Doc. */\nclass A {\n  /* a */ /* b */\n  /* c */ int/**/x;\n}", "class A {\n  int x;\n}"],
  [
    "cpp",
    "#define N 3 // three\n#define M 1 /* one */\nint x; // gone\n",
    "#define N 3\n#define M 1\nint x;\n",
  ],
  ["go", "//go:build linux\n\n// Doc.\npackage main\n", "//go:build linux\n\npackage main\n"],
])("%s: %j", async (language, source, expected) => {
  expect(await withoutComments(source, languageNamed(language))).toBe(expected);
});

test("comments between any tokens leave those tokens as they were", async () => {
  const tokens = "class A { int f ( int a ) { return a - - a + + 1 ; } }".split(" ");
  const gaps = fc.array(fc.constantFrom(" ", "/**/", "/* a *//* b */", "// c\n", "\n/* d\n*/\n"), {
    minLength: tokens.length,
    maxLength: tokens.length,
  });
  await fc.assert(
    fc.asyncProperty(gaps, async (between) => {
      const source = await withoutComments(
        tokens.map((token, index) => token + between[index]).join(""),
        languageNamed("java"),
      );
      const { nodes, comments } = await parseProgram({ source, language: languageNamed("java") });
      expect(comments).toEqual([]);
      expect(nodes.filter(({ children }) => children.length === 0).map(({ text }) => text)).toEqual(tokens);
    }),
    { seed: 1, numRuns: 50 },
  );
});
