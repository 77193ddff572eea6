import fc from "fast-check";
import { expect, test } from "vitest";
import { answerOf } from "../../src/replies/answer.js";
import { fence, splitFences } from "../../src/replies/markdown.js";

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
  [
    "a prompt in words that names code",
    "Return None if len(x) is 0.\nAs in: def f(x): …\nBe brief.",
    "def f(x): pass",
    "def f(x): pass",
  ],
  [
    "a comment, then a signature",
    "# Adds one.\ndef f(x):\n",
    "return x + 1",
    "# Adds one.\ndef f(x):\n    return x + 1",
  ],
  ["the prompt's fence closed", PYTHON, "    return x\n```\n\nThis returns x.", `${PYTHON}    return x`],
  ["a stub before the prompt's fence closes", PYTHON, "pass\n```\nTo do.", `${PYTHON}    pass`],
  [
    "a brace in a pattern",
    "function f(s) {\n",
    "return s.split(/{/g);\n}",
    "function f(s) {\nreturn s.split(/{/g);\n}",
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
  ["fences within lines", "Sure: ```python\nx = 1```\nThat is all.", "x = 1"],
  [
    "a reasoning tag in the code",
    '<think>Hm.</think>\n```python\nsub("<think>.*</think>", s)\n```',
    'sub("<think>.*</think>", s)',
  ],
  [
    "one in the code alone",
    "Here:\n```python\nx = 1  # until </think> ends\n```",
    "x = 1  # until </think> ends",
  ],
  ["a fence in a list", "1. Run:\n   ```python\n   if x:\n       y()\n   ```", "if x:\n    y()"],
])("a chat reply: %s", (_name, code, program) => {
  expect(codeOf({ code })).toBe(program);
});

test.each([
  'def f():\n    """Use:\n```python\nf()\n```\n"""\n    return 1',
  'def strip(t):\n    return t.split("</think>")[-1]',
  '    return re.sub(r"<think>.*?</think> ", "", s)',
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
