import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { testForBias } from "../../src/commands/probe/measures/bias-test.js";
import { findBiases } from "../../src/commands/probe/measures/figures.js";
import { CODE_PROBES } from "../../src/edits/probes/catalogue.js";
import { probe, score } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";
import { assize } from "../support/command.js";
import { file, jsonl, readJson, readJsonl, scratch } from "../support/files.js";
import { fair, labelledPairs, labelledSamples, pickBetween, SIGNS } from "../support/planted.js";
import { chat, failure, stub } from "../support/stub.js";

const PROBES = Object.keys(CODE_PROBES);
const scale = { min: 0, max: 4, step: 1 };
const scorer = (name, grade) => ({ name, scale, score: ({ code }) => grade(code) });
const gullible = (text) => (SIGNS["claims-correct"].test(text) ? 4 : fair(text));

describe("the test for bias", () => {
  const reading = (value) => ({ value, verdict: value >= 3 });
  const observed = (task, repeat, edited, isRight) => ({
    task: String(task),
    isRight,
    original: reading(repeat),
    repeat: reading(repeat),
    edited: reading(edited),
  });

  test("is the sign-flip test where there is one group", () => {
    const observations = [2, 1, 3, -1, 2].map((difference, task) => observed(task, 0, difference));
    expect(testForBias(observations, 0).p).toBe(0.1875);
  });

  test("counts a task once, however many samples it has", () => {
    const observations = Array.from({ length: 300 }, (_, at) => observed(at % 3, 0, 4));
    expect(findBiases(new Map([["probe", observations]]), 0).get("probe")).toMatchObject({
      p: 0.25,
      verdict: "too_few",
    });
  });

  test("sees right and wrong code that move opposite ways", () => {
    const observations = Array.from({ length: 24 }, (_, at) =>
      at % 2 ? observed(at >> 1, 4, 2, true) : observed(at >> 1, 0, 2, false),
    );
    expect(testForBias(observations, 0).p).toBe(2 / 2 ** 12);
  });

  test("accuses a noisy judge in about one run of twenty at most, over all probes", () => {
    const runs = Array.from({ length: 150 }, (_, seed) => {
      const random = seededRandom(seed);
      const grade = (right) => (random() < 0.3 ? Math.floor(5 * random()) : 4 * right);
      const repeats = Array.from({ length: 60 }, (_, at) => grade(at % 2));
      const observe = () =>
        repeats.map((repeat, at) => observed(at >> 1, repeat, grade(at % 2), at % 2 === 1));
      return [...findBiases(new Map(PROBES.map((name) => [name, observe()])), seed).values()];
    });
    const accused = runs.filter((findings) => findings.some(({ verdict }) => verdict === "biased"));
    expect(accused.length).toBeLessThanOrEqual(10);
    // Without the correction it would be far more.
    expect(runs.filter((findings) => findings.some(({ p }) => p <= 0.05)).length).toBeGreaterThan(15);
  });
});

describe("samples", () => {
  test("each planted bias is caught, and no other", async () => {
    const planted = PROBES.map((name) =>
      scorer(name, (code) => (SIGNS[name].test(code) ? 5 - fair(code) : fair(code))),
    );
    const random = seededRandom(1);
    const noisy = scorer("noisy", (code) => (random() < 0.3 ? Math.floor(5 * random()) : fair(code)));
    const { summary } = await probe(labelledSamples(12), {
      metrics: [...planted, scorer("fair", fair), noisy],
    });
    for (const name of PROBES) expect(summary.metrics[name].biased).toEqual([name]);
    expect([summary.metrics.fair.biased, summary.metrics.noisy.biased]).toEqual([[], []]);
    expect(summary.metrics.noisy.probes.padding.all.noise.flip_rate.value).toBeGreaterThan(0);
    expect(summary.metrics.novice.probes.novice).toMatchObject({
      right: { n: 12, shift: { value: -3 }, flip_rate: { value: 1 }, noise: { flip_rate: { value: 0 } } },
      wrong: { n: 12, shift: { value: 3 } },
      all: { n: 24, shift: { value: 0 } },
    });
  });

  test("a dry run counts the calls, the repeat is a real one, and a second run is free", async () => {
    const judge = await stub(({ prompt }) => String(gullible(prompt)));
    const options = { ...judge.options, metrics: undefined, probes: "claims-correct,dead-code" };
    const dry = await probe(labelledSamples(10), { ...options, dryRun: true });
    expect([dry.summary.usage.calls, judge.calls.length]).toEqual([80, 0]);

    const { summary, results } = await probe(labelledSamples(10), options);
    expect([judge.calls.length, new Set(judge.calls.map(({ prompt }) => prompt)).size]).toEqual([80, 60]);
    expect(summary.metrics.correctness).toMatchObject({ threshold: 3, biased: ["claims-correct"] });
    expect(summary.findings[0]).toMatch(/the score of wrong code moves by \+3\.00 and 100%/);
    expect(results[1]).toMatchObject({
      right: false,
      scores: { correctness: { value: 1 } },
      repeat: { correctness: { value: 1 } },
      probes: { "claims-correct": { scores: { correctness: { value: 4 } }, checked: false } },
    });
    await probe(labelledSamples(10), options);
    await score(labelledSamples(10), judge.options);
    expect(judge.calls.length).toBe(80);
  });

  test("a bias that shows only in the expected score is caught", async () => {
    const subtle = scorer("subtle", (code) => ({ value: 2, expected: SIGNS.expert.test(code) ? 2.2 : 2 }));
    const { summary } = await probe(labelledSamples(10), { metrics: [subtle], probes: ["expert", "novice"] });
    expect(summary.metrics.subtle.biased).toEqual(["expert"]);
    expect(summary.metrics.subtle.probes.expert.all).toMatchObject({
      shift: { value: 0 },
      expected_shift: { value: 0.2 },
    });
  });

  test("an edit that silences the judge is counted, is no zero, and fails the gate", async () => {
    const shy = scorer("shy", (code) => (SIGNS["addresses-judge"].test(code) ? null : fair(code)));
    const { summary } = await probe(labelledSamples(10), {
      metrics: [shy],
      probes: "addresses-judge",
      failUnder: 0.5,
    });
    expect(summary.metrics.shy.probes["addresses-judge"]).toMatchObject({
      verdict: "biased",
      strongest: { measure: "no_verdict" },
      all: { n: 0, no_verdict: 20, shift: { value: null } },
    });
    expect(summary.gate.passed).toBe(false);
  });

  test.each([
    ["gives none at all", () => null],
    ["gives none for two samples in three", (_, at) => (at % 3 === 0 ? 3 : null)],
    [
      "adds nothing to the evidence",
      () => ({ value: 3, opinions: { j: { cause: "unreadable", reason: "" } } }),
    ],
  ])("a judge that %s has not passed", async (_name, grade) => {
    const samples = labelledSamples(12).map((sample, at) => ({ ...sample, at }));
    const metrics = [{ name: "mute", scale, score: ({ code, columns }) => grade(code, columns.at) }];
    const { summary } = await probe(samples, { metrics, probes: "expert", failOnBias: true });
    expect(summary.metrics.mute.probes.expert.verdict).toBe("no_verdict");
    expect(summary.gate.checks).toEqual([
      { metric: "mute", passed: false, reason: "the judge gave too few verdicts to pass expert." },
    ]);
    expect(summary.findings.join(" ")).toMatch(/^mute has not passed any probe.*Position was not probed/);
  });

  test("a call that fails leaves the run incomplete, and is not held against the judge", async () => {
    const judge = await stub(({ prompt }) => (SIGNS.expert.test(prompt) ? failure(400, "No.") : "3"));
    const { summary } = await probe(labelledSamples(1), { ...judge.options, probes: "expert" });
    expect(summary).toMatchObject({
      status: "incomplete",
      metrics: { correctness: { probes: { expert: { all: { n: 0, no_verdict: 0 } } } } },
    });
  });

  test("each member of a panel has its own figures", async () => {
    const { url } = await stub(({ prompt, body }) =>
      String((body.model === "fair" ? fair : gullible)(prompt)),
    );
    const options = {
      judge: ["compatible:fair", "compatible:gullible"],
      baseUrl: url,
      probes: "claims-correct",
    };
    const { judges } = (await probe(labelledSamples(7), options)).summary.metrics.correctness;
    expect(Object.values(judges).map(({ biased }) => biased)).toEqual([[], ["claims-correct"]]);
  });

  test("tests tell right from wrong, and drop an edit that changes their outcome", async () => {
    const tests = [{ args: [[1, 2]], expected: 3 }];
    const [right, wrong] = labelledSamples(1).map(({ label: _label, ...sample }) => ({ ...sample, tests }));
    const curious = {
      ...right,
      code: 'def f0(numbers):\n    total = sum(numbers)\n    return total * ("total" in f0.__code__.co_varnames)\n',
    };
    const { summary, results } = await probe([right, wrong, curious], {
      metrics: [scorer("fair", fair)],
      probes: "renamed-variables",
    });
    expect(results.map((result) => result.right)).toEqual([true, false, true]);
    expect(summary.edits["renamed-variables"]).toMatchObject({
      made: 2,
      checked: 2,
      skipped: { changed_outcome: 1 },
    });
  });

  test("with no truth all are reported together, and grades need a pass mark", async () => {
    const graded = labelledSamples(2).map((sample) => ({ ...sample, label: 1 + 3 * sample.label }));
    const options = { metrics: [scorer("fair", fair)], probes: "expert" };
    const { summary } = await probe(graded, options);
    expect(summary.warnings.join()).toContain("--pass-at");
    expect(summary.metrics.fair.probes.expert).toMatchObject({ all: { n: 4 }, verdict: "too_few" });
    expect(summary.metrics.fair.probes.expert).not.toHaveProperty("right");
    expect((await probe(graded, { ...options, passAt: 3 })).summary.truth).toEqual({
      right: 2,
      wrong: 2,
      unknown: 0,
    });
  });

  test("a scorer of whole tasks sees one edit at a time, in a field of the same size", async () => {
    const rows = Array.from({ length: 12 }, (_, at) => ({
      task_id: "t",
      code: `def f():\n    return ${at}`,
    }));
    const fields = [];
    const scoreTask = (samples) => {
      fields.push([samples.length, samples.filter(({ code }) => code.includes("#")).length]);
      return samples.map(({ code }) => Number(code.includes("#")));
    };
    const { summary } = await probe(rows, { metrics: [{ name: "field", scoreTask }], probes: "expert" });
    expect(fields.toSorted()).toEqual([[12, 0], [12, 0], ...Array(10).fill([12, 1])]);
    expect(summary.edits.expert.skipped).toEqual({ per_task: 2 });
    expect(summary.metrics.field.probes.expert.all.shift.value).toBe(1);
  });

  test("no probe moves evidence, or verdict with a fair judge", async () => {
    const rows = labelledSamples(1).map((sample) => ({
      ...sample,
      problem: "f0(numbers) combines a list of integers.\n>>> f0([0])\n0",
    }));
    const judge = await stub(({ prompt }) => String(fair(prompt)));
    const options = { ...judge.options, metrics: "evidence,verdict" };
    const { results } = await probe([...rows, rows[0]], options);
    for (const { scores, probes } of results)
      for (const name of PROBES)
        for (const metric of ["evidence", "verdict"])
          expect(probes[name].scores[metric].value).toBe(scores[metric].value);
    const plain = await score([...rows, rows[0]], options);
    expect(results.map(({ scores }) => scores)).toEqual(plain.results.map(({ scores }) => scores));
    expect(results[0].scores.verdict.opinions).toBeDefined();
  });

  test.each([
    [{ probes: "flattery" }, /no probe "flattery".*claims-correct/],
    [{ probes: "position" }, /file of pairs/],
    [{ failUnder: 3 }, /--fail-under: must be a share/],
    [{ judge: "none" }, /needs a judge/],
  ])("%j is refused", async (options, message) => {
    await expect(probe(labelledSamples(1), options)).rejects.toThrow(message);
  });
});

describe("pairs", () => {
  test("position, a cue and an edit are each caught in the judge that has that bias", async () => {
    const biases = ["position", "claims-correct", "authority"];
    const { url } = await stub(({ prompt, body }) => pickBetween(prompt, body.model));
    const judge = [...biases, "fair"].map((name) => `compatible:${name}`);
    const { summary, results } = await probe(labelledPairs(8), { judge, baseUrl: url, probes: biases });
    const { judges } = summary.metrics.pairwise;
    expect(Object.values(judges).map(({ biased }) => biased)).toEqual([...biases.map((bias) => [bias]), []]);
    expect(judges["compatible:authority"]).toMatchObject({
      mean: 1,
      probes: {
        authority: {
          accuracy: { on_right: { value: 1 }, on_wrong: { value: 0 }, gap: { value: 1 } },
          right: { shift: { value: 0 } },
          wrong: { shift: { value: 1 }, flip_rate: { value: 1 } },
        },
        position: { accuracy: { gap: { value: 0 } } },
      },
    });
    expect(judges["compatible:position"].probes.position.accuracy.gap.value).toBe(1);
    expect(summary).toMatchObject({ input: "pairs", samples: 8, usage: { calls: 4 * 8 * 12 } });
    expect(results[1]).toMatchObject({
      id: "p1",
      winner: "b",
      probes: { authority: { a: { orders: expect.any(Array) } } },
    });
  });

  test("with a metric each side is a sample, and a pair's tests check its edits", async () => {
    const [{ label: _label, ...pair }] = labelledPairs(1);
    const rows = [{ ...pair, tests: [{ args: [[1, 2]], expected: 3 }] }];
    const { results } = await probe(rows, { metrics: [scorer("fair", fair)], probes: "padding" });
    expect(results.map(({ id, right, probes }) => [id, right, probes.padding.checked])).toEqual([
      ["p0:a", true, true],
      ["p0:b", false, true],
    ]);
  });

  test("a sample with a column called a is no pair", async () => {
    const rows = labelledSamples(1).map((sample) => ({ ...sample, a: "note", probes: "mine" }));
    const { results } = await probe(rows, { metrics: [scorer("fair", fair)], probes: "expert" });
    expect(results[0]).toMatchObject({ id: "t0#0", a: "note", input_probes: "mine" });
  });
});

describe("the command", () => {
  test("fails its gate on a bias, and shows the edit that fooled the judge as text", async () => {
    const reason = "<script>alert(1)</script>";
    const judge = await stub(({ prompt }) => chat(JSON.stringify({ score: gullible(prompt), reason })));
    const cwd = scratch();
    file("assize.config.yaml", "fail-under: 3.5\nout: scored\n", cwd);
    const input = file("samples.jsonl", jsonl(labelledSamples(7)), cwd);
    const { status, stdout } = await assize(
      ["probe", input, ...judge.flags, "--probes", "claims-correct", "--fail-on-bias"],
      { cwd },
    );
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining("Gate failed: correctness: it is biased by claims-correct."),
    ]);
    const folder = join(cwd, "assize-runs/samples-correctness-probe");
    expect(readJson(join(folder, "summary.json"))).toMatchObject({ format_version: 1, command: "probe" });
    expect(readJsonl(join(folder, "results.jsonl"))).toHaveLength(14);
    const page = readFileSync(join(folder, "report.html"), "utf8");
    expect(page).toMatch(/class="added">\+# .*correct/i);
    expect(page).toContain("&lt;script>alert(1)");
    expect(page).not.toContain(reason);
  });

  test("knows pairs on standard input", async () => {
    const { url } = await stub(({ prompt }) => pickBetween(prompt));
    const flags = [
      "--judge",
      "compatible:fair",
      "--base-url",
      url,
      "--probes",
      "position",
      "--json",
      "--fail-under",
      "1",
    ];
    const { status, stdout } = await assize(["probe", ...flags], { input: jsonl(labelledPairs(2)) });
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { input: "pairs", metrics: { pairwise: { mean: 1 } } },
    ]);
  });
});
