import fc from "fast-check";
import { expect, test } from "vitest";
import { guessLanguage } from "../../src/languages/guess.js";
import { answerOf } from "../../src/replies/answer.js";

const PROGRAMS = [
  ["python", "def add(a, b):\n    return a + b", "#"],
  ["ruby", "def add(a, b)\n  a + b\nend", "#"],
  ["php", "function add($a, $b) {\n  return $a + $b;\n}", "//"],
  ["bash", 'for f in *; do\n  wc -l "$f"\ndone', "#"],
  ["c", "#include <stdio.h>\nint main() { return 0; }", "//"],
  ["cpp", "#include <stdio.h>\n#include <vector>\nint main() { return 0; }", "//"],
  ["csharp", "public static int Add(int a, int b) { return a + b; }", "//"],
  ["java", "public static int add(int a, int b) { return a + b; }", "//"],
  ["go", "func add(a, b int) int {\n\treturn a + b\n}", "//"],
  ["rust", "fn add(a: i32, b: i32) -> i32 { a + b }", "//"],
  ["kotlin", "fun add(a: Int, b: Int) = a + b", "//"],
  ["swift", "func add(_ a: Int, _ b: Int) -> Int {\n  return a + b\n}", "//"],
  ["sql", "select name\nfrom users", "--"],
  ["javascript", "const pick = (a, b) => (a ? { id: b } : b);", "//"],
  ["typescript", "export function isPast(d: Date) {\n  return d < now;\n}", "//"],
  ["typescript", "const last = <T,>(xs: T[]) => xs.at(-1);", "//"],
];

test.each(PROGRAMS)("guesses %s", (language, code) => {
  expect(guessLanguage(code)).toBe(language);
});

test("no comment moves the guess", () => {
  const program = fc.constantFrom(...PROGRAMS);
  fc.assert(
    fc.property(program, program, ([language, code, mark], [, other]) => {
      const comment = other.replace(/^/gm, `${mark} `);
      expect(guessLanguage(`${comment}\n${code}\n${comment}`)).toBe(language);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each(["Select the best item from the list.", "Update the set, and end.", "pip install requests"])(
  "guesses nothing for %j",
  (text) => expect(guessLanguage(text)).toBeUndefined(),
);

const ADD = "def add(a, b):\n    return a + b";

test.each([
  [{ language: "py", code: ADD }, "python", "stated"],
  [{ code: `\`\`\`python\n${ADD}\n\`\`\`` }, "python", "tagged"],
  [{ problem: "Add.", code: ADD }, "python", "guessed"],
  [{ problem: "Write a Python function.", code: ADD }, "python", "stated"],
  [{ problem: ">>> add(1, 2)\n3", code: ADD }, "python", "stated"],
  [{ prompt: "def add(a, b):\n", completion: "    a +" }, "python", "stated"],
  [{ problem: "Add, in TypeScript.", code: "const add = (a, b) => a + b;" }, "typescript", "stated"],
  [{ problem: "Convert this Python function to Mojo.", code: ADD }, "python", "guessed"],
  [{ problem: "Write a Dockerfile for my Python script.", code: "FROM scratch" }, "python", "guessed"],
])("the language of %j is %s, and %s", (fields, language, languageSource) => {
  expect(answerOf({ columns: {}, ...fields }, "x.jsonl")).toMatchObject({ language, languageSource });
});
