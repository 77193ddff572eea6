/** The expected values come from SciPy, scikit-learn, statsmodels or the formulas themselves. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { statistics } from "../../src/index.js";
import { alpha, kappa } from "../../src/stats/agreement.js";
import { kendall, pearson, spearman } from "../../src/stats/association.js";
import { bestThreshold, confusionAt, mcc } from "../../src/stats/classification.js";
import { crossTable, reweigh } from "../../src/stats/cross-table.js";
import { mean, standardDeviation, sum } from "../../src/stats/describe.js";
import { twoSidedNormal } from "../../src/stats/paired-tests.js";
import { seededRandom } from "../../src/stats/random.js";

const Y = [0, 1, 2, 2, 3, 4, 5, 5];
const X = [1, 0, 3, 2, 3, 2, 5, 4];
const ITEMS = X.map((x, at) => [x, Y[at]]);
const positive = (values) => values.map((value) => value >= 3);
const GAPPY = Array.from({ length: 12 }, (_, item) =>
  ["123321412...", "1233224125.3", ".3332342251.", "12332441251."].map(
    (rater) => Number(rater[item]) || null,
  ),
);
const CALIBRATION = statistics.calibration(
  [0.1, 0.3, 0.35, 0.65, 0.7, 0.9, 0.95, 1],
  [0, 0, 1, 1, 0, 1, 1, 0].map(Boolean),
  5,
);
const judged = (ones, zeros, label) => [
  ...Array(ones).fill({ score: 1, label }),
  ...Array(zeros).fill({ score: 0, label }),
];
const ADJUSTED = statistics.roganGladen([...judged(600, 400), ...judged(90, 10, 1), ...judged(30, 70, 0)]);
const POWERED = statistics.predictionPowered([
  ...judged(14, 6),
  ...[1, 1, 0, 0, 1, 0, 1, 0].map((label, at) => ({ label, score: [1, 1, 1, 0, 1, 0, 1, 1][at] })),
]);
const { strengths } = statistics.bradleyTerry([
  [0, 7, 8],
  [3, 0, 6],
  [2, 4, 0],
]);

test.each([
  ["Pearson", statistics.pearson(X, Y), 0.8266],
  ["Spearman", statistics.spearman(X, Y), 0.8415],
  ["Kendall", statistics.kendall(X, Y), 0.6923],
  ["AUC", statistics.auc(X, positive(Y)), 0.875],
  ["MCC", statistics.mcc(positive(X), positive(Y)), 0.5],
  ["calibration error", CALIBRATION.ece, 0.20625],
  ["Brier", CALIBRATION.brier, 0.2684],
  ["kappa", statistics.kappa(X, Y), 0.2453],
  ["quadratic kappa", statistics.kappa(X, Y, "quadratic"), 0.8095],
  ["quadratic kappa with unused points", statistics.kappa([0, 1, 5, 5], [1, 0, 5, 1], "quadratic"), 0.5443],
  ["nominal alpha", statistics.alpha(ITEMS, "nominal"), 0.2857],
  ["ordinal alpha", statistics.alpha(ITEMS, "ordinal"), 0.8222],
  ["interval alpha", statistics.alpha(ITEMS, "interval"), 0.8204],
  ["nominal alpha with gaps", statistics.alpha(GAPPY, "nominal"), 0.7434],
  ["ordinal alpha with gaps", statistics.alpha(GAPPY, "ordinal"), 0.8154],
  ["interval alpha with gaps", statistics.alpha(GAPPY, "interval"), 0.8491],
  ["ICC", statistics.icc([...ITEMS, [1, null]]), 0.8293],
  ["pass@1", statistics.passAtK(10, 3, 1), 0.3],
  ["pass@5", statistics.passAtK(10, 3, 5), 0.9167],
  ["McNemar", statistics.mcnemar(10, 3), 0.0923],
  ["sign flips", statistics.signFlip([2, 1, 3, -1, 2]), 0.1875],
  ...[0.5971, 0.2453, 0.1576].map((value, at) => ["Bradley-Terry", strengths[at], value]),
  ["Rogan-Gladen", ADJUSTED.value, 0.5],
  ["its standard error", ADJUSTED.se, 0.0524],
  ["prediction-powered inference", POWERED.value, 0.45],
  ["its standard error", POWERED.se, 0.1945],
  ["the normal's tails", twoSidedNormal(1.959964), 0.05],
  ["its far tails, in millionths", twoSidedNormal(-4) * 1e6, 63.3425],
])("%s", (_name, value, expected) => {
  expect(value).toBeCloseTo(expected, 4);
});

test("all 27 draws of three tasks", () => {
  const table = crossTable([1, 1, 1, 0, 0, 1, 0, 1, 1], Array(9).fill(0));
  const means = Array.from({ length: 27 }, (_, draw) => {
    const times = new Float64Array(3);
    for (const place of [1, 3, 9]) times[Math.floor(draw / place) % 3]++;
    const { x, total } = reweigh(table, Int32Array.of(0, 0, 0, 1, 1, 2, 2, 2, 2), times);
    return x.totals[1] / total;
  });
  expect(mean(means)).toBeCloseTo(0.6432, 4);
  expect(standardDeviation(means) * Math.sqrt(26 / 27)).toBeCloseTo(0.2142, 4);
});

test("a table counts each row as often as its task, wherever the task's rows lie, and whichever tasks it last had", () => {
  const table = crossTable([1, 1, 1, 0, 1], [0, 0, 0, 0, 0]);
  const totals = (taskOfRow: Int32Array, times: Float64Array, weights?: number[]) => [
    ...reweigh(table, taskOfRow, times, weights).x.totals,
  ];
  const tasks = Int32Array.of(0, 1, 0, 1, 0);
  expect(totals(tasks, Float64Array.of(2, 10))).toEqual([10, 16]);
  expect(totals(tasks, Float64Array.of(1, 0))).toEqual([0, 3]);
  expect(totals(tasks, Float64Array.of(1, 0), [0.5, 1, 2, 1, 1])).toEqual([0, 3.5]);
  expect(totals(Int32Array.of(1, 1, 1, 0, 0), Float64Array.of(1, 0))).toEqual([1, 1]);
});

test("ranking by execution", () => {
  const [three, five] = [[true, true, true, false, false], Array(5).fill(true)];
  expect(statistics.testConsensus([three, three, five, three, three])).toEqual([6, 6, 5, 6, 6]);
  expect(statistics.outputConsensus(["1", "2", "1", null, null])).toEqual([2, 1, 2, 0, 0]);
});

test("Holm's correction, McNemar's test on many items, and a player who never loses", () => {
  expect(statistics.holm([0.04, 0.01, 0.03])).toEqual([0.06, 0.03, 0.06]);
  expect(statistics.mcnemar(1000, 1100)).toBeCloseTo(0.0307, 3);
  expect(
    statistics.bradleyTerry([
      [0, 3],
      [0, 0],
    ]),
  ).toEqual({ strengths: [0.875, 0.125], smoothed: true });
});

test("what is undefined is null", () => {
  const same = [0.1, 0.1, 0.1];
  expect(
    [
      ...["pearson", "spearman", "kendall"].flatMap((name) => [
        statistics[name](same, [1, 2, 3]),
        statistics[name]([1], [1]),
        statistics[name]([], []),
      ]),
      statistics.auc([1, 2], [true, true]),
      statistics.mcc([true, true], [true, false]),
      statistics.kappa(same, same),
      statistics.kappa(same, same, "quadratic"),
      statistics.alpha([same, same], "nominal"),
      statistics.icc([same, same]),
      statistics.passAtK(3, 1, 5),
      statistics.roganGladen([...judged(5, 5), ...judged(5, 5, 1), ...judged(5, 5, 0)]),
    ].filter((value) => value !== null),
  ).toEqual([]);
});

describe("on any data", () => {
  const rows = fc.array(
    fc.tuple(fc.integer({ min: -3, max: 6 }), fc.integer({ min: 0, max: 4 }), fc.integer({ min: 0, max: 3 })),
    { minLength: 2, maxLength: 30, size: "max" },
  );
  const column = (list, at) => list.map((row) => row[at]);
  const overPairs = (list, of) => sum(list.flatMap((a) => list.map((b) => of(a, b))));
  const expectSame = (value, expected) =>
    Number.isFinite(expected)
      ? expect(value).toBeCloseTo(expected, 9)
      : expect(value ?? Number.NaN).toBeNaN();

  test("Kendall's tau and AUC are what counting every pair gives", () => {
    fc.assert(
      fc.property(rows, (list) => {
        const sign = (at) => (a, b) => Math.sign(a[at] - b[at]);
        const untied = (at) => overPairs(list, (a, b) => Math.abs(sign(at)(a, b)));
        expectSame(
          statistics.kendall(column(list, 0), column(list, 1)),
          overPairs(list, (a, b) => sign(0)(a, b) * sign(1)(a, b)) / Math.sqrt(untied(0) * untied(1)),
        );
        const isPair = (a, b) => Number(a[1] >= 3 && b[1] < 3);
        expectSame(
          statistics.auc(column(list, 0), positive(column(list, 1))),
          overPairs(list, (a, b) => (isPair(a, b) * (sign(0)(a, b) + 1)) / 2) / overPairs(list, isPair),
        );
      }),
    );
  });

  test("weighing a row is the same as repeating it", () => {
    fc.assert(
      fc.property(rows, (list) => {
        const measure = (table) => [
          kendall(table),
          pearson(table),
          spearman(table),
          ...Object.values(kappa(table)),
          ...Object.values(alpha(table)),
        ];
        const repeated = list.flatMap((row) => Array(row[2]).fill(row));
        const expected = measure(crossTable(column(repeated, 0), column(repeated, 1)));
        for (const [at, value] of measure(
          crossTable(column(list, 0), column(list, 1), column(list, 2)),
        ).entries())
          expectSame(value, expected[at]);
      }),
    );
  });

  test("no threshold beats the best one", () => {
    fc.assert(
      fc.property(rows, (list) => {
        const table = crossTable(column(list, 0), positive(column(list, 1)).map(Number));
        const all = column(list, 0)
          .map((threshold) => mcc(confusionAt(table, threshold)))
          .filter(Number.isFinite);
        expectSame(mcc(confusionAt(table, bestThreshold(table))), Math.max(...all));
      }),
    );
  });
});

test("the advised number of labels about halves the interval", () => {
  const random = seededRandom(1);
  const samples = Array.from({ length: 60_000 }, () => Number(random() < 0.4)).map((label) => ({
    label,
    score: random() < 0.85 ? label : 1 - label,
  }));
  const withLabels = (n) =>
    statistics.predictionPowered(
      samples.map((sample, at) => (at < n ? sample : { score: sample.score })),
      "tuned",
    );
  const first = withLabels(500);
  expect(withLabels(500 + first.moreLabelsToHalve).se / first.se).toBeCloseTo(0.5, 1);
});
