// `view` keeps a run on disk. It must answer as the table of `report.html` does, which has all rows in memory.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { compareWithLabels, toEntry } from "../../src/commands/score/report/samples/entries.js";
import { readQuery, select } from "../../src/commands/score/report/samples/select.js";
import { indexSamples } from "../../src/commands/view/sample-index.js";
import { view } from "../../src/commands/view/view.js";
import { StoredRows } from "../../src/runs/stored-rows.js";
import { launchBrowser } from "../support/browser.js";
import { file, lacks, scratch } from "../support/files.js";

const SCALE = { min: 0, max: 4 };

/** A folder with no more than the first release wrote. Each sample is its line of results, and its `code`. */
function folderOf(samples) {
  const folder = scratch();
  const write = (name, rows) =>
    writeFileSync(join(folder, name), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  const stats = { n: samples.length, unscored: 0, tasks: 1, mean: 2, low: null, high: null, causes: {} };
  const models = Object.fromEntries(samples.map(({ model }) => [model, stats]));
  const usage = { cost: 0, judges: {} };
  const metrics = { grade: { ...stats, scale: SCALE, models } };
  write("summary.json", [
    {
      format_version: 1,
      command: "score",
      status: "done",
      samples: samples.length,
      tasks: 1,
      metrics,
      usage,
      settings: {},
      skipped: [],
    },
  ]);
  write(
    "results.jsonl",
    samples.map(({ code, ...result }) => result),
  );
  write(
    "assize-graded.jsonl",
    samples.map(({ id, task_id, model, code }) => ({ id, task_id, model, problem: "statement", code })),
  );
  return folder;
}

const numbered = (size, more) =>
  Array.from({ length: size }, (_, n) => ({
    id: `s${n}`,
    task_id: `t${n % 100}`,
    model: "early",
    code: `return ${n % 2 ? "odd" : "even"}`,
    scores: { grade: { value: n % 5 } },
    ...more?.(n),
  }));

test("any query gives the rows that it would give in memory", async () => {
  const piece = fc.constantFrom(
    "a",
    "N",
    "\n",
    "\\",
    '"',
    "/",
    "É",
    "é",
    "9",
    "10",
    " ",
    "(",
    "\0",
    "unscored",
    "code",
    "statement",
  );
  const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  const some = (...values) => fc.constantFrom(undefined, ...values);
  const sample = fc.record({
    id: text,
    task_id: text,
    model: fc.constantFrom("m9", "m10", "M9"),
    label: some(0, 1, true, "pass", "odd one", "Other"),
    code: text,
    scores: fc.record({
      grade: fc.record({
        value: fc.constantFrom(null, 0, 1.5, 4),
        reason: text,
        outcome: some("pass", "fail"),
      }),
    }),
  });
  const query = fc.record(
    {
      search: text,
      model: some("m9"),
      outcome: some("scored", "unscored", "did not pass"),
      min: some("1"),
      against: some("far", "near", "above"),
      sort: some("id", "model", "label", "0"),
      order: some("descending"),
      page: some("2", "99"),
      line: some(undefined, undefined, "3"),
    },
    { requiredKeys: [] },
  );
  const samples = fc.sample(sample, { seed: 1, numRuns: 300 });
  const entries = samples.map((each, at) => toEntry(at + 1, each, each.code, ["grade"]));
  compareWithLabels(entries, [{ scale: SCALE }]);
  const folder = folderOf(samples);
  const files = readdirSync(folder);
  const { rows } = await indexSamples(folder);
  const linesOf = ({ entries, matches, page, pages }) => [
    entries.map(({ line }) => line),
    matches,
    page,
    pages,
  ];
  await fc.assert(
    fc.asyncProperty(query, async (asked) => {
      expect(linesOf(await rows.select(asked))).toEqual(linesOf(select(entries, readQuery(asked))));
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(readdirSync(folder)).toEqual(files);
});

test("a search finds a letter whose lower case starts with another", async () => {
  const { rows } = await indexSamples(folderOf(numbered(1, () => ({ id: "ZQİX" }))));
  expect((await rows.select({ search: "ZQİX" })).matches).toBe(1);
});

test("a search that is cut short says so, and goes on to the true count", async () => {
  const { rows } = await indexSamples(folderOf(numbered(5000)));
  const replies = [await rows.select({ search: "odd" }, 0)];
  while (replies.at(-1).searched !== undefined) replies.push(await rows.select({ search: "odd" }, 0));
  expect(replies.length).toBeGreaterThan(1);
  expect(replies[0].matches).toBe(Math.floor((5000 * replies[0].searched) / 2));
  expect(replies.at(-1).matches).toBe(2500);
});

test("rows are found whatever their length and their line ends", async () => {
  const rows = [{ a: "é" }, { a: "x".repeat(3 * 2 ** 20) }, { a: "x".repeat(70_000) }, { a: 1 }];
  const path = file("rows.jsonl", `\ufeff${rows.map((row) => JSON.stringify(row)).join("\r\n \r\n")}`);
  const read = [];
  const stored = await StoredRows.read(path, (row) => read.push(row));
  expect([read, [3, 2, 1, 0, 4].map((at) => stored.at(at))]).toEqual([
    rows,
    [...rows.toReversed(), undefined],
  ]);
  appendFileSync(path, "\n{oops");
  await expect(StoredRows.read(path, () => {})).rejects.toThrow(`${path}, line 8`);
});

test.skipIf(lacks("Chromium", chromium()))(
  "a large run shows its first rows at once, and then the rest",
  async () => {
    const padding = "x".repeat(10_000);
    const folder = folderOf(numbered(2000, (n) => ({ padding, ...(n >= 1000 && { model: "late" }) })));
    const [viewer, browser] = await Promise.all([view(folder, { port: 0 }), launchBrowser()]);
    onTestFinished(() => Promise.all([viewer.close(), browser.close()]));
    const page = await browser.newPage();
    const held = new Promise((hold) => page.route(/whole-report/, hold));
    await page.goto(viewer.url);
    await page.getByText("2,000 samples · page 1 of 40").waitFor();
    expect(await page.textContent("main")).toContain("still being read");
    expect(await page.textContent("main")).not.toMatch(/highest|tie on|late/);
    await page.fill("[name=search]", "odd");
    await page.getByText("1,000 of 2,000 samples").waitFor();

    await (await held).continue();
    await page.getByText("early and late tie on grade").waitFor();
    await page.locator("[data-line] td.names").first().waitFor();
    expect(await page.textContent("main")).not.toContain("still being read");
    expect(await page.evaluate(() => document.activeElement.value)).toBe("odd");
    await page.selectOption("[name=model]", "late");
    await page.getByText("500 of 2,000 samples").waitFor();

    const path = join(folder, "results.jsonl");
    writeFileSync(path, `${readFileSync(path, "utf8")}{}\n`);
    await page.unrouteAll();
    await page.reload();
    await page
      .getByRole("alert")
      .getByText(/^[^<]*row 2001 is not a scored sample/)
      .waitFor();
  },
);
