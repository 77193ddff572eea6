import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { chromium } from "../../scripts/test-tools.js";
import { ShownSamples } from "../../src/commands/score/report/shown-samples.js";
import { score, view } from "../../src/index.js";
import { highlight } from "../../src/report/page/highlight.js";
import { launchBrowser } from "../support/browser.js";
import { lacks, readJsonl, samples, scratch } from "../support/files.js";
import { failure, stub } from "../support/stub.js";

/** Sample n scores n % 5, except the eighth. Only the label of the tenth disagrees. */
async function gradedRun(size, out = scratch()) {
  const rows = Array.from({ length: size }, (_, n) => ({
    id: `s${n}`,
    task_id: `t${n}`,
    model: n % 2 ? "odd" : "even",
    label: n === 9 ? 0 : n % 5,
    code: `def f():\n    return ${n} # <b id="made">Mark${n}x`,
  }));
  const grade = ({ id }) => (id === "s7" ? null : Number(id.slice(1)) % 5);
  await score(rows, { metrics: [{ name: "grade", scale: { min: 0, max: 4 }, score: grade }], out });
  return out;
}

async function serve(folder) {
  const { url, close } = await view(folder, { port: 0, rater: "tester" });
  onTestFinished(close);
  return url;
}

const textAt = async (url) => (await fetch(url)).text();

describe.skipIf(lacks("Chromium", chromium()))("the table of samples", () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  test.each([
    ["report.html", (out) => pathToFileURL(join(out, "report.html")).href],
    ["assize view", serve],
  ])("in %s is searched, filtered, sorted and read by keyboard", async (_, addressOf) => {
    const page = await browser.newPage();
    const complaints = [];
    page
      .on("console", (line) => complaints.push(line.text()))
      .on("pageerror", (error) => complaints.push(error));
    await page.goto(await addressOf(await gradedRun(60)));
    const settled = () => page.locator("[aria-busy=false]").waitFor({ state: "attached" });
    const ids = () => settled().then(() => page.locator("[data-line] button").allTextContents());
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key).then(settled);
      return page.evaluate(() => document.activeElement.textContent);
    };

    expect(await ids()).toHaveLength(50);
    expect(await press("j", "ArrowDown", "j", "k")).toBe("s1");
    expect(await press("ArrowRight")).toBe("s50");
    expect(await press("k")).toBe("s49");

    await press("/");
    await page.keyboard.type("ODD mark53x");
    expect(await ids()).toEqual(["s53"]);
    await press("ArrowDown", "Enter");
    expect(await page.textContent(".code")).toBe('def f():\n    return 53 # <b id="made">Mark53x');
    expect(await page.locator(".code .keyword").allTextContents()).toEqual(["def", "return"]);
    expect(await page.locator("#made").count()).toBe(0);
    expect(await press("Tab", "Escape")).toBe("s53");
    expect(await page.locator(".detail").count()).toBe(0);
    await press("/", "Backspace");

    await page.getByRole("button", { name: "grade" }).focus();
    await press("Enter", "Enter");
    expect((await ids()).slice(0, 3)).toEqual(["s4", "s9", "s14"]);
    await page.getByRole("button", { name: "Next" }).click();
    expect((await ids()).slice(-2)).toEqual(["s55", "s7"]);

    const choose = (name, value) => page.selectOption(`[name=${name}]`, value).then(ids);
    expect([await choose("against", "above"), await choose("against", "below")]).toEqual([["s9"], []]);
    await choose("against", "");
    expect(await choose("outcome", "unscored")).toEqual(["s7"]);
    await choose("outcome", "");
    await page.fill("[name=max]", "0");
    expect(await choose("model", "odd")).toEqual(["s5", "s15", "s25", "s35", "s45", "s55"]);

    await page.getByRole("button", { name: "s15" }).click();
    await page.reload();
    await page.locator(".detail").waitFor();
    expect(new URL(page.url()).hash).toBe("#model=odd&max=0&sort=0&order=descending&sample=16");
    expect([await ids(), await page.textContent("[role=status]")]).toEqual([
      ["s5", "s15", "s25", "s35", "s45", "s55"],
      "6 of 60 samples",
    ]);
    const follow = (hash) => page.evaluate((to) => (location.hash = to), hash);
    await follow("#sample=58");
    await page.locator(".detail").getByText("Mark57x").waitFor();
    expect(await ids()).toEqual(["s57"]);
    await follow("#sample=99");
    await page.getByRole("alert").getByText("sample 99").waitFor();
    await page.getByRole("button", { name: "Show all" }).click();
    expect([(await ids()).length, new URL(page.url()).hash]).toEqual([50, ""]);
    expect(complaints).toEqual([]);
    await page.close();
  });
});

test("assize view has the rows that report.html leaves out, follows a new run, and does without the code", async () => {
  const out = await gradedRun(700);
  const page = readFileSync(join(out, "report.html"), "utf8");
  expect(["Mark9x", "Mark695x", "Mark699x"].map((mark) => page.includes(mark))).toEqual([true, true, false]);
  const base = `${await serve(out)}runs/1`;
  const [, stamp] = /data-stamp="(.*?)"/.exec(await textAt(`${base}/report`));
  expect(await (await fetch(`${base}/samples?search=mark699x&page=9`)).json()).toMatchObject({
    matches: 1,
    total: 700,
    page: 1,
  });
  expect(await textAt(`${base}/samples/700?stamp=${stamp}`)).toContain("Mark699x");
  expect((await fetch(`${base}/samples/701`)).status).toBe(404);

  await gradedRun(3, out);
  rmSync(join(out, "assize-graded.jsonl"));
  expect(await textAt(`${base}/samples/1?stamp=${stamp}`)).toContain("Another run has replaced this one");
  expect(await textAt(`${base}/samples/1`)).toContain("does not have the code");
});

test("a report with no room for all gives each model its share, of the unscored too", () => {
  const picker = new ShownSamples([{ name: "m" }]);
  const models = { worst: 3000, best: 3000, rare: 7 };
  for (const [at, [model, size]] of Object.entries(models).entries())
    for (let n = 0; n < size; n++)
      picker.offer({ model, scores: { m: { value: n % 3 ? at + 1 / (n + 1) : null } } }, 0, () => ({
        code: "",
      }));
  const shown = picker.list().map(({ result: { model, scores } }) => ({ model, ...scores.m }));
  const countOf = (name, isScored) =>
    shown.filter(({ model, value }) => model === name && (value !== null) === isScored).length;
  expect([shown.length, countOf("rare", true), countOf("rare", false)]).toEqual([500, 4, 3]);
  for (const name of ["worst", "best"])
    expect([countOf(name, true), countOf(name, false)]).toEqual([
      expect.closeTo(185, -1),
      expect.closeTo(62, -1),
    ]);
  expect(shown).toContainEqual({ model: "best", value: 1 + 1 / 3000 });
});

test("calls are kept with their samples, from the cache too, and go with their run", async () => {
  const judge = await stub(({ number }) => `${number % 5}`);
  const out = scratch();
  const path = join(out, "assize-calls.jsonl");
  const options = { ...judge.options, out, sample: 4 };
  const { results } = await score(samples(12), options);
  const calls = readJsonl(path);
  expect(calls.map(({ lines, task_id, reply }) => [lines, task_id, Number(reply)])).toEqual(
    results.map(({ task_id, scores }, at) => [[at + 1], task_id, scores.correctness.value]),
  );
  expect(calls.map(({ system, user }) => `${system}\n${user}`).sort()).toEqual(
    judge.calls.map(({ prompt }) => prompt).sort(),
  );
  await score(samples(12), options);
  expect([judge.calls.length, readJsonl(path)]).toEqual([4, calls]);
  await gradedRun(1, out);
  expect(existsSync(path)).toBe(false);
});

test("a call about a task goes to the samples that it quotes, or else to them all", async () => {
  const judge = await stub(({ prompt }) => `heard [${prompt}]`);
  async function scoreTask(given, { judges }) {
    for (const user of ["in general", ...given.map(({ code }) => code)]) await judges[0].ask({ user });
    return given.map(() => 1);
  }
  const out = scratch();
  const rows = ["x = 1", "x = 10"].map((code) => ({ task_id: "t", code }));
  await score(rows, { ...judge.options, metrics: [{ name: "mine", usesJudge: true, scoreTask }], out });
  const heardIn = (text) => text.match(/(?<=heard \[).*?(?=\])/g);
  const base = `${await serve(out)}runs/1/samples`;
  const [first, second] = [heardIn(await textAt(`${base}/1`)), heardIn(await textAt(`${base}/2`))];
  expect([...first, ...second]).toEqual(["x = 1", "in general", "x = 10", "in general"]);
  expect(heardIn(readFileSync(join(out, "report.html"), "utf8"))).toEqual([...first, ...second]);
});

test("code that is short, or part of the task, gets no other sample's calls, and finish's calls are kept", async () => {
  const judge = await stub();
  const buggy = "def f(x):\n    return x - 1000";
  async function scoreTask(given, { judges }) {
    for (const { problem, code } of given)
      await judges[0].ask({ user: `${problem}\nDoes a test pass on this?\n${code}` });
    return given.map(() => 1);
  }
  const finish = (_, { judges }) => judges[0].ask({ user: "at the end" }).then(() => ({}));
  const out = scratch();
  const codes = ["pass", "a", buggy, "def f(x):\n    pass"];
  const rows = codes.map((code) => ({ task_id: "t", problem: `Mend it.\n${buggy}`, code }));
  const metrics = [{ name: "mine", usesJudge: true, scoreTask, finish }];
  await score(rows, { ...judge.options, metrics, out });
  const calls = readJsonl(join(out, "assize-calls.jsonl"));
  expect(calls.map(({ lines }) => lines)).toEqual([[1], [2], [3], [4], undefined]);
  expect([calls[4].task_id, calls[4].user]).toEqual([undefined, "at the end"]);
});

test("a failed call shows its error without the key, and a moved line gets no other's calls", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-of-this-test");
  onTestFinished(() => vi.unstubAllEnvs());
  const judge = await stub(({ prompt, headers }) =>
    prompt.includes("unlucky") ? failure(500, `No luck, ${headers.authorization}`) : "3",
  );
  const out = scratch();
  const rows = ["lucky()", "unlucky()"].map((code) => ({ problem: "p", code }));
  await score(rows, { ...judge.options, judge: "openai:stub", retries: 0, out });
  for (const name of readdirSync(out))
    expect(readFileSync(join(out, name), "utf8")).not.toMatch(/sk-of-this-test|127\.0\.0\.1/);
  const base = `${await serve(out)}runs/1/samples`;
  expect(await textAt(`${base}/2`)).toMatch(/Error<.*No luck, Bearer \[key\]/);

  const path = join(out, "results.jsonl");
  writeFileSync(path, readFileSync(path, "utf8").split("\n")[1]);
  expect(await textAt(`${base}/1`)).not.toContain("lucky()");
});

test("tiny scores, and fields of a scorer's own shape, can be read", async () => {
  const out = scratch();
  const own = { value: 0.00021, faults: [{ line: 3 }], reply: { said: 1 }, suites: { a: { b: 1 } } };
  await score(samples(2), { metrics: [{ name: "seconds", score: () => own }], out });
  const [page] = readFileSync(join(out, "report.html"), "utf8").split("<script>");
  expect(page).toMatch(/is 0\.00021\..*<td>0\.00021<.*line&quot;:3/s);
  expect(page).not.toMatch(/undefined|object Object/);
});

test("an instruction marks its line, and no other in a folder that lacks the whole answer", async () => {
  const out = scratch();
  const code = "Here:\n```python\ndef f(x):\n    for a in x:\n        print(a)\n    return 1\n```";
  const instructions = ["Name the function f."];
  await score([{ problem: "p", language: "python", code, instructions }], { metrics: "instructions", out });
  const marked = async () => (await textAt(`${await serve(out)}runs/1/samples/1`)).includes("data-note");
  expect(await marked()).toBe(true);
  const path = join(out, "assize-graded.jsonl");
  writeFileSync(path, JSON.stringify({ ...readJsonl(path)[0], answer: undefined }));
  expect(await marked()).toBe(false);
});

test("huge prompts are cut, and report.html keeps to its size", async () => {
  const judge = await stub();
  const ask = async (_, { judges }) => Number((await judges[0].ask({ user: "word ".repeat(50_000) })).text);
  const out = scratch();
  await score(samples(80), {
    ...judge.options,
    metrics: [{ name: "mine", usesJudge: true, score: ask }],
    out,
  });
  const [{ user, shortened }] = readJsonl(join(out, "assize-calls.jsonl"));
  expect([user.length <= 200_000, shortened]).toEqual([true, true]);
  expect(statSync(join(out, "report.html")).size).toBeLessThan(13 * 2 ** 20);
});

test("code that would be slow to highlight stays plain", () => {
  for (const code of ["int a\n".repeat(100), "f(1);".repeat(100)])
    expect(highlight(code, "csharp")).toEqual([{ text: code }]);
});

test("highlighting keeps every character, in every language", () => {
  const languages =
    "python javascript typescript java cpp c go rust csharp ruby php kotlin swift scala lua sql bash diff";
  const unit = fc.constantFrom(...`if |"|'|<span class="a">|</span>|&amp;|&|#|/*|\n|1|é😀`.split("|"));
  for (const language of languages.split(" ")) {
    const kinds = new Set();
    const keepsText = (code) => {
      const pieces = highlight(code, language);
      for (const { kind } of pieces) kinds.add(kind);
      return pieces.map(({ text }) => text).join("") === code;
    };
    fc.assert(fc.property(fc.string({ unit }), keepsText), {
      seed: 1,
      numRuns: 20,
      examples: [["+ 'a' \"b\"\nif"]],
    });
    expect(kinds.size, language).toBeGreaterThan(1);
  }
});

test("a sample's tests are listed by name, as text, with the failed ones first", async () => {
  const out = scratch();
  const tests = `import pytest\n@pytest.mark.parametrize("x", ["a", "<b>"])\ndef test_f(x): assert f(x) == x`;
  await score([{ language: "python", code: "def f(x): return 'a'", tests }], { metrics: "tests", out });
  const page = await textAt(`${await serve(out)}runs/1/samples/1`);
  expect(page).toMatch(/>fail<\/\w+> test_f\[&lt;b.*>pass<\/\w+> test_f\[a\]/s);
});
