import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { shell } from "../../src/base/shell.js";
import { auditReport } from "../../src/commands/audit/report/blocks.js";
import { compareReport } from "../../src/commands/compare/report/blocks.js";
import { scoreReport } from "../../src/commands/score/report/blocks.js";
import { audit, compare, pairStatistics, rank, score } from "../../src/index.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderTerminal } from "../../src/report/terminal.js";
import { seededRandom } from "../../src/stats/random.js";

test("a shell reads each value of a suggested command as it was given", () => {
  const random = seededRandom(1);
  const letters = [..."ab /'\"$`\\*?~#;&|()<>{}[]!=é\n"];
  const words = Array.from({ length: 200 }, (_, at) =>
    Array.from({ length: at % 9 }, () => letters[Math.floor(random() * letters.length)]).join(""),
  );
  const script = words.map((word) => shell`printf '%s\\0' ${word}`).join("\n");
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" }).split("\0")).toEqual([...words, ""]);
  expect(shell`assize view ${"-run"} --metric ${"-x"} --column code=${"my code"}`).toBe(
    "assize view ./-run --metric -x --column code='my code'",
  );
});

test("an error's advice quotes the column that it names", async () => {
  await expect(audit([{ "my judge": { a: 1, b: 2 }, label: 1 }], { score: "my judge" })).rejects.toThrow(
    "--score 'my judge.a'",
  );
});

test("no report of one task has an interval", async () => {
  const metrics = [
    {
      name: "m",
      score: ({ code }) => ({ value: code.length % 2, outcome: code.length % 2 ? "pass" : "fail" }),
    },
  ];
  const samples = ["a", "bb", "ccc", "dddd"].map((code, at) => ({ task_id: "t", code, label: at % 2 }));
  const pairs = samples.map(({ code }) => ({ task_id: "t", problem: "p", a: code, b: "x", label: "a" }));
  const grades = Array.from({ length: 12 }, (_, at) => ({
    task_id: "t",
    score: at / 12,
    label: at % 3 ? at >> 3 : undefined,
  }));
  const reports = [
    scoreReport((await score(samples, { metrics })).summary, { shown: [] }),
    scoreReport((await rank(samples, { metrics })).summary, { shown: [] }),
    compareReport((await compare(pairs, { metrics })).summary),
    auditReport((await audit(grades)).summary),
  ];
  for (const blocks of reports)
    expect(renderTerminal(blocks) + renderMarkdown(blocks)).not.toMatch(/95%|[\d%] to -?\d+\.\d|likely/);
});

test("a figure that rests on one task of many has no interval, and one that rests on two has", () => {
  const accuracyWith = (labelled) =>
    pairStatistics(
      Array.from({ length: 20 }, (_, at) => ({ orders: ["a", "b"], label: at < labelled ? "a" : undefined })),
    ).accuracy;
  expect(accuracyWith(1)).toMatchObject({ value: 0.5, low: null, high: null });
  expect(accuracyWith(2)).toMatchObject({ value: 0.5, low: 0.5 });
});
