import { expect, test } from "vitest";
import { auditReport } from "../../src/commands/audit/report/blocks.js";
import { audit, score } from "../../src/index.js";
import { renderTerminal } from "../../src/report/terminal.js";
import { file, jsonl } from "../support/files.js";

const LABELS = [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5];
const SCORES = [0, 1, 3, 2, 5, 3, 5, 4, 2, 5, 5, 4];
const rows = LABELS.map((label, at) => ({
  task_id: at,
  label,
  effort: SCORES[at],
  made_by: at % 2 ? "model" : "tree",
}));
const run = async (input, name = "effort") => (await audit(input, { score: name, draws: 50 })).summary;

test("the three decisions have the MCC of their tables, counted by hand", async () => {
  const { effort, alpha, corpus } = (await run(rows)).scores.effort;
  // Works: tp 6, fp 2, fn 1, tn 3. Flawless: 2, 1, 1, 3. Small effort: 4, 1, 0, 3.
  expect(effort.mcc.works.value).toBeCloseTo(16 / Math.sqrt(8 * 7 * 5 * 4), 6);
  expect(effort.mcc.flawless.value).toBeCloseTo(5 / 12, 6);
  expect(effort.mcc.small_effort.value).toBeCloseTo(12 / Math.sqrt(5 * 4 * 4 * 3), 6);
  expect(effort).toMatchObject({ n: 12, alpha, kendall: corpus.kendall });
  expect(effort.confusion[5]).toEqual([0, 0, 0, 0, 1, 2]);
});

test("tree rules and model rules are also measured apart", async () => {
  const summary = await run(rows);
  const { made_by: _makers, ...alone } = (await run(rows.filter((row) => row.made_by === "model"))).scores
    .effort.effort;
  expect(summary.scores.effort.effort.made_by.model).toEqual(alone);
  expect(renderTerminal(auditReport(summary))).toMatch(/from tree rules.*from model rules/);
});

test("a judge with one grade has no MCC, and the table stays six by six", async () => {
  const { effort } = (await run(rows.map((row) => ({ ...row, effort: 4 })))).scores.effort;
  expect(effort.mcc.works).toMatchObject({ value: null, reason: expect.stringContaining("same way") });
  expect(effort.confusion.map((counts) => counts[4])).toEqual([1, 2, 2, 2, 2, 3]);
});

test("other scales get no figures of effort", async () => {
  const stars = rows.slice(1).map(({ label, effort }) => ({ label, stars: effort }));
  expect((await run(stars, "stars")).scores.stars.effort).toBeUndefined();
});

test("in AXIOM's rows, and only there, score is the label", async () => {
  const axiom = { inst: "Add two numbers.", code: "int add(int a, int b);", lang: "C++", score: 0 };
  const metrics = [{ name: "seen", score: ({ problem }) => Number(problem === axiom.inst) }];
  const others = [
    { ...axiom, label: 3 },
    { problem: axiom.inst, code: "x", score: 4 },
  ];
  const { results } = await score(file("rows.jsonl", jsonl([axiom, ...others])), { metrics });
  expect(results[0]).toMatchObject({ language: "cpp", scores: { seen: { value: 1 } } });
  expect(results.map(({ label }) => label)).toEqual([0, 3, undefined]);
  const table = file("rows.csv", "inst,code,lang,score\nAdd.,x,python,2\n");
  expect((await score(table, { metrics })).results[0].label).toBe(2);
});
