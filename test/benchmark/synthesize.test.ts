import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { audit, score, synthesize } from "../../src/index.js";
import { assize } from "../support/command.js";
import { file, jsonl, ROOT, readJsonl, scratch } from "../support/files.js";
import { failure, stub } from "../support/stub.js";

const SEEDS = join(ROOT, "examples/seeds.jsonl");
const [longestRun, bestTrade] = readJsonl(SEEDS);
const quick = { minTimeLimit: 1 };

test("the programs are balanced, on the right side of their tests, traceable, and the same for a seed", async () => {
  const out = scratch();
  const labels = file("labels.jsonl", "kept\n", out);
  const broken = { ...bestTrade, task_id: "broken", reference: "def best_trade(prices):\n    return 1\n" };
  const seeds = [SEEDS, file("more.jsonl", jsonl([broken]))];
  const options = { ...quick, size: 18, calibrationSize: 12 };
  const { summary, results } = await synthesize(seeds, { ...options, out, concurrency: 3 });

  expect(summary).toMatchObject({ kind: "synthesize", by_score: [3, 3, 3, 3, 3, 3], shortfall: [] });
  expect(summary.seeds.left_out).toMatchObject([
    { task_id: "broken", reason: expect.stringContaining("fails") },
  ]);
  expect(readJsonl(join(out, "results.jsonl"))).toEqual(results);
  expect(readFileSync(labels, "utf8")).toBe("kept\n");
  expect(new Set(results.map(({ code }) => code)).size).toBe(18);
  expect(new Set(results.slice(0, 6).map(({ label }) => label)).size).toBe(6);
  for (const { steps, label, code, seed_code, diff } of results) {
    const ceilings = steps.map(({ ceiling }) => ceiling);
    expect(ceilings).toEqual(ceilings.toSorted((a, b) => b - a));
    expect(ceilings.at(-1)).toBe(label);
    expect(steps.map(({ tests }) => tests.outcome === "pass")).toEqual(ceilings.map((each) => each >= 3));
    expect(steps.reduce((text, step) => applyPatch(text, step.diff), seed_code)).toBe(code);
    expect(applyPatch(seed_code, diff)).toBe(code);
  }
  expect(results.some(({ steps }) => steps.length > 1)).toBe(true);
  const picked = results.filter(({ calibrate, findings }) => calibrate && findings);
  expect(new Set(picked.map(({ label, language }) => `${label} ${language}`)).size).toBe(12);

  const checked = await score(join(out, "results.jsonl"), {
    ...quick,
    metrics: "tests",
    tasks: join(out, "tasks.jsonl"),
    cache: false,
  });
  expect(checked.results.map(({ scores }) => scores.tests.value)).toEqual(
    results.map(({ label }) => Number(label >= 3)),
  );
  expect((await synthesize(seeds, { ...options, concurrency: 1 })).results).toEqual(results);
  const other = await synthesize(seeds, { ...options, size: 6, seed: 1 });
  expect(other.results.filter(({ id }) => results.some((each) => each.id === id)).length).toBeLessThan(4);

  const judge = await stub(({ index }) => String(index % 6));
  const judged = scratch();
  await score(out, { ...judge.options, metrics: "effort", out: judged });
  const prompts = judge.calls.map(({ prompt }) => prompt).join("\n");
  for (const secret of ["@@", "ceiling", ...results.flatMap(({ rule, id }) => [rule, id])])
    expect(prompts).not.toContain(secret);
  expect((await audit(judged, { draws: 0 })).summary.scores.effort.effort.made_by.tree.n).toBe(18);
});

test("the command reports a shortfall, and a configuration for score does not steer it", async () => {
  const cwd = scratch();
  file(
    "assize.config.yaml",
    "judge: openai:gpt-5\nout: scored\nfail-under: 3\ncolumns: {code: answer}\n",
    cwd,
  );
  file("tasks.jsonl", jsonl([longestRun]), cwd);
  const { status, stdout } = await assize(["synthesize", "--tasks", "tasks.jsonl"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Made 5 programs.*Score 0 has 0 of 1/s)]);
  expect(existsSync(join(cwd, "assize-runs/tasks-synthesized/report.html"))).toBe(true);
  const refused = await assize(["synthesize", "tasks.jsonl", "--out", "."], { cwd });
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("overwrite its own input")]);
});

test("samples with --tasks are seeds, and programs that read standard input too", async () => {
  const tasks = [
    { task_id: "sum", problem: "Print the sum.", tests: [{ stdin: "2 3\n", stdout: "5\n" }] },
    { task_id: "shout", problem: "Echo a line in capitals.", tests: [{ stdin: "hi\n", stdout: "HI\n" }] },
  ];
  const samples = [
    { task_id: "sum", code: "Here:\n```python\na, b = map(int, input().split())\nprint(a + b)\n```" },
    { task_id: "shout", code: "# Capitals.\nprint(input().upper())\n", language: "python" },
  ];
  const { results } = await synthesize(samples, { tasks, size: 12, only: "unrelated-solution" });
  expect(results.find(({ task_id }) => task_id === "sum")).toMatchObject({
    label: 0,
    code: "print(input().upper())\n",
    seed_code: "a, b = map(int, input().split())\nprint(a + b)\n",
  });
});

test("input that gives no seed is refused with the reason", async () => {
  await expect(synthesize([{ task_id: "a", problem: "?" }])).rejects.toThrow(/row 1: the row has no program/);
  await expect(synthesize([{ ...longestRun, tests: undefined }])).rejects.toThrow(/needs the field "tests"/);
  await expect(synthesize([{ ...longestRun, code: "def longest_run(:" }])).rejects.toThrow(
    /cannot be edited/,
  );
  await expect(synthesize(SEEDS, { size: 0 })).rejects.toThrow("--size: must be a whole number");
});

/** Runs one rule of a user's on one seed, with a scripted model. */
async function withReply(ceiling, reply, options = {}) {
  const model = await stub(({ prompt }) => (prompt.includes("You review") ? "<b>Plain</b> enough." : reply));
  const rules = file(
    "rules.yaml",
    `rules:\n  - {name: own, ceiling: ${ceiling}, instruction: Do my edit.}\n`,
  );
  const all = {
    ...quick,
    editRules: rules,
    only: "own",
    model: "compatible:stub",
    baseUrl: model.url,
    ...options,
  };
  const { summary, results } = await synthesize([bestTrade], all);
  return { summary, results, model };
}
const edited = (from, to) => `I changed it.\n\`\`\`python\n${bestTrade.reference.replace(from, to)}\`\`\``;

test("a model applies a user's rule, and a critic who sees no rule reviews the result", async () => {
  const out = scratch();
  const { results, model } = await withReply(2, edited("min(", "max("), { critic: "compatible:stub", out });
  expect(results).toMatchObject([
    {
      label: 2,
      made_by: "model",
      steps: [{ rule: "own", by: "model", model: "compatible:stub", change: "I changed it." }],
      critique: { model: "compatible:stub", text: "<b>Plain</b> enough." },
    },
  ]);
  expect(model.calls.map(({ prompt }) => prompt.includes("Do my edit."))).toEqual([true, false]);
  expect(readFileSync(join(out, "report.html"), "utf8")).not.toContain("<b>Plain");
});

test("a model's steps are thrown away for each of these causes", async () => {
  const cases = [
    ["declined", 2, "DECLINE"],
    ["no_program", 2, "I would swap the two."],
    ["unchanged", 4, edited("\n", "\n\n")],
    ["syntax", 2, edited("gain > profit:", "gain >")],
    ["entry_point", 2, edited("(prices)", "(prices, fee)")],
    ["give_away", 2, edited("min(cheapest, price)", "price  # Deliberate bug")],
    ["give_away", 2, edited("cheapest = min(", "# cheapest = min(cheapest, price)\n        cheapest = max(")],
    ["passes", 2, bestTrade.reference.replace("gain > profit", "gain >= profit")],
    ["fails", 4, edited("min(", "max(")],
    ["does_not_load", 2, edited("def ", "import nowhere\ndef ")],
    ["unsteady", 1, edited("return profit", "while True: pass")],
    ["unsteady", 1, edited("return profit", "import os; return os.urandom(8).hex()")],
  ];
  const model = await stub(({ prompt }) => cases[/Edit number (\d+)/.exec(prompt)[1]][2]);
  const rules = cases.map(([, ceiling], at) => ({
    name: `r${at}`,
    ceiling,
    instruction: `Edit number ${at}`,
  }));
  const { summary, results } = await synthesize([bestTrade], {
    editRules: file("rules.yaml", JSON.stringify(rules)),
    only: rules.map(({ name }) => name),
    model: "compatible:stub",
    baseUrl: model.url,
    minTimeLimit: 0.5,
  });
  const causes = rules.map(({ name }) =>
    Object.keys(summary.rules.find((rule) => rule.name === name).discarded),
  );
  expect([results, causes]).toEqual([[], cases.map(([why]) => [why])]);
});

test("a provider that fails leaves the run incomplete, and a dry run calls nothing", async () => {
  const failed = await withReply(2, failure(500, "down"), { retries: 0 });
  expect(failed.summary).toMatchObject({ status: "incomplete", shortfall: [] });
  const { summary, model } = await withReply(2, "", { dryRun: true, size: 12 });
  expect([summary.status, summary.usage.calls, model.calls]).toEqual(["dry_run", 2, []]);
});

test("a program that is known to need work is no seed, and one task with two suites is pointed out", async () => {
  const row = (score, n) => ({
    task_id: "t",
    inst: "Return n.",
    lang: "python",
    code: `def f():\n    return ${n}\n`,
    score,
    tests: `assert f() == ${n}`,
  });
  const { summary } = await synthesize([row(5, 1), row(3, 2), row(5, 3)], { dryRun: true });
  expect(summary.seeds.left_out).toMatchObject([
    { id: "t#1", reason: expect.stringContaining("score is 3") },
  ]);
  expect(summary.warnings).toEqual([expect.stringContaining('The seeds of "t" have different tests')]);
});
