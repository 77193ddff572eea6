import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { findStances } from "../../src/commands/score/report/samples/stances.js";
import { score, view } from "../../src/index.js";
import { fakeJudge } from "../../src/testing/fake-judge.js";
import { launchBrowser } from "../support/browser.js";
import { DATA, lacks, lacksData, ROOT, scratch } from "../support/files.js";

async function serve(folder) {
  const { url, close } = await view(folder, { port: 0, rater: "tester" });
  onTestFinished(close);
  return url;
}

/** Three models' answers to a contest's task, with the test programs that a frontier judge wrote for it. */
async function judgedRun() {
  const rows = ["o1-mini", "o1-preview", "qwen3-8b"].map((model) => {
    const all = JSON.parse(gunzipSync(readFileSync(join(DATA, `livecodebench/${model}_eval_all.json.gz`))));
    const { question_content, starter_code, code_list } = all.find(
      ({ question_id }) => question_id === "3299",
    );
    return { task_id: "3299", id: model, model, problem: question_content, starter_code, code: code_list[0] };
  });
  const programs = readFileSync(join(ROOT, "test/fixtures/cases/test-programs/3299.py"), "utf8");
  const { judge, close } = await fakeJudge(`\`\`\`python\n${programs}\`\`\``);
  onTestFinished(close);
  const out = scratch();
  const tasks = join(DATA, "livecodebench/tasks-public-tests.jsonl.gz");
  const { results } = await score(rows, { tasks, metrics: "verdict,tests", judge, out });
  return { out, results };
}

describe.skipIf(lacks("Chromium", chromium()) || lacksData())("a row of verdict", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test("is found by its disagreement, adds up to its score, and comes back from its address", async () => {
    const { out, results } = await judgedRun();
    const page = await browser.newPage();
    for (const address of [pathToFileURL(join(out, "report.html")).href, await serve(out)]) {
      await page.goto(address);
      await page.selectOption("[name=disagree]", "judge against tests");
      await page.getByRole("status").getByText("2 of 3 samples").waitFor();
      await page.getByRole("button", { name: "o1-preview" }).click();
      await page.locator(".moves").waitFor();
      expect(new URL(page.url()).hash).toBe("#disagree=judge+against+tests&sample=2");

      await page.reload();
      await page.locator(".moves").waitFor();
      expect(await page.locator("[data-line] button").allTextContents()).toEqual(["o1-preview", "qwen3-8b"]);
      expect(await page.innerText(".detail")).toMatch(
        /Right, according to the tests.*Wrong, according to the judge.*own solution gives.*Evidence: .*differs from other samples.*Judge's tests: It misses \d+ of \d+ small tests.*def small\(rng\)/s,
      );
      const [start, ...rest] = await page
        .locator(".moves tbody td")
        .filter({ hasText: /\d/ })
        .allTextContents();
      const changes = rest.filter((_, at) => at % 2 === 0).map((text) => Number(text.replace("−", "-")));
      const total = changes.reduce((sum, change) => sum + change, Number(start));
      expect([total.toFixed(3), rest.at(-1)]).toEqual(
        Array(2).fill(results[1].scores.verdict.value.toFixed(3)),
      );
    }
  });
});

test("a folder of an earlier release shows its reasons and its disagreements", async () => {
  const folder = scratch();
  cpSync(join(ROOT, "test/fixtures/run-format-1"), folder, { recursive: true });
  const base = `${await serve(folder)}runs/1/samples`;
  const found = await (await fetch(`${base}?disagree=evidence+against+tests&outcome=did+not+pass`)).json();
  expect(found.html.match(/median#\d|stack#\d/g)).toEqual(["median#1", "median#2"]);
  expect(await (await fetch(`${base}/1`)).text()).toMatch(
    /def.*median.*evidence alone gives 0\.\d+.*Graded 4 of 4/s,
  );
});

const suite = (kind, missed, more) => ({ kind, inputs: 5, missed, trust: 0.9, ...more });
test.each([
  ["a counterexample outweighs a grade", { tests: -1, grade: 4 }, undefined, false],
  ["3 of 4 is wrong on an edge case", { grade: 3 }, undefined, false],
  ["3 of 4 for a tried patch is probably right", { grade: 3 }, { files: [] }, true],
  [
    "a miss of an unusual input says nothing",
    { suites: [suite("small", 0), suite("unusual", 2)] },
    undefined,
    true,
  ],
  ["a likely fault counts", { suites: [suite("checks", 1, { fault: 0.8 })] }, undefined, false],
  [
    "tests that are not believed say nothing",
    { suites: [suite("small", 5, { trust: 0.1 })] },
    undefined,
    undefined,
  ],
  ["a reply that was not read says nothing", { cause: "unreadable" }, undefined, undefined],
])("the judge's stance: %s", (_what, opinion, patch, judge) => {
  const verdict = {
    value: 0.2,
    evidence: 0.9,
    stage: "judge",
    calibrated: true,
    opinions: { j: opinion },
    patch,
  };
  const tests = { value: null, cause: "environment" };
  expect(findStances({ verdict, tests })).toEqual({ judge, evidence: true, tests: undefined });
});
