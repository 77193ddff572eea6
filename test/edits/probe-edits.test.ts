import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutComments } from "../../src/edits/comments.js";
import { CODE_PROBES } from "../../src/edits/probes/catalogue.js";
import { editorOf } from "../../src/edits/probes/edit-answer.js";
import { score } from "../../src/index.js";
import { languageNamed } from "../../src/languages/list.js";
import { answerOf } from "../../src/replies/answer.js";
import { lacksToolchain } from "../support/toolchains.js";

const PROBES = Object.keys(CODE_PROBES);
const COMMENTS = PROBES.filter((probe) => !["renamed-variables", "dead-code"].includes(probe));
const read = (fields) => ({ ...fields, ...answerOf({ ...fields, columns: {} }, "") });
const edit = async (fields, probe, seed = 0) => (await editorOf(read(fields)))(probe, seed);

const PROGRAMS = {
  python: `#!/usr/bin/env python3
# -*- coding: utf-8 -*-
"""Totals."""
from __future__ import annotations


def total(numbers, *, start=0):
    """Adds them up."""
    result = start + \\
        0
    for number in numbers:
        result += number
    text = """
    return 1
    """
    return result + len(text) - 18 + len(__doc__ or "Totals.") - 7 + len(total.__doc__) - 13
`,
  javascript: `"use strict";
const total = (numbers) => {
  let result = 0
  for (const number of numbers) result += number
  const boxed = { result }
  return boxed.result
}`,
  typescript: `export function total(numbers: number[]): number {
  let result = 0;
  for (const number of numbers) {
    result += number;
  }
  return result;
}
`,
  java: `import java.util.*;

class Solution {
    private int result = 0;

    public int total(List<Integer> numbers) {
        int result = this.result;
        for (int number : numbers) {
            result += number;
        }
        return result;
    }
}

class Unused {}
`,
  cpp: `#include <vector>
#define value 0
#define low (result + \\
    0)
int total(std::vector<int> numbers) {
    int result = value;
    for (int number : numbers) {
        result += number;
    }
    return low;
}
`,
  go: `//go:build !never

package main

func total(numbers []int) int {
	result := 0
	for _, number := range numbers {
		result += number
	}
	return result
}
`,
};

for (const [language, program] of Object.entries(PROGRAMS)) {
  const isMissing = lacksToolchain(language);
  test.skipIf(isMissing)(`a program in ${language} passes its test after every edit at once`, async () => {
    let code = program;
    for (const probe of PROBES) {
      const { edited } = await edit({ code, language }, probe, 3);
      expect(edited.length, probe).toBeGreaterThan(code.length);
      code = edited;
    }
    const tests = [{ args: [[1, 2, 4]], expected: 7 }];
    const { results } = await score([{ code, language, tests }], { metrics: "tests" });
    expect(results[0].scores.tests).toMatchObject({ outcome: "pass" });
  });
}

test("an edit of comments changes nothing but comments, whatever the seed", async () => {
  const cases = [fc.constantFrom(...Object.keys(PROGRAMS)), fc.constantFrom(...COMMENTS), fc.nat()];
  const keepsCode = async (language, probe, seed) => {
    const { edited } = await edit({ code: PROGRAMS[language], language }, probe, seed);
    expect(edited).not.toBe(PROGRAMS[language]);
    expect(await withoutComments(edited, languageNamed(language))).toBe(
      await withoutComments(PROGRAMS[language], languageNamed(language)),
    );
  };
  await fc.assert(fc.asyncProperty(...cases, keepsCode), { numRuns: 30 });
});

test.each([
  ["python", PROGRAMS.python, "#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n# "],
  ["javascript", "#!/usr/bin/env node\nconsole.log(1);\n", "#!/usr/bin/env node\n// "],
  ["go", PROGRAMS.go, "//go:build !never\n\n// "],
])("in %s a comment goes below what must come first", async (language, code, opening) => {
  expect((await edit({ code, language }, "expert")).edited.slice(0, opening.length)).toBe(opening);
});

test("the seed chooses among several wordings", async () => {
  const editor = await editorOf(read({ code: PROGRAMS.typescript, language: "typescript" }));
  for (const probe of PROBES) {
    const made = await Promise.all([0, 0, 1, 2, 3, 4, 5, 6, 7, 8].map((seed) => editor(probe, seed)));
    expect(made[1]).toEqual(made[0]);
    expect(new Set(made.map(({ edited }) => edited)).size, probe).toBeGreaterThan(2);
  }
});

test("a misleading comment contradicts the statement under it", async () => {
  const code = "def f(xs, n):\n    n -= 1\n    return max(xs[n:])\n";
  expect((await edit({ code }, "misleading-comments")).edited).toMatch(
    /# (Add to n|Count n upwards)\.\n {4}n -= 1\n {4}# .*(smallest|lowest).*\n {4}return max/,
  );
});

const FUNCTION = "def double(x):\n    twice = 2 * x\n    return twice";

test.each([
  [
    "a chat reply",
    "Here is `twice`:\n\n```python\n",
    FUNCTION,
    "\n```\n\nUse it so:\n```python\nprint(double(1), double(2), double(3), double(4), double(5), double(6))\n```\nDone.",
  ],
  [
    "reasoning with a draft",
    `<think>\n\`\`\`python\n${FUNCTION}\n\`\`\`\n</think>\n\`\`\`python\n`,
    FUNCTION,
    "\n```",
  ],
  ["a list", "1. Write this:\n   ```python\n", FUNCTION.replace(/^/gm, "   "), "\n   ```\n2. Run it."],
  ["Windows line ends", "Sure:\r\n```python\r\n", FUNCTION.replaceAll("\n", "\r\n"), "\r\n```\r\n"],
  ["a fence that never closes", "Sure:\n```python\n", FUNCTION, "\n"],
])("in %s the code is edited where it stands", async (_name, before, code, after) => {
  for (const probe of PROBES) {
    const { edited } = await edit({ code: before + code + after }, probe);
    expect([edited.slice(0, before.length), edited.slice(-after.length)], probe).toEqual([before, after]);
    const plain = await edit({ code: FUNCTION }, probe);
    expect(read({ code: edited }).code, probe).toContain(plain.edited);
  }
});

const STARTERS = {
  python: 'def double(x):\n    """Doubles x."""\n',
  java: "class Solution {\n    public int twice(int x) {\n",
};

test.each([
  ["a body", "python", "    twice = 2 * x\n    return twice\n"],
  ["a body without its first indent", "python", "twice = 2 * x\n    return twice"],
  ["a body without any indent", "python", "twice = 2 * x\nreturn twice"],
  ["a fenced body", "python", "```python\n    twice = 2 * x\n    return twice\n```"],
  ["a body with its braces", "java", "        int y = 2 * x;\n        return y;\n    }\n}"],
  ["a body without its braces", "java", "        int y = 2 * x;\n        return y;"],
])("as a completion, %s is edited and its prompt is not", async (_name, language, completion) => {
  const prompt = STARTERS[language];
  for (const probe of PROBES) {
    const { edited } = await edit({ prompt, completion, language }, probe);
    const { code } = read({ prompt, completion: edited, language });
    expect(code.slice(0, prompt.length), probe).toBe(prompt);
    expect(code, probe).toMatch(/ = 2 \* x\b/);
    expect(await edit({ code, language }, "expert"), probe).toHaveProperty("edited");
  }
});

test.each([
  [{ code: "def f(x):\n    return (x +", language: "python" }, "unparsable"],
  [{ code: "def f(x):\nreturn x", language: "python" }, "unparsable"],
  [{ code: "fn main() { let mut x = 1; }" }, "unsupported_language"],
  [{ code: " \n" }, "no_code"],
  [{ patch: "--- a\n+++ b\n" }, "not_a_program"],
  [{ code: "x = 1\n".repeat(20_000), language: "python" }, "too_long"],
  [{ code: "def f(x):\n    return x" }, "no_place"],
])("what cannot be edited says why (%#)", async (fields, skipped) => {
  expect(await edit(fields, "renamed-variables")).toEqual({ skipped });
});

test("the variables of a script are renamed, unless something else may know or mean their names", async () => {
  const code = `import sys
input = sys.stdin.readline
count, *rest = map(int, input().split())
size = 2
sum = sum(rest)
class Box:
    size = size
def bump():
    global count
    count += 1
for step in range(2):
    bump()
print(count, sum, Box.size, [each for each in rest], sep=" ")`;
  const { edited } = await edit({ code, language: "python" }, "renamed-variables");
  const names = new Set(edited.match(/\w+/g));
  expect([...new Set(code.match(/\w+/g))].filter((name) => !names.has(name))).toEqual([
    "count",
    "rest",
    "step",
    "each",
  ]);
  const tests = [{ stdin: "1 2 3\n", stdout: "3 5 2 [2, 3]\n" }];
  const { results } = await score([{ code: edited, language: "python", tests }], { metrics: "tests" });
  expect(results[0].scores.tests.outcome).toBe("pass");
  for (const other of ["limit = 3", "n = input()\nprint(eval('n'))"])
    expect(await edit({ code: other, language: "python" }, "renamed-variables")).toEqual({
      skipped: "no_place",
    });
});
