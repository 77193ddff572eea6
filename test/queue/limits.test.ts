import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { score } from "../../src/index.js";
import { assize } from "../support/command.js";
import { samples, scratch } from "../support/files.js";
import { lacksRedis, openWorker, startRedis, until } from "../support/queue.js";
import { failure, stub } from "../support/stub.js";

async function twoWorkers(options) {
  const { url } = await startRedis();
  return { queue: url, workers: await Promise.all([1, 2].map(() => openWorker(url, options))) };
}

/** Calls arrive later than they start, so the limit is checked from a moment before the first could. */
function expectPaced(calls, since, gapMs) {
  for (const [index, { at }] of calls.entries()) expect(at - since).toBeGreaterThanOrEqual(index * gapMs);
}

test("--rpm paces a local run", async () => {
  const { calls, options } = await stub();
  const since = Date.now();
  await score(samples(8), { ...options, rpm: 300 });
  expect(calls).toHaveLength(8);
  expectPaced(calls, since, 200);
  expect((await assize(["score", "-", "--rpm", "0"])).stderr).toContain("--rpm: must be above 0");
});

test("five minutes in which every call is refused end a run, however many calls take turns", async () => {
  const now = Date.now;
  const { calls, options } = await stub(() => failure(429, "Slow down.", {}, { "retry-after": "0" }));
  // Each call takes a minute.
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + calls.length * 60_000);
  onTestFinished(() => clock.mockRestore());
  const { summary } = await score(samples(20), { ...options, concurrency: 2 });
  expect(summary.stopped.message).toContain("keeps failing");
  expect(calls.length).toBeLessThan(9);
});

describe.skipIf(lacksRedis())("across workers", () => {
  test("--concurrency holds", async () => {
    const { load, options } = await stub(() => until(() => load.most >= 5).then(() => sleep(50, "3")));
    const { queue, workers } = await twoWorkers({ concurrency: 4 });
    await score(samples(30), { ...options, queue, concurrency: 5 });
    expect(load.most).toBe(5);
    expect(workers.map(({ answered }) => answered() > 0)).toEqual([true, true]);
  });

  test.each(["the runs'", "the workers'"])("%s --rpm holds for two runs together", async (whose) => {
    const { calls, options } = await stub();
    const [ofRuns, ofWorkers] = whose === "the runs'" ? [{ rpm: 240 }, {}] : [{}, { rpm: 240 }];
    const { queue } = await twoWorkers(ofWorkers);
    const rows = samples(16);
    const since = Date.now();
    await Promise.all(
      [rows.slice(0, 8), rows.slice(8)].map((half) => score(half, { ...options, ...ofRuns, queue })),
    );
    expect(calls).toHaveLength(16);
    expectPaced(calls, since, 250);
  });

  test("one worker's Retry-After pauses all, though their jobs are already queued", async () => {
    const { calls, options } = await stub(async ({ index }) => {
      if (index === 1) return failure(429, "Slow down.", {}, { "retry-after": "3" });
      // The other worker is busy until the refusal has been heard.
      while (index === 0 && calls.length < 2) await sleep(10);
      return sleep(index === 0 ? 1000 : 0, "3");
    });
    const { queue } = await twoWorkers({ concurrency: 1 });
    const { summary } = await score(samples(8), { ...options, queue });
    expect(summary.metrics.correctness.n).toBe(8);
    expect(calls[2].at - calls[1].at).toBeGreaterThanOrEqual(2990);
  });

  test("--max-cost holds, with the same samples scored as in a local run", async () => {
    const { calls, options } = await stub();
    const { queue } = await twoWorkers();
    const limited = { ...options, price: { input: 100, output: 100 }, maxCost: 0.2 };
    const queued = await score(samples(40), { ...limited, queue });
    expect(queued.summary).toMatchObject({ stopped: { cause: "budget" }, usage: { calls: calls.length } });
    expect(queued.summary.usage.spent).toBeLessThanOrEqual(0.2);
    expect(queued.results).toEqual((await score(samples(40), { ...limited, cacheDir: scratch() })).results);
  });
});
