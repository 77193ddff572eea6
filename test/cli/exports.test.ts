import { execFileSync } from "node:child_process";
import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { test as runTests, score } from "../../src/index.js";
import { replaceFile } from "../../src/runs/run-folder.js";
import { fakeJudge } from "../../src/testing/fake-judge.js";
import { assize } from "../support/command.js";
import { file, jsonl, samples, scratch } from "../support/files.js";

/** By another parser than ours: each suite's attributes and cases. */
function readJunit(path) {
  const program = `import json, sys, xml.etree.ElementTree as T
print(json.dumps([{**s.attrib, "cases": [{**c.attrib, **{t.tag: {**t.attrib, "text": t.text} for t in c}} for c in s]} for s in T.parse(sys.argv[1]).getroot()]))`;
  return JSON.parse(execFileSync("python3", ["-c", program, path], { encoding: "utf8" }));
}
const readCsv = (path) => parse(readFileSync(path), { bom: true, columns: true });

/** Exports rows that state their own score and reason. */
async function exported(rows, options = {}) {
  const folder = scratch();
  const paths = {
    junit: join(folder, "a/j.xml"),
    markdown: join(folder, "m.md"),
    csv: join(folder, "c.csv"),
  };
  const stated = { name: "stated", scale: { min: -4, max: 4 }, score: ({ code }) => JSON.parse(code) };
  const input = rows.map(({ value, reason, ...row }) => ({
    ...row,
    code: JSON.stringify({ value, reason, cause: value === null ? "unreadable" : undefined }),
  }));
  await score(input, { metrics: [stated], ...paths, ...options });
  return paths;
}

test("JUnit has a failure for a low score and an error for no verdict, by each metric's threshold", async () => {
  const { judge } = await fakeJudge(({ code }) => [4, 3, { fail: "refused" }][Number(code.at(-1))]);
  const cwd = scratch();
  file("conf/s.jsonl", jsonl(samples(3)), cwd);
  file("conf/a.yaml", "samples: s.jsonl\njunit: j.xml\nfail_under: { correctness: 4 }", cwd);
  const flags = ["-m", "correctness,usefulness", "--judge", judge, "--csv", "r.csv", "--markdown", "r.md"];
  expect((await assize(["rank", "-c", "conf/a.yaml", ...flags], { cwd })).status).toBe(1);

  const [correctness, usefulness, run] = readJunit(join(cwd, "conf/j.xml"));
  expect(correctness).toMatchObject({ name: "correctness", tests: "3", failures: "1", errors: "1" });
  expect(correctness.cases[1].failure).toEqual({
    type: "low_score",
    message: "correctness is 3, and must be at least 4",
    text: "The fake judge says so.",
  });
  expect(correctness.cases[2].error.type).toBe("refused");
  expect(usefulness).toMatchObject({ tests: "3", failures: "0", errors: "1" });
  expect(run.cases[0].failure.text).toContain("Gate failed: correctness");
  expect(
    readCsv(join(cwd, "r.csv")).map((row) => [row.best, row.correctness, row["correctness.cause"]]),
  ).toEqual([
    ["true", "4", ""],
    ["true", "3", ""],
    ["true", "", "refused"],
  ]);
  expect(readFileSync(join(cwd, "r.md"), "utf8")).toMatch(
    /^## Assize: the gate failed[\s\S]*\| 2 \| 1 \| \*\*3\.50\*\* \|/,
  );
});

test("any text gives valid XML and CSV, and comes back", async () => {
  const awkward = ["]]>", "<a>", "&amp;", '"', ",", "\r", "\n", "\0", "\x1b", "\ud800", "\uffff", "😀", "é"];
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...awkward) }), 200).map((text) => `a${text}z`);
  const { junit, csv } = await exported(texts.map((reason) => ({ value: -1, reason })));
  const whole = texts.map((text) => text.replace(/\ud800|\0/gu, "\ufffd"));
  expect(readCsv(csv).map((row) => row["stated.reason"])).toEqual(whole);
  expect(readJunit(junit)[0].cases.map(({ failure }) => failure.text)).toEqual(
    whole.map((text) => text.replaceAll("\x1b", "\ufffd").replaceAll("\uffff", "\ufffd")),
  );
});

test("no cell is a formula, negative numbers stay numbers, and Excel's limits are kept", async () => {
  const formulas = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", "  =1", "＝1"];
  const { csv } = await exported([
    ...formulas.map((note) => ({ value: -2.5, reason: note, note, "=head": "-3", stated: "mine" })),
    { value: 0, note: "x".repeat(40_000), late: { a: 1 } },
  ]);
  const rows = readCsv(csv);
  expect(rows.slice(0, -1).map(({ note }) => note)).toEqual(formulas.map((text) => `'${text}`));
  expect(rows[0]).toMatchObject({
    stated: "-2.5",
    "stated.reason": "'=1+1",
    "'=head": "-3",
    input_stated: "mine",
  });
  expect(rows.at(-1).note.length).toBeLessThan(32_767);
  expect(rows.at(-1).late).toBe('{"a":1}');
  expect(readFileSync(csv, "utf8")).toMatch(/^\ufeff"id",.*\r\n/);
});

test("Markdown keeps users' text as text, and fits a comment", async () => {
  const text = "`` | <img src=x> @someone [a](http://b.example)\n# head";
  const { markdown } = await exported([{ id: text, model: text, value: -1, reason: text }]);
  const page = readFileSync(markdown, "utf8");
  expect(page).toContain(
    "| ``` `` \\| <img src=x> @someone [a](http://b.example) # head ``` | 1 | 0 | **-1.00** |",
  );
  expect(page.replace(/``` .*? ```/g, "")).not.toMatch(/img|someone|http|head/);

  const metrics = Array.from({ length: 30 }, (_, at) => ({
    name: `@team_${at}`,
    scale: { min: 0, max: 1 },
    score: () => ({ value: 0, reason: "語".repeat(1000) }),
  }));
  await score(samples(12), { metrics, markdown, failUnder: 1 });
  const long = readFileSync(markdown, "utf8");
  expect(Buffer.byteLength(long)).toBeLessThan(65_536);
  expect(long).toContain("more metrics did not fit");
  expect(long).toContain("Gate failed: @\u200bteam\\_0 is 0");
});

test("a path that is taken or cannot be written is refused before any call", async () => {
  const { judge, calls } = await fakeJudge(4);
  const folder = scratch();
  const at = (name) => join(folder, name);
  const input = file("s.jsonl", jsonl(samples(1)), folder);
  const rubric = file("r.yaml", "criteria: Good?\nscale: [0, 4]", folder);
  symlinkSync(input, at("soft"));
  linkSync(input, at("hard"));
  const run = (options) => score(input, { metrics: rubric, judge, out: at("run"), ...options });
  for (const csv of [input, rubric, at("soft"), at("hard"), at("run"), at("run/results.jsonl")])
    await expect(run({ csv })).rejects.toThrow("The run reads or writes");
  await expect(run({ csv: at("x"), junit: at("x") })).rejects.toThrow("both name");
  await expect(run({ csv: folder })).rejects.toThrow("the name of a file");
  await expect(run({ csv: join(input, "x") })).rejects.toThrow("Cannot write");
  await expect(runTests(input, { csv: at("x"), outputFile: at("x") })).rejects.toThrow("reads or writes");
  await run({ csv: at("dry/x.csv"), dryRun: true });
  expect([calls, existsSync(at("dry")), readFileSync(input, "utf8")]).toEqual([[], false, jsonl(samples(1))]);
});

test("an export replaces the earlier one only when whole, and through a link", () => {
  const folder = scratch();
  const [path, link] = [file("j.xml", "old", folder), join(folder, "link")];
  symlinkSync(path, link);
  function* broken() {
    yield "x".repeat(100_000);
    throw new Error("cut off");
  }
  expect(() => replaceFile(link, broken())).toThrow("cut off");
  expect([readFileSync(path, "utf8"), readdirSync(folder)]).toEqual(["old", ["j.xml", "link"]]);
  replaceFile(link, ["new"]);
  expect(readFileSync(path, "utf8")).toBe("new");
});
