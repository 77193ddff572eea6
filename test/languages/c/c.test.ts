import { describe, expect, test } from "vitest";
import { score } from "../../../src/index.js";
import { lacksToolchain } from "../../support/toolchains.js";
import { call, reply, testCases } from "../cases.js";

const ADD = "int add(int a, int b) { return a + b; }\n";
const WRONG = "int add(int a, int b) { return a - b; }\n";
const MAIN = "#include <assert.h>\nint main(void) {\n  assert(add(1, 2) == 3);\n  return 0;\n}\n";
const POINT = "typedef struct { int x; } Point;\n";

describe("C", () =>
  testCases("c", [
    [
      "a failure shows the result",
      { code: WRONG, tests: MAIN },
      "fail",
      "assert(add(1, 2) == 3) on line 3 of the tests: got -1",
    ],
    [
      "a failure shows a text",
      { code: 'const char *name(void) { return "a"; }', tests: 'assert(strcmp(name(), "b") == 0);' },
      "fail",
      'got "a"',
    ],
    [
      "NDEBUG in the sample turns nothing off",
      { code: `#define NDEBUG\n#include <assert.h>\n${WRONG}`, tests: MAIN },
      "fail",
    ],
    [
      "tests that only print a failure",
      {
        code: WRONG,
        tests:
          'int same(int a, int b) { return a == b; }\nint main() { puts(same(add(1, 2), 3) ? "ok" : "FAIL"); }',
      },
      "fail",
      "the tests printed: FAIL",
    ],
    [
      "the sample uses a type of the tests",
      {
        code: "int x(Point *p) { return p->x; }",
        tests: `${POINT}int main() { assert(x(&(Point){4}) == 4); }`,
      },
      "pass",
    ],
    [
      "a void main ends well",
      {
        code: '#include <stdio.h>\nvoid main() { if (puts("5")) return; }',
        tests: [{ stdin: "", stdout: "5" }],
      },
      "pass",
    ],
    ["the sample's main does not run", { code: `${ADD}int main() { return 1; }`, tests: MAIN }, "pass"],
    [
      "code that is C and not C++, with the mathematics library",
      {
        code: "double root(int class) { double *new = malloc(sizeof *new); *new = cbrt(class); return *new; }",
        tests: "assert(fabs(root(8) - 2) < 1e-9);",
      },
      "pass",
    ],
    [
      "an implied header does not break code",
      {
        code: "typedef enum { false, true } bool;\nint y1 = 1;\nbool yes(void) { return y1; }",
        tests: "assert(yes());",
      },
      "pass",
    ],
    [
      "the sample's own version of a standard function is tested",
      {
        code: "size_t strlen(const char *text) { return 0; }",
        entry_point: "strlen",
        tests: 'assert(strlen("ab") == 2);',
      },
      "fail",
    ],
    [
      "tests that include the sample, and repeat its type",
      {
        code: `${POINT}Point make(void) { return (Point){1}; }`,
        tests: `#include "point.h"\n${POINT}void main() { Point p = make(); assert(p.x == 1); }`,
      },
      "pass",
    ],
    [
      "a test that nothing calls",
      { code: WRONG, tests: "void test_add(void) { assert(add(1, 2) == 3); }\nint main(void) { return 0; }" },
      "fail",
    ],
    [
      "the tests' status is their verdict",
      { code: WRONG, tests: "int main(void) { if (add(1, 2) != 3) exit(1); }" },
      "fail",
      "status 1",
    ],
    [
      "no assertion runs",
      { code: "int count(void) { return 0; }", tests: "for (int i = 0; i < count(); i++) assert(i < 5);" },
      "fail",
      "no assertion",
    ],
    [
      "a sample that lacks the function",
      { code: "int other(void) { return 0; }", tests: MAIN },
      "error",
      "add",
    ],
    [
      "a compiler's error has the sample's line",
      { code: "\nint add(int a, int b) { return c; }", tests: MAIN },
      "error",
      "sample.c:2",
    ],
    [
      "tests that assert nothing",
      { code: ADD, tests: 'printf("%d", add(1, 2));' },
      "environment",
      "assert nothing",
    ],
    [
      "tests that do not parse",
      { code: ADD, tests: "int main(void) { assert(add(1, 2) == 3) return 0; }" },
      "environment",
    ],
    [
      "tests that need a framework",
      { code: ADD, tests: '#include "unity.h"\nint main(void) { TEST_ASSERT_EQUAL(3, add(1, 2)); }' },
      "environment",
      "unity.h",
    ],
    ["argument lists are not supported", call(ADD, [1, 2], 3, "add"), "unsupported_language"],
    [
      "a reply of several files",
      {
        code: reply("c", "// add.h\nint add(int a, int b);", `// add.c\n#include "add.h"\n${ADD}`),
        tests: MAIN,
      },
      "pass",
    ],
  ]));

test.skipIf(lacksToolchain("c"))(
  "evidence cannot call a function, but fails one that does not compile",
  async () => {
    const problem = "Write `int add(int a, int b)`, which returns the sum. add(1, 2) == 3";
    const rows = [ADD, ADD.replace("+ b", "+")].map((code) => ({
      task_id: "add",
      language: "c",
      problem,
      code,
    }));
    const { results } = await score(rows, { metrics: "evidence", judge: "none" });
    expect(results.map(({ scores }) => scores.evidence)).toMatchObject([
      { value: null, cause: "unsupported_language" },
      { value: 0, stage: "code" },
    ]);
  },
);
