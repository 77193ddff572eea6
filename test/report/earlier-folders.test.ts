import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { audit, compare, diff, probe, rank, view } from "../../src/index.js";
import { judge, pairs } from "../compare/support.js";
import { ROOT, scratch } from "../support/files.js";
import { fair, labelledSamples } from "../support/planted.js";

/** As the first release wrote it. */
function earlier(command) {
  const folder = scratch();
  cpSync(join(ROOT, "test/fixtures/commands-format-1", command), folder, { recursive: true });
  return folder;
}
async function serve(folders) {
  const { url, close } = await view(folders, { port: 0, rater: "tester" });
  onTestFinished(close);
  return async (path = "/") => (await fetch(new URL(path, url))).text();
}
const reportOf = (folder) => readFileSync(join(folder, "report.html"), "utf8");
const metrics = [{ name: "correctness", scale: { min: 0, max: 4 }, score: ({ code }) => fair(code) }];

test.each([
  ["compare", async (out) => compare(pairs(2), { ...(await judge()).options, out }), 'data-noun="pair"'],
  ["probe", (out) => probe(labelledSamples(1), { metrics, probes: "novice", out }), 'data-noun="sample"'],
  ["audit", (out) => audit(earlier("rank"), { draws: 0, out }), /label pass.*score 1.*if<\/i> xs/s],
])("an earlier folder of %s shows its own page, and takes a new run", async (command, runAgain, fresh) => {
  const folder = earlier(command);
  const [get, before] = [await serve(folder), reportOf(folder)];
  expect(await get()).toBe(before);
  await expect(diff(folder, folder)).rejects.toThrow("holds no scores to compare");
  await runAgain(folder);
  expect(before).not.toMatch(fresh);
  expect(await get()).toMatch(fresh);
});

test("an earlier folder of rank shows its picks and calls, and takes a new run", async () => {
  const folder = earlier("rank");
  const get = await serve(folder);
  expect(await get()).toMatch(/href="#sample=4">tie\|`x`#0.*?I &lt;u>think/s);
  expect(await get("/runs/1/samples/4")).toMatch(/The pick\..*What the judge was asked/s);
  expect((await diff(folder, earlier("rank"))).results).toHaveLength(3);
  await rank(labelledSamples(1), { metrics, out: folder });
  expect(await get()).toContain("It beats t0#1");
});

test("the list of runs says what each is, and starts with two that can be compared", async () => {
  const other = scratch();
  await rank(labelledSamples(1), { metrics: [{ name: "other", score: () => 1 }], out: other });
  const page = await (await serve([other, earlier("rank"), earlier("compare"), earlier("rank")]))("/runs");
  expect(page).toMatch(/rank · 9 samples · correctness · .*compare · 6 pairs · \d/s);
  expect(Array.from(page.matchAll(/value="(\d+)" selected/g), ([, run]) => run)).toEqual(["2", "4"]);
});
