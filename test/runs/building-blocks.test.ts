import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { AssizeError, combine, createExecutor, metric, score } from "../../src/index.js";
import { fakeJudge } from "../../src/testing/fake-judge.js";
import { ROOT, samples } from "../support/files.js";

const problem = "Write double(x). double(4) == 8";
const rows = ["x + x", "x + 4", "x"].map((body) => ({
  task_id: "t",
  problem,
  language: "python",
  code: `def double(x):\n    return ${body}`,
  tests: "assert double(1) == 2",
}));
const column = ({ results }, name) => results.map(({ scores }) => scores[name]);
const values = (run, name) => column(run, name).map(({ value }) => value);

test("a metric has its own options, and can be renamed", async () => {
  const detailed = { ...(await metric("tests", { testDetails: true })), name: "detailed" };
  const run = await score(rows, { metrics: [detailed, "tests"] });
  expect(values(run, "detailed")).toEqual([1, 0, 0]);
  expect([column(run, "detailed")[0].total, column(run, "tests")[0].total]).toEqual([1, undefined]);
  await expect(metric("test")).rejects.toThrow('There is no metric "test"');
  await expect(metric("tests", { judge: "none" })).rejects.toThrow('metric(): Unrecognized key: "judge"');
});

test("it takes the run's options where it has none, also in a combination", async () => {
  const given = [{ ...rows[0], reference: "def double(x): return x << 1" }];
  const judge = ({ prompt }) => JSON.stringify({ score: prompt.includes("<<") ? 4 : 1, reason: "So." });
  const [plain, own] = [await metric("correctness"), await metric("correctness", { reference: true })];
  const wrap = (name, part) => combine({ name, parts: { part }, score: ({ part }) => part.value });
  const metrics = [{ ...plain, name: "renamed" }, wrap("nested", wrap("inner", plain)), own];
  const graded = async (options) => {
    const { results } = await score(given, { metrics, judge, ...options });
    return Object.entries(results[0].scores).map(([name, { value }]) => `${name} ${value}`);
  };
  expect(await graded({ reference: false })).toEqual(["renamed 1", "nested 1", "correctness 4"]);
  expect(await graded({})).toEqual(["renamed 4", "nested 4", "correctness 4"]);

  const replaced = (of) => ({ metrics: { ...of, score: (...all) => of.score(...all) }, reference: false });
  await expect(graded(replaced(plain))).rejects.toThrow(`cannot take the run's option "reference"`);
  expect(await graded(replaced(own))).toEqual(["correctness 4"]);
});

test("a combination refuses the rows that its parts would", async () => {
  const part = await metric("instructions");
  const whole = combine({ name: "whole", parts: { part }, score: () => 1 });
  const given = [{ ...rows[0], instructions: ["ruff: ZZZ999"] }];
  for (const metrics of [part, whole])
    await expect(score(given, { metrics, judge: "none" })).rejects.toThrow("ZZZ999");
});

test("a combination gets the final scores of its parts, whatever their scope", async () => {
  const { judge } = await fakeJudge(({ code }) => (code.includes("x + x") ? 4 : 0));
  const parts = { tests: await metric("tests"), verdict: await metric("verdict") };
  const sum = combine({ name: "sum", parts, score: ({ tests, verdict }) => tests.value + verdict.value });
  const run = await score(rows, { metrics: [sum, "verdict", "evidence"], judge });

  const verdicts = values(run, "verdict");
  expect(verdicts).not.toEqual(values(run, "evidence"));
  expect(values(run, "sum")).toEqual([1 + verdicts[0], verdicts[1], verdicts[2]]);
  const { sum: summed, verdict } = run.summary.metrics;
  expect([summed.dimensions.verdict.mean, summed.notes]).toEqual([verdict.mean, verdict.notes]);
  await expect(score([{ problem, code: "x" }], { metrics: [sum], judge })).rejects.toThrow(
    'sum needs the field "tests"',
  );
});

test("it has no value where a part has none, or where its own function fails", async () => {
  const given = [null, 1, 2, 3];
  const part = { name: "part", needs: ["at"], score: ({ columns }) => given[columns.at] };
  const whole = combine({
    name: "whole",
    scale: { min: 0, max: 2 },
    parts: { part },
    prepare: (sample) => ({ ...sample, columns: { at: sample.code.length - 1 } }),
    score: ({ part }) => (part.value === 2 ? Promise.resolve(1) : part.value),
  });
  const lengths = given.map((_, at) => ({ code: "x".repeat(at + 1) }));
  expect(column(await score(lengths, { metrics: [whole] }), "whole")).toMatchObject([
    { value: null, reason: "part: The scorer gave no verdict." },
    { value: 1 },
    { cause: "scorer_error", reason: expect.stringContaining("cannot be async") },
    { cause: "out_of_range", dimensions: { part: { value: 3 } } },
  ]);
  expect(() => combine({ name: "a", parts: { b: metric("bleu") }, score: () => 1 })).toThrow("await");
});

test("its parts are torn down if a later one cannot start, and a dry run counts only their calls", async () => {
  const events = [];
  const first = {
    name: "first",
    setsUpEveryRun: true,
    setUp: () => events.push("up"),
    score: () => events.push("score"),
    tearDown: () => events.push("down"),
  };
  const broken = { name: "broken", setUp: () => Promise.reject(new Error("No.")), score: () => 1 };
  const of = (parts) => [combine({ name: "whole", parts, score: () => 1 })];
  await expect(score(samples(1), { metrics: of({ first, broken }) })).rejects.toThrow("No.");

  const metrics = of({ first, grade: await metric("correctness") });
  const { summary } = await score(samples(3), { metrics, judge: () => "", dryRun: true });
  expect([summary.usage.calls, summary.stopped, events]).toEqual([3, undefined, ["up", "down"]]);
});

test("the executor works outside a run, in the user's languages too", async () => {
  const executor = createExecutor({ languages: { shout: { extension: "txt", run: "cat {file}" } } });
  const calls = [4, null].map((value) => ({ kind: "call", name: "double", args: [value] }));
  const stdin = [{ kind: "stdin", input: "" }];
  expect(
    await Promise.all([
      executor.runAll(rows[0], calls),
      executor.runAll({ language: "shout", code: "hello" }, stdin),
    ]),
  ).toMatchObject([
    [{ returned: 8 }, { raised: { type: "TypeError" } }],
    [{ stdout: expect.stringContaining("hello") }],
  ]);
  await expect(executor.runAll({ language: "cobol", code: "x" }, stdin)).rejects.toThrow(AssizeError);
});

test("its signal ends a program", async () => {
  const executor = createExecutor({ signal: AbortSignal.timeout(300) });
  const program = { language: "python", code: "import time\ntime.sleep(600)" };
  const running = executor.runAll(program, [{ kind: "stdin", input: "" }], { seconds: 600 });
  await expect(running).rejects.toMatchObject({ name: "TimeoutError" });
});

test("it lets the process exit, even after a loop that was left", () => {
  const program = `import { createExecutor } from "./dist/index.js";
    const step = { kind: "call", name: "f" };
    for await (const seen of createExecutor().run({ language: "python", code: "def f(): return 7" }, [step, step])) {
      console.log(seen.returned);
      break;
    }`;
  const options = { cwd: ROOT, encoding: "utf8", timeout: 60_000 };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", program], options)).toBe("7\n");
});
