import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { score } from "../../src/index.js";
import { assize, start } from "../support/command.js";
import { file, jsonl, ROOT, readJsonl, samples, scratch } from "../support/files.js";
import { lacksRedis, openWorker, startRedis, startWorker, until } from "../support/queue.js";
import { failure, never, stub } from "../support/stub.js";

const scoresOf = (results) => results.map(({ scores }) => scores.correctness.value);
const expected = (n) => Array.from({ length: n }, (_, at) => at % 5);

/** Answers the first `free` calls, and holds the others until `release`. */
async function heldStub(free) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const server = await stub(async ({ index, number }) => {
    if (index >= free) await released;
    return String(number % 5);
  });
  return { ...server, release };
}

describe.skipIf(lacksRedis())("nothing is lost", () => {
  test("when a worker is killed: its jobs move on within 30 seconds, and only they are repeated", async () => {
    const { calls, options } = await stub(({ index, number }) => (index < 2 ? never() : String(number % 5)));
    const { url } = await startRedis();
    const doomed = await startWorker(url, ["-j", "2"]);
    const running = score(samples(10), { ...options, queue: url });
    await until(() => calls.length === 2);
    await openWorker(url);
    await until(() => calls.length === 10);
    doomed.child.kill("SIGKILL");
    const killedAt = Date.now();
    expect(scoresOf((await running).results)).toEqual(expected(10));
    expect(
      calls
        .slice(10)
        .map(({ number }) => number)
        .sort(),
    ).toEqual([0, 1]);
    expect(calls.at(-1).at - killedAt).toBeLessThan(30_000);
  });

  test("when the run is killed: replies that arrive without it are not paid for again", async () => {
    const { calls, flags, release } = await heldStub(4);
    const { url } = await startRedis();
    const { answered } = await openWorker(url, { concurrency: 3 });
    const cwd = scratch();
    const args = [
      "score",
      file("in.jsonl", jsonl(samples(20))),
      ...flags,
      "--queue",
      url,
      "-j",
      "5",
      "-o",
      "run",
    ];
    const first = start(args, { cwd });
    await until(() => calls.length === 7);
    first.child.kill("SIGKILL");
    await first.done;
    release();
    await until(() => answered() >= 7);
    expect(await assize(args, { cwd })).toMatchObject({ status: 0 });
    expect(scoresOf(readJsonl(join(cwd, "run/results.jsonl")))).toEqual(expected(20));
    expect(calls).toHaveLength(20);
  });

  test.each([
    ["with nothing on disk", []],
    ["from its log", ["--appendonly", "yes", "--appendfsync", "always"]],
  ])("when Redis restarts %s: no call is repeated", async (_, flags) => {
    const { calls, options, release } = await heldStub(4);
    const redis = await startRedis(...flags);
    await Promise.all([1, 2].map(() => openWorker(redis.url, { concurrency: 2 })));
    // Redis holds the images apart from the jobs, and loses them too.
    const rubric = "name: correctness\nneeds: [images]\nscale: { min: 0, max: 4 }\ncriteria: Look.\n";
    const rows = samples(20).map((row) => ({ ...row, images: [join(ROOT, "examples/diagrams/snake.png")] }));
    const running = score(rows, { ...options, metrics: file("own.yaml", rubric), queue: redis.url });
    await until(() => calls.length >= 6);
    await redis.kill();
    await sleep(500);
    await redis.restart();
    // Longer than the run takes to send again what Redis has lost.
    await sleep(4500);
    release();
    expect(scoresOf((await running).results)).toEqual(expected(20));
    expect(calls).toHaveLength(20);
  });

  test("when Redis loses answers that the run has not read: the worker stores them again", async () => {
    const { calls, flags, release } = await heldStub(0);
    const redis = await startRedis();
    const { answered } = await openWorker(redis.url);
    const { child, done } = start([
      "score",
      file("in.jsonl", jsonl(samples(4))),
      ...flags,
      "--queue",
      redis.url,
    ]);
    await until(() => calls.length === 4);
    child.kill("SIGSTOP");
    release();
    await until(() => answered() === 4);
    await redis.kill();
    await redis.restart();
    child.kill("SIGCONT");
    expect([(await done).status, calls.length]).toEqual([0, 4]);
  });

  test("when the run is interrupted: jobs that wait are taken back, and those in hand are kept", async () => {
    const { calls, options, release } = await heldStub(0);
    const { url } = await startRedis();
    await openWorker(url, { concurrency: 2 });
    const controller = new AbortController();
    const running = score(samples(10), { ...options, queue: url, signal: controller.signal });
    await until(() => calls.length === 2);
    controller.abort();
    await expect(running).rejects.toThrow("aborted");
    release();
    await sleep(500);
    expect(calls).toHaveLength(2);
    expect(scoresOf((await score(samples(10), { ...options, queue: url })).results)).toEqual(expected(10));
    expect(calls).toHaveLength(10);
  });

  test("when a worker is stopped: it finishes its jobs first, and the run waits for the next worker", async () => {
    const { calls, options, release } = await heldStub(0);
    const { url } = await startRedis();
    const first = await openWorker(url, { concurrency: 2 });
    const notices = [];
    const running = score(samples(6), { ...options, queue: url, onWarning: (text) => notices.push(text) });
    await until(() => calls.length === 2);
    const closed = first.close();
    release();
    await closed;
    expect([first.answered(), calls.length]).toEqual([2, 2]);
    await until(() => notices.length > 0);
    expect(notices).toEqual([
      `Waiting for a worker to call compatible:stub. Start one with: assize worker --queue ${url}`,
    ]);
    await openWorker(url);
    const { results, summary } = await running;
    expect([scoresOf(results), summary.warnings, calls.length]).toEqual([expected(6), [], 6]);
  });

  test("when a provider fails: the run retries, and stops on spent quota with the jobs that wait unsent", async () => {
    let hasQuota = true;
    const { calls, options } = await stub(({ index, number }) => {
      if (!hasQuota) return failure(429, "You exceeded your current quota.", { code: "insufficient_quota" });
      return index < 2 ? failure(503, "busy") : String(number % 5);
    });
    const { url } = await startRedis();
    const { name } = await openWorker(url, { concurrency: 1 });
    expect(scoresOf((await score(samples(4), { ...options, queue: url })).results)).toEqual(expected(4));
    hasQuota = false;
    const { summary } = await score(samples(60), { ...options, queue: url });
    expect(summary).toMatchObject({
      status: "incomplete",
      stopped: { message: expect.stringContaining(name) },
    });
    expect(calls.length).toBeLessThan(30);
    hasQuota = true;
    expect(scoresOf((await score(samples(60), { ...options, queue: url })).results)).toEqual(expected(60));
  });
});
