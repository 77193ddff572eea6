// Memory must not grow with the input. Each file here is larger than the heap that its run is given.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assize } from "../support/command.js";
import { file, jsonl, ROOT, readJsonl } from "../support/files.js";

const SCORER = 'export default { name: "one", score: () => ({ value: 1, outcome: "pass" }) };';

async function scoreInSmallHeap(input, ...flags) {
  const args = ["score", input, "-m", file("one.mjs", SCORER), "--out", "run", "--json", ...flags];
  const { status, stdout, stderr, cwd } = await assize(args, {
    env: { NODE_OPTIONS: "--max-old-space-size=64" },
  });
  expect(status, stderr).toBe(0);
  return { summary: JSON.parse(stdout), results: join(cwd, "run/results.jsonl") };
}

test("the ids of tasks are not kept", async () => {
  const rows = Array.from({ length: 6000 }, (_, at) => ({
    id: `s${at}`,
    task_id: `${at}${"x".repeat(12_000)}`,
    code: "pass",
  }));
  const { summary } = await scoreInSmallHeap(file("samples.jsonl", jsonl(rows)));
  expect(summary.metrics.one).toMatchObject({ n: 6000, tasks: 6000 });
});

test("a large row group of Parquet is read in slices, with each column in step", async () => {
  const input = join(ROOT, "test/fixtures/one-large-group.parquet");
  const rows = readJsonl((await scoreInSmallHeap(input, "--sample", "50")).results);
  expect(rows).toHaveLength(50);
  for (const { id, tags } of rows) expect(tags).toEqual([Number(id), Number(id) + 1]);
  expect(Number(rows.at(-1).id)).toBeGreaterThan(900);
});

test("checking much Python does not set off V8's optimiser, which would take 350 MiB", () => {
  const script = `
    import { checkPython } from "./dist/code/python-syntax.js";
    const program = "def total(items):\\n    return sum(item.size for item in items if item)\\n".repeat(10);
    for (let checks = 0; checks < 5000; checks++) checkPython(program);
    console.log(process.resourceUsage().maxRSS / 1024);`;
  const peak = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT });
  expect(Number(peak)).toBeLessThan(200);
});
