import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { groupBy } from "../../src/base/group-by.js";
import { parseLimits } from "../../src/commands/score/options.js";
import { settingsForTests } from "../../src/commands/test/settings.js";
import { compare, diff, reduce, score, view } from "../../src/index.js";
import { checkDrops, compareRuns, measureChange } from "../../src/runs/diff/compare-runs.js";
import { pairedMean } from "../../src/stats/paired-mean.js";
import { seededRandom } from "../../src/stats/random.js";
import { assize } from "../support/command.js";
import { file, jsonl, readJson, scratch } from "../support/files.js";

const given = {
  name: "given",
  scale: { min: 0, max: 1 },
  score: ({ columns: { value } }) => (value === "none" ? null : { value, reason: `<b>worth ${value}` }),
};
const other = { name: "other", scale: { min: 0, max: 4 }, score: () => 3 };
const times = (n, value) => Array(n).fill(value);
const rowsOf = (values, model = "m") =>
  values.map((value, at) => ({
    task_id: `t${at}`,
    model,
    code: `x = 1\ny = "<i>${value}"`,
    value: value ?? "none",
  }));

async function runOf(rows, options = {}) {
  const out = join(scratch(), "run");
  await score(rows, { metrics: [given], out, ...options });
  return out;
}

async function against(before, after, options = {}) {
  const baseline = await runOf(before, { metrics: options.metrics ?? [given] });
  return (await score(after, { metrics: [given], baseline, ...options })).summary;
}

test("each metric has its own floor, and a bare number is that of the others", async () => {
  const gate = async (failUnder) =>
    (await score(rowsOf([1, 0]), { metrics: [given, other], failUnder })).summary.gate;
  expect(await gate({ other: 3 })).toEqual({
    passed: true,
    metrics: { other: { value: 3, passed: true, threshold: 3 } },
  });
  expect(await gate(parseLimits("0.6", parseLimits("other=3")))).toMatchObject({
    threshold: 0.6,
    passed: false,
    metrics: { given: { passed: false, threshold: 0.6 }, other: { passed: true } },
  });
  expect(parseLimits("2", parseLimits("3"))).toBe(2);
  for (const text of ["0,8", "tests=", "tests", "a=1,a=2"]) expect(() => parseLimits(text)).toThrow();
  for (const command of [compare, reduce])
    await expect(command([], { failUnder: { tests: 1 } })).rejects.toThrow(
      "--fail-under: must be one number",
    );
});

test("a gate that cannot work is refused before anything is scored", async () => {
  const baseline = await runOf(rowsOf([1, 1]));
  const cut = await runOf(rowsOf([1, 1]));
  writeFileSync(join(cut, "results.jsonl"), readFileSync(join(cut, "results.jsonl"), "utf8").split("\n")[0]);
  const spy = { ...given, score: vi.fn() };
  for (const [options, message, rows = rowsOf([1])] of [
    [{ failUnder: { gvien: 1 } }, '"gvien" is not a metric here. Choose from given.'],
    [{ failUnder: {} }, "--fail-under: must name a metric"],
    [{ maxDrop: 0 }, "--max-drop goes with --baseline"],
    [{ baseline, maxDrop: -1 }, "--max-drop: must not be negative"],
    [{ baseline, maxDrop: { gvien: 1 } }, '--max-drop: "gvien"'],
    [{ baseline: scratch() }, "is not a run folder"],
    [{ baseline: cut }, "has 1 samples, but summary.json counts 2"],
    [{ baseline, metrics: [{ ...spy, name: "new" }] }, "share no metric"],
    [{ baseline, metrics: [{ ...spy, scale: other.scale }] }, "The scale of given"],
    [{ baseline }, "share no task", [{ task_id: "else", code: "x" }]],
  ])
    await expect(score(rows, { metrics: [spy], ...options })).rejects.toThrow(message);
  expect(spy.score).not.toHaveBeenCalled();
});

const ALL = times(30, 1);
test.each([
  ["the same scores, gaps included", [null, ...ALL], [null, ...ALL], {}, "same", true],
  ["two of 30 broken", ALL, [0, 0, ...times(28, 1)], {}, "noise", true],
  ["a third broken", ALL, [...times(10, 0), ...times(20, 1)], {}, "worse", false],
  ["a third mended", [...times(10, 0), ...times(20, 1)], ALL, {}, "better", true],
  ["a third unscored", ALL, [...times(10, null), ...times(20, 1)], {}, "lost", false],
  ["one unscored", ALL, [null, ...times(29, 1)], {}, "noise", true],
  ["a rise that lost scores undo", times(30, 0.5), [...times(15, null), ...times(15, 1)], {}, "noise", true],
  ["a third missing", ALL, times(20, 1), {}, "lost", false],
  ["a third left out on purpose", ALL, ALL, { limit: 20 }, "same", true],
  ["nothing scored", times(30, 0), times(30, null), {}, "lost", false],
  ["all of three broken", [1, 1, 1], [0, 0, 0], {}, "too_few", false],
  ["changes that cancel", [0.1, 0.2, 0.3], [0, 0, 0.6], {}, "too_few", true],
  ["exactly the drop allowed", [0.8, 0.8], [0.7, 0.7], { maxDrop: 0.1 }, "too_few", true],
  ["noise, where no drop is allowed", ALL, [0, ...times(29, 1)], { maxDrop: { given: 0 } }, "noise", false],
  ["no change, under a floor", [0], [0], { failUnder: 1 }, "same", false],
  [
    "a lost score without a scale",
    ALL,
    [null, ...times(29, 1)],
    { metrics: [{ ...given, scale: undefined }] },
    "lost",
    false,
  ],
])("%s", async (_name, before, after, options, verdict, passed) => {
  const summary = await against(rowsOf(before), rowsOf(after), options);
  expect([summary.diff.metrics.given.change.verdict, summary.gate.passed]).toEqual([verdict, passed]);
});

test("models are paired by name, and the remaining ones with each other", async () => {
  const change = async (before, after) =>
    (await against(before.flat(), after.flat())).diff.metrics.given.change.mean;
  const [right, wrong] = [1, 0].map((value) => (model) => rowsOf([value, value], model));
  expect(await change([right("old")], [wrong("new")])).toBe(-1);
  expect(await change([right("a")], [right("a"), wrong("weak")])).toBe(0);
  expect(await change([right("a"), right("old")], [right("a"), wrong("new")])).toBe(-0.5);
});

const passing = (n, model) => rowsOf([...times(n, 1), ...times(24 - n, 0)], model);

test("one model's fall is not hidden by another's rise, wherever the comparison is shown", async () => {
  const [before, folder] = [await runOf([...passing(23, "a"), ...passing(5, "b")]), scratch()];
  const [markdown, junit] = [join(folder, "c.md"), join(folder, "j.xml")];
  const after = await runOf([...passing(5, "a"), ...passing(23, "b")], { baseline: before, markdown, junit });
  const { summary, results } = await diff(before, after, { maxDrop: 0.5 });
  expect(summary.gate.passed).toBe(false);
  expect(summary.diff.metrics.given).toMatchObject({
    change: { mean: 0, verdict: "worse" },
    worse: 18,
    models: { a: { change: { mean: -0.75, verdict: "worse" } }, b: { change: { verdict: "better" } } },
  });
  expect(results[5]).toMatchObject({ change: 0, models: { a: { change: -1 }, b: { change: 1 } } });
  const { status, stdout } = await assize(["diff", before, after]);
  expect(status).toBe(1);
  const page = readFileSync(join(after, "report.html"), "utf8");
  for (const text of [stdout, page, readFileSync(markdown, "utf8"), readFileSync(junit, "utf8")]) {
    expect(text).toContain("Gate failed: given of a moved by -0.750");
    expect(text).not.toContain("unchanged");
  }
  expect(page).toContain("18 tasks got worse");
});

test.each([
  ["renamed alike", { "gpt-4o": 23, "claude-3": 5 }, { "claude-4": 23, "gpt-5": 5 }, ["gpt-5"]],
  ["renamed alike, and unchanged", { "old/a": 23, "old/b": 5 }, { "new/b": 5, "new/a": 23 }, []],
  ["renamed in their order", { x: 23, y: 5 }, { p: 5, q: 23 }, ["p"]],
  ["one replaced by two", { x: 14 }, { p: 24, q: 4 }, ["q"]],
  ["one renamed beside one kept", { kept: 5, x: 23 }, { kept: 23, p: 5 }, ["p"]],
  ["a weak newcomer", { a: 23, b: 20 }, { a: 23, b: 20, weak: 0 }, []],
  ["one gone", { a: 23, b: 20, c: 24 }, { a: 23, b: 20 }, []],
])("models that are %s", async (_name, before, after, failing) => {
  const [old, current] = [before, after].map((run) =>
    Object.entries(run).flatMap(([model, n]) => passing(n, model)),
  );
  const { gate } = await against(old, current);
  const failed = Object.entries(gate.baseline.given.models).filter(([, { passed }]) => !passed);
  expect(failed.map(([model]) => model)).toEqual(failing);
  expect(gate.passed).toBe(failing.length === 0);
});

test("a model's lost scores fail the gate although another model rose, and a file cut in two does not", async () => {
  const lost = await against(
    [...passing(24, "a"), ...passing(0, "b")],
    [...rowsOf([...times(4, 1), ...times(20, null)], "a"), ...passing(24, "b")],
  );
  expect(lost.gate.passed).toBe(false);
  expect(lost.diff.metrics.given).toMatchObject({ change: { verdict: "lost" }, models: { a: { lost: 20 } } });
  const parts = passing(20, "whole").map((row, at) => ({ ...row, model: `part${at % 2}` }));
  expect((await against(passing(20, "whole"), parts)).diff.metrics.given.change.verdict).toBe("same");
});

test("a floor that all models pass together names those that are below it", async () => {
  const { summary } = await score([...passing(24, "a"), ...passing(6, "b")], {
    metrics: [given],
    failUnder: 0.5,
  });
  expect(summary.gate.metrics.given).toEqual({ value: 0.625, passed: true, below: { b: 0.25 } });
});

test("a failing run does not replace the baseline that is also its folder", async () => {
  const out = await runOf(rowsOf([1, 0]));
  const run = async (values) =>
    (await score(rowsOf(values), { metrics: [given], baseline: `${out}/.`, out })).summary;
  const mean = (...path) => readJson(join(out, ...path, "summary.json")).metrics.given.mean;
  expect((await run([0, 0])).warnings).toEqual([expect.stringContaining("is kept")]);
  expect([mean(), mean("failed")]).toEqual([0.5, 0]);
  expect((await run([1, 1])).warnings).toEqual([expect.stringContaining("replaces the baseline")]);
  expect(mean()).toBe(1);
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain('<span class="changed">y = &quot;&lt;i>0');
});

test("a narrower run does not replace the baseline, and the comment says what was not compared", async () => {
  const out = await runOf(rowsOf([1, 1]), { metrics: [given, other] });
  const markdown = join(scratch(), "comment.md");
  for (const [options, lacks] of [
    [{ metrics: [given, other], limit: 1 }, "tasks"],
    [{ metrics: [given] }, "metrics"],
  ]) {
    const { summary } = await score(rowsOf([1, 1]), { baseline: out, out, markdown, ...options });
    expect(summary.warnings).toEqual([expect.stringContaining(`lacks some of its ${lacks}`)]);
  }
  expect(readFileSync(markdown, "utf8")).toContain("not compared: 1 metric (other)");
});

test("diff does not pass a later run that --baseline would not", async () => {
  const before = await runOf(rowsOf(ALL));
  const gateOf = async (after) => (await diff(before, after)).summary.gate.baseline.given;
  const doubted = { ...given, finish: () => ({ failsGate: "nothing was run." }) };
  expect(await gateOf(await runOf(rowsOf(ALL), { metrics: [doubted] }))).toMatchObject({
    passed: false,
    reason: "nothing was run.",
  });
  const cut = await runOf(rowsOf([null, ...times(29, 1)]));
  const path = join(cut, "summary.json");
  writeFileSync(path, JSON.stringify({ ...readJson(path), status: "incomplete" }));
  expect(await gateOf(cut)).toMatchObject({ passed: false, reason: expect.stringContaining("incomplete") });
});

test("a misspelt metric in the configuration file does not leave test without its gate", () => {
  expect(() => settingsForTests({ failUnder: { test: 0.9 } })).toThrow('"test" is not a metric');
  expect(settingsForTests({ failUnder: { tests: 0.9, correctness: 3 } }).failUnder).toBe(0.9);
  expect(settingsForTests({ metrics: ["a.yaml"], failUnder: { a: 3 } }).failUnder).toBeUndefined();
});

test("diff and view show both programs and reasons as text, and view pages through every task", async () => {
  const [before, after] = [await runOf(rowsOf(ALL)), await runOf(rowsOf([...times(25, 0), null, 1]))];
  const { summary, results } = await diff(before, after);
  expect(summary.diff.metrics.given).toMatchObject({ before: 1, worse: 25, better: 0, lost: 4 });
  expect(results[25]).toEqual({ task_id: "t25", metric: "given", before: 1, after: null, change: null });
  await expect(diff(before, after, { out: before })).rejects.toThrow("overwrite its own input");

  const { url, close } = await view([before, after], { port: 0 });
  onTestFinished(close);
  const page = async (path) => (await fetch(new URL(path, url))).text();
  const first = await page("/");
  for (const text of [
    "25 tasks got worse",
    "&lt;b>worth 1",
    "&lt;b>worth 0",
    "&lt;i>1",
    "&lt;i>0",
    "?page=2",
  ])
    expect(first).toContain(text);
  expect(first).not.toContain("<b>t24<");
  expect(await page("/diff/1/2?page=2")).toContain("<b>t24<");
  expect(await page("/diff/2/1")).toContain("25 tasks got better");
  expect(await page("/runs")).toContain('href="/diff/1/2"');
});

test("the commands exit with 1 on a drop, and take the gates from the configuration file", async () => {
  const [cwd, before] = [scratch(), await runOf(rowsOf(ALL))];
  file("given.mjs", "export default { name: 'given', scale: { min: 0, max: 1 }, score: () => 0.5 };", cwd);
  file("new.jsonl", jsonl(rowsOf(ALL)), cwd);
  file("assize.config.yaml", `metrics: given.mjs\nfail-under: { given: 0.5 }\nbaseline: ${before}\n`, cwd);
  await assize(["trust"], { cwd });
  const scored = await assize(["score", "new.jsonl", "-o", "after"], { cwd });
  expect([scored.status, scored.stdout]).toEqual([
    1,
    expect.stringMatching(
      /Gate passed: given is 0.5.*\nGate failed: given moved by -0.500 .* more than noise/,
    ),
  ]);
  const compared = await assize(["diff", before, "after", "--json", "-o", "both"], { cwd });
  expect([compared.status, JSON.parse(compared.stdout)]).toEqual([
    1,
    readJson(join(cwd, "both/summary.json")),
  ]);
  expect((await assize(["diff", before, "after", "--max-drop", "given=0.5"], { cwd })).status).toBe(0);
});

test.each([
  [2, 12.7062],
  [7, 2.4469],
  [31, 2.0423],
])("with %i differences the margin is %f standard errors", (n, quantile) => {
  expect(pairedMean([1, -1, ...times(n - 2, 0)]).high / Math.sqrt(2 / (n - 1) / n)).toBeCloseTo(quantile, 3);
});

test("noise is seldom called worse, and a real drop mostly is", () => {
  const random = seededRandom(1);
  const rate = (tasks, drop) => {
    const draw = (chance) => Number(random() < chance * (1 - drop)) - Number(random() < chance);
    const trials = Array.from({ length: 2000 }, () =>
      measureChange(Array.from({ length: tasks }, () => draw(random()))),
    );
    return trials.filter(({ verdict }) => verdict === "worse").length / trials.length;
  };
  const rates = [10, 30, 164].map((tasks) => rate(tasks, 0));
  expect(Math.max(...rates)).toBeLessThan(0.04);
  expect(rate(164, 0.2)).toBeGreaterThan(0.5);
  expect(rate(164, 0.3)).toBeGreaterThan(0.85);
});

test("ten models raise no more false alarms than one", () => {
  const random = seededRandom(2);
  const [tasks, models, trials] = [30, 10, 600];
  const positions = Array.from({ length: tasks * models }, (_, at) => at);
  const sideOf = (chances) => ({
    summary: {},
    metrics: new Map([
      ["given", { scale: given.scale, values: chances.map((chance) => Number(random() < chance)) }],
    ]),
    models: positions.map((at) => `m${at % models}`),
    tasks: groupBy(positions, (at) => `t${Math.floor(at / models)}`),
  });
  const alarms = times(trials, 0).filter(() => {
    const chances = positions.map(() => random());
    return !checkDrops(compareRuns(sideOf(chances), sideOf(chances))).given.passed;
  });
  expect(alarms.length / trials).toBeLessThan(0.04);
});

test("an interval that is one of five is the 99% one", () => {
  expect(pairedMean([1, -1, ...times(9, 0)], 5).high / Math.sqrt(2 / 10 / 11)).toBeCloseTo(3.1693, 3);
});
