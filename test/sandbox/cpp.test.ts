import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HUMANEVAL_X } from "../../src/datasets/humaneval-x/conventions.js";
import { sourcesOf } from "../../src/languages/cpp/runner/sources.js";
import { toolchain as cpp } from "../../src/languages/cpp/runner/toolchain.js";
import { compiledLanguage, misfit } from "../support/compiled.js";
import { file, scratch } from "../support/files.js";
import { dict, set, tuple } from "../support/values.js";

const runner = compiledLanguage("cpp", cpp);
const ADD = "int add(int a, int b) { return a + b; }\n";

describe.concurrent("argument lists", () => {
  test("values come back exactly, through every kind of type", async () => {
    const code = `using namespace std;
      using All = tuple<long, unsigned long long, double, float, string, char, vector<bool>, array<int, 2>,
        pair<int, string>, map<int, vector<long>>, set<string>, optional<long>, variant<float, long, string>, vector<any>>;
      All f(const All& all) { puts("noise"); return all; }`;
    const first = [
      -(2n ** 63n),
      2n ** 64n - 1n,
      -0,
      0.1,
      "é\0x",
      "c",
      [true, false],
      [1n, 2n],
      tuple(1n, "a"),
    ];
    const second = [0n, 0n, Number.NaN, -Infinity, new Uint8Array([255]), "\n", [], [0n, 0n], tuple(0n, "")];
    const values = [
      tuple(...first, dict([1n, [2n]]), set("a", "b"), null, 3n, [1n, 2n ** 40n, 2.5, "x", null, [true]]),
      tuple(...second, dict(), set(), 7n, 3, []),
    ];
    expect(
      await runner.call(
        code,
        values.map((value) => [value]),
      ),
    ).toEqual(values);
  });

  test("what does not fit or throws is an error, and the next call goes on", async () => {
    const code = "int f(int at, std::vector<unsigned char>& v, float scale = 2) { return v.at(at) * scale; }";
    const calls = [[2n ** 31n, []], [0.5, []], ["0", []], [0n, [256n]], [0n, [-1n]], [0n, [], 1e300], [0n]];
    expect(await runner.call(code, [...calls, [5n, []], [0n, [4n]], [0n, [4n], 3n]])).toEqual([
      ...calls.map(() => misfit),
      expect.stringMatching(/^E std::out_of_range: /),
      8n,
      12n,
    ]);
  });

  test("an overloaded method gets a new Solution each time, beside a demo and macros", async () => {
    const code = `#define int long long
      class Solution {
        int calls = 0;
        int f(int a, int b, int c) { return a + b + c; }
      public:
        int f(vector<int>& v) { return f(v[0], v[1], ++calls); }
      };
      signed main() { return 1; }`;
    const args = [[2n ** 40n, 1n]];
    expect(await runner.call(code, [args, args], { conventions: { isContest: true } })).toEqual([
      2n ** 40n + 2n,
      2n ** 40n + 2n,
    ]);
  });

  test("void gives null, and a missing function is named", async () => {
    expect(await runner.call("void f(const char*) {}", [["a"]])).toEqual([null]);
    expect(await runner.call(ADD, [[]])).toEqual(["X the code does not define a function named f"]);
  });
});

describe.concurrent("test code", () => {
  test("each assertion is a test, which NDEBUG and macros do not turn off", async () => {
    const code = `#define NDEBUG\n#include <cassert>\n#undef assert\n#define assert(x)
      std::vector<int> twice(int x) { return {x, x}; }\nint main() { return 0; }`;
    const tests = `#include <cassert>
      bool same(std::vector<int> a, std::vector<int> b) { return a == b; }
      int main() { assert(same(twice(1), {1, 2})); // assert(false)
        for (int i = 0; i < 9; i++) assert(twice(i).size() == 2);
        assert(twice(1).at(2) == 1); }`;
    expect(await runner.test(code, tests)).toEqual([
      "f assert(same(twice(1), {1, 2})) on line 3 of the tests||got {1, 1}",
      "p",
      expect.stringMatching(/^e assert\(twice\(1\)\.at\(2\) == 1\) on line 5 .*\|\|std::out_of_range: /),
    ]);
  });

  test.for([
    [
      "bare statements",
      ADD,
      "#include <map>\nint one() { return 1; }\nfor (int i : {1}) { assert(add(i, one()) == 2); }",
    ],
    ["a main that exits", ADD, "int main() { assert(add(1, 2) == 3); exit(0); }"],
  ])("%s", async ([, code, tests]) => {
    expect(await runner.test(code as string, tests as string)).toEqual(["p", "Z token"]);
  });

  test("an exit in the sample has no proof of the end, and a status from the tests fails", async () => {
    expect(await runner.test("int add(int, int) { exit(0); }", "assert(add(1, 2) == 3);")).toEqual([]);
    expect(await runner.test(ADD, "int main() { return add(1, 2); }")).toEqual([
      "f the test code ended with status 3",
      "Z token",
    ]);
    expect(await runner.test(ADD, "// none")).toEqual([expect.stringMatching(/^X .* neither a main/)]);
  });
});

describe.concurrent("compiling", () => {
  test("errors give the sample's line, even from inside a template", async () => {
    const code = "struct P {};\nvoid f(std::vector<P> v) {\n  std::sort(v.begin(), v.end());\n}";
    expect(await runner.call(code, [])).toEqual([expect.stringMatching(/^X sample\.cpp:3: error: /)]);
  });

  test("HumanEval-X implies its own headers and no others", async () => {
    const options = { conventions: HUMANEVAL_X };
    const code = "int f() { return std::vector<int>(INT_MAX > 0).size(); }";
    expect(await runner.test(code, "assert(f() == 1);", options)).toEqual(["p", "Z token"]);
    const [problem] = await runner.test("\nstd::set<int> s;", "assert(true);", options);
    expect(problem).toMatch(/^X sample\.cpp:2:\d+: error: /);
  });

  test("a function that ends without a return gives no value", async () => {
    const code = "bool f(int x) { if (x < 0) return false; }";
    expect(await runner.call(code, [[-1n], [7n]])).toEqual([false]);
  });

  test("what is implied does not break a program that is right without it", async () => {
    const code =
      '#include <stdio.h>\nint count;\nint main() { scanf("%d", &count); printf("%d", count + 1); }';
    expect(await runner.output(code, "41", { conventions: { isContest: true } })).toBe("42");
  });

  test("contest programs may recurse deeply", async () => {
    const code =
      "int d(int n) { volatile char pad[64] = {}; return n ? d(n - 1) + 1 + pad[0] : 0; }\nint main() { cout << d(500000); }";
    expect(await runner.output(code, "", { conventions: { isContest: true } })).toBe("500000");
  });
});

test("a library is missing until its prefix is given", async () => {
  const prefix = scratch();
  file("include/triple/triple.h", "int triple(int);", prefix);
  const source = file("lib/triple.cpp", "int triple(int x) { return 3 * x; }", prefix);
  execFileSync("c++", ["-shared", "-fPIC", source, "-o", join(prefix, "lib/libtriple.so")]);
  const code = "#include <triple/triple.h>\nint f(int x) { return triple(x); }";
  expect(runner.missingLibrary((await runner.call(code, [[2n]]))[0])).toBe("triple");
  const withLibrary = await runner.open([prefix]);
  expect(await runner.call(code, [[2n]], { runner: withLibrary })).toEqual([6n]);
  const [invented] = await runner.call("#include <triple/invented.h>", [], { runner: withLibrary });
  expect(withLibrary.missingLibrary(invented)).toBe("triple/invented.h");
  expect(cpp.takesLibrary(prefix)).toBe(true);
  file("pyvenv.cfg", "", prefix);
  expect(cpp.takesLibrary(prefix)).toBe(false);
});

test("rewritten tests keep their lines", () => {
  const pieces = [...`"'\`(){}[]\\\n /*#;1x`, "//", 'R"(', ')"', "assert(", "exit(", "int main()", "😀"];
  const breaks = (text) => [...text.matchAll(/\n|$/g)].map((match) => match.index);
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 }), (text) => {
      const tests = `int main() {}\n${text}`;
      const [sources] = sourcesOf({ form: "code", code: "", tests, language: "cpp", conventions: {} }, false);
      expect(breaks(sources["tests.cpp"])).toHaveLength(breaks(tests).length + 1);
    }),
  );
});
