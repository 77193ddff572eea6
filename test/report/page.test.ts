import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { audit, score } from "../../src/index.js";
import { launchBrowser } from "../support/browser.js";
import { lacks, samples, scratch } from "../support/files.js";
import { stub } from "../support/stub.js";

describe.skipIf(lacks("Chromium", chromium()))("report.html", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open(rows, options, viewport, command = score) {
    const out = scratch();
    await command(rows, { ...options, out });
    const page = await browser.newPage({ viewport });
    const events = [];
    page
      .on("request", (request) => events.push(request.url()))
      .on("console", (message) => events.push(message.text()))
      .on("pageerror", (error) => events.push(error.message));
    const url = pathToFileURL(join(out, "report.html")).href;
    await page.goto(url);
    expect(events).toEqual([url]);
    return page;
  }

  test("shows the figures, loads nothing, and keeps users' text as text", async () => {
    const markup = '</pre></script><img src="x" onerror="document.title=1"><b id="made">';
    const judge = await stub(({ number }) =>
      number === 1 ? markup : JSON.stringify({ score: 3, reason: markup }),
    );
    const rows = samples(3).map((row, at) => ({
      ...row,
      id: `${markup}${at}`,
      model: markup,
      label: markup,
      problem: markup,
      code: `${row.code} # ${markup}`,
    }));
    const page = await open(rows, judge.options);
    expect(await page.locator("section:not(#samples) tbody td").allTextContents()).toEqual([
      "2",
      "1",
      "3.00",
      "3.00 to 3.00",
      "",
    ]);
    expect([await page.title(), await page.locator("img, #made").count()]).toEqual(["Assize report", 0]);

    await page.getByRole("searchbox").fill("unreadable");
    await page.getByRole("status").getByText("1 of 3 samples").waitFor();
    await page.locator("[data-line] button").click();
    const { messages } = judge.calls.find(({ number }) => number === 1).body;
    expect(await page.locator(".detail pre").allTextContents()).toEqual([
      rows[1].code,
      markup,
      ...messages.map(({ content }) => content),
      markup,
    ]);
    expect(await page.locator("img, #made").count()).toBe(0);
  });

  test("of tests, shows pass@k, outcomes and failures as text, and fits a phone", async () => {
    const markup = '<img src="x">'.repeat(20);
    const failure = { suite: "plus", index: 3, outcome: "fail", input: markup, expected: "1.0", actual: "1" };
    const failed = { value: 0, outcome: "fail", suites: { base: "pass", plus: "fail" }, failures: [failure] };
    const passed = { value: 1, outcome: "pass", suites: { base: "pass", plus: "pass" } };
    const metrics = [{ name: "runs", score: ({ code }) => (code.endsWith("0") ? failed : passed) }];
    const page = await open(samples(4, 2), { metrics, k: [1, 2] }, { width: 360, height: 700 });
    expect(await page.locator(".beside td:has(small)").allTextContents()).toEqual([
      "1.000 (1.000 to 1.000)",
      "1.000 (1.000 to 1.000)",
      "0.750 (0.500 to 1.000)",
      "1.000 (1.000 to 1.000)",
    ]);
    expect(await page.locator("[data-line] .chip").allTextContents()).toEqual([
      "fail",
      "pass",
      "pass",
      "pass",
    ]);
    await page.locator("[data-line]").first().click();
    expect(await page.locator(".failure pre:visible").allTextContents()).toEqual([markup, "1.0", "1"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect((await page.locator(".answer td svg").boundingBox()).width).toBeGreaterThan(150);
  });

  test("of an audit, opens with its findings and keeps users' text as text", async () => {
    const name = '<img src="x">';
    const rows = [0, 1, 2, 3].map((n) => ({
      id: name,
      model: name + (n % 2),
      label: n < 2,
      [name]: { value: n, reason: name },
    }));
    const page = await open(rows, { score: name, by: "model" }, { width: 360, height: 700 }, audit);
    expect(await page.locator("li").first().textContent()).toContain(
      `${name} picks the passing one 0% of the time`,
    );
    expect([
      await page.locator("img").count(),
      await page.evaluate(() => document.documentElement.scrollWidth),
    ]).toEqual([0, 360]);
  });

  test("of a large run, shows the unscored and the lowest samples, and fits a phone", async () => {
    const metrics = [
      { name: "n", score: ({ code }) => (code.endsWith(" 7") ? null : -Number(/\d+/.exec(code))) },
    ];
    const page = await open(samples(1500), { metrics }, { width: 360, height: 700 });
    const ids = await page.locator("[data-line] button").allTextContents();
    expect([ids.length, ids[0], ids[1]]).toEqual([50, "t7#0", "t1001#0"]);
    expect(await page.textContent("#samples .notice")).toMatch(/500 of the 1,500 samples.*assize view/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
