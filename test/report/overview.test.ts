import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { roundTicks } from "../../src/commands/score/report/overview/round-ticks.js";
import { ScoreColumns } from "../../src/commands/score/report/overview/score-columns.js";
import { audit, score } from "../../src/index.js";
import { samples, scratch } from "../support/files.js";
import { stub } from "../support/stub.js";

const given = { name: "given", score: ({ code }) => JSON.parse(code) };

/** One sample for each value, a task for each position. */
function rowsOf(byModel, more = () => ({})) {
  return Object.entries(byModel).flatMap(([model, values]) =>
    values.map((value, task) => ({
      task_id: `t${task}`,
      model,
      problem: "p",
      code: JSON.stringify(value),
      ...more(value, task),
    })),
  );
}

async function report(rows, options = { metrics: [given] }) {
  const out = scratch();
  const { summary } = await score(rows, { ...options, out });
  const html = readFileSync(join(out, "report.html"), "utf8");
  const answer = /<section class="answer">.*?<\/section>/s.exec(html)[0];
  const places = [...answer.matchAll(/class="chip">([^<]*)/g)].map(([, place]) => place);
  return { out, summary, html, places, answer: answer.replace(/(<[^>]*>)+/g, " ") };
}

const series = (length, valueAt) => Array.from({ length }, (_, at) => valueAt(at));

test("a small lead on every task is real, and a larger one on a few tasks is noise", async () => {
  const { answer, places } = await report(
    rowsOf({
      lucky: series(40, (task) => task + (task < 2 ? 30 : 0.1)),
      steady: series(40, (task) => task + 0.2),
      plain: series(40, (task) => task),
    }),
  );
  expect(answer).toContain(
    "lucky scores highest on given, at 21.09. Its lead over steady and plain is within noise.",
  );
  expect(places).toEqual(["1–3", "1–2", "2–3"]);
});

test.each([
  [5, "is within noise, with only 5 tasks to go by"],
  [6, "is more than noise"],
])("winning all of %i tasks %s", async (tasks, words) => {
  const { answer } = await report(rowsOf({ b: series(tasks, () => 0), a: series(tasks, () => 1) }));
  expect(answer).toContain(`a scores highest on given, at 1.00. Its lead over b ${words}.`);
});

test("a lead that comes from leaving the hard tasks unscored is no lead", async () => {
  const all = series(60, (task) => Number(task < 30));
  const { answer, places } = await report(
    rowsOf({ shy: all.map((value) => value || null), bold: all, mute: all.map(() => null) }),
  );
  expect(places).toEqual(["1–3", "1–3", "–"]);
  expect(answer).toContain(
    "No model can be named the best on given. Unscored samples could change the order",
  );
  expect(answer).toContain("Unscored 90 of 180 samples");
});

test("says why samples are unscored, and never takes an unknown price for zero", async () => {
  const judge = await stub(({ number }) => (number === 1 ? "Hm." : '{"score": 3}'));
  const { answer } = await report(samples(3), judge.options);
  expect(answer).toContain("1 unscored (unreadable): the reply states no score.");
  expect(answer).toContain("Cost Unknown");
  expect(answer).not.toContain("$");
});

test.each([
  ["AUC", (task) => (task % 3 ? "pass" : "fail"), (found) => found.auc],
  ["Kendall’s tau", (task) => [task % 5, task % 2], (found) => found.corpus.kendall],
])("gives the %s that an audit gives", async (name, labelOf, pick) => {
  const values = series(30, (task) => (task % 3) + (task % 5) + (task % 7));
  const { answer, out } = await report(rowsOf({ a: values }, (_, task) => ({ label: labelOf(task) })));
  const { summary } = await audit(out, { draws: 100 });
  expect(answer).toContain(`given against the labels ${name} ${pick(summary.scores.given).value.toFixed(2)}`);
});

test("says first how many instructions no one decided", async () => {
  const rows = samples(2).map((row) => ({
    ...row,
    instructions: ["Do not use while loops.", "Be elegant."],
  }));
  const { answer } = await report(rows, { metrics: ["instructions"], judge: "none" });
  expect(answer).toContain("Left open, and in no score: 2 instruction checks.");
});

test("draws pass@k, and sets a judge against the tests beside it", async () => {
  const passes = ({ code }) => code === "1";
  const tests = {
    name: "tests",
    score: (sample) => ({ value: Number(passes(sample)), outcome: passes(sample) ? "pass" : "fail" }),
  };
  const rows = [
    [1, 0],
    [0, 0],
    [0, 0],
  ].flatMap((values) => rowsOf({ a: values }));
  const { html, answer } = await report(rows, { metrics: [tests, given] });
  expect(html).toContain('aria-label="a: pass@1 0.167, pass@2 0.333, pass@3 0.500"');
  expect(html).toContain('aria-label="Fail: 5 near 0"');
  expect(answer).toContain("given against the tests AUC 1.00");
});

test("of a large run, keeps a bounded share of whole tasks", () => {
  const columns = new ScoreColumns(["m"], 100);
  for (const model of ["a", "b"])
    for (let task = 0; task < 500; task++)
      columns.offer({ task_id: `t${task}`, model, scores: { m: { value: task } } });
  const { values } = columns.metrics.get("m");
  const [a, b] = ["a", "b"].map((model) => columns.rowsOf(values, model).map((row) => values[row]));
  expect(a).toEqual(b);
  expect(values.length).toBeGreaterThan(30);
  expect(values.length).toBeLessThanOrEqual(100);
});

test("an axis has a few round ticks, which span its values", () => {
  expect(roundTicks(89.97, 93.72, 4)).toEqual([89, 90, 91, 92, 93, 94]);
  expect(roundTicks(0.3, 0.1 + 0.2, 4)).toEqual([]);
  const spans = (from, length, power) => {
    const [min, max] = [from, from + length].map((value) => Number(`${value}e${power}`));
    const ticks = roundTicks(min, max, 10);
    return ticks[0] <= min && ticks.at(-1) >= max && ticks.length <= 12;
  };
  const [from, length, power] = [
    [-999, 999],
    [1, 999],
    [-6, 6],
  ].map(([min, max]) => fc.integer({ min, max }));
  fc.assert(fc.property(from, length, power, spans), { seed: 1 });
});
