import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { InputError, score } from "../../src/index.js";
import { file, jsonl, ROOT, samples, scratch } from "../support/files.js";
import { read } from "../support/read.js";
import { stub } from "../support/stub.js";

const GOOD = '{"problem": "p", "code": "x"}';
const cutOff = (name) => readFileSync(join(ROOT, "test/fixtures", name)).subarray(0, -300);

test.each([
  ["x.jsonl", `${GOOD}\n\n{"code": "x}\n${GOOD}`, /x\.jsonl, line 3: not valid JSON/],
  ["x.jsonl", `{"code": "x}\n${GOOD}`, /line 1: not valid JSON/],
  ["x.jsonl", `${GOOD}\n{'code': 'x'}`, /line 2: .*json\.dumps/],
  ["x.jsonl", `${GOOD}\n42`, /line 2: a row should be an object/],
  [
    "x.jsonl",
    `${GOOD}\n{"problem": "p", "answer": "x"}`,
    /line 2: the row has no code.*--column code=NAME.*problem, answer/,
  ],
  ["x.jsonl", `${GOOD}\n{"code": null}`, /line 2: the row has no code/],
  ["x.jsonl", `${GOOD}\n{"code": 5}`, /line 2: "code" should be text.* but is 5/],
  ["x.jsonl", `${GOOD}\n{"code_list": []}`, /line 2: the list of programs is empty/],
  ["x.jsonl", `${GOOD}\n{"code_list": ["a", "b"], "label": [1]}`, /line 2: .*2 programs but 1 labels/],
  ["x.json", `[\n${GOOD},\n{"code": tru}\n]`, /line 3: not valid JSON/],
  ["x.json", `[${GOOD}, {}]`, /line 1, row 2: the row has no code/],
  ["x.json", `[\n${GOOD},\n${GOOD}`, /line 3: the JSON ends too early/],
  ["x.json", `[\n${GOOD}\n${GOOD}]`, /line 3: .*expected "," or "\]"/],
  ["x.csv", 'problem,code\np,"a\nb"\np,f(a,b)\n', /x\.csv, line 4: the row has 3 cells but the header has 2/],
  ["x.csv", 'problem,code\np,x\np,"never\nclosed\n', /line 3: a quote opens here and never closes/],
  [
    "x.csv",
    'problem,code\np,"print(1)\np,"x=2"\np,"y=3"\n',
    /line 2: a cell opens with a quote but does not end with one/,
  ],
  ["x.txt", `Loading model...\n${GOOD}\n${GOOD}\n`, /line 1: not valid JSON/],
  ["x.csv", "code,Code\na,b\n", /line 1: two columns are called "Code"/],
  ["x.csv", "ask,answer\na,b\n", /--column code=NAME.*ask,answer/],
  ["x.csv", "problem,code\n", /holds no rows/],
  ["x.jsonl", "", /holds no rows/],
  ["x.gz", gzipSync(jsonl(samples(500))).subarray(0, 300), /x\.gz: the file is damaged or cut off/],
  ["x.parquet", cutOff("pyarrow-snappy.parquet"), /x\.parquet: the file is damaged or cut off/],
  ["x.arrow", cutOff("pyarrow-stream.arrow"), /x\.arrow: the file is damaged or cut off/],
  ["x.xlsx", cutOff("pandas.xlsx"), /x\.xlsx: the file is damaged or cut off/],
  ["x.xls", Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save it as xlsx or CSV/],
  ["x.png", Buffer.from("89504e470d0a1a0a0000000d", "hex"), /not a format that can be read/],
])("%s %#: the error names the place and the fix", async (name, content, message) => {
  await expect(read(file(name, content))).rejects.toThrow(message);
});

test("a missing file, a folder and a misspelt column", async () => {
  await expect(read(join(scratch(), "nope.jsonl"))).rejects.toThrow(/nope\.jsonl: there is no such file/);
  await expect(read(scratch())).rejects.toThrow(/it is a folder/);
  await expect(read(samples(1), { columns: { label: "grde" } })).rejects.toThrow(
    /label=grde: no row has such a column/,
  );
  await expect(read(samples(1), { columns: { cod: "x" } })).rejects.toThrow(/"cod" is not a field/);
});

test("a bad last row is found before the first call, and --skip-invalid goes on and lists it", async () => {
  const judge = await stub();
  const path = file("x.jsonl", jsonl([...samples(30), { code: "no problem" }]));
  const error = await score(path, judge.options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/line 31: correctness needs the field "problem"/);
  expect(judge.calls).toEqual([]);

  const { summary } = await score(path, { ...judge.options, skipInvalid: true });
  expect(summary).toMatchObject({ samples: 30, skipped: [{ file: path, line: 31 }] });
});

test("with --skip-invalid, a sample that one metric can score stays", async () => {
  const metrics = [
    { name: "a", score: () => 1 },
    { name: "b", needs: ["reference"], score: () => 1 },
  ];
  const { results } = await score(samples(1), { metrics, skipInvalid: true });
  expect(results[0].scores).toMatchObject({ a: { value: 1 }, b: { value: null, cause: "missing_field" } });
});

test("an unknown task and a task given twice are named", async () => {
  const judge = await stub();
  const task = { task_id: "a", problem: "p" };
  await expect(score([{ task_id: "b", code: "x" }], { ...judge.options, tasks: [task] })).rejects.toThrow(
    /task "b" is not in the tasks file/,
  );
  await expect(read(samples(1), { tasks: [task, { ...task, problem: "q" }] })).rejects.toThrow(
    /tasks, row 2: the task "a" appears twice/,
  );
});

test("rows past the limits are refused, and can be skipped", async () => {
  const large = JSON.stringify({ code: "x".repeat(2 ** 21) });
  const deep = `{"code": "x", "a": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  for (const content of [`${GOOD}\n${large}\n${deep}\n${GOOD}`, `[${GOOD},\n${large},\n${deep},\n${GOOD}]`]) {
    const path = file("x.json", content);
    await expect(read(path, { maxRowMib: 1 })).rejects.toThrow(
      /line 2: the row is larger than the limit of 1 MiB/,
    );
    await expect(read(path)).rejects.toThrow(/line 3: the row is nested deeper than the limit of 100/);
    const { summary } = await read(path, { maxRowMib: 1, skipInvalid: true });
    expect([summary.samples, summary.skipped.map(({ line }) => line)]).toEqual([2, [2, 3]]);
  }
  await expect(
    read(file("x.csv", `problem,code\np,${"x".repeat(2 ** 21)}`), { maxRowMib: 1 }),
  ).rejects.toThrow(/line 2: the row is larger/);
  const loop = { code: "x" };
  loop.self = loop;
  await expect(read([loop])).rejects.toThrow(/nested deeper/);
});
