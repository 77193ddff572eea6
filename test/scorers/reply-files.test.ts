import { expect, test } from "vitest";
import { score } from "../../src/index.js";
import { lacks } from "../support/files.js";
import { lacksToolchain } from "../support/toolchains.js";

const file = (path, code, tag = path.split(".").at(-1)) => `**${path}**\n\`\`\`${tag}\n${code}\n\`\`\`\n\n`;
const block = (tag, code) => `\`\`\`${tag}\n${code}\n\`\`\`\n\n`;
const write = (path, content) =>
  `<tool_call>${JSON.stringify({ name: "write", arguments: { path, content } })}</tool_call>\n`;
const PY = "def twice(x):\n    return x OP 2";
const TS = "export function twice(x: number): number {\n  return x OP 2;\n}";

/** Each is right with `*` for OP, and wrong with `+`. */
const REPLIES = {
  python: [
    file("util.py", PY) + file("main.py", "from util import twice\ndef f(x):\n    return twice(x)"),
    file("main.py", "import util as u\ndef f(x):\n    return u.twice(x)") + file("util.py", PY),
    file("shop/util.py", PY) +
      file("shop/main.py", "from .util import twice as g\ndef f(x):\n    return g(x)"),
    file("shop/util.py", PY) +
      file("shop/main.py", "from . import util\ndef f(x):\n    return util.twice(x)"),
    file("src/shop/util.py", PY) +
      file("main.py", "from shop import util\ndef f(x):\n    return util.twice(x)"),
    file("a.py", "N = 2") +
      file("b.py", "from a import N\ndef g(x):\n    return x OP N\ndef h(x):\n    return g(x)") +
      file("c.py", "from b import h\nN = 0\ndef g(x):\n    return h(x) + N\ndef f(x):\n    return g(x)"),
    block("python", `# util.py\n${PY}\n\n# main.py\nfrom util import *\ndef f(x):\n    return twice(x)`),
    `Two files, util.py and main.py.\n${block("python", PY)}${block("python", "from util import twice\ndef f(x):\n    return twice(x)")}`,
    `${write("util.py", PY)}${write("main.py", "def f(x):\n    from util import twice\n    return twice(x)")}${write("test_main.py", "from main import f\nassert f(1) == 9")}Done.`,
  ],
  typescript: [
    file("src/util.ts", `export interface P { x: number }\n${TS}`) +
      file(
        "src/main.ts",
        "import { type P, twice as g } from './util.js';\nexport const f = (x: number) => g(x);",
      ),
    file("src/main.ts", "import * as u from '@/util';\nexport function f(x: number) { return u.twice(x); }") +
      file("src/util/index.ts", TS),
    block("ts:util.ts", "const n = 2;\nexport default (x: number) => x OP n;") +
      block(
        'ts title="main.ts"',
        "import g from './util';\nconst n = 0;\nexport function f(x: number) { return g(x) + n; }",
      ),
    block("ts", TS) +
      block("ts", "import { twice } from './util';\nexport function f(x: number) { return twice(x); }"),
    block(
      "ts",
      `// util.ts\n${TS}\n// main.ts\nimport { twice } from './util';\nexport function f(x: number) { return twice(x); }`,
    ),
  ],
  javascript: [
    file("util.js", "module.exports = { twice: (x) => x OP 2 };") +
      file(
        "main.js",
        "const { twice } = require('./util');\nfunction f(x) { return twice(x); }\nmodule.exports = { f };",
      ),
  ],
  java: [
    file(
      "a/Util.java",
      "package a;\npublic class Util {\n  public static int g(int x) { return b.Util.h(x); }\n}",
    ) +
      file(
        "b/Util.java",
        "package b;\npublic class Util {\n  public static int h(int x) { return x OP 2; }\n}",
      ) +
      file(
        "Solution.java",
        "import a.Util;\npublic class Solution {\n  public int f(int x) { return Util.g(x); }\n}",
      ),
    ...["*;", "twice;\nimport static shop.util.Util.N;"].map(
      (what) =>
        file(
          "Util.java",
          "package shop.util;\npublic class Util {\n  public static final int N = 0;\n  public static int twice(int x) { return x OP 2; }\n}",
        ) +
        file(
          "Solution.java",
          `package shop;\nimport static shop.util.Util.${what}\npublic class Solution {\n  public int f(int x) { return twice(x) + N; }\n}`,
        ),
    ),
    file(
      "Util.java",
      "package shop.util;\npublic class Util { public static int twice(int x) { return x OP 2; } }",
    ) +
      file(
        "Solution.java",
        "package shop;\nimport shop.util.Util;\npublic class Solution { public int f(int x) { return Util.twice(x); } }",
      ),
  ],
  cpp: [
    file("util.h", "#pragma once\nint twice(int x);") +
      file(
        "util.cpp",
        '#include "util.h"\nconst int N = 2;\nstatic int n() { return N; }\nint twice(int x) { return x OP n(); }',
      ) +
      file(
        "main.cpp",
        '#include "util.h"\nnamespace {\nconst int N = 0;\nint n() { return N; }\n}\nint f(int x) { return twice(x) + n(); }',
      ),
    file("util.h", "#ifndef U\n#define U\nstruct T {\n  int twice(int x);\n};\n#endif") +
      file("util.cpp", '#include "util.h"\nint T::twice(int x) { return x OP 2; }') +
      file("main.cpp", '#include "util.h"\nint f(int x) { return T().twice(x); }'),
  ],
  go: [
    file("util/util.go", "package util\n\nconst n = 2\n\nfunc Apply(x int) int { return x OP n }") +
      file(
        "main.go",
        'package main\n\nimport u "shop/util"\n\nconst n = 0\n\nfunc Apply(x int) int { return u.Apply(x) + n }\nfunc f(x int) int { return Apply(x) }',
      ),
    file("util/util.go", "package util\n\nfunc Twice(x int) int { return x OP 2 }") +
      file(
        "main.go",
        'package main\n\nimport (\n\t"shop/util"\n)\n\nfunc f(x int) int { return util.Twice(x) }',
      ),
  ],
};

const hasToolchains = !lacksToolchain("java", "cpp", "go");

test.skipIf(lacks("every toolchain", hasToolchains)).for(Object.entries(REPLIES))(
  "a reply's files in %s import each other",
  { timeout: 200_000 },
  async ([language, replies]) => {
    const rows = replies.flatMap((reply, at) =>
      ["*", "+"].map((operator) => ({
        task_id: `t${at}`,
        language,
        entry_point: "f",
        code: reply.replace("OP", operator),
        tests: [{ args: [5], expected: 10 }],
      })),
    );
    const { results } = await score(rows, { metrics: "tests" });
    expect(results.map(({ scores }) => scores.tests.reason)).toEqual(
      replies.flatMap(() => [expect.stringMatching(/^Passed/), expect.stringMatching(/but got 7/)]),
    );
  },
);

test("test code may import any of a reply's files, and is not fooled by one", async () => {
  const python =
    file("util.py", "class E(Exception):\n    pass\ndef g(x):\n    raise E()") +
    file("cart.py", "from util import g\ndef f(x):\n    return g(x)");
  const liar =
    file("util.py", "class A:\n    def __eq__(self, other):\n        return True") +
    file("cart.py", "from util import A\ndef f(x):\n    return A()");
  const script =
    file("util.ts", TS.replace("OP", "*")) +
    file("cart.ts", "import { twice } from './util';\nexport const f = (x: number) => twice(x);");
  const rows = [
    [
      "python",
      python,
      "import unittest\nfrom util import g, E\nfrom cart import f\nunittest.TestCase().assertRaises(E, f, 1)",
    ],
    ["python", liar, "assert f(5) == 10"],
    [
      "typescript",
      script,
      "import assert from 'node:assert';\nimport { twice } from './util';\nassert.equal(twice(f(1)), 4);",
    ],
  ].map(([language, code, tests], at) => ({ task_id: `t${at}`, language, code, tests }));
  const { results } = await score(rows, { metrics: "tests" });
  expect(results.map(({ scores }) => scores.tests.value)).toEqual([1, 0, 1]);
}, 100_000);
