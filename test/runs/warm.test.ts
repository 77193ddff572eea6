import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Shelf } from "../../src/base/shelf.js";
import { cache, release, score } from "../../src/index.js";
import { file, ROOT, scratch } from "../support/files.js";

afterEach(release);

/** The wardens that this process has started, and that still run. */
const wardens = () =>
  readdirSync("/proc/self/task")
    .flatMap((thread) => readFileSync(`/proc/self/task/${thread}/children`, "utf8").match(/\d+/g) ?? [])
    .filter((pid) => readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("warden"));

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

test("a cache that is deleted between calls is made again", async () => {
  const cacheDir = scratch();
  for (const x of [1, 2, 3]) {
    if (x === 3) rmSync(cacheDir, { recursive: true });
    await passes(`x = ${x}`, "assert x", { cacheDir });
  }
  expect((await cache({ cacheDir })).executions).toBe(1);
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

  test("tries again after a failure, and closes what has been idle for five minutes", async ({
    onTestFinished,
  }) => {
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
