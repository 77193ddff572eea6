import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { audit, calibrate, generate, score, synthesize, view } from "../../src/index.js";
import { readLabels } from "../../src/store/labels.js";
import { launchBrowser } from "../support/browser.js";
import { start } from "../support/command.js";
import { lacks, ROOT, scratch } from "../support/files.js";
import { stub } from "../support/stub.js";

const MARKUP = '</pre><img src="x" onerror="document.title=1"><b id="made">';

/** A run in which sample n has the score n. */
async function scoredRun(out = scratch(), body = "return") {
  const rows = [0, 1, 2, 3].map((n) => ({
    task_id: `t${n}`,
    model: "secret-author",
    problem: MARKUP,
    code: `def f():\n    ${body} ${n} # ${MARKUP}`,
  }));
  const judge = {
    name: "mine",
    scale: { min: 0, max: 4 },
    score: ({ task_id }) => ({ value: Number(task_id[1]), reason: "secret-reason" }),
  };
  await score(rows, { metrics: [judge], out });
  return out;
}

async function serve(folder, options = {}) {
  const viewer = await view(folder, { port: 0, rater: "tester", origin: "model", label: true, ...options });
  onTestFinished(viewer.close);
  return viewer.url;
}

async function decide(url, number, label) {
  const [, key] = /data-sample="([^"]*)"/.exec(await (await fetch(`${url}runs/1/label/${number}`)).text());
  return fetch(`${url}runs/1/label`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ key, label }),
  });
}

describe.skipIf(lacks("Chromium", chromium()))("the labelling page", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function startServer(args) {
    const server = start(["view", ...args, "--rater", "tester", "--origin", "model"]);
    const [url] = await once(server.child.stdout, "data");
    return { ...server, url: String(url).trim() };
  }
  const press = (page, key) => Promise.all([page.waitForNavigation(), page.keyboard.press(key)]);

  test("labels a run blind and by keyboard, outlives a killed server, and feeds audit", async () => {
    const folder = await scoredRun();
    const first = await startServer([folder, "--label", "--port", "0"]);
    const page = await browser.newPage();
    await page.goto(first.url);
    const shownScore = async () => /return (\d)/.exec(await page.textContent(".numbered"))[1];
    expect(await page.content()).not.toMatch(/secret-|mine/);
    expect([await page.locator("#made, img").count(), await page.textContent(".prose")]).toEqual([0, MARKUP]);
    await press(page, await shownScore());
    await press(page, await shownScore());

    first.child.kill("SIGKILL");
    await first.done;
    expect(readLabels(folder)).toHaveLength(2);
    await page.keyboard.press(await shownScore());
    await page.getByRole("alert").getByText("Not saved").waitFor();
    expect(await page.textContent("h1")).toBe("Sample 3 of 4");

    const second = await startServer([folder, "--label", "--port", new URL(first.url).port]);
    await press(page, await shownScore());
    await page.goto(second.url);
    expect(await page.textContent("h1")).toBe("Sample 4 of 4");
    await press(page, "r");
    expect(await page.textContent("main")).toContain("3 labelled, 1 rejected");
    second.child.kill("SIGINT");
    expect((await second.done).status).toBe(0);

    expect(readLabels(folder).map(({ decision, rater, origin }) => [decision, rater, origin])).toEqual(
      ["label", "label", "label", "reject"].map((decision) => [decision, "tester", "model"]),
    );
    const { summary } = await audit(folder, { draws: 0 });
    expect(summary.scores.mine).toMatchObject({ n: 3, corpus: { kendall: { value: 1 } } });
  });

  test("follows a run that changes, and takes no key that was meant for the old code", async () => {
    const folder = await scoredRun();
    const page = await browser.newPage();
    await page.goto(await serve(folder));
    await press(page, "1");
    await scoredRun(folder, "yield");
    await page.keyboard.press("2");
    await page.getByText("Go on with the new run").waitFor();
    expect(await page.textContent("main")).not.toContain("return");
    await page.keyboard.press("3");
    await press(page, "Enter");
    expect(await page.textContent(".numbered")).toContain("yield");
    expect(await page.textContent(".desk")).toMatch(
      /0 decided.*no longer has the code of 1 labelled sample/s,
    );
    await press(page, "4");
    expect(readLabels(folder).map(({ label }) => label)).toEqual([1, 4]);
    expect((await audit(folder, { draws: 0 })).results.flatMap(({ label }) => label ?? [])).toEqual([4]);
  });

  test("keeps, changes and rejects synthesized scores, with a restart midway", async () => {
    const folder = scratch();
    const seeds = readFileSync(join(ROOT, "examples/seeds.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const made = await synthesize(
      seeds.filter(({ language }) => language === "python"),
      { size: 6, calibrationSize: 4, out: folder },
    );
    const first = await startServer([folder, "--port", "0"]);
    const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
    await page.goto(first.url);
    const target = async () => Number(/The rules give (\d)/.exec(await page.textContent("main"))[1]);
    expect(await page.locator("h2").allTextContents()).toEqual(
      [/Program/, /Task/, /The rules give/, /Tests (pass|fail)/, /Static analysis/, /Critique/].map((title) =>
        expect.stringMatching(title),
      ),
    );
    expect(await page.locator(".added, .removed").count()).toBeGreaterThan(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
    const kept = await target();
    await press(page, "k");

    first.child.kill("SIGKILL");
    await first.done;
    const second = await startServer([folder, "--port", "0"]);
    await page.goto(second.url);
    expect(await page.textContent("h1")).toBe("Sample 2 of 4");
    const before = await target();
    await page.keyboard.press(String((before + 3) % 6));
    expect(await page.getByRole("alert").textContent()).toContain("The tests settle whether it works");
    const after = before % 3 === 0 ? before + 1 : before - 1;
    await press(page, String(after));
    await press(page, "r");

    const labels = readLabels(folder);
    expect(labels).toMatchObject([
      { decision: "keep", label: kept, target: kept, rater: "tester", origin: "model" },
      { decision: "change", label: after, target: before },
      { decision: "reject", label: null },
    ]);
    const text = await (await fetch(`${second.url}runs/1/label/calibrated.jsonl`)).text();
    const calibrated = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(calibrated.map(({ id }) => id)).toEqual(
      made.results.map(({ id }) => id).filter((id) => id !== labels[2].id),
    );
    expect(calibrated.filter(({ label_origin }) => label_origin === "rule")).toHaveLength(3);
    expect(calibrated.find(({ id }) => id === labels[1].id)).toMatchObject({
      label: after,
      target: before,
      label_origin: "model",
      decided_by: "tester",
    });

    const judged = scratch();
    await score(folder, { metrics: [{ name: "length", score: ({ code }) => code.length }], out: judged });
    expect(
      (await audit(judged, { labels: join(folder, "labels.jsonl"), draws: 0 })).summary.scores.length.n,
    ).toBe(2);
  });
});

test("a changed mind keeps its history, and raters neither see nor overwrite each other", async () => {
  const folder = await scoredRun();
  const [one, other] = [await serve(folder), await serve(folder, { rater: "second" })];
  await decide(one, 1, 2);
  await decide(one, 1, 3);
  expect(await (await fetch(other)).text()).toContain("Sample 1 of 4");
  await Promise.all([2, 3, 4].flatMap((number) => [decide(one, number, 0), decide(other, number, 4)]));
  const labels = readLabels(folder);
  expect(labels).toHaveLength(7);
  expect(labels[0]).toMatchObject({ format_version: 1, label: 3, earlier: [{ label: 2 }] });
  expect((await decide(one, 1, 5)).status).toBe(400);
});

test("labels of code that a later run replaced are kept, but not used", async () => {
  const folder = await scoredRun();
  await decide(await serve(folder), 1, 2);
  await scoredRun(folder, "yield");
  const warnings = [];
  const url = await serve(folder, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining("no longer has the code of 1 labelled sample")]);
  expect(await (await fetch(url)).text()).toContain("0 decided");
  await expect(audit(folder)).rejects.toThrow("code that this run does not have");
  expect(readLabels(folder)).toHaveLength(1);
});

describe("a run that changes under the server", () => {
  const length = { name: "length", score: ({ code }) => code.length };
  const scoreInto = (out, rows) => score(rows, { metrics: [length], out });
  const row = { task_id: "t", problem: "Give one.", code: "one = 1" };
  const pageOf = async (url, path = "label/1") => (await fetch(`${url}runs/1/${path}`)).text();
  const answer = async (url, page) => {
    const [key, question] = ["sample", "question"].map(
      (name) => new RegExp(`data-${name}="(\\w*)"`).exec(page)[1],
    );
    const body = JSON.stringify({ key, question, label: 1 });
    const headers = { "content-type": "application/json" };
    return (await fetch(`${url}runs/1/label`, { method: "POST", headers, body })).status;
  };

  test.each([
    ["other code", [{ ...row, code: "one = 2" }], 400],
    ["another task", [{ ...row, problem: "Give two." }], 400],
    ["another author", [{ ...row, model: "other" }], 400],
    ["the same sample on another line", [{ ...row, task_id: "first" }, row], 200],
  ])("with %s, a decision on an open page is saved only if it still fits", async (_change, rows, status) => {
    const out = scratch();
    await scoreInto(out, [row]);
    const url = await serve(out);
    const page = await pageOf(url);
    await scoreInto(out, rows);
    expect(await answer(url, page)).toBe(status);
    expect(readLabels(out).map(({ task_id }) => task_id)).toEqual(status === 200 ? ["t"] : []);
  });

  test("every page follows, also to a run of another command and back", async () => {
    const out = scratch();
    await scoreInto(out, [row]);
    const url = await serve(out);
    const page = await pageOf(url);
    await audit(
      [0, 1].map((label) => ({ label, score: label })),
      { out, draws: 0 },
    );
    expect(await pageOf(url, "report")).toBe(readFileSync(join(out, "report.html"), "utf8"));
    expect(await answer(url, page)).toBe(400);
    await scoreInto(
      out,
      ["a", "b", "c"].map((task_id) => ({ ...row, task_id })),
    );
    expect(await pageOf(url, "label/3")).toContain("Sample 3 of 3");
    expect(await (await fetch(`${url}runs`)).text()).toContain("3 samples");
  });

  test("a label does not pass to a model's new code because another model now has the old", async () => {
    const out = scratch();
    const by = (model, code) => ({ ...row, id: "x", model, code });
    await scoreInto(out, [by("a", "one = 1")]);
    await decide(await serve(out), 1, 1);
    await scoreInto(out, [by("a", "one = 2"), by("b", "one = 1")]);
    await expect(audit(out)).rejects.toThrow("given to code that this run does not have");
  });

  test("calibrate takes no label of replaced code either", async () => {
    const out = scratch();
    const metrics = [{ name: "verdict", score: () => 0.5 }];
    await score([row], { metrics, out });
    await decide(await serve(out), 1, 1);
    await score([{ ...row, code: "one = 2" }], { metrics, out });
    await expect(calibrate(out, { labels: join(out, "labels.jsonl") })).rejects.toThrow(
      "given to code that this run does not have",
    );
  });
});

test("a restart keeps the scale of the labels, and another scale is refused", async () => {
  const folder = await scoredRun();
  const [wide, usual] = [await serve(folder, { scale: "1-9" }), await serve(folder, { rater: "second" })];
  await decide(wide, 1, 9);
  expect((await (await decide(usual, 1, 2)).json()).error).toContain("on the scale 1-9");
  expect((await decide(await serve(folder), 2, 8)).status).toBe(200);
  await expect(view(folder, { port: 0, metric: "mine" })).rejects.toThrow("these would be on 0-4");
});

test("a model without a name does not sign as the person", async () => {
  const folder = await scoredRun();
  await decide(await serve(folder, { rater: undefined }), 1, 2);
  expect(readLabels(folder)).toMatchObject([{ rater: "model", origin: "model" }]);
});

test("the rater sees the task's instructions", async () => {
  const out = scratch();
  const metrics = [{ name: "mine", score: () => 1 }];
  await score([{ code: "x = 1", instructions: ["Use <b>no</b> loops."] }], { metrics, out });
  expect(await (await fetch(await serve(out))).text()).toContain("<p>1. Use &lt;b>no&lt;/b> loops.</p>");
});

test("labels of generated samples serve a later run that scores them", async () => {
  const [out, judged] = [scratch(), scratch()];
  const { url: baseUrl } = await stub(() => "Here:\n```python\nx = 1\n```");
  const tasks = ["a", "b"].map((task_id) => ({ task_id, problem: `Do ${task_id}.` }));
  await generate(tasks, { model: "compatible:writer", baseUrl, out });
  const url = await serve(out);
  for (const number of [1, 2]) await decide(url, number, number - 1);
  await score(out, { metrics: [{ name: "mine", score: () => 1 }], out: judged });
  const { summary } = await audit(judged, { labels: join(out, "labels.jsonl"), draws: 0 });
  expect(summary.scores.mine.n).toBe(2);
});

test("the code of an earlier run in the folder is not offered", async () => {
  const folder = await scoredRun();
  await audit(
    [0, 1, 2].map((n) => ({ score: n, label: n })),
    { out: folder, draws: 0 },
  );
  await expect(view(folder, { port: 0, label: true })).rejects.toThrow("holds no code to label");
});

test("a damaged file of labels is named, and left as it is", async () => {
  const folder = await scoredRun();
  const path = join(folder, "labels.jsonl");
  appendFileSync(path, "\n{oops\n");
  await expect(view(folder, { port: 0 })).rejects.toThrow(`${path}, line 2`);
  expect(readFileSync(path, "utf8")).toBe("\n{oops\n");
});

test("other hosts and origins are refused", async () => {
  const url = await serve(await scoredRun());
  const statusOf = async (method, headers) => {
    const [reply] = await once(
      request(`${url}runs${method === "POST" ? "/1/label" : ""}`, { method, headers }).end(),
      "response",
    );
    return reply.resume().statusCode;
  };
  expect([
    await statusOf("GET", {}),
    await statusOf("GET", { host: "elsewhere.invalid" }),
    await statusOf("POST", { origin: "http://elsewhere.invalid", "content-type": "application/json" }),
    await statusOf("POST", { "content-type": "text/plain" }),
  ]).toEqual([200, 403, 403, 403]);
});

test.each([
  [{ scale: "5-1" }, "--scale"],
  [{ metric: "absent" }, 'no metric "absent"'],
  [{ origin: "rule" }, "--origin"],
])("bad options are refused: %j", async (options, message) => {
  await expect(view(await scoredRun(), options)).rejects.toThrow(message);
});
