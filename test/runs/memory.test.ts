// Memory must not grow with the input.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assize } from "../support/command.js";
import { file, ROOT, readJsonl } from "../support/files.js";

const printedBy = (script, ...flags) =>
  Number(execFileSync(process.execPath, [...flags, "--input-type=module", "-e", script], { cwd: ROOT }));

test("summing up keeps no ids of tasks", () => {
  // A real spool of this size would take a minute to fill.
  const script = `
    import { summariseMetrics } from "./build/runs/summary.js";
    function* heads() {
      for (let seq = 0; seq < 300_000; seq++) yield { seq, taskId: "a long name of a task/" + seq, model: "m" };
    }
    const spool = { heads, varied: new Set(), score: (seq) => ({ value: seq % 2 }) };
    console.log(summariseMetrics(spool, [{ name: "odd" }], new Map(), 0).odd.tasks);`;
  expect(printedBy(script, "--max-old-space-size=40")).toBe(300_000);
});

test("a row group of Parquet that is larger than the heap is read, with its columns in step", async () => {
  const input = join(ROOT, "test/fixtures/one-large-group.parquet");
  const scorer = file("one.mjs", 'export default { name: "one", score: () => 1 };');
  const { status, stderr, cwd } = await assize(
    ["score", input, "-m", scorer, "--sample", "20", "--out", "run"],
    { env: { NODE_OPTIONS: "--max-old-space-size=64" } },
  );
  expect(status, stderr).toBe(0);
  const rows = readJsonl(join(cwd, "run/results.jsonl"));
  expect(rows).toHaveLength(20);
  for (const { id, tags } of rows) expect(tags).toEqual([Number(id), Number(id) + 1]);
});

test("checking much Python does not set off V8's optimiser, which would take 350 MiB", () => {
  // Not maxRSS, which starts at the size of the process that spawned this one.
  const script = `
    import { readFileSync } from "node:fs";
    import { ruff } from "./build/languages/python/ruff.js";
    const program = "def total(items):\\n    return sum(item.size for item in items if item)\\n".repeat(10);
    for (let checks = 0; checks < 5000; checks++) ruff.check(program);
    console.log(/VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1] / 1024);`;
  expect(printedBy(script)).toBeLessThan(200);
});
