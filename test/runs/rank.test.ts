import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rank, score } from "../../src/index.js";
import { evidenceTraits } from "../../src/scorers/evidence/evidence-scorer.js";
import { assize } from "../support/command.js";
import { file, jsonl, readJsonl, scratch } from "../support/files.js";

const column = (name) => ({ name, score: ({ columns }) => columns[name] ?? null });
const row = (task_id, id, more) => ({ task_id, id, code: "pass", ...more });
const bestIds = ({ results }) => results.filter(({ best }) => best).map(({ id }) => id);

test("each task gets one pick: unscored last, later metrics for ties, then the first", async () => {
  const run = await rank(
    [
      row("negative", "unscored", { b: 9 }),
      row("tie-break", "lower", { a: 1, b: 1 }),
      row("negative", "scored", { a: -5 }),
      row("tie-break", "higher", { a: 1, b: 2 }),
      row("tie-break", "worse", { a: 0, b: 9 }),
      row("equal", "first", { a: 1, b: 1 }),
      row("equal", "second", { a: 1, b: 1 }),
      row("blank", "only", {}),
    ],
    { metrics: [column("a"), column("b")] },
  );
  expect(bestIds(run)).toEqual(["scored", "higher", "first", "only"]);
  expect(run.picks.map(({ index }) => index)).toEqual([2, 3, 5, 7]);
  expect(run.summary.rank).toEqual({ by: ["a", "b"], tied: 1, unscored: 1, not_run: 1, all_wrong: 0 });
  expect(run.picks.map(({ decided }) => decided)).toEqual([
    {
      by: "a",
      over: "unscored",
      reason: expect.stringMatching(/^It beats unscored on a: -5 against no score\./),
    },
    { by: "b", over: "lower", reason: "It ties with lower on a (1), and wins on b: 2 against 1." },
    { over: "second", reason: "It ties with second on a (1) and b (1), and comes first in the input." },
    { reason: "It is the only candidate." },
  ]);
});

test("the reason is that of the metric that decided, with the digits that tell the two apart", async () => {
  const { best } = await rank(
    [
      row("t", "x", { a: { value: 1, reason: "Fine." }, b: { value: 0.90001, reason: "It is slow." } }),
      row("t", "y", { a: { value: 1, reason: "Fine." }, b: { value: 0.90004, reason: "It is quick." } }),
    ],
    { metrics: [column("a"), column("b")] },
  );
  expect(best.decided.reason).toBe(
    "It ties with x on a (1), and wins on b: 0.90004 against 0.90001.\nThe runner-up: It is slow.\nThe pick: It is quick.",
  );
});

const graded = (grade, value) => ({
  by: "judge's grade",
  text: `It gets ${grade} of 4.\nIt is trusted.`,
  value,
});
test.each([
  [
    "a grade",
    { calls: 0, variety: 1 },
    graded(1, 0.3),
    "against the runner-up, from the judge's grade: It gets 1 of 4.",
  ],
  [
    "a sign, where two grades differ only in their words",
    { calls: 0, variety: 1, mutates: -0.5 },
    graded(3.9, 0.85),
    "against the runner-up: It changes its arguments.",
  ],
  [
    "a sign that only the pick has",
    { calls: 0 },
    graded(4, 0.77),
    "for the pick: Its results vary with its inputs.",
  ],
])("two samples with one reason are told apart by %s", async (_what, signs, move, words) => {
  const scored = (signs, move) => ({
    a: { value: move.value, evidence: 0, reason: "Fine.", signs, moves: [move] },
  });
  const rows = [
    row("t", "x", scored(signs, move)),
    row("t", "y", scored({ calls: 0, variety: 1 }, graded(4, 0.9))),
  ];
  const { best } = await rank(rows, { metrics: [column("a")] });
  expect(best.decided.reason.split("\n").slice(1)).toEqual([`What counts most ${words}`, "Both: Fine."]);
});

test("Markdown lists the picks, and a runner-up of another model is named with it", async () => {
  const markdown = join(scratch(), "picks.md");
  const rows = Array.from({ length: 21 }, (_, task) =>
    ["old", "new"].map((model, a) => row(`t|${task}`, `s${task}`, { model, a })),
  ).flat();
  await rank(rows, { metrics: [column("a")], markdown });
  const text = readFileSync(markdown, "utf8");
  expect(text).toContain("| t\\|0 | s0 | `new` | It beats s0 by old on a: 1 against 0. |");
  expect(text.match(/It beats|The other picks/g)).toEqual([...Array(20).fill("It beats"), "The other picks"]);
});

const WRONG = { value: 0.018, stage: "examples" };
const FAILED = { value: 0, outcome: "fail" };
test.each([
  ["a clear winner", [0.2, 0.9], 1, undefined],
  ["one candidate", [0.2], 0, undefined],
  ["a tie below the winner", [0.2, 0.2, 0.9], 2, undefined],
  ["a tie", [0.2, 0.9, 0.9], 1, "tied"],
  ["no score", [null, null], 0, "unscored"],
  ["no score beside a refuted one", [WRONG, null], 1, "unscored"],
  ["no score beside failed tests", [FAILED, null], 1, "unscored"],
  ["a rival that could not be run", [null, 0.9], 1, "not_run"],
  ["a rival that a judge only read", [{ value: 0.6, evidence: null }, 0.9], 1, "not_run"],
  ["a winner that a judge only read", [{ value: 0.9, evidence: null }, 0.6], 0, "not_run"],
  ["a score that no rival could beat", [null, 1], 1, undefined],
  [
    "open games that could decide",
    [
      { value: 0.75, least: 0.5, most: 1 },
      { value: 0.5, least: 0.25, most: 0.75 },
    ],
    0,
    "not_run",
  ],
  [
    "open games that could not",
    [
      { value: 0.75, least: 0.5, most: 1 },
      { value: 0.25, least: 0, most: 0.5 },
    ],
    0,
    undefined,
  ],
  ["only wrong ones", [WRONG, WRONG], 0, "all_wrong"],
])("the pick says what is in doubt: %s", async (_name, scores, index, cause) => {
  const metrics = [{ ...evidenceTraits({}), name: "a", score: ({ code }) => scores[Number(code)] }];
  const { best, results } = await rank(
    { problem: "p", candidates: scores.map((_, at) => String(at)) },
    { metrics },
  );
  expect([best.code.trim(), best.doubt?.cause]).toEqual([String(index), cause]);
  expect(results[index].doubt).toEqual(best.doubt);
});

test("a column called best neither makes a pick nor is lost", async () => {
  const rows = [row("t", "x", { a: 0, best: true }), row("t", "y", { a: 1, best: false })];
  const run = await rank(rows, { metrics: [column("a")] });
  expect(bestIds(run)).toEqual(["y"]);
  expect(run.results.map(({ input_best }) => input_best)).toEqual([true, false]);
  expect((await score(rows, { metrics: [column("a")] })).results.map(({ best }) => best)).toEqual([
    true,
    false,
  ]);
});

test("labels set the picks against a random and the best possible pick", async () => {
  const task = (name, labels) => labels.map((label, at) => row(name, `${name}${at}`, { label, a: -at }));
  const { summary } = await rank(
    [
      ...task("hit", ["pass", "fail", "fail", "fail"]),
      ...task("hit too", [true, false]),
      ...task("miss", [0, 1, 1, 1]),
      ...task("hopeless", [0, 0]),
      ...task("partly labelled", [1, undefined]),
      ...task("no grade", ["blue"]),
    ],
    { metrics: [column("a")] },
  );
  expect(summary.rank.labels).toMatchObject({
    tasks: 4,
    pass_fail: true,
    picked: { value: 0.5, low: 0, high: 1 },
    random: { value: 0.375 },
    best_possible: { value: 0.75 },
    gap_closed: { value: expect.closeTo(1 / 3) },
  });
});

test("one call takes a problem and candidates, and gives the best one back", async () => {
  const candidates = ["x = 1 + 1 + 1", "Sure:\n```python\nx = 3\n```"];
  const metrics = [{ name: "short", score: ({ code }) => -code.length }];
  const { best } = await rank({ problem: "Set x to 3.", candidates }, { metrics });
  expect(best).toMatchObject({ index: 1, code: expect.stringMatching(/^x = 3\s*$/), raw: candidates[1] });
  await expect(rank({ candidates: [] })).rejects.toThrow("rank() candidates: must hold at least one.");
  await expect(rank(candidates)).rejects.toThrow("{ problem, candidates }");
});

test("the command shows the picks in the terminal and the report", async () => {
  const rows = [
    row("t", "loser", { a: 0, label: 0 }),
    row("t", "winner", { a: 1, label: 1 }),
    row("t", "twin", { a: 1, label: 1 }),
  ];
  const [metric, out] = [file("a.mjs", "export default ({ columns }) => columns.a"), scratch()];
  const { status, stdout } = await assize(["rank", file("s.jsonl", jsonl(rows)), "-m", metric, "-o", out]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /best sample[\s\S]*winner.*Cannot tell[\s\S]*ties with twin[\s\S]*these picks\W+100\.0%/,
  );
  expect(readJsonl(join(out, "results.jsonl")).map(({ best }) => best)).toEqual([undefined, true, undefined]);
  expect(readFileSync(join(out, "report.html"), "utf8")).toMatch(
    /The pick is winner.*a random pick.*winner.*ties with twin/s,
  );
});

test("a scorer's finish step revises its scores before the summary, the gate and the picks", async () => {
  const share = {
    ...column("a"),
    finish(scored) {
      let total = 0;
      for (const { score } of scored()) total += score.value;
      for (const { score, revise } of scored()) revise({ value: 1 - score.value / total });
      return { details: { total }, notes: ["Shares."], failsGate: "it is only a trial." };
    },
  };
  const run = await rank([row("t", "x", { a: 3 }), row("t", "y", { a: 1 })], {
    metrics: [share],
    failUnder: 0,
  });
  expect(bestIds(run)).toEqual(["y"]);
  expect(run.summary.metrics.a).toMatchObject({ mean: 0.5, details: { total: 4 }, notes: ["Shares."] });
  expect(run.summary.gate.metrics.a).toEqual({ value: 0.5, passed: false, reason: "it is only a trial." });
});
