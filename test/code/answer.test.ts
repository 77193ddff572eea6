import fc from "fast-check";
import { expect, test } from "vitest";
import { answerOf } from "../../src/code/answer.js";
import { fence, splitFences } from "../../src/code/markdown.js";

const codeOf = (fields) => answerOf({ columns: {}, ...fields }, "x.jsonl").code;
const PYTHON = 'import math\n\ndef f(x):\n    """Doc."""\n';
const JAVA = "import java.util.*;\nclass Solution {\n    // Returns {x}.\n    public int f(int x) {\n";

test.each([
  ["a body", PYTHON, "    return x\n", `${PYTHON}    return x\n`],
  [
    "a lost first indent",
    PYTHON,
    "if x:\n        return 1\n    return 2",
    `${PYTHON}    if x:\n        return 1\n    return 2`,
  ],
  [
    "every indent lost",
    PYTHON,
    "if x:\n    return 1\nreturn 2",
    `${PYTHON}    if x:\n        return 1\n    return 2`,
  ],
  [
    "a helper after the body",
    PYTHON,
    "return g(x)\n\ndef g(y):\n    return y",
    `${PYTHON}    return g(x)\n\ndef g(y):\n    return y`,
  ],
  ["a repeated signature", PYTHON, "def f(x):\n    return x", "import math\n\ndef f(x):\n    return x"],
  [
    "a fenced function",
    PYTHON,
    "Sure:\n```python\ndef f(x):\n    return x\n```",
    "import math\n\ndef f(x):\n    return x",
  ],
  ["missing braces", JAVA, 'return "}".length(); // }', `${JAVA}return "}".length(); // }\n}\n}`],
  ["all braces", JAVA, "return x; }\n}", `${JAVA}return x; }\n}`],
  [
    "a repeated class",
    JAVA,
    "class Solution { int f(int x) { return x; } }",
    "import java.util.*;\nclass Solution { int f(int x) { return x; } }",
  ],
  [
    "a prompt in words",
    "Write a function that adds one.",
    "def f(x): return x + 1",
    "def f(x): return x + 1",
  ],
  ["nothing", PYTHON, " \n", " \n"],
])("a completion: %s", (_name, prompt, completion, program) => {
  expect(codeOf({ prompt, completion })).toBe(program);
});

test.each([
  ["prose around a fence", "Here:\r\n```python\r\nx = 1\r\n```\r\nDone.", "x = 1"],
  ["a draft in reasoning", "<think>\n```python\nx = 0\n```\n</think>\n```python\nx = 1\n```", "x = 1"],
  ["a shell command and output", "```bash\npython a.py\n```\n```python\nx = 1\n```\n```\n42\n```", "x = 1"],
  ["two blocks", "```python\nx = 1\n```\nthen\n```python\ny = 2\n```", "x = 1\n\ny = 2"],
  ["a fence that never closes", "Try:\n```python\nx = 1", "x = 1"],
  ["a fence in a list", "1. Run:\n   ```python\n   if x:\n       y()\n   ```", "if x:\n    y()"],
])("a chat reply: %s", (_name, code, program) => {
  expect(codeOf({ code })).toBe(program);
});

test.each([
  'def f():\n    """Use:\n```python\nf()\n```\n"""\n    return 1',
  'def strip(t):\n    return t.split("</think>")[-1]',
  "No code, sorry.",
])("%j stays whole", (code) => {
  expect(codeOf({ code })).toBe(code);
});

test("no text can close the fence around it", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("`", "```", "~~~", "\n", " ", "a") }), (text) => {
      expect(splitFences(fence(`a${text}a`, "python"))).toEqual([
        "",
        { tag: "python", body: `a${text}a` },
        "",
      ]);
    }),
  );
});
