import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { score, view } from "../../src/index.js";
import { launchBrowser } from "../support/browser.js";
import { lacks, scratch } from "../support/files.js";

const ODD_NAME = 'org/b:7b & "<i>" #2';

/** `values` are by model, which has that score on each task. */
async function runOf(values, task = "t") {
  const out = scratch();
  const rows = Object.entries(values).flatMap(([model, value]) =>
    [1, 2].map((n) => ({ task_id: `${task}${n}`, model, code: `x = ${value}`, value })),
  );
  await score(rows, { metrics: [{ name: "given", score: ({ columns }) => columns.value }], out });
  return out;
}

async function serveThree() {
  const folders = [
    await runOf({ a: 1 }, "other"),
    await runOf({ a: 1, [ODD_NAME]: 2 }),
    await runOf({ a: 5 }),
  ];
  const { url, close } = await view(folders, { port: 0, rater: "tester" });
  onTestFinished(close);
  return { url, folders };
}

test.skipIf(lacks("Chromium", chromium()))(
  "any two runs or models can be chosen, also after a pair that does not fit",
  async () => {
    const { url, folders } = await serveThree();
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const click = (role, name) =>
      Promise.all([page.waitForNavigation(), page.getByRole(role, { name }).first().click()]);
    const means = async () =>
      (await page.locator("tbody tr").first().locator("td").allTextContents()).slice(0, 2).map(Number);
    await page.goto(url);
    await click("button", "Compare");
    expect(await page.textContent(".notice")).toContain("share no task");

    await page.selectOption("[name=before]", { label: `${ODD_NAME} in ${folders[1]}` });
    await page.selectOption("[name=after]", { label: `a in ${folders[2]}` });
    await click("button", "Compare");
    expect(await means()).toEqual([2, 5]);
    await click("link", "Swap the two");
    expect(await means()).toEqual([5, 2]);
    await page.selectOption("[name=before]", { label: `a in ${folders[1]}` });
    await click("button", "Compare");
    expect(await means()).toEqual([1, 2]);
  },
);

test("every link and wrong address leads to a page that leads on, even with a folder gone", async () => {
  const { url, folders } = await serveThree();
  const linksOn = async (path) => {
    const text = await (await fetch(new URL(path, url))).text();
    expect(text, path).toMatch(/^<!doctype html>.*<a href="\//s);
    return Array.from(text.matchAll(/<a href="(\/[^"]*)"/g), ([, href]) => href.replaceAll("&amp;", "&"));
  };
  const links = await linksOn("/runs");
  rmSync(join(folders[2], "summary.json"));
  const wrong = [
    "/diff",
    "/diff/1/9",
    "/diff/2/2?before=nobody",
    "/diff/2/2?page=0",
    "/runs/9/report",
    "/runs/1/label/99",
  ];
  for (const path of [...links.filter((each) => !each.endsWith("/label")), "/runs/3/label", ...wrong])
    expect(await linksOn(path), path).toContain("/runs");
  expect(await linksOn("/runs")).toEqual(links.filter((each) => !each.includes("3")));
});
