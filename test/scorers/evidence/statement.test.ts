import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { HUMANEVAL_X } from "../../../src/datasets/humaneval-x/conventions.js";
import { languageNamed } from "../../../src/languages/list.js";
import { python } from "../../../src/languages/python/python.js";
import { convert } from "../../../src/scorers/evidence/statement/convert.js";
import { valueAt } from "../../../src/scorers/evidence/statement/read-value.js";
import { signatureIn } from "../../../src/scorers/evidence/statement/signature-in.js";
import { specificationOf } from "../../../src/scorers/evidence/statement/specification-of.js";
import { parseLiteral } from "../../../src/values/literal.js";
import { exactLiteral } from "../../../src/values/show-value.js";

const sample = (fields) => ({ id: "s", task_id: "t", model: "m", code: "", raw: "", columns: {}, ...fields });
const read = (fields, language = "python") => specificationOf([sample(fields)], languageNamed(language));
const shown = ({ examples }) =>
  examples
    .map(
      ({ args, expected }) =>
        `${args.map(exactLiteral).join(", ")}${expected === undefined ? "" : ` : ${exactLiteral(expected)}`}`,
    )
    .join(" | ");
const typeName = ({ kind, bits, key, item, items }) => {
  const parts = items ?? [key, item].filter(Boolean);
  return `${kind}${bits ?? ""}${parts.length > 0 ? `<${parts.map(typeName)}>` : ""}`;
};

describe("signatures", () => {
  it.each([
    [
      "python",
      "def f(a: Dict[str, List[int]],\n  b: float | None = None) -> Tuple[int, str]:",
      "a map<text,list<integer>>; b optional<float64>; tuple<integer,text>",
    ],
    [
      "python",
      "class Solution:\n  def f(self, a: list[str]) -> bool:\n    return self.g(a)\n  def g(self, a):\n    return 1",
      "a list<text>; boolean",
    ],
    [
      "python",
      "class Heap:\n  def pop(self):\n    return 1\ndef f(a):\n  def inner(b):\n    return b\n  return inner(a)",
      "a unknown; unknown",
    ],
    ["javascript", "const f = a => a + 1;", "a unknown; unknown"],
    [
      "javascript",
      "/**\n * @param {string[]} a\n * @return {boolean}\n */\nvar f = function(a) {\n};",
      "a unknown; unknown",
    ],
    [
      "typescript",
      "export function f(a: [string, boolean][], b?: Set<string>): string | undefined {",
      "a list<tuple<text,boolean>>; b set<text>; optional<text>",
    ],
    [
      "java",
      "class P {\n  public static Optional<Long> f(final int a[], HashMap<String, Float> b) {",
      "a list<integer32>; b map<text,float32>; optional<integer64>",
    ],
    [
      "cpp",
      "typedef long long ll;\nclass Solution {\npublic:\n  pair<ll, char> f(const vector<vector<int>>& a) {\n  }\n};",
      "a list<list<integer32>>; tuple<integer64,character>",
    ],
    [
      "cpp",
      'struct U { int find(int a) { return a; } };\ndouble f(std::string s)\n{ if (s.empty()) { return 0; } return 1; }\nint main() { f(""); }',
      "s text; float64",
    ],
    [
      "go",
      "func f(a, b []int, c map[string]interface{}) (n int, ok bool) {",
      "a list<integer64>; b list<integer64>; c map<text,unknown>; tuple<integer64,boolean>",
    ],
  ])("reads %s: %s", (language, code, wanted) => {
    const { name, parameters, returns } = signatureIn(code, languageNamed(language));
    expect(name).toBe("f");
    expect(
      [...parameters.map((each) => `${each.name} ${typeName(each.type)}`), typeName(returns)].join("; "),
    ).toBe(wanted);
  });

  it("finds a function by its name in any case, and no other", () => {
    const code = "def addUp(a):\n  return a\ndef other(b):\n  return b";
    expect(signatureIn(code, python, "add_up").name).toBe("addUp");
    expect(signatureIn(code, python, "missing")).toBeUndefined();
  });
});

describe("examples", () => {
  const inPython = async (problem, head = "grow(a, b=0)") =>
    shown(await read({ problem, code: `def ${head}:\n  return 1` }));

  it.each([
    ">>> grow(1, 2)\n3",
    ">>> grow(1,\n...   2)  # small\n3",
    ">>> a = 1\n>>> grow(a, b=2)\n3",
    ">>> print(grow(1, 2))\n3",
    ...["==", "=", "->", "=>", "==>", "➞", "→", "# =>", "//", "returns", "should return", "is"].map(
      (word) => `grow(1, 2) ${word} 3`,
    ),
    "So `Grow(1, 2)` gives **3**, because both count.",
    "- grow(b=2, a=1) -> 7 - 2 * 2 = 3 (the sum)",
    "console.log(grow(1, 2)); // 3",
    'assert grow(1, 2) == 3, "small"',
    "assert math.isclose(grow(1, 2), 3)",
    "self.assertEqual(Solution().grow(1, 2), 3)",
    "assertEquals(3, s.grow(1, 2));",
    "expect(grow(1, 2)).toBe(3);",
    "**Input:** a = 1, b = 2\n**Output:** 3\n**Explanation:** 1 and 2.",
    "Input:\n```\nb = 2\na = 1\n```\nOutput:\n```\n3\n```",
    "<p><strong>Input:</strong> 1, 2</p>\n<p><strong>Output:</strong> 3</p>",
    "Input: (1, 2) Output: 3",
    "For a = 1 and b = 2, the output should be 3.",
    "| a | b | Result |\n|---|---|---|\n| 1 | 2 | `3` |",
    "Examples:\n1, 2 -> 3",
    "Example:\nenlarge(1, 2) == 3",
  ])("reads %j", async (problem) => {
    expect(await inPython(problem, problem.includes("(1, 2) Output") ? "grow(a, b)" : undefined)).toBe(
      "1, 2 : 3",
    );
  });

  it.each([
    "grow(1) returns 3 or 4",
    "grow(1) is 3 times as large",
    "Currently grow(1) returns 3.",
    'grow(1) -> "a", "b"',
    "grow(1) returns 3 and 4.",
    "grow(1) -> 1,000",
    "grow(1) = 3!",
    "grow(1) -> [1, 2, ...]",
    "grow(1) -> 7 / 2",
    "grow(1) != 3",
    "2 * grow(1) == 6",
    "len(grow(1)) == 3",
    "grow(1)[0] == 3",
    "assert grow(1)",
    "assertFalse(grow(1) == 3)",
    "assert set(grow(1)) == set([3, 4])",
    "assert math.isclose(grow(1), 3.1, rel_tol=0.1)",
    ">>> grow(1)\n3\n4",
    ">>> grow(1)\nTraceback (most recent call last):",
    "grow(1) -> 3\ngrow(1) -> 4",
  ])("keeps only the arguments of %j", async (problem) => {
    expect(await inPython(problem)).toBe("1");
  });

  it.each([
    "grow(n) = 3",
    "grow(1, 2, 3) -> 6",
    "grow(007) -> 7",
    "If size = 0, return 1.",
    "Input: a list\nOutput: a number",
  ])("finds nothing in %j", async (problem) => expect(await inPython(problem)).toBe(""));

  it.each([
    ["python", "def f(s: str) -> str:", "f(“a b”) → ‘c’\nf(xy) → yx", "'a b' : 'c' | 'xy' : 'yx'"],
    ["python", "def f(s: str) -> str:", ">>> print(f('a'))\n*\n**", "'a'"],
    ["python", "def f(a) -> Optional[int]:", ">>> f([])\n\n>>> f([2])\n2", "[] : None | [2] : 2"],
    ["python", "def f(a):", 'f(1) => ("x")\nf(2) => ("x", "y")', "1 : ('x',) | 2 : ('x', 'y')"],
    ["python", "def f(a: list) -> None:", "Input: a = [2, 1]\nOutput: [1, 2]", "[2, 1]"],
    [
      "javascript",
      "function f(a) {",
      "f({k: (1, True), 'j': None}) -> undefined",
      "{'k': [1, True], 'j': None} : None",
    ],
    [
      "java",
      "Pair<Float, Boolean> f(ArrayList<Long> a) {",
      ">>> f((new ArrayList<Long>(Arrays.asList((long)1l, 2l))))\n(Pair.with(2.5f, true))",
      "[1, 2] : (2.5, True)",
    ],
    [
      "java",
      "Optional<String> f(Map<String, Integer> a) {",
      '>>> f(Map.of("k", 1))\nOptional[k]\n>>> f(Map.of())\nOptional.empty',
      "{'k': 1} : 'k' | {} : None",
    ],
    [
      "java",
      "int f(double[] a, char b) {",
      "f(new double[]{1, 1}, \"x\") == None\nf([], 'xy') == 1",
      "[1.0, 1.0], 'x'",
    ],
    [
      "cpp",
      "std::tuple<long, long> f(std::vector<long> a) {",
      ">>> f((std::vector<long>({(long)1, (long)-1})))\n(std::make_tuple(0, 1))",
      "[1, -1] : (0, 1)",
    ],
    [
      "cpp",
      "map<char, int> f(vector<int> a) {",
      "f({}) == {}\nf({2, 2}) == {{'a', 2}}",
      "[] : {} | [2, 2] : {'a': 2}",
    ],
    [
      "go",
      "func F(a map[string]int) []int {",
      'F(map[string]int{"k": 1}) == []int{1, 1}\nF({}) == nil',
      "{'k': 1} : [1, 1] | {} : []",
    ],
  ])("converts to the types of %s %s", async (language, head, problem, wanted) => {
    expect(shown(await read({ problem, prompt: `${head}\n` }, language))).toBe(wanted);
  });

  it("leaves out the examples of a helper", async () => {
    const prompt =
      'def pack(a):\n  """\n  >>> pack(1)\n  2\n  """\n  return a + 1\n\ndef unpack(a):\n  """Undoes pack."""\n';
    expect(await read({ prompt })).toMatchObject({ signature: { name: "unpack" }, examples: [] });
  });

  it("converts only what a type can hold", () => {
    const byte = { kind: "integer", bits: 8 };
    expect([127n, 128n, 2, 2.5, true].map((value) => convert(value, byte))).toEqual([
      127n,
      undefined,
      2n,
      undefined,
      undefined,
    ]);
    expect(convert(parseLiteral("(1, 2)"), { kind: "list", item: { kind: "float", bits: 64 } })).toEqual([
      1, 2,
    ]);
  });
});

describe("the form of a task", () => {
  const script = "print(sum(map(int, input().split())))";

  it.each([
    "Input\nTwo numbers.\nOutput\nTheir sum.\n\nSample Input 1\n\n1 2\r\n3\n\nSample Output 1\n\n6\r\n\nIt is the sum of all.",
    "Output\n\nPrint the sum.Sample Input 1:\n1 2\n\n3\n\n\n\nSample Output 1:\n\n6\n",
    "-----Input-----\nNumbers.\n-----Output-----\nA sum.\n-----Examples-----\nInput\n1 2\n3\n\nOutput\n6\n\n-----Note-----\nEasy",
    "### Sample Input\n```\n1 2\n3\n```\n### Sample Output\n```text\n6\n```\nDone",
  ])("reads a contest's samples from %j", async (problem) => {
    expect(await read({ problem, code: script })).toEqual({
      form: "stdin",
      conventions: { isContest: true },
      examples: [{ input: "1 2\n3\n", output: "6\n" }],
    });
  });

  it("takes the function that most samples offer", async () => {
    const problem = "Example 1:\nInput: n = 2\nOutput: 4\nConstraints:\nn < 9";
    const samples = ["twice", "double", "double"].map((name) =>
      sample({ problem, code: `class Solution:\n  def ${name}(self, n: int) -> int:\n    return 2 * n` }),
    );
    expect(await specificationOf(samples, python)).toMatchObject({
      conventions: { isContest: true },
      signature: { name: "double" },
      examples: [{ args: [2n], expected: 4n }],
    });
  });

  it("takes the function from a fence, a column or an assertion", async () => {
    const code = "def a(x):\n  return x\ndef b(x):\n  return x";
    const fenced = await read({ problem: "Let's fill in:\n```python\ndef b(x: str):\n```\nThanks.", code });
    expect(fenced.signature).toMatchObject({ name: "b", parameters: [{ type: { kind: "text" } }] });
    expect((await read({ code, columns: { entry_point: "a" } })).signature.name).toBe("a");
    expect((await read({ code, problem: "assert a(1) == 1" })).signature.name).toBe("a");
    expect(shown(await read({ code: "Sorry.", problem: "assert a(1, 2) == 1" }))).toBe("1, 2 : 1");
  });

  it("does not drive what takes nodes or keeps a state", async () => {
    const problem = "Input: root = [1, 2]\nOutput: 2";
    for (const prompt of [
      "class Solution:\n  def f(self, root: Optional[TreeNode]) -> int:\n",
      "class Stack:\n  def push(self, x):\n",
    ])
      expect((await read({ problem, prompt })).form).toBe("none");
  });

  it("follows HumanEval-X's conventions only for its ids", async () => {
    const prompt = "int f(int a) {\n";
    expect((await read({ prompt, task_id: "CPP/3" }, "cpp")).conventions).toBe(HUMANEVAL_X);
    expect((await read({ prompt }, "cpp")).conventions).toEqual({});
  });

  it("never looks at tests, a reference or a label", async () => {
    const guarded = sample({ problem: "f(1) -> 2", code: "def f(a):\n  return 2" });
    for (const field of ["tests", "exactTests", "reference", "label"])
      Object.defineProperty(guarded, field, { get: () => expect.unreachable(field) });
    expect(shown(await specificationOf([guarded], python))).toBe("1 : 2");
  });
});

describe("any text", () => {
  const LANGUAGES = ["python", "javascript", "typescript", "java", "cpp", "go"];

  it("reads back every value that Python writes", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(fc.constant(null), fc.boolean(), fc.bigInt(), fc.double(), fc.string({ unit: "binary" })),
        fc.array(tie("value"), { maxLength: 3 }),
        fc.array(tie("value"), { maxLength: 3 }).map((items) => ({ kind: "tuple", items })),
      ),
    }));
    fc.assert(
      fc.property(value, (each) => {
        const text = exactLiteral(each);
        expect(exactLiteral(valueAt(text, 0).value)).toBe(text);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it("gives a specification for any jumble", async () => {
    const pieces = fc.constantFrom(
      ..."f( ) [ ] { } , : = == -> >>> \n \n ' \" ` ``` 1 0x 1e999 ** - a Input: Output: | def int func class < > \\ $".split(
        " ",
      ),
      " ",
    );
    const jumble = fc.array(pieces, { maxLength: 40, size: "max" }).map((each) => each.join(""));
    await fc.assert(
      fc.asyncProperty(jumble, jumble, fc.constantFrom(...LANGUAGES), async (problem, code, language) => {
        const { form } = await read({ problem, code, columns: { entry_point: "f" } }, language);
        expect(["calls", "stdin", "none"]).toContain(form);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it.each(["f(", "f([", "f(1) -> 9 ** 9 ** ", "Input: ", "for a = [1, "])(
    "reads the start of a flood of %j",
    async (piece) => {
      const problem = `f(5) -> 6\n${piece.repeat(5000)}\n${piece.repeat(100_000)}`;
      expect((await read({ problem, code: "def f(a):\n  return 1" })).examples[0]).toEqual({
        args: [5n],
        expected: 6n,
      });
    },
  );
});

it("an example stays although the sample's own type is too narrow for its result", async () => {
  const problem = "Write `factorial`.\n\nfactorial(20) == 2432902008176640000";
  const code = "fn factorial(n: u32) -> u32 {\n    (1..=n).product()\n}";
  expect(shown(await read({ problem, code }, "rust"))).toBe("20 : 2432902008176640000");
});
