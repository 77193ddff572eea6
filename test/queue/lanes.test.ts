/** The two ends of the queue, with jobs that are plain numbers. */
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { takeJobs } from "../../src/queue/worker/take-jobs.js";
import { lacksRedis, openLane, openTaker, startRedis, until } from "../support/queue.js";

const keysOf = (redis, kind) => redis.ask((client) => client.keys(`assize:${kind}:*`));

/** Answers each job with its item. The item "slow" waits for `release`. */
function echo() {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const seen = [];
  const run = async ({ item }) => {
    seen.push(item);
    if (item === "slow") await released;
    return item;
  };
  onTestFinished(release);
  return { run, seen, release };
}

describe.skipIf(lacksRedis())("a lane", () => {
  test("fails its jobs in flight if Redis stays away, and later ones at once; a busy worker still closes", async () => {
    const redis = await startRedis();
    const { run, seen, release } = echo();
    const taker = await openTaker(redis.url, run);
    const lane = await openLane(redis.url, { patienceMs: 3000 });
    const lost = { blame: "redis", message: expect.stringContaining(redis.url) };
    const inFlight = lane.send({ item: "slow" });
    await until(() => seen.length === 1);
    await redis.kill();
    release();
    const closed = taker.close();
    await expect(inFlight).rejects.toMatchObject(lost);
    await expect(lane.send({ item: 1 })).rejects.toMatchObject(lost);
    await Promise.all([closed, lane.close()]);
  });

  test("is served by a worker that got ready while Redis was away", async () => {
    const redis = await startRedis();
    let away: Promise<void> | undefined;
    const open = async () => {
      away = redis.kill();
      await away;
      return { stamp: "", atOnce: 1, run: async ({ item }) => item, close: async () => {} };
    };
    const taker = await takeJobs(redis.url, { open, warn() {} });
    onTestFinished(taker.close);
    const opening = openLane(redis.url);
    await until(() => away?.then(() => sleep(300, true)));
    await redis.restart();
    expect(await (await opening).send({ item: 1 })).toBe(1);
  });

  test("opens beside notices that are none, and for a need that JSON cannot hold", async () => {
    const redis = await startRedis();
    await redis.ask(async (client) => {
      for (const board of ["assize:demands", "assize:workers"]) {
        await client.sadd(board, "a", "b");
        await client.mset(`${board}:a`, "{cut", `${board}:b`, "{}");
      }
    });
    await openTaker(redis.url, echo().run);
    const lane = await openLane(redis.url, { need: { kind: "any", limit: Number.POSITIVE_INFINITY } });
    expect(await lane.send({ item: 1 })).toBe(1);
  });

  test("is one of many on a worker, with no warning from Node", async () => {
    const warn = vi.spyOn(process, "emitWarning");
    onTestFinished(() => warn.mockRestore());
    const { url } = await startRedis();
    await openTaker(url, echo().run);
    const lanes = await Promise.all(["a", "b", "c", "d"].map((kind) => openLane(url, { need: { kind } })));
    expect(await Promise.all(lanes.map((lane, item) => lane.send({ item })))).toEqual([0, 1, 2, 3]);
    expect(warn).not.toHaveBeenCalled();
  });

  test("says when Redis is full", async () => {
    const redis = await startRedis();
    await openTaker(redis.url, echo().run);
    const lane = await openLane(redis.url);
    await redis.ask((client) => client.config("SET", "maxmemory", "1"));
    await expect(lane.send({ item: 1 })).rejects.toThrow("it is full. Raise its maxmemory");
  });

  test("does not use what a worker with another toolchain left behind", async () => {
    const redis = await startRedis();
    const { run, seen, release } = echo();
    const before = await openTaker(redis.url, run, "one stamp");
    const earlier = await openLane(redis.url);
    const dropped = expect(earlier.send({ item: "slow" })).rejects.toThrow("stopped");
    await until(() => seen.length === 1);
    await Promise.all([earlier.close(), dropped]);
    release();
    await before.close();
    expect(await keysOf(redis, "answer")).toHaveLength(1);
    await openTaker(redis.url, async () => "new", "another stamp");
    expect(await (await openLane(redis.url)).send({ item: "slow" })).toBe("new");
  });

  test("keeps its shared part when another run is done with the same", async () => {
    const redis = await startRedis();
    const { run, seen, release } = echo();
    await openTaker(redis.url, run);
    const [first, second] = [await openLane(redis.url), await openLane(redis.url)];
    await first.send({ shared: "tests", item: 1 });
    const slow = second.send({ shared: "tests", item: "slow" });
    await until(() => seen.length === 2);
    await first.close();
    expect(await keysOf(redis, "shared")).toHaveLength(1);
    release();
    await slow;
  });

  test("takes back a waiting job once a worker that was given up has answered it", async () => {
    const redis = await startRedis();
    const { run, seen, release } = echo();
    await openTaker(redis.url, run);
    const lane = await openLane(redis.url);
    const [slow, waiting] = [lane.send({ item: "slow" }), lane.send({ item: 1 })];
    await until(() => seen.length === 1);
    await redis.ask(async (client) => {
      const list = await until(async () => (await client.keys("assize:*:wait"))[0]);
      const answer = { stamp: "", worker: { id: "late", name: "late" }, warnings: [], result: "[1]" };
      await client.set(`assize:answer:${await client.lindex(list, 0)}`, JSON.stringify(answer));
    });
    expect(await waiting).toBe(1);
    await until(async () => (await keysOf(redis, "answer")).length === 0);
    release();
    await Promise.all([slow, lane.send({ item: 2 })]);
    expect(seen).toEqual(["slow", 2]);
  });
});
