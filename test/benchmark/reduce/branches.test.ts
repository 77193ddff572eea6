import { expect, test } from "vitest";
import { reduce } from "../../../src/index.js";
import { lacksToolchain } from "../../support/toolchains.js";

/** A reference, and for some of its branches the arguments from 0 to 3 that take each. */
const REFERENCES = {
  python: [
    `from __future__ import annotations
class Solution:
    def f(self, n):
        'Doc.'
        for _ in range(n): n += 0
        try:
            1 / n
        except ZeroDivisionError:
            return 0
        if(n > 1 and n < 9):
            return len([x for x in [n] if x % 2])
        return 5 if n else 6
`,
    {
      "`for _ in range(n):` is entered": [1, 2, 3],
      "`except ZeroDivisionError:` is entered": [0],
      "`n > 1` is false": [1],
      "`x % 2` is true": [3],
      "`n` is false": [],
    },
  ],
  javascript: [
    `export const f = (n) => {
  let s = 0
  n > 2 && s++
  for (let i = 0; i < n; i++) s++
  for (const x of Array(n)) s += x ?? 1
  switch (n) { case 1: return 7; default: }
  return n % 2 ? s : -s
}`,
    {
      "`n > 2` is true": [3],
      "`i < n` is true": [1, 2, 3],
      "`for (const x of Array(n))` is entered": [1, 2, 3],
      "`case 1` is entered": [1],
      "`n % 2` is false": [0, 2],
    },
  ],
  java: [
    `class Solution {
  public int f(int n) {
    for (int x : new int[n]) n += x;
    switch (n) { case 1: return 7; default: }
    while (true) if (n > 2 && n < 9) return 1; else return n == 0 ? 2 : 3;
  }
}`,
    {
      "`for (int x : new int[n])` is entered": [1, 2, 3],
      "`case 1` is entered": [1],
      "`n > 2` is true": [3],
      "`n == 0` is false": [2],
    },
  ],
  cpp: [
    `#include <vector>
int f(int n) {
  for (auto&& x : std::vector<int>(n)) n += x;
  switch (n) { case 1: return 7; }
  if (int half = n / 2) n += 0 * half;
  if (n > 2 && n < 9) return 1;
  return n ? 2 : 3;
}`,
    { "`case 1` is entered": [1], "`n > 2` is true": [3], "`n` is false": [0] },
  ],
  go: [
    `package main
func f(n int) int {
	for range make([]int, n) {
	}
	switch n {
	case 1:
		return 7
	}
	if m := n; m > 2 && m < 9 {
		return 1
	}
	return 0
}`,
    {
      "`for range make([]int, n)` is entered": [1, 2, 3],
      "`case 1` is entered": [1],
      "`m > 2` is false": [0, 2],
    },
  ],
};

for (const [language, [reference, expected]] of Object.entries(REFERENCES)) {
  const isMissing = lacksToolchain(language);
  test.skipIf(isMissing)(`the branches of ${language} are measured for each test`, async () => {
    const tasks = [{ task_id: "t", language, reference, entry_point: "f", tests: [[0], [1], [2], [3]] }];
    const { matrix } = await reduce([], { by: "branches", concurrency: 1, tasks });
    const taken = matrix[0].branches.map(({ description, tests }) => [description, tests]);
    expect(Object.fromEntries(taken)).toMatchObject(expected);
  });
}
