import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, generate, score } from "../../src/index.js";
import { ROOT, samples, scratch } from "../support/files.js";

const grade = (value) => JSON.stringify({ score: value, reason: "Fine." });
const judged = (judge, options, rows = samples(2)) =>
  score(rows, { metrics: "correctness", judge, ...options });
const values = ({ results }) => results.map(({ scores }) => scores.correctness.value);
const failing = (fields) => Object.assign(new Error("No."), fields);

class Client {
  name = "in-house";
  #calls = [];
  constructor(fields) {
    Object.assign(this, fields);
  }
  get calls() {
    return this.#calls;
  }
  ask(call) {
    this.#calls.push(call);
    return { text: grade(3), usage: { input: 1000, output: 100 } };
  }
}

test("replies are cached under the name and the version, and not without one", async () => {
  const calls = async (fields) => (await judged(new Client(fields))).summary.usage.calls;
  const made = [];
  for (const fields of [
    { version: "1" },
    { version: "1" },
    { version: "2" },
    { name: "b", version: "1" },
    {},
    {},
  ])
    made.push(await calls(fields));
  expect(made).toEqual([2, 0, 2, 2, 2, 2]);
});

test("it gets the prompt and the settings, is priced, and keeps to a cost limit", async () => {
  const judge = new Client({ price: { input: 10, output: 100 } });
  const run = await judged(judge, { maxTokens: 99 });
  expect([values(run), run.summary.usage.judges["in-house"].cost]).toEqual([[3, 3], 0.04]);
  const [call] = judge.calls;
  expect(call).toMatchObject({ temperature: 0, maxTokens: 99, schema: { type: "object" } });
  expect(call.prompt).toBe(`${call.system}\n\n${call.user}`);

  const { summary } = await judged(judge, { maxCost: 0.05, concurrency: 1 }, samples(9));
  expect(summary.stopped.cause).toBe("budget");
  expect(summary.usage.calls).toBeLessThan(4);
  await expect(judged(new Client(), { maxCost: 1 })).rejects.toThrow("the price of in-house is unknown");
});

test("plain functions make a panel, judge pairs and write samples", async () => {
  const [kind, harsh] = [async () => grade(4), () => grade(2)];
  const { results } = await judged([
    { name: "kind", ask: kind },
    { name: "harsh", ask: harsh },
  ]);
  expect(results[0].scores.correctness).toMatchObject({ value: 3, judges: { harsh: { value: 2 } } });

  const pairs = await compare([{ problem: "p", a: "x = 1", b: "x = 2" }], {
    judge: () => '{"verdict": "A"}',
  });
  expect(pairs.results[0].winner).toBe("tie");

  const writer = ({ seed }) => `def f():\n    return ${seed}\nEND more`;
  const written = await generate([{ task_id: "t", problem: "Write f." }], {
    model: writer,
    n: 2,
    stop: ["END"],
  });
  const [first, second] = written.results.map((row) => JSON.stringify(row));
  expect(written.results.map(({ model }) => model)).toEqual(["writer", "writer"]);
  expect(first.match(/return \d+/)[0]).not.toBe(second.match(/return \d+/)[0]);
  expect(first).not.toContain("more");
});

test("a failure is retried, unless its status says that this cannot help", async () => {
  const errors = [
    failing({ status: 1 }),
    failing({ status: 429, headers: new Headers({ "retry-after-ms": "1" }) }),
  ];
  const flaky = () => (errors.length > 0 ? Promise.reject(errors.pop()) : grade(4));
  expect(values(await judged(flaky))).toEqual([4, 4]);

  const always = (fields) => () => Promise.reject(failing(fields));
  await expect(judged(always({ response: { status: 401 } }))).rejects.toThrow("the key was refused");
  const { results } = await judged(always({ status: 400, code: "context_length_exceeded" }));
  expect(results[0].scores.correctness.cause).toBe("too_long");
  await expect(judged(() => {})).rejects.toThrow("it returned undefined. Return the reply's text");
  const response = { config: { headers: { authorization: "secret" } } };
  await expect(judged(() => response)).rejects.toThrow("it returned { config: [Object] }.");
});

test("a call that never ends is given up on time, and a run can be aborted", async () => {
  const signals = [];
  const silent = ({ signal }) => new Promise(() => signals.push(signal));
  const { results } = await judged(silent, { timeout: 0.05, retries: 0 }, samples(1));
  expect(results[0].scores.correctness.reason).toContain("no reply within 0.05 seconds");
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);

  const controller = new AbortController();
  const stopping = () => new Promise(() => controller.abort(new Error("Enough.")));
  await expect(judged(stopping, { signal: controller.signal })).rejects.toThrow("Enough.");
});

test("what cannot work is refused before any call", async () => {
  const judge = new Client();
  const refusals = [
    [judge, { batch: scratch() }, "--batch cannot write the calls of in-house"],
    [judge, { queue: "redis://127.0.0.1:1", dryRun: true }, "in-house is a function of this process"],
    [{ ask: judge.ask }, {}, "--judge name: must be text."],
    [{ name: "a", call: judge.ask }, {}, "--judge ask: must be a function."],
    [[() => "", () => ""], {}, "Give each a name"],
  ];
  for (const [given, options, message] of refusals)
    await expect(judged(given, options)).rejects.toThrow(message);
  const tasks = [{ task_id: "t", problem: "Draw.", images: join(ROOT, "examples/diagrams/ring.png") }];
  await expect(generate(tasks, { model: judge })).rejects.toThrow("give it { vision: true }");
  expect(judge.calls).toEqual([]);

  await generate(tasks, { model: Object.assign(judge, { vision: true }) });
  expect(judge.calls[0].images[0].mediaType).toBe("image/png");
});
