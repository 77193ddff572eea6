import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Warm } from "../../src/base/warm.js";
import { openHandler } from "../../src/commands/worker/handlers.js";
import { unpack } from "../../src/queue/pack.js";
import { ROOT, readJsonl } from "../support/files.js";

test("a worker does the jobs that the first release put on the queue", async () => {
  const warn = () => {};
  const warm = new Warm(warn, []);
  onTestFinished(() => warm.close());
  const results = [];
  for (const { need, job } of readJsonl(join(ROOT, "test/fixtures/queue-jobs-format-1.jsonl"))) {
    const handler = await openHandler(need, { concurrency: 1 }, warm, warn);
    results.push(await handler.run(unpack(job), { warn }));
  }
  const [evidence, tests, observed, confirmed] = results;
  // The sample counts on HumanEval-X's `math`, which the job names only by its data set. The first input gives 2.
  expect(evidence.outcomes[0]).toEqual({ value: Buffer.from("i\x02\0\0\0").toString("base64") });
  expect(evidence.outcomes.length).toBeGreaterThan(10);
  expect(tests).toMatchObject({ value: 0, reason: "Test 2: half(5): expected 2, but got 3" });
  expect(observed.done.matrix.samples).toMatchObject([{ failed: 0b010n }]);
  expect(confirmed.done.kept.length).toBeGreaterThan(0);
});
