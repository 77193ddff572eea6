import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { assize, start } from "../support/command.js";
import { file, jsonl, readJsonl, samples, scratch } from "../support/files.js";
import { never, stub } from "../support/stub.js";

const argumentsFor = (judge, rows, out = scratch()) => [
  "score",
  file("in.jsonl", jsonl(rows)),
  ...judge.flags,
  "--concurrency",
  "4",
  "--json",
  "--out",
  out,
];
/** Makes every write past this many blocks fail, as on a full disk, without needing root. */
const withRoomFor = (blocks) => ({ wrapper: ["bash", "-c", `ulimit -f ${blocks}; exec "$@"`, "bash"] });

test("after kill -9 the same command finishes, and pays again only for calls in flight", async () => {
  let first;
  const judge = await stub(({ index, number }) => {
    if (index === 40) first.child.kill("SIGKILL");
    return String(number % 5);
  });
  const [out, temporary] = [scratch(), scratch()];
  const args = argumentsFor(judge, samples(100), out);
  first = start(args, { env: { TMPDIR: temporary } });
  await first.done;
  expect((await assize(args)).status).toBe(0);
  expect(judge.calls.length).toBeLessThanOrEqual(104);
  expect(readJsonl(join(out, "results.jsonl")).map(({ scores }) => scores.correctness.value)).toEqual(
    samples(100).map((_, at) => at % 5),
  );
  expect(readdirSync(temporary)).toEqual([]);
});

test("Ctrl-C exits with 130, keeps the replies that arrive soon, and does not wait for those that hang", async () => {
  let first;
  const judge = await stub(({ index }) => {
    if (index === 3) first.child.kill("SIGINT");
    return index === 0 ? never() : sleep(500, "3");
  });
  const args = argumentsFor(judge, samples(8));
  first = start(args);
  expect((await first.done).status).toBe(130);
  expect(JSON.parse((await assize(args)).stdout).usage).toMatchObject({ cached: 3, calls: 5 });
});

test("Ctrl-C exits with 130 in the midst of an audit's arithmetic, and writes nothing", async () => {
  const rows = Array.from({ length: 2000 }, (_, at) => ({ score: at % 97, label: at % 2 }));
  const out = join(scratch(), "audit");
  const { child, done } = start(["audit", "-", "--draws", "100000", "--out", out], { input: jsonl(rows) });
  // The folder is made just before the draws begin.
  await expect.poll(() => existsSync(out), { timeout: 30_000 }).toBe(true);
  child.kill("SIGINT");
  expect([(await done).status, readdirSync(out)]).toEqual([130, []]);
});

test("runs share a new cache at the same time", async () => {
  const judge = await stub();
  const rows = samples(600);
  const runs = await Promise.all(
    [0, 150, 300].map((from) => assize(argumentsFor(judge, rows.slice(from, from + 300)))),
  );
  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(JSON.parse((await assize(argumentsFor(judge, rows))).stdout).usage).toMatchObject({
    calls: 0,
    cached: 600,
  });
});

test("when the cache's disk fills, the run stops with advice, and resumes later", async () => {
  const judge = await stub();
  const args = argumentsFor(judge, samples(200));
  const full = await assize(args, withRoomFor(200));
  expect([full.status, full.stderr]).toEqual([
    2,
    expect.stringMatching(/Cannot write the cache .*The disk is full.*ASSIZE_CACHE_DIR/),
  ]);
  const { usage, metrics } = JSON.parse((await assize(args)).stdout);
  expect([metrics.correctness.n, usage.cached > 0]).toEqual([200, true]);
  expect(judge.calls.length).toBeLessThanOrEqual(204);
});

test("when the run folder's disk fills, the earlier results stay whole", async () => {
  const judge = await stub();
  const out = scratch();
  const contents = () => readdirSync(out).map((name) => [name, readFileSync(join(out, name), "utf8")]);
  await assize(argumentsFor(judge, samples(1), out));
  const before = contents();
  const full = await assize(
    argumentsFor(judge, [{ ...samples(1)[0], note: "x".repeat(400_000) }], out),
    withRoomFor(200),
  );
  expect([full.status, full.stderr]).toEqual([
    2,
    expect.stringMatching(/Cannot write the run folder .*The disk is full/),
  ]);
  expect(contents()).toEqual(before);
});
