import { copyFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, test, vi } from "vitest";
import { cache, score } from "../../src/index.js";
import { file, ROOT, samples } from "../support/files.js";
import { chat, failure, stub } from "../support/stub.js";

test("a finished run repeated makes no call, whatever the replies were, and gives the same totals", async () => {
  const replies = [
    "3",
    "Hmm.",
    chat("", { finish_reason: "length" }),
    failure(400, "maximum context length"),
    chat("", { finish_reason: "content_filter" }),
  ];
  const judge = await stub(({ number }) => replies[number]);
  const options = { ...judge.options, price: { input: 1, output: 1 } };
  const first = await score(samples(5), options);
  const second = await score(samples(5), options);
  expect(judge.calls).toHaveLength(5);
  expect(second.results).toEqual(first.results);
  expect(second.summary.usage).toMatchObject({
    calls: 0,
    cached: 5,
    input_tokens: 400,
    cost: first.summary.usage.cost,
    spent: 0,
  });

  expect((await score(samples(5), { ...options, retryUnscored: true })).summary.usage).toMatchObject({
    calls: 4,
    cached: 1,
  });
  expect((await score(samples(5), { ...options, cache: false })).summary.usage).toMatchObject({
    calls: 5,
    cached: 0,
  });
});

test("anything that could change a reply is a new call", async () => {
  const [judge, other] = [await stub(), await stub()];
  const rubric = (text) => file("r.yaml", `criteria: ${text}\nscale: [0, 4]`);
  const row = { problem: "p", code: "x = 1" };
  const base = { ...judge.options, metrics: rubric("A.") };
  const callsOf = async (changedRow, changed) =>
    (await score([{ ...row, ...changedRow }], { ...base, ...changed })).summary.usage.calls;
  expect(await callsOf()).toBe(1);
  for (const changed of [{ code: "x = 2" }, { problem: "q" }, { reference: "r" }, { language: "go" }])
    expect(await callsOf(changed)).toBe(1);
  const changes = [
    { metrics: rubric("B.") },
    { judge: "compatible:other" },
    other.options,
    { temperature: 1 },
    { reasoning: "low" },
    { maxTokens: 9 },
    { steps: true },
  ];
  for (const changed of changes) expect(await callsOf({}, changed)).toBe(1);
  expect(await callsOf({ id: "renamed", label: 1 }, { metrics: rubric("A."), concurrency: 2 })).toBe(0);
  expect([await callsOf({}, { repeat: 2 }), await callsOf({}, { repeat: 3 })]).toEqual([2, 1]);
});

test("identical samples are paid for once", async () => {
  const judge = await stub();
  const { summary } = await score(Array(40).fill(samples(1)[0]), { ...judge.options, cache: false });
  expect([judge.calls.length, summary.metrics.correctness.n, summary.usage.input_tokens]).toEqual([
    1, 40, 100,
  ]);
});

test("a cache of format 1 is still read, under the same keys", async () => {
  copyFileSync(
    join(ROOT, "test/fixtures/cache-format-1.sqlite"),
    join(process.env.ASSIZE_CACHE_DIR, "cache.sqlite"),
  );
  vi.stubEnv("OPENAI_API_KEY", "");
  const own = {
    name: "own",
    usesJudge: true,
    score: (_sample, { judges }) => judges[0].ask({ system: "S", user: "U" }).then(() => 1),
  };
  const { summary } = await score(samples(1), {
    metrics: [own],
    judge: "openai:gpt-4o-mini",
    temperature: 0.5,
    dryRun: true,
  });
  expect(summary.usage).toMatchObject({ calls: 0, cached: 1, input_tokens: 7, output_tokens: 2 });
});

test("a newer or a damaged cache is refused and left alone", async () => {
  const path = join(process.env.ASSIZE_CACHE_DIR, "cache.sqlite");
  new Database(path).exec("PRAGMA user_version = 99");
  await expect(cache()).rejects.toThrow(/written by a newer Assize/);
  const damaged = file("cache.sqlite", "not a database, though long enough to be taken for one".repeat(9));
  await expect(cache({ cacheDir: join(damaged, "..") })).rejects.toThrow(/is damaged/);
});

test("the cache can be counted and cleared", async () => {
  await score(samples(3), (await stub()).options);
  expect([(await cache()).replies, (await cache({ clear: true })).replies]).toEqual([3, 0]);
});
