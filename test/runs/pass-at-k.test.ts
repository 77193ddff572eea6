import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scoreReport } from "../../src/commands/score/report/blocks.js";
import { score } from "../../src/index.js";
import { renderTerminal } from "../../src/report/terminal.js";
import { PassTally } from "../../src/runs/pass-tally.js";

const printed = (summary) => renderTerminal(scoreReport(summary, { shown: [] }));

const SCORES = {
  P: { value: 1, outcome: "pass", suites: { base: "pass", plus: "pass" }, passed: 4, total: 4 },
  // Passes the base tests alone.
  b: { value: 0, outcome: "fail", suites: { base: "pass", plus: "fail" }, passed: 3, total: 4 },
  // Passes the extra tests alone.
  x: { value: 0, outcome: "timeout", suites: { base: "timeout", plus: "pass" }, passed: 2, total: 4 },
  // Never reaches the extra tests.
  e: { value: 0, outcome: "error", suites: { base: "error" }, passed: 0, total: 4 },
  // Has no extra tests.
  o: { value: 1, outcome: "pass", suites: { base: "pass" }, passed: 1, total: 1 },
  t: { value: 1, outcome: "pass", suites: { tests: "pass" } },
  "?": { value: null, cause: "environment" },
};
const metrics = [{ name: "runs", scale: { min: 0, max: 1 }, score: ({ code }) => SCORES[code] }];
const rowsOf = (tasks, model = "m") =>
  tasks.flatMap((letters, task) => [...letters].map((code) => ({ task_id: `t${task}`, model, code })));
const summarise = async (rows, options) => (await score(rows, { metrics, ...options })).summary;

describe("pass@k", () => {
  test("is the mean over tasks, and suites add up", async () => {
    const summary = await summarise(rowsOf(["Pbxe", "ee", "oo"]), { k: [2, 1] });
    const { pass_at_k, suites, outcomes, passed, total, mean } = summary.metrics.runs;
    expect(mean).toBe(3 / 8);
    expect(pass_at_k["pass@1"]).toEqual({ value: expect.closeTo(1.25 / 3, 10), low: 0, high: 1 });
    expect(pass_at_k["pass@2"].value).toBe(0.5);
    expect(suites.plus.pass_at_k).toEqual(pass_at_k);
    expect(suites.base.pass_at_k["pass@1"].value).toBe(0.5);
    expect(suites.base.pass_at_k["pass@2"].value).toBeCloseTo((5 / 6 + 1) / 3, 10);
    expect([outcomes, passed, total]).toEqual([{ pass: 3, fail: 1, error: 3, timeout: 1 }, 11, 26]);
    const shown = printed(summary);
    expect(shown).toMatch(/base \+ plus +│ 0\.417 \(0\.000 to 1\.000\) │ 0\.500/);
    expect(shown).toMatch(/m +│ +3 │ +1 │ +3 │ +1 │ +11 of 26/);
  });

  test("is the share of all draws of k that hold a pass", () => {
    const draws = (items, k) =>
      k === 0
        ? [[]]
        : items.flatMap((item, at) => draws(items.slice(at + 1), k - 1).map((rest) => [item, ...rest]));
    const letters = fc.array(fc.constantFrom("P", "b", "x", "e"), { minLength: 3, maxLength: 7 });
    fc.assert(
      fc.property(letters, fc.integer({ min: 1, max: 3 }), (task, k) => {
        const tally = new PassTally();
        for (const letter of task) tally.add("t", SCORES[letter]);
        const all = draws(task, k);
        const share = (passing) => all.filter((draw) => passing.test(draw.join())).length / all.length;
        expect(tally.values([k])[`pass@${k}`]).toBeCloseTo(share(/P/), 10);
        expect(tally.values([k], 1)[`pass@${k}`]).toBeCloseTo(share(/P|b/), 10);
      }),
    );
  });

  test("has the usual k that every task has samples for, and explains one that was asked for", async () => {
    const rows = rowsOf(["P".repeat(10), "b".repeat(100)]);
    expect(Object.keys((await summarise(rows)).metrics.runs.pass_at_k)).toEqual(["pass@1", "pass@10"]);
    expect(printed(await summarise(rows, { k: 11 }))).toContain(
      "There is no pass@11, since 1 task has fewer than 11 scored samples.",
    );
    await expect(summarise(rows, { k: [0] })).rejects.toThrow("--k: must be a whole number");
  });

  test("leaves unscored samples out, and says so", async () => {
    const summary = await summarise(rowsOf([`?${"P".repeat(9)}`, "??"]));
    expect(summary.metrics.runs).toMatchObject({
      unscored_tasks: 1,
      pass_at_k: { "pass@1": { value: 1 }, "pass@10": { value: null } },
    });
    expect(printed(summary)).toContain("leaves out 3 unscored samples, and so 1 whole task.");
  });

  test("never draws from two models at once", async () => {
    const rows = [...rowsOf(["P".repeat(10)], "good"), ...rowsOf(["e".repeat(10)], "bad")];
    const { pass_at_k, models } = (await summarise(rows)).metrics.runs;
    expect(pass_at_k).toEqual({ "pass@1": { value: 0.5, low: null, high: null } });
    expect([models.good, models.bad].map((model) => model.pass_at_k["pass@10"].value)).toEqual([1, 0]);
  });

  test("has no suites for tasks that do not share them, and is absent without outcomes", async () => {
    const { pass_at_k, suites } = (await summarise(rowsOf(["b", "t"]))).metrics.runs;
    expect([pass_at_k["pass@1"].value, suites]).toEqual([0.5, undefined]);
    const plain = await summarise(rowsOf(["b"]), { metrics: [{ name: "runs", score: () => 1 }] });
    expect(plain.metrics.runs).not.toHaveProperty("pass_at_k");
  });
});
