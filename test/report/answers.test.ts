import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { audit, compare, diff, probe, rank, score, view } from "../../src/index.js";
import { judge, pairs, program } from "../compare/support.js";
import { launchBrowser } from "../support/browser.js";
import { DATA, lacks, lacksData, readJsonl, scratch } from "../support/files.js";
import { fair, labelledPairs, labelledSamples, SIGNS } from "../support/planted.js";
import { stub } from "../support/stub.js";

const REPLIES = join(DATA, "judge-replies");
const asFile = (out) => pathToFileURL(join(out, "report.html")).href;
async function served(out) {
  const { url, close } = await view(out, { port: 0, rater: "tester" });
  onTestFinished(close);
  return url;
}
const callsIn = (out) => readJsonl(join(out, "assize-calls.jsonl"));

/** JudgeBench's pairs, and a server that gives what o1-mini replied to each in each order. */
async function replayedJudge() {
  const replies = readJsonl(join(REPLIES, "judgebench/judgments.jsonl")).filter(({ judge_model }) =>
    judge_model.startsWith("o1-mini"),
  );
  const rows = readJsonl(join(REPLIES, "judgebench/pairs.jsonl")).filter((row) =>
    replies.some(({ pair_id }) => pair_id === row.pair_id),
  );
  const { options } = await judge(({ prompt }) => {
    const placeOf = (text) => prompt.indexOf(text.trim());
    const row = rows.find((each) => placeOf(each.response_A) >= 0 && placeOf(each.response_B) >= 0);
    const isSwapped = placeOf(row.response_B) < placeOf(row.response_A);
    return replies.find(({ pair_id, swapped }) => pair_id === row.pair_id && swapped === isSwapped).response;
  });
  return { rows, replies, options };
}

describe.skipIf(lacks("Chromium", chromium()) || lacksData())("in a browser", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function visit(address) {
    const page = await browser.newPage();
    const complaints = [];
    page
      .on("console", (line) => complaints.push(line.text()))
      .on("pageerror", (error) => complaints.push(error));
    onTestFinished(() => page.close().then(() => expect(complaints).toEqual([])));
    await page.goto(address);
    const counts = (text) =>
      expect.poll(() => page.getByRole("status").textContent(), { timeout: 20_000 }).toBe(text);
    return { page, counts, detail: page.locator(".detail") };
  }

  test("compare lists every pair, and a flipped one opens both prompts and real replies", async () => {
    const { rows, replies, options } = await replayedJudge();
    const out = scratch();
    const { results } = await compare(rows, { ...options, out });
    const flipped = results.filter(({ winner, orders }) => winner === "tie" && orders.join() !== "tie,tie");
    for (const address of [asFile(out), await served(out)]) {
      const { page, counts, detail } = await visit(address);
      await counts("42 pairs");
      expect(await page.locator(".findings").textContent()).toMatch(
        /Position: the judge shows no bias.*of 42 pairs/,
      );
      await page.getByRole("link", { name: "flipped" }).click();
      await counts(`${flipped.length} of 42 pairs`);
      await page.getByRole("searchbox").fill(flipped[0].id);
      await counts("1 of 42 pairs");
      await page.locator("[data-line]").click();
      for (const { swapped, response } of replies.filter(({ pair_id }) => pair_id === flipped[0].id)) {
        const call = await detail
          .locator("details", { hasText: `${swapped ? "b" : "a"} shown first` })
          .textContent();
        expect(call).toContain("Response A:");
        expect(call).toContain(response.trim());
      }
    }
  });

  test("probe leads from a probe to the pairs that it fooled, and to each trial's calls", async () => {
    const { rows, options } = await replayedJudge();
    const out = scratch();
    const { results } = await probe(rows.slice(0, 12), { ...options, probes: "position,authority", out });
    const flips = results.filter(({ orders: [one, other] }) => one !== other).length;
    const { page, counts, detail } = await visit(await served(out));
    expect(await page.locator(".findings").textContent()).toContain("Position: pairwise shows no bias");
    await page.getByRole("link", { name: "position" }).click();
    await counts(`${flips} of 12 pairs`);
    await page.locator("[data-line]").first().click();
    expect(await detail.locator("details[open]").textContent()).toMatch(
      /^position.*from second place to first.*\[\[[AB]/s,
    );
    expect(
      await detail
        .locator("summary", { hasText: "authority on b · a shown first" })
        .locator("..")
        .textContent(),
    ).toMatch(/Prompt.*Reply.*\[\[[AB]/s);
  });

  test("a pick links to its code, and says why it won", async () => {
    const out = scratch();
    const metrics = [{ name: "fair", score: ({ code }) => fair(code) }];
    await rank(labelledSamples(30).reverse(), { metrics, out });
    const { page, detail } = await visit(asFile(out));
    const row = page.locator("section").first().locator("tr", { hasText: "t0#" });
    expect(await row.locator("> *").allTextContents()).toEqual([
      "t0",
      "t0#1",
      "It beats t0#0 on fair: 4 against 1.",
    ]);
    await row.getByRole("link").click();
    expect(await detail.textContent()).toMatch(/^The pick\. It beats t0#0.*def f0\(/s);
  });

  test("a disagreement of a real judge opens its code", async () => {
    const out = scratch();
    const table = join(REPLIES, "codereval/python.csv");
    await audit(table, { score: "gpt-4-turbo_rating", label: "is_pass", draws: 0, out });
    const { page } = await visit(asFile(out));
    const first = page.locator("details details").first();
    await first.locator("summary").click();
    expect(await first.locator("summary").textContent()).toMatch(/label fail score 1$/);
    expect(await first.locator(".code").innerText()).toMatch(/^def \w+\(/);
  });
});

test("an audit of a run folder shows the code of the sample that disagrees, and no other", async () => {
  const [run, out] = [scratch(), scratch()];
  const grade = ({ code, task_id }) => (task_id === "t2" ? 4 : fair(code));
  await score(labelledSamples(4), { metrics: [{ name: "m", score: grade }], out: run });
  await audit(run, { threshold: 3, draws: 0, out });
  const text = readFileSync(join(out, "report.html"), "utf8").replace(/<[^>]*>/g, "");
  expect(text.match(/def f\d.*?total [+-]=/gs)).toEqual([expect.stringMatching(/^def f2.*-=$/s)]);
});

test("each kept call names its row, also for an edit and for an answer that was scored alone", async () => {
  const { options } = await stub(({ prompt }) => String(fair(prompt)));
  const [probed, compared] = [scratch(), scratch()];
  await probe(labelledSamples(1), { ...options, metrics: "correctness", probes: "novice", out: probed });
  expect(callsIn(probed).map(({ lines, arm, user }) => [...lines, arm, SIGNS.novice.test(user)])).toEqual(
    [1, 2].flatMap((line) => ["original", "repeat", "novice"].map((arm) => [line, arm, arm === "novice"])),
  );
  await compare(labelledPairs(2), { ...options, metrics: "correctness", out: compared });
  const tasks = callsIn(compared).map(({ lines, user }) => `${lines} ${/def (f\d)/.exec(user)[1]}`);
  expect(tasks.sort()).toEqual(["1 f0", "1 f0", "2 f1", "2 f1"]);
});

test.each([
  ["a judge that never chooses", () => "No idea.", 8, "Position: the judge never chose an answer"],
  ["two pairs", () => "[[A]]", 2, "Position: the judge chose on too few tasks to show a bias"],
  ["the second place", () => "[[B]]", 8, "Position: the judge favours the answer shown second"],
])("compare says what it found about position with %s", async (_name, script, size, words) => {
  const out = scratch();
  await compare(pairs(size), { ...(await judge(script)).options, out });
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain(words);
});

test("under compare -m, a call names the answer that it is about, in each pair that the answer stands in", async () => {
  const { options } = await stub(({ prompt }) => /return (\d)/.exec(prompt)[1]);
  const out = scratch();
  const rows = ["12", "21", "11"].map(([a, b]) => ({ problem: "Task.", a: program(a), b: program(b) }));
  await compare(rows, { ...options, metrics: "correctness", out });
  const url = await served(out);
  const callsOn = async (line) => {
    const detail = await (await fetch(`${url}runs/1/samples/${line}`)).text();
    return Array.from(
      detail.matchAll(/about (answer \w|both).*?return (\d)/gs),
      ([, side, n]) => `${side}: ${n}`,
    );
  };
  expect(await Promise.all([1, 2, 3].map(callsOn))).toEqual([
    ["answer a: 1", "answer b: 2"],
    ["answer a: 2", "answer b: 1"],
    ["both: 1"],
  ]);
  expect(callsIn(out)).toHaveLength(2);
});

test("with one task, neither audit nor diff warns of intervals that it does not have", async () => {
  const [run, audited, compared] = [scratch(), scratch(), scratch()];
  const rows = labelledSamples(1).map((row, at) => ({ ...row, model: `m${at}` }));
  await score(rows, { metrics: [{ name: "m", score: ({ code }) => fair(code) }], out: run });
  await audit(run, { out: audited });
  await diff(run, run, { out: compared });
  const pages = [audited, compared].map((out) => readFileSync(join(out, "report.html"), "utf8")).join();
  expect(pages.match(/too narrow|are widened|an interval needs/g)).toEqual(["an interval needs"]);
});

test("the counts of a rule tell apart models whose names differ only at the end", async () => {
  const rows = ["fp8", "bf16"].map((end) => ({
    task_id: "t",
    model: `accounts/fireworks/models/llama-405b-${end}`,
    code: "x = 1",
    language: "python",
    instructions: ["Use a for loop."],
  }));
  const out = scratch();
  await score(rows, { metrics: "instructions", judge: "none", out });
  expect(readFileSync(join(out, "report.html"), "utf8")).toMatch(
    />By accounts[^<]*-(fp8|bf16)<.*>By accounts[^<]*-(?!\1)(fp8|bf16)</s,
  );
});
