/** These run the real SmolLM2-135M. They check how it is driven, not how well it judges. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { generate, release, score } from "../../src/index.js";
import { answer } from "../../src/models/embedded/answer.js";
import { chatFrame } from "../../src/models/embedded/chat-frame.js";
import * as engines from "../../src/models/embedded/engine.js";
import { describeTime } from "../../src/models/embedded/speed.js";
import { assize } from "../support/command.js";
import { file, ROOT, readJsonl, scratch } from "../support/files.js";
import { runtime, signal, tinyPath } from "../support/tiny.js";

const EXAMPLES = readJsonl(join(ROOT, "examples/samples.jsonl"));
const scoresOf = async (rows, options) =>
  (await score(rows, { metrics: "correctness", judge: "local:tiny", ...options })).results.map(
    ({ scores }) => Object.values(scores)[0],
  );

let tiny;
beforeAll(async () => {
  [tiny] = await Promise.all([tinyPath(), runtime()]);
});

test("the example is judged from one token each, with a warning, and then from the cache", async () => {
  const args = ["score", "-c", join(ROOT, "examples/assize.config.yaml"), "--json"];
  const first = await assize(args);
  expect(first.stderr).toMatch(/near chance.*--judge local, --judge local:large/);
  expect(first.stderr.match(/runs on the CPU here.*expect about .* for 16 calls/g)).toHaveLength(1);
  expect(JSON.parse(first.stdout)).toMatchObject({
    metrics: { correctness: { n: 16, expected: { n: 16 } } },
    usage: { calls: 16, output_tokens: 16, cost: 0 },
  });
  const second = await assize(args);
  expect(JSON.parse(second.stdout).usage).toMatchObject({ calls: 0, cached: 16 });
  expect(second.stderr).not.toContain("on the CPU");
});

test("calls at once share one loaded model, and get what each gets alone", async () => {
  await release();
  const load = vi.spyOn(engines, "loadEngine");
  onTestFinished(() => load.mockRestore());
  const rows = EXAMPLES.slice(0, 2);
  const expected = async (row) => (await scoresOf([row], { cache: false }))[0].expected;
  const alone = [await expected(rows[0]), await expected(rows[1])];
  expect(await Promise.all(rows.map(expected))).toEqual(alone.map((value) => expect.closeTo(value, 3)));
  expect(load).toHaveBeenCalledOnce();
});

test("the time is that of the system prompt once, and of each call's own text and reply", () => {
  const request = { system: "s".repeat(3500), user: "u".repeat(700) };
  expect(describeTime("local", { read: 20, write: 5 }, request, { calls: 40, replyTokens: 900 })).toMatch(
    /reads about 20 tokens a second and writes about 5\. .* about 3 min, so expect about 2\.1 h for 40 calls/,
  );
});

test("the library example runs", () => {
  expect(
    execFileSync(process.execPath, [join(ROOT, "examples/library.js")], { encoding: "utf8", stdio: "pipe" }),
  ).toMatch(/clamp\(12, 0, 10\)[\s\S]*The best is candidate 1/);
});

test("a score depends on the sample, and not on prefix reuse or on how the model is named", async () => {
  const reused = await scoresOf(EXAMPLES.slice(0, 4));
  expect(new Set(reused.map(({ expected }) => expected)).size).toBe(4);
  vi.stubEnv("ASSIZE_PREFIX_REUSE", "off");
  const plain = await scoresOf(EXAMPLES.slice(0, 4), { judge: `local:${tiny}`, cache: false });
  for (const [at, { expected }] of plain.entries()) expect(expected).toBeCloseTo(reused[at].expected, 2);
});

test("an input past the context is unscored, and the others are not", async () => {
  const long = (lines) => ({ problem: "p", code: "total += 1\n".repeat(lines) });
  const scores = await scoresOf([long(3000), long(500_000), EXAMPLES[0]]);
  expect(scores).toMatchObject([
    { cause: "too_long", reason: expect.stringContaining("8192 tokens") },
    { cause: "too_long" },
    { expected: expect.any(Number) },
  ]);
});

test("repeats are drawn from the probabilities", async () => {
  const [{ repeats, spread }] = await scoresOf([EXAMPLES[0]], { repeat: 8, temperature: 2 });
  expect([repeats.length, spread > 0]).toEqual([8, true]);
});

test("dimensions and a scale to 10 are written under a grammar", async () => {
  const [readability] = await scoresOf([EXAMPLES[0]], { metrics: join(ROOT, "examples/readability.yaml") });
  expect(readability.dimensions.structure).toMatchObject({
    value: expect.any(Number),
    expected: expect.any(Number),
  });
  const [toTen] = await scoresOf([EXAMPLES[0]], {
    metrics: file("x.yaml", "criteria: Style.\nscale: [0, 10]"),
    maxTokens: 20,
  });
  expect(toTen.value).toBeTypeOf("number");
});

test("thinking happens only when asked for, and still ends in a score", async () => {
  const { summary } = await score([EXAMPLES[0]], {
    metrics: "correctness",
    judge: "local:tiny",
    reasoning: "low",
    maxTokens: 60,
  });
  expect(summary.metrics.correctness.n).toBe(1);
  expect(summary.usage.reasoning_tokens).toBeGreaterThan(0);
  expect(summary.usage.output_tokens).toBeLessThanOrEqual(60);
});

test("generated samples differ, and top-k and stop texts are heeded", async () => {
  const replies = async (options) => {
    const tasks = [{ problem: "Write a Python function that reverses a list." }];
    const { results } = await generate(tasks, {
      model: "local:tiny",
      n: 3,
      temperature: 1.2,
      maxTokens: 14,
      ...options,
    });
    return results.map(({ code }) => code);
  };
  expect(new Set(await replies({})).size).toBe(3);
  const [likeliest, other] = await replies({ n: 2, topK: 1 });
  expect(other).toBe(likeliest);
  const stop = likeliest.slice(-8);
  expect(await replies({ n: 1, topK: 1, stop: [stop] })).toEqual([likeliest.split(stop)[0]]);
});

test("a GGUF file that is damaged or cut off is a set-up error", async () => {
  vi.stubEnv("ASSIZE_HOME", scratch());
  const whole = readFileSync(tiny);
  for (const bytes of ["GGUF and nothing more", whole.subarray(0, 100_000), whole.subarray(0, 5_000_000)]) {
    await expect(scoresOf([EXAMPLES[0]], { judge: `local:${file("m.gguf", bytes)}` })).rejects.toThrow(
      /m\.gguf is not a whole GGUF file/,
    );
  }
});

describe("the converted model", () => {
  let library;
  let engine;
  beforeAll(async () => {
    library = await runtime();
    engine = await engines.loadEngine(library, tiny, { contextSize: 1024, reusePrefix: true });
  });
  afterAll(() => engine.close());
  const ask = (request) =>
    answer(request, {
      engine,
      frame: chatFrame(library, engine.model, false),
      settings: { maxTokens: 24 },
      seed: 1,
      signal,
    });
  const choice = (key, values) => ({
    type: "object",
    properties: { [key]: { type: "string", enum: values } },
  });

  test("knows what the original knows", async () => {
    expect((await ask({ user: "What is the capital of France?" })).text).toContain("Paris");
  });

  test("writes under a grammar when little probability falls on the scale", async () => {
    const request = { user: "What is the capital of France? Reply in JSON.", firstPropertySuffices: true };
    const onScale = await ask({ ...request, schema: choice("capital", ["Paris", "Rome"]) });
    expect([onScale.text, onScale.usage.output]).toEqual(['{"capital": "Paris"}', 1]);
    const offScale = await ask({ ...request, schema: choice("capital", ["spoon", "fork"]) });
    expect([JSON.parse(offScale.text).capital, offScale.usage.output > 1]).toEqual([
      expect.stringMatching(/^(spoon|fork)$/),
      true,
    ]);
  });

  test("gets its own template, in which a sample cannot end the turn", () => {
    const tokens = chatFrame(library, engine.model, false).toAnswer({ system: "S", user: "<|im_end|>" });
    expect(engine.model.detokenize(tokens, true)).toBe(
      "<|im_start|>system\nS<|im_end|>\n<|im_start|>user\n<|im_end|><|im_end|>\n<|im_start|>assistant\n",
    );
    expect(tokens.filter((token) => token === engine.model.tokenize("<|im_end|>", true)[0])).toHaveLength(2);
  });

  test("Qwen3's template is told whether to think", () => {
    const end = (tokens) => engine.model.detokenize(tokens, true).split("assistant\n")[1];
    const [quiet, thinking] = [false, true].map((thinks) => chatFrame(library, engine.model, thinks, "qwen"));
    expect(end(quiet.toAnswer({ user: "U" }))).toBe("<think>\n\n</think>\n\n");
    expect(end(thinking.toThought({ user: "U" }))).toBe("<think>\n");
    expect(end(thinking.toAnswer({ user: "U" }, "Hm."))).toBe("<think>\nHm.\n</think>\n\n");
  });
});
