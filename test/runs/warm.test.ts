import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { Shelf } from "../../src/base/shelf.js";
import { cache, release, score } from "../../src/index.js";
import { toolchain as python } from "../../src/languages/python/runner/toolchain.js";
import { builtFolder } from "../../src/store/built.js";
import { file, ROOT, scratch } from "../support/files.js";

afterEach(release);

const children = () =>
  readdirSync("/proc/self/task").flatMap(
    (thread) => readFileSync(`/proc/self/task/${thread}/children`, "utf8").match(/\d+/g) ?? [],
  );
/** The wardens that this process has started, and that still run. */
const wardens = () =>
  children().filter((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("warden"));

const passes = async (code, tests, options) => {
  const rows = [{ language: "python", code, tests }];
  return (await score(rows, { metrics: "tests", concurrency: 1, ...options })).results[0].scores.tests.value;
};

test("a second call uses the first one's processes, and release() ends them", async () => {
  await release();
  const before = wardens();
  expect(await passes("x = 1", "assert x == 1")).toBe(1);
  const warm = wardens();
  expect(await passes("x = 2", "assert x == 1")).toBe(0);
  expect(warm.length).toBeGreaterThan(before.length);
  expect(warm).toEqual(expect.arrayContaining(wardens()));
  await release();
  expect(wardens()).toEqual(before);
});

test("a library that is edited or made anew between calls is run as it now is", async () => {
  const folder = scratch();
  const run = () => passes("from shop.prices import rate", "assert rate == 2", { libraries: [folder] });
  const write = (rate) => {
    file("shop/__init__.py", "", folder);
    file("shop/prices.py", `rate = ${rate}\n`, folder);
  };
  write(1);
  expect(await run()).toBe(0);
  write(2);
  expect(await run()).toBe(1);
  rmSync(folder, { recursive: true });
  write(3);
  expect(await run()).toBe(0);
});

test("a library that is unpacked again with its old times can still be read", async () => {
  const folder = scratch();
  for (const x of [1, 2]) {
    rmSync(folder, { recursive: true });
    for (const path of [file("prices.py", "rate = 2\n", folder), folder]) utimesSync(path, 1, 1);
    expect(await passes("from prices import rate", `assert rate >= ${x}`, { libraries: [folder] })).toBe(1);
  }
});

const inShell = async (folder, code, options) => {
  const languages = { shellish: { extension: "shl", run: "sh {file}", readable: [folder] } };
  const rows = [{ language: "shellish", code, tests: [{ stdin: "", stdout: "2" }] }];
  return (await score(rows, { metrics: "tests", languages, ...options })).results[0].scores.tests.value;
};

test("a file that a user's own language reads is run as it now is", async () => {
  const folder = scratch();
  const run = (rate) => inShell(folder, `cat ${file("rate", rate, folder)}`);
  expect([await run("1"), await run("2")]).toEqual([0, 1]);
});

test("a toolchain stays open when another process marks what it has built as used", async () => {
  vi.stubEnv("ASSIZE_HOME", scratch());
  const folder = join(file("jvm-1/harness.jar", "", builtFolder()), "..");
  await inShell(folder, "echo 1", { concurrency: 1 });
  const warm = wardens();
  utimesSync(folder, 1, 1);
  expect(await inShell(folder, "echo 2", { concurrency: 1 })).toBe(1);
  expect(wardens()).toEqual(warm);
});

test("a cache that is deleted between calls is made again", async () => {
  const cacheDir = scratch();
  for (const deleted of [cacheDir, join(cacheDir, "executions.sqlite")]) {
    for (const x of [1, 2, 3, 4]) {
      if (x === 3) rmSync(deleted, { recursive: true });
      await passes(`x = ${x}`, "assert x", { cacheDir });
    }
    await release();
    expect((await cache({ cacheDir })).executions).toBe(2);
  }
});

test("each call's own input is kept from samples, whatever an earlier call opened", async () => {
  const folder = scratch();
  file("helper.py", "", folder);
  const input = file("samples.jsonl", '{"language":"python","code":"x = 1","tests":"assert x"}\n', folder);
  expect(await passes("x = 1", "assert x", { libraries: [folder] })).toBe(1);
  await expect(score(input, { metrics: "tests", concurrency: 1, libraries: [folder] })).rejects.toThrow(
    /Samples could read .*samples\.jsonl/,
  );
});

test("of many calls at once, one is given up and the others get their own results", async () => {
  const giveUp = new AbortController();
  const options = { concurrency: 2 };
  const endless = passes("while True: pass", "assert True", { ...options, signal: giveUp.signal });
  const others = Array.from({ length: 12 }, (_, at) => passes(`x = ${at}`, "assert x % 2", options));
  await others[0];
  giveUp.abort(new Error("enough"));
  await expect(endless).rejects.toThrow("enough");
  expect(await Promise.all(others)).toEqual(others.map((_, at) => at % 2));
});

test("a call that is given up waits for no toolchain, and its build ends with the last call", async () => {
  const signals = [];
  const open = vi
    .spyOn(python, "open")
    .mockImplementation(({ signal }) => new Promise(() => signals.push(signal)));
  onTestFinished(() => open.mockRestore());
  const stops = [new AbortController(), new AbortController()];
  const calls = stops.map(({ signal }) => passes("x = 1", "assert x", { signal }));
  await vi.waitFor(() => expect(signals).toHaveLength(1), { timeout: 60_000 });
  for (const at of [0, 1]) {
    stops[at].abort(new Error("enough"));
    await expect(calls[at]).rejects.toThrow("enough");
    expect(signals[0].aborted).toBe(at === 1);
  }
});

test("a program that has called the library exits by itself", () => {
  const program = `import { score } from ${JSON.stringify(join(ROOT, "dist/index.js"))};
    for (const x of [1, 2]) {
      const { results } = await score([{ language: "python", code: "x = " + x, tests: "assert x == 2" }], { metrics: "tests" });
      console.log(results[0].scores.tests.value);
    }`;
  const options = { encoding: "utf8", timeout: 60_000 };
  expect(spawnSync(process.execPath, [file("use.mjs", program)], options)).toMatchObject({
    status: 0,
    stdout: "0\n1\n",
  });
});

test("a thread that has called the library leaves no process behind", async () => {
  const program = `import { score } from ${JSON.stringify(join(ROOT, "dist/index.js"))};
    await score([{ language: "python", code: "x = 1", tests: "assert x" }], { metrics: "tests" });`;
  const zombies = () => children().filter((pid) => /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  const before = [wardens(), zombies()];
  expect(await once(new Worker(file("use.mjs", program)), "exit")).toEqual([0]);
  expect([wardens(), zombies()]).toEqual(before);
});

describe("a shelf", () => {
  const thing = () => ({ close: vi.fn(async () => {}) });

  test("holds one idle thing, and never closes one that is in use", async () => {
    const shelf = new Shelf();
    const [a, b] = [
      await shelf.borrow("a", async () => thing()),
      await shelf.borrow("b", async () => thing()),
    ];
    const again = await shelf.borrow("a", async () => thing());
    expect(again.value).toBe(a.value);
    await Promise.all([a.giveBack(true), a.giveBack(true), b.giveBack()]);
    expect([a.value.close.mock.calls, b.value.close.mock.calls]).toEqual([[], []]);
    await again.giveBack();
    expect([a.value.close.mock.calls, b.value.close.mock.calls]).toEqual([[], [[]]]);
  });

  test("tries again after a failure, and closes what has been idle for five minutes", async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const shelf = new Shelf();
    await expect(shelf.borrow("a", () => Promise.reject(new Error("no")))).rejects.toThrow("no");
    const { value, giveBack } = await shelf.borrow("a", async () => thing());
    await giveBack();
    await vi.advanceTimersByTimeAsync(299_000);
    expect(value.close).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(2000);
    expect(value.close).toHaveBeenCalledOnce();
  });
});
