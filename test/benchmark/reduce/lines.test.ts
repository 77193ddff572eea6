import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inputsIn } from "../../../src/commands/reduce/grow/model-seeds.js";
import { withTestsAdded } from "../../../src/commands/reduce/tasks/add-tests.js";
import { casesIn, changedTask, taskOf, withOnly } from "../../../src/commands/reduce/tasks/stored-task.js";
import { lineOf, rowOfLine } from "../../../src/commands/reduce/tasks/task-row.js";
import { readTests } from "../../../src/input/read-tests.js";
import { DATA, lacksData } from "../../support/files.js";

const stored = (columns) => ({
  line: lineOf(
    rowOfLine(JSON.stringify({ task_id: "t", prompt: "def f(a, b):\n", ...columns, note: "kept" })),
  ),
  columns: {},
});
const only = (task, tests) => withOnly(task, readTests(taskOf(task, "python")), tests);
const three = (make) => [1, 2, 3].map(make);
const functional = (n) => ({ input: `${n}\n0`, output: `${n}`, testtype: "functional" });
// Made by Python: base64(zlib(pickle(json))) of the `functional` tests 2 and 3.
const PACKED =
  "eJxrYJlawwABPRXR1UqZeQWlJUpWCkpGMXkGSjoKSvmlJTARELcktbikpLIgFSSQVpqXXJKZn5eYo1Sro4Ck1xhDrzE+vbFT9ABBtyi2";

const SHAPES = {
  "argument lists": { tests: three((n) => [n, 0]) },
  "calls with results": { tests: three((n) => ({ args: [n, 0], expected: n })) },
  literals: { tests: three((n) => ({ args_literal: `${n}, 0`, expected_literal: `(${n},)` })) },
  "cases with settings": {
    tests: { entry_point: "f", atol: 0.5, cases: three((n) => ({ input: [n, 0], output: n })) },
  },
  "two lists": { tests: { inputs: three((n) => [n, 0]), outputs: [1, 2, 3] } },
  "a table's cell": { tests: "[(1, 0), (2, 0), (3, 0)]" },
  "standard input": { tests: three((n) => ({ stdin: `${n}\n`, stdout: `${n}\n` })) },
  APPS: {
    input_output: JSON.stringify({ fn_name: "f", inputs: three((n) => [n, 0]), outputs: three((n) => [n]) }),
  },
  EvalPlus: {
    base_input: [[1, 0]],
    plus_input: [
      [2, 0],
      [3, 0],
    ],
  },
  LiveCodeBench: { public_test_cases: JSON.stringify([functional(1)]), private_test_cases: PACKED },
};

test.each(Object.entries(SHAPES))(
  "%s: tests are dropped and added in the shape that they had",
  (_, columns) => {
    const task = stored(columns);
    const given = casesIn(task);
    const { line, tests } = only(task, [0, 2]);
    expect(tests).toEqual([0, 2]);
    expect(casesIn({ ...task, line })).toEqual([given[0], given[2]]);
    const shapeOf = (text) =>
      Object.entries(JSON.parse(text)).map(([name, value]) => [name, value.constructor]);
    expect(shapeOf(line)).toEqual(shapeOf(task.line));

    const added = "args" in given[0] ? { input: [9n, 1.0], result: 7n } : { input: "9\n", result: "7\n" };
    const read = casesIn(withTestsAdded(task, given, [added]));
    expect(read.slice(0, -1)).toEqual(given);
    expect(read.at(-1).args ?? read.at(-1).input).toEqual(added.input);
    expect(read.at(-1).expected ?? read.at(-1).output).toBe(
      (given[0].expected ?? given[0].output) && added.result,
    );
  },
);

test("a test stays if the others would be read differently without it", () => {
  const tests = [[1], [2], [3, 4]].map((input) => ({ input, output: 0 }));
  expect(only(stored({ prompt: "def f(items):\n", tests }), [0]).tests).toEqual([0, 2]);
});

test("a value that the file cannot hold is not added", () => {
  const task = stored(SHAPES.EvalPlus);
  const tests = [
    { input: [{ kind: "set", items: [1n] }, 0n], result: 0n },
    { input: [5n, 0n], result: 0n },
  ];
  expect(casesIn(withTestsAdded(task, casesIn(task), tests)).slice(3)).toEqual([{ args: [5n, 0n] }]);
});

test("any JSON value survives a line", () => {
  const { value } = fc.letrec((again) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.bigInt(), fc.double(), fc.string({ unit: "binary" }), fc.boolean(), fc.constant(null)),
      fc.array(again("value"), { maxLength: 4 }),
    ),
  }));
  fc.assert(
    fc.property(value, (given) => void expect(rowOfLine(lineOf([["x", given]]))).toEqual([["x", given]])),
  );
});

test.skipIf(lacksData())("a line of MBPP+ that is written again is the same, byte for byte", () => {
  const lines = gunzipSync(readFileSync(join(DATA, "evalplus/MbppPlus.jsonl.gz")))
    .toString()
    .trimEnd()
    .split("\n");
  const differing = lines.filter(
    (line) => changedTask({ line, columns: {} }, (tests) => tests).line !== line,
  );
  // Its empty list is written `{}`.
  expect(differing.map((line) => rowOfLine(line)[0][1])).toEqual(["Mbpp/793"]);
});

test.each([
  [
    "Here:\n```python\n[1, 2]\n(3, 4),\nf(5)\n```",
    false,
    [
      [1n, 2n],
      [3n, 4n],
    ],
  ],
  [
    "```json\n[\n  [1, 2],\n  [3, 4]\n]\n```",
    false,
    [
      [1n, 2n],
      [3n, 4n],
    ],
  ],
  ["1. [[]]\n2. [[1.5]]", false, [[[]], [[1.5]]]],
  ['```\n["1 2\\n", "3"]\n```', true, ["1 2\n", "3"]],
  ["I cannot.", false, []],
])("a model's inputs are read from %j", (reply, isText, inputs) => {
  expect(inputsIn(reply, isText)).toEqual(inputs);
});
