import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decodeValue } from "../../src/execution/sandbox/wire.js";
import { encodeArguments } from "../../src/execution/steps/inputs.js";
import { test as runTest, score } from "../../src/index.js";
import { scratch } from "../support/files.js";

const row = (body, more = {}) => ({
  task_id: "t",
  code: `def f(n):\n    return ${body}\n`,
  entry_point: "f",
  base_input: [[1]],
  plus_input: [[2]],
  reference: "def f(n):\n    return n\n",
  ...more,
});
const suitesOf = ({ results }) => results.map(({ scores }) => Object.values(scores.tests.suites).join(" "));

test("the suites after a failed one run only for the result file or the details, whatever is cached", async () => {
  const rows = [row("2"), row("1"), row("n")];
  const options = { cacheDir: scratch() };
  const short = await runTest(rows, options);
  expect(suitesOf(short)).toEqual(["fail skipped", "pass fail", "pass pass"]);

  const outputFile = join(scratch(), "results.json");
  const whole = await runTest(rows, { ...options, outputFile });
  expect(suitesOf(whole)).toEqual(["fail pass", "pass fail", "pass pass"]);
  expect(JSON.parse(readFileSync(outputFile, "utf8")).eval.t[0].plus_status).toBe("pass");
  expect(whole.summary.metrics).toEqual(short.summary.metrics);
  expect(suitesOf(await runTest(rows, { ...options, testDetails: true }))).toEqual(suitesOf(whole));
});

test("a suite that no sample reaches still has its pass@k", async () => {
  const { summary } = await runTest([row("0")]);
  expect(summary.metrics.tests.suites.plus.pass_at_k["pass@1"].value).toBe(0);
});

test("tasks with large inputs start first, and the results keep their order", async () => {
  const rows = [
    row("n", { task_id: "small" }),
    row("n", { task_id: "large", plus_input: [[2], [100_000]] }),
    row("n", { task_id: "text", plus_input: [["100000"]] }),
  ];
  const started = [];
  const order = { name: "order", score: ({ task_id }) => started.push(task_id) };
  const { results } = await score(rows, { metrics: [order, "tests"] });
  expect(started).toEqual(["large", "small", "text"]);
  expect(results.map(({ task_id }) => task_id)).toEqual(["small", "large", "text"]);
});

test("calls that start alike do not get each other's encoding", () => {
  const [a, b, c] = [[1n], [2n], ["x".repeat(300)]];
  for (const lists of [[a, b], [a, c], [a], [a, c], [a, b, c], []]) {
    const bytes = encodeArguments(
      lists.map((args) => ({ kind: "call", name: "f", args })),
      "marshal",
    );
    const read = [];
    for (let at = 0; at < bytes.length; at += 4 + bytes.readUInt32LE(at))
      read.push(decodeValue(bytes.subarray(at + 4, at + 4 + bytes.readUInt32LE(at))));
    expect(read).toEqual(lists);
  }
});
