import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { describeStandings } from "../../src/commands/score/report/overview/standings.js";
import { score, view } from "../../src/index.js";
import { RankingTally } from "../../src/runs/ranking.js";
import { assize } from "../support/command.js";
import { ROOT, readJson, scratch } from "../support/files.js";

const scale = { min: 0, max: 1 };
const given = { name: "given", scale, score: ({ code }) => JSON.parse(code) };
/** A character for each task: a tenth from 0 to 9, "+" for 1, "?" for unscored, and a space for no sample. */
const rowsOf = (byModel) =>
  Object.entries(byModel).flatMap(([model, marks]) =>
    [...marks].flatMap((mark, task) =>
      mark === " "
        ? []
        : { task_id: `t${task}`, model, code: { "?": "null", "+": "1" }[mark] ?? `0.${mark}` },
    ),
  );

test.each([
  [
    "a model that has only the easy tasks",
    { easy: "88888888", all: "9999999900000000" },
    ["all", "easy"],
    "all scores highest on given, on shared tasks. On the 8 tasks that it shares with easy, all has 0.900 against 0.800. Its lead over easy is more than noise.",
  ],
  [
    "a model whose hard tasks are unscored",
    { shy: "++??????????", bold: "+0++++++++00" },
    ["bold", "shy"],
    "No model can be named the best on given. Unscored samples could change the order of bold and shy: on the 12 tasks that they share, bold has 0.750, and shy 0.167 to 1.000.",
  ],
  [
    "a lead that a few unscored samples cannot undo",
    { weak: "00000000000?", strong: "?+++++++++++" },
    ["strong", "weak"],
    "Its lead over weak is more than noise. That counts 2 unscored samples against it.",
  ],
  [
    "a lead that they could only make doubtful",
    { a: "++++++??", b: "00000000", c: "00000???" },
    ["a", "b", "c"],
    "Its lead over b and c is within noise",
  ],
  ["a lead that they could turn into a tie", { a: "++", b: "+?" }, ["a", "b"], "No model can be named"],
  [
    "a third model with no score",
    { mute: "??", a: "++", b: "00" },
    ["a", "b", "mute"],
    "order of a and mute",
  ],
  ["no task in common", { a: "++++", b: "    0000" }, ["a", "b"], "a shares no task with b."],
  [
    "equal on the one task in common",
    { tiny: "+", big: "++00" },
    ["big", "tiny"],
    "big and tiny tie on given",
  ],
  ["a circle", { a: "+ 0", b: "0+ ", c: " 0+" }, ["a", "b", "c"], "Each is behind some other"],
  [
    "a newcomer with one task, which leaves the others' comparison whole",
    { a: "0+++++++++++", b: "+00000000000", late: " 0" },
    ["a", "b", "late"],
    "a has 0.917 against 0.083. Its lead over late is within noise, with only 1 task to go by.",
  ],
])("%s", async (_name, byModel, order, words) => {
  const metric = (await score(rowsOf(byModel), { metrics: [given] })).summary.metrics.given;
  expect(metric.ranking.models.map(({ model }) => model)).toEqual(order);
  expect(describeStandings("given", metric).join(" ")).toContain(words);
});

test("more samples of the easy tasks buy no place", async () => {
  const rows = [...rowsOf({ padded: "+00", plain: "++0" }), ...Array(20).fill(rowsOf({ padded: "+" })[0])];
  const { models, ranking } = (await score(rows, { metrics: [given] })).summary.metrics.given;
  expect(models.padded.mean).toBeGreaterThan(models.plain.mean);
  expect(ranking.models.map(({ model }) => model)).toEqual(["plain", "padded"]);
});

test("no value of the unscored samples undoes a lead that was declared", () => {
  const rankingOf = (tasks, fill) => {
    const tally = new RankingTally(scale);
    for (const [task, cells] of tasks.entries())
      for (const [model, [value, truth]] of cells.entries())
        tally.add(task, `m${model}`, value ?? (fill ? truth : null), task);
    return tally.ranking();
  };
  const mark = (usual) =>
    fc.tuple(fc.constantFrom(usual, usual, usual, usual, usual, 0.5, null), fc.constantFrom(0, 1));
  fc.assert(
    fc.property(fc.array(fc.tuple(mark(1), mark(0)), { minLength: 3, maxLength: 20 }), (tasks) => {
      const [first, second] = rankingOf(tasks, false).models;
      fc.pre(["clear", "noise"].includes(second.against_first.lead));
      const truth = rankingOf(tasks, true).models;
      expect(truth[0].model).toBe(first.model);
      expect(truth[1].against_first.lead).toMatch(/clear|noise/);
    }),
    { seed: 1 },
  );
});

test("a made-up import wins no place in the terminal, the page or the comment, nor in an older folder", async () => {
  const [cwd, input] = [scratch(), join(ROOT, "test/fixtures/cases/files/made-up-import.jsonl")];
  const { stdout } = await assize(["score", input, "--judge", "none", "-o", "run", "--markdown", "c.md"], {
    cwd,
  });
  const path = join(cwd, "run/summary.json");
  const summary = readJson(path);
  delete summary.metrics.verdict.ranking;
  writeFileSync(path, JSON.stringify(summary));
  const { url, close } = await view([join(cwd, "run")], { port: 0 });
  onTestFinished(close);
  const served = await (await fetch(url)).text();
  for (const text of [
    stdout,
    served,
    ...["run/report.html", "c.md"].map((name) => readFileSync(join(cwd, name), "utf8")),
  ]) {
    expect(/right-(\d)-of-12/.exec(text)[1]).toBe("9");
    expect(text).not.toContain("right-2-of-12 scores highest");
  }
});
