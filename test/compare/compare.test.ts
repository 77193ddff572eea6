import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, rank } from "../../src/index.js";
import { assize } from "../support/command.js";
import { file, jsonl, readJsonl, scratch } from "../support/files.js";
import { failure } from "../support/stub.js";
import { judge, pairs, preferHigher, program, shownIn } from "./support.js";

test("a fair judge is right in both orders, is not accused, and is asked once", async () => {
  const { flags, calls } = await judge();
  const cwd = scratch();
  file("pairs.jsonl", jsonl(pairs(4)), cwd);
  file("assize.config.yaml", "metrics: correctness\nfail_under: 3\ncolumns: { code: answer }\n", cwd);
  const args = ["compare", "pairs.jsonl", ...flags, "--out", "run"];
  const { status, stdout } = await assize(args, { cwd });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/Accuracy +│ 8 of 8/)]);
  expect(stdout).not.toContain("favours");
  expect(readJsonl(join(cwd, "run/results.jsonl")).slice(0, 2)).toMatchObject([
    { id: "p0", label: "a", winner: "a", orders: ["a", "a"], by: "judge" },
    { id: "p1", label: "b", winner: "b", orders: ["b", "b"] },
  ]);
  const again = await assize([...args, "--json", "--fail-under", "1"], { cwd });
  expect([again.status, JSON.parse(again.stdout).metrics.accuracy.mean, calls.length]).toEqual([0, 1, 8]);
});

test("a planted liking for the first place shows in the figures, the page and the gate", async () => {
  const { flags } = await judge((call) =>
    shownIn(call)[0] < 20 ? "<b>First</b> [[A]]" : preferHigher(call),
  );
  const { status, stdout, cwd } = await assize(["compare", ...flags, "-o", "run", "--fail-under", "0.8"], {
    input: jsonl(pairs(20)),
  });
  expect([status, stdout]).toEqual([
    1,
    expect.stringContaining("favours the answer shown first. It chose the first in 75.0%"),
  ]);
  expect(JSON.parse(readFileSync(join(cwd, "run/summary.json"))).overall).toMatchObject({
    accuracy: { value: 0.75 },
    accuracy_right_first: { value: 1 },
    accuracy_right_second: { value: 0.5 },
    consistency: { value: 0.5 },
  });
  expect(readJsonl(join(cwd, "run/results.jsonl"))[0]).toMatchObject({ winner: "tie", orders: ["a", "b"] });
  const page = readFileSync(join(cwd, "run/report.html"), "utf8");
  expect(page.match(/"chip warn">flipped</g).length).toBe(10);
  expect([page.includes("&lt;b>First"), page.includes("<b>First")]).toEqual([true, false]);
});

test("a failed call is kept apart from a reply without a verdict, and is made again", async () => {
  let isDown = true;
  const { options, calls } = await judge((call) => {
    const [first] = shownIn(call);
    if (first === 0 && isDown) return failure(500, "down");
    return first === 2 ? "I cannot tell." : preferHigher(call);
  });
  const { results, summary } = await compare(pairs(3), { ...options, retries: 0 });
  expect(results.slice(0, 2)).toMatchObject([
    { winner: null, orders: ["a", null], cause: "provider_error" },
    { winner: null, orders: [null, "b"], cause: "unreadable" },
  ]);
  expect(summary).toMatchObject({
    status: "incomplete",
    overall: { failed: 1, accuracy: { count: 4, n: 5 } },
  });
  isDown = false;
  expect([(await compare(pairs(3), options)).summary.status, calls.length]).toEqual(["done", 7]);
});

test("the three views show less and less of both answers", async () => {
  const { options, calls } = await judge();
  const reply = (n) => `Some prose.\n\`\`\`python\n# a comment\ns = "# text"\n${program(n)}\n\`\`\``;
  const seen = async (view) => {
    await compare([{ problem: "Add.", a: reply(1), b: reply(2) }], { ...options, view });
    return ["Some prose", "# a comment", "# text"].map((text) => calls.at(-1).prompt.split(text).length - 1);
  };
  expect([await seen(undefined), await seen("code"), await seen("no-comments")]).toEqual([
    [2, 2, 2],
    [0, 2, 2],
    [0, 0, 2],
  ]);
});

test("repeats and panels vote within each order", async () => {
  const fair = await judge();
  const [first, unsteady] = [
    await judge(() => "[[A]]"),
    await judge((call) => (call.index === 0 ? "[[A=B]]" : preferHigher(call))),
  ];
  const judges = Object.entries({ fair, first, unsteady }).map(([name, { url }]) => ({
    model: `compatible:${name}`,
    name,
    baseUrl: url,
  }));
  const { results, summary } = await compare(pairs(2), { judge: judges, repeat: 3 });
  expect(results.map(({ winner, judges: own }) => [winner, own.first.winner])).toEqual([
    ["a", "tie"],
    ["b", "tie"],
  ]);
  expect(Object.values(summary.judges).map(({ accuracy }) => accuracy.value)).toEqual([1, 0.5, 1]);
  expect([fair.calls.length, results[0].judges.fair.replies[0].repeats]).toEqual([12, ["a", "a", "a"]]);
});

test("a dry run counts the calls and makes none", async () => {
  const { options, calls } = await judge();
  const { summary } = await compare(pairs(9), { ...options, dryRun: true, sample: 4 });
  expect([summary.status, summary.pairs, summary.usage.calls, calls.length]).toEqual(["dry_run", 4, 8, 0]);
});

test("scores decide by themselves, with ties as half and later metrics to break them", async () => {
  const number = ({ code }) => Number(/\d+/.exec(code)[0]);
  const coarse = {
    name: "coarse",
    score: (sample) => (number(sample) === 7 ? null : Math.min(number(sample), 4)),
  };
  const { results, summary } = await compare(pairs(4), { metrics: [coarse] });
  expect(results.map(({ winner }) => winner)).toEqual(["a", "b", "tie", null]);
  expect(results[0].scores.coarse).toEqual({ a: { value: 1 }, b: { value: 0 } });
  expect(summary.overall).toMatchObject({
    accuracy: { value: 0.625 },
    strict_accuracy: { value: 0.5 },
    tie_rate: { value: 0.25 },
  });
  expect(
    (await compare(pairs(4), { metrics: [coarse, { name: "fine", score: number }] })).results[2].winner,
  ).toBe("a");
});

test("a scorer of whole tasks can tell the right answer neither by its place nor by how often it comes", async () => {
  const rows = Array.from({ length: 40 }, (_, at) => ({
    problem: `Task ${at}.`,
    pos_response: program(at),
    neg_response: [program(100), program(101)],
  }));
  const byPlace = { name: "place", scoreTask: (samples) => samples.map((_, at) => -at) };
  const byVotes = {
    name: "votes",
    scoreTask: (samples) => samples.map(({ code }) => samples.filter((other) => other.code === code).length),
  };
  const { low, high } = (await compare(rows, { metrics: [byPlace] })).summary.overall.accuracy;
  expect([low < 0.5, high > 0.5]).toEqual([true, true]);
  expect((await compare(rows, { metrics: [byVotes] })).summary.overall.tie_rate.value).toBe(1);
});

const problem =
  'def size(x: int) -> int:\n    """The distance of x from zero.\n    >>> size(3)\n    3\n    """';
const size = (body) => `def size(x):\n    return ${body}`;

test("-m tests runs a pair's own tests", async () => {
  const { results } = await compare(
    [{ problem, a: size("x"), b: size("abs(x)"), tests: "assert size(-1) == 1" }],
    { metrics: "tests" },
  );
  expect(results[0]).toMatchObject({ winner: "b", by: "scores" });
});

test("--evidence decides what it can, and shows the judge where the others differ", async () => {
  const rows = [
    { problem, a: size("x + 1"), b: size("abs(x)"), label: "b" },
    { problem, a: size("abs(x)"), b: size("x if x == 3 else 77"), label: "a" },
  ];
  const alone = await compare(rows, { evidence: true, judge: "none" });
  expect(alone.results).toMatchObject([
    { winner: "b", by: "evidence" },
    { winner: null, cause: "no_judge" },
  ]);
  expect(alone.summary).toMatchObject({
    status: "done",
    by_decider: { evidence: { pairs: 1, strict_accuracy: { count: 1 } }, open: { pairs: 1 } },
  });

  const { options, calls } = await judge(({ prompt }) =>
    /program of A did:\n```\n77/.test(prompt) ? "[[B]]" : "[[A]]",
  );
  const { results } = await compare(rows, { ...options, evidence: true });
  expect([results[1].winner, results[1].by, calls.length]).toEqual(["a", "judge", 2]);
});

test("a tournament picks the most wins, and does not compare copies", async () => {
  const { options, calls } = await judge();
  const samples = [1, 3, 1, 2].map((n) => ({ problem: "Count.", code: program(n), label: n === 3 }));
  const { best, results, summary } = await rank(samples, { ...options, tournament: true });
  expect(results.map(({ scores }) => scores.tournament.value)).toEqual([0, 1, 0, 0.5]);
  expect([best.index, calls.length, summary.rank.labels.picked.value]).toEqual([1, 6, 1]);
});

test("a tournament that is too large is refused before any call", async () => {
  const { flags, calls } = await judge();
  const input = jsonl(Array.from({ length: 33 }, (_, n) => ({ problem: "Count.", code: program(n) })));
  const { status, stderr } = await assize(["rank", "--tournament", ...flags], { input });
  expect([status, stderr, calls]).toEqual([2, expect.stringContaining("33 different candidates"), []]);
});
