import { join } from "node:path";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RowProblem } from "../../src/base/errors.js";
import { unpackTests } from "../../src/datasets/livecodebench/packed-tests.js";
import { readTests } from "../../src/input/read-tests.js";
import { exactLiteral } from "../../src/values/show-value.js";
import { file, jsonl, ROOT } from "../support/files.js";
import { loadPlans } from "../support/plans.js";
import { read } from "../support/read.js";

const planOf = async (row) => (await loadPlans([{ code: "x", ...row }])).plans[0];

/** A suite in a few words. `~` stands before a value from JSON, and `=` before an exact one. */
function brief(suite) {
  if (suite.form === "code") return suite.code;
  if (suite.form === "stdin") return suite.cases.map(({ input, output }) => [input, output]);
  return suite.cases.map(({ args, expected, fromJson }) => {
    const call = `f(${args.map(exactLiteral).join(", ")})`;
    return expected === undefined ? call : `${call} ${fromJson ? "~" : "="} ${exactLiteral(expected)}`;
  });
}

describe("values stay exact", () => {
  const tests =
    '[{"args": [1.0, 1, NaN, 12345678901234567890, {"2": "]", "1": -Infinity}], "expected": 2.0},]';
  const row = `{"task_id": "t", "code": "x", "tests": ${tests}}`;
  const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
  test.each([
    ["lines.jsonl", `${row}\n${row}\n`],
    ["one.json", row],
    ["list.json", `[${row}]`],
    ["wrapper.json", `{"model": "m", "samples": [${row}]}`],
    ["keyed.json", `{"a": ${row}, "b": [${row}, ${row}]}`],
    ["columns.json", `{"task_id": {"7": "t"}, "code": {"7": "x"}, "tests": {"7": ${tests}}}`],
    ["split.json", `{"columns": ["code", "tests"], "data": [["x", ${tests}]]}`],
    ["json.csv", `code,Tests\nx,${quoted(tests)}\n`],
    ["python.csv", `code,tests\nx,${quoted(tests.replaceAll('"', "'").replace("NaN", "nan"))}\n`],
    ["chosen.jsonl", row.replace('"tests"', '"tests": "no", "Checks"'), { tests: "checks" }],
  ])("in %s", async (name, content, columns) => {
    for (const plan of (await loadPlans(file(name, content), { columns })).plans)
      expect(brief(plan.suites[0])).toEqual([
        "f(1.0, 1, nan, 12345678901234567890, {'2': ']', '1': -inf}) ~ 2.0",
      ]);
  });

  test.each(["parquet", "feather"])("in %s, by its schema", async (format) => {
    const { plans } = await loadPlans(join(ROOT, `test/fixtures/typed-tests.${format}`));
    expect(brief(plans[0].suites[0])).toEqual([
      "f([1.0, nan]) ~ {'small': 1, 'large': 9007199254740993, 'by': {'a': 2.0}}",
    ]);
  });

  test("in rows in memory", async () => {
    const args = [2n ** 70n, Number.NaN, 1, 0.5, new Set([[1, 2]]), new Map([[2, "b"]]), Uint8Array.of(255)];
    expect(brief((await planOf({ tests: [{ args, expected: null }] })).suites[0])).toEqual([
      "f(1180591620717411303424, nan, 1, 0.5, {(1, 2)}, {2: 'b'}, b'\\xff') ~ None",
    ]);
  });
});

const ONE = { prompt: "def total(numbers: Dict[str, int]):\n" };
const TWO = { entry_point: "f", prompt: "def helper(x):\n    pass\ndef f(nums, target, flag=False):\n" };

test.each([
  ["code", { tests: "assert f(1) == 2" }, "assert f(1) == 2"],
  ["code that opens with a bracket", { tests: "[1, 2].forEach(check)" }, "[1, 2].forEach(check)"],
  ["lines of code", { tests: ["assert a", { code: "assert b" }] }, "assert a\nassert b"],
  ["argument lists", { tests: [[1, 2], [[3]], []], reference: "r" }, ["f(1, 2)", "f([3])", "f()"]],
  [
    "calls under any names",
    {
      tests: [
        { arguments: [1], returns: 2 },
        { Input: [1, 2], output: null },
        { inputs: "a", result: "b", name: "n" },
      ],
    },
    ["f(1) ~ 2", "f(1, 2) ~ None", "f('a') ~ 'b'"],
  ],
  ["a single test", { tests: { args: 5, expected: [1] } }, ["f(5) ~ [1]"]],
  [
    "Python literals",
    {
      tests: [
        { args_literal: "(1, 2), {3}", expected_literal: "[1.0]" },
        { args_literal: "(1, 2)", expected: 1 },
      ],
    },
    ["f((1, 2), {3}) = [1.0]", "f((1, 2)) ~ 1"],
  ],
  ["a text with tuples", { tests: "[{'args': (1, (2,)), 'expected': [3]}]" }, ["f(1, (2,)) = [3]"]],
  [
    "the list that is the only parameter",
    {
      ...ONE,
      tests: [
        { input: [1, 2], output: 3 },
        { input: [4], output: 4 },
      ],
    },
    ["f([1, 2]) ~ 3", "f([4]) ~ 4"],
  ],
  [
    "the object that is the only parameter",
    { ...ONE, tests: [{ input: { int: 1 }, output: 1 }] },
    ["f({'int': 1}) ~ 1"],
  ],
  [
    "arguments by name",
    { ...TWO, tests: [{ input: { target: 9, nums: [2] }, output: 0 }] },
    ["f([2], 9) ~ 0"],
  ],
  ["arguments spelled out", { ...TWO, tests: [{ input: "[2], 9", output: "[0]" }] }, ["f([2], 9) ~ [0]"]],
  [
    "texts for a named function",
    { function_name: "f", tests: [{ input: "12", output: "21" }] },
    ["f('12') ~ '21'"],
  ],
  ["texts for a program", { tests: [{ input: "12", expected_output: "21" }] }, [["12", "21"]]],
  ["texts for main", { entry_point: "main", tests: [{ input: "1", output: "2" }] }, [["1", "2"]]],
  [
    "streams",
    {
      entry_point: "f",
      reference: "r",
      tests: [{ stdin: ["1", "2"], stdout: 3 }, { stdout: "" }, { stdin: "4" }],
    },
    [
      ["1\n2\n", "3"],
      ["", ""],
      ["4", undefined],
    ],
  ],
  ["parallel lists", { tests: { inputs: [[1, 2]], outputs: [[3]] } }, ["f(1, 2) ~ [3]"]],
  [
    "APPS's calls",
    { input_output: '{"fn_name": "f", "inputs": [[1, 2]], "outputs": [[3]]}' },
    ["f(1, 2) ~ 3"],
  ],
  [
    "APPS's lines",
    { input_output: { inputs: [["1", "2"], "3"], outputs: [["3"], "3"] } },
    [
      ["1\n2\n", "3\n"],
      ["3", "3"],
    ],
  ],
  [
    "MBPP",
    { test_list: ["assert a", "assert b"], test_imports: ["import math"], test_setup_code: "" },
    "import math\nassert a\nassert b",
  ],
  [
    "MBPP in cells",
    { test_list: "['assert a']", test_imports: "[]", test_setup_code: "a = 1" },
    "a = 1\nassert a",
  ],
])("tests as %s", async (_, row, expected) => expect(brief((await planOf(row)).suites[0])).toEqual(expected));

test("the entry point and the tolerance come from the tests or from columns", async () => {
  const cases = [{ args: [], expected: 1 }];
  expect(await planOf({ tests: { entry_point: "f", atol: 0.5, cases }, entry_point: "g" })).toMatchObject({
    entryPoint: "f",
    tolerance: 0.5,
    conventions: {},
  });
  expect(await planOf({ tests: cases, "Func Name": " g ", tolerance: "1e-3" })).toMatchObject({
    entryPoint: "g",
    tolerance: 0.001,
  });
  expect(await planOf({ tests: cases })).toMatchObject({ entryPoint: undefined, tolerance: undefined });
});

test.each([
  [{ tests: [] }, /the tests are empty/],
  [{ tests: " \n" }, /the tests are empty/],
  [{ tests: { cases: [] } }, /the tests are empty/],
  [{ tests: [1, 2] }, /test 1: it should be test code, .* but is 1\./],
  [{ tests: [{ given: 1 }] }, /but is \{"given": 1\}/],
  [{ tests: '[{"args": [1}]' }, /expected "," or "]" at character 13/],
  [{ tests: [{ args: [], expected_literal: "(1" }] }, /test 1: "expected_literal": expected/],
  [{ tests: ["assert a", { args: [], expected: 1 }] }, /test 1 is test code, but test 2 is not/],
  [{ tests: "tests/test_add.py" }, /the name of a file/],
  [{ tests: "None" }, /"None" is not test code/],
  [{ tests: [[[1, 2], 3]] }, /no "reference"/],
  [{ tests: { inputs: ["a"], outputs: [] } }, /1 input but 0 outputs/],
  [{ tests: "assert a", atol: -1 }, /the tolerance: .*at least 0/],
  [{ base_input: [1] }, /"base_input": test 1: it should be a list of arguments/],
  [{ private_test_cases: "bm8=" }, /"private_test_cases": this is neither/],
])("bad tests %j", (row, problem) => expect(planOf(row)).rejects.toThrow(problem));

test("any value is tests or a problem, and never a crash", () => {
  const key = fc.constantFrom(
    ..."args input inputs output outputs expected stdin cases fn_name args_literal base_input public_test_cases input_output test_imports atol".split(
      " ",
    ),
  );
  const isReadOrRefused = (tests) => {
    try {
      return readTests({ task_id: "Mbpp/115", tests, columns: {} }).suites.length > 0;
    } catch (error) {
      return error instanceof RowProblem;
    }
  };
  fc.assert(fc.property(fc.anything({ key, maxDepth: 4 }), isReadOrRefused), { seed: 4, numRuns: 3000 });
});

describe("LiveCodeBench", () => {
  const pack = (pickle) => deflateSync(Buffer.from(pickle, "latin1")).toString("base64");

  // As Python's pickle writes one test with protocols 0, 1, 3 and 5.
  test.each([
    "eJwLi65WyswrKC1RslJQehlTamBgmgwh86CUko6CUn5pCVRJTKiBgYFhmpmBAUi8JLW4pKSyIBUkU1ySkpmnVBvLVWDApQcArBYaOg==",
    "eJyLsGVgYIiuVsrMKygtUbJSUDq8MiYmLyZPSUdBKb+0BCr4Yf6MBpBISWpxSUllQSpIrLgkJTNPqTa2kEEPAAbLFqs=",
    "eJxrYI6wZWBgiK5WyswrKC1RslJQOrwyJiYvJk9JR0Epv7QEKvhh/owGkEhJanFJSWVBKkisuCQlM0+pNraQQQ8AKx8XLg==",
    "eJxrYJ3qyAABPbbR1UqZeQWlJUpWCkqHV8bE5MXkKekoKOWXlkAFP8yf0QASKUktLimpLEgFiRWXpGTmKdXGTtEDAGEjGF0=",
  ])("packed tests %#", async (private_test_cases) => {
    expect((await planOf({ public_test_cases: "[]", private_test_cases })).suites).toEqual([
      { name: "private", form: "stdin", cases: [{ input: "é\\n\n", output: "😀" }] },
    ]);
  });

  test.each(["cos\nsystem\n(Vtrue\ntR.", "X\xff\0\0\0[].", "V[]\n", "\x80\x04]\x94."])(
    "a pickle of anything but a text is refused: %j",
    (pickle) => expect(() => unpackTests(pack(pickle))).toThrow(/were not unpickled/),
  );

  test("tests that unpack past the limit are refused", () => {
    const packed = deflateSync(Buffer.alloc(2 ** 28 + 1), { level: 1 }).toString("base64");
    expect(() => unpackTests(packed)).toThrow(/limit of 256 MiB/);
  });

  test("a method's arguments are one to a line, and a sample's metadata does not hide its name", async () => {
    const cases = JSON.stringify([{ input: '[1.0, 2]\n"a, b"', output: '"3"', testtype: "functional" }]);
    const task = {
      question_id: "q",
      public_test_cases: cases,
      private_test_cases: cases,
      metadata: '{"func_name": "go"}',
    };
    const { plans } = await loadPlans([{ question_id: "q", code_list: ["x"], metadata: ["{}"] }], {
      tasks: [task],
    });
    expect(plans[0]).toMatchObject({
      entryPoint: "go",
      conventions: { isContest: true },
      suites: [{ name: "public" }, { name: "private" }],
    });
    expect(brief(plans[0].suites[1])).toEqual([`f([1.0, 2], 'a, b') ~ '3'`]);
  });
});

describe("joining tests to samples", () => {
  const tasks = [{ task_id: "t", tests: [{ args: [1], expected: 2 }] }];

  test("a sample's own tests never replace its task's", async () => {
    const own = await loadPlans([{ task_id: "t", code: "x", tests: "assert a" }], { tasks });
    expect(brief(own.plans[0].suites[0])).toEqual(["f(1) ~ 2"]);
    const copied = await loadPlans([{ task_id: "t", code: "x", test: "assert a" }], {
      tasks: [{ task_id: "t", reference: "r", base_input: [[1]], plus_input: null }],
    });
    expect(copied.plans[0].suites.map(brief)).toEqual([["f(1)"], []]);
  });

  test("a task's bad tests are reported at the task's line", async () => {
    const path = file("tasks.jsonl", jsonl([...tasks, { task_id: "u", tests: [7] }]));
    await expect(loadPlans([{ task_id: "t", code: "x" }], { tasks: path })).rejects.toThrow(
      /tasks\.jsonl, line 2: "tests": test 1/,
    );
  });

  test("samples of unknown tasks are skipped with one warning, unless none is left", async () => {
    const strays = [..."abcde"].map((task_id) => ({ task_id, code: "x" }));
    const rows = [...strays, { task_id: "t", code: "x" }, { task_id: "z", code: "x", tests: "assert a" }];
    const { samples, skipped, warnings } = await loadPlans(rows, { tasks });
    expect([samples.map(({ id }) => id), skipped.map(({ place }) => place.row)]).toEqual([
      ["t#0", "z#0"],
      [1, 2, 3, 4, 5],
    ]);
    expect(warnings).toEqual(['Skipped 5 samples whose task is not in the tasks file: "a", "b", "c", ….']);
    await expect(loadPlans(strays, { tasks })).rejects.toThrow(/No sample is left.*like "t"/);
  });

  test("other scorers get any tests as they were written, and the results get none", async () => {
    const rows = [
      { code: "x", tests: { any: 1 } },
      { code: "x", test: "assert a" },
      { code: "x", test: "A" },
    ];
    const { samples, results } = await read(rows);
    expect(samples.map(({ tests, columns }) => columns.test ?? tests)).toEqual([{ any: 1 }, "assert a", "A"]);
    expect(results.map((result) => result.test)).toEqual([undefined, undefined, "A"]);
  });
});
