import fc from "fast-check";
import { expect, test } from "vitest";
import { languageNamed } from "../../../src/languages/list.js";
import { openReader } from "../../../src/languages/parse.js";
import { definesAllNames } from "../../../src/languages/python/defined-names.js";
import { ruff } from "../../../src/languages/python/ruff.js";

const read = await openReader(languageNamed("python"));

test("plain code needs no checker", () => {
  const code = `import math
from typing import List
def f(xs: List[int], k=2):
    total = 0
    for at, x in enumerate(xs):
        total += helper(x)
    return [y for y in sorted(xs, key=lambda z: z * k) if y > total]
def helper(x):
    return math.sqrt(x)
`;
  expect(definesAllNames(read(code))).toBe(true);
});

test("it never vouches for code in which Ruff finds an undefined name", () => {
  const lines = `A = B|A = 1|A = 1|A += 1|A: int|A: B = 1|del A|print(A)|import A|from m import A as B|global A|A, B = C
|[A for B in C]|[A for A in range(2) for B in C]|(A := B) if A else 0|A = lambda B=C: A|A.B = C|print(A=B)|f"{A}"`;
  const heads = `def A():|def A(B):|def A(B=C):|class A:|class A(B):|for A in B:|for A in [1]:|if A:|with open(1) as A:
|try: pass\nexcept Exception as A:|@A\ndef B():`;
  const name = fc.constantFrom("a", "b", "len");
  const oneOf = (list) =>
    fc
      .tuple(fc.constantFrom(...list.split(/\n?\|/)), name, name, name)
      .map(([text, A, B, C]) => text.replace(/\b[ABC]\b/g, (hole) => ({ A, B, C })[hole]));
  const block = (depth) => {
    const compound = () =>
      fc.tuple(oneOf(heads), block(depth - 1)).map(([head, body]) => `${head}\n${body.replace(/^/gm, " ")}`);
    const statement = depth === 0 ? oneOf(lines) : fc.oneof(oneOf(lines), compound());
    return fc.array(statement, { minLength: 1, maxLength: 2 }).map((all) => all.join("\n"));
  };
  const vouched = fc
    .sample(block(2), { seed: 1, numRuns: 2000 })
    .filter((code) => definesAllNames(read(code)));
  expect(vouched.length).toBeGreaterThan(100);
  expect(vouched.filter((code) => ruff.check(code).undefinedNames.length > 0)).toEqual([]);
});
