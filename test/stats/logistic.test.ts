import fc from "fast-check";
import { expect, test } from "vitest";
import { fitLogistic, logit, sigmoid } from "../../src/stats/logistic.js";

const between = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((tenths) => tenths / 10);

test("a binary column gets the log odds ratio of its table", () => {
  const fit = fitLogistic([[0], [0], [1], [1]], [1, 0, 1, 0], { l2: 0, weights: [10, 30, 40, 10] });
  expect(fit.intercept).toBeCloseTo(logit(0.25), 5);
  expect(fit.coefficients[0]).toBeCloseTo(Math.log(12), 5);
});

test("the penalised loss has no slope at the fit, whatever the rows, offsets and weights", () => {
  const point = fc.record({
    row: fc.tuple(between(-9, 9), between(0, 1), fc.constant(1)),
    label: fc.constantFrom(0, 1),
    offset: between(-8, 8),
    weight: between(0, 5),
  });
  const property = fc.property(fc.array(point, { minLength: 1 }), between(0.1, 10), (points, l2) => {
    const column = (name) => points.map((each) => each[name]);
    const fit = fitLogistic(column("row"), column("label"), {
      l2,
      offsets: column("offset"),
      weights: column("weight"),
    });
    const predict = (row, offset) =>
      sigmoid(row.reduce((total, value, at) => total + value * fit.coefficients[at], offset + fit.intercept));
    const slope = (valueIn) =>
      points.reduce(
        (total, { row, label, offset, weight }) =>
          total + weight * valueIn(row) * (predict(row, offset) - label),
        0,
      );
    expect(slope(() => 1)).toBeCloseTo(0, 3);
    for (const [at, value] of fit.coefficients.entries())
      expect(slope((row) => row[at]) + l2 * value).toBeCloseTo(0, 3);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("lists that do not match are refused", () => {
  expect(() => fitLogistic([[1]], [1, 0], { l2: 1 })).toThrow("one label");
  expect(() => fitLogistic([[1], [Number.NaN]], [1, 0], { l2: 1 })).toThrow("finite");
});
