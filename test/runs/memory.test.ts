// Each input is much larger than the heap that its run is given.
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
