import fc from "fast-check";
import { expect, test } from "vitest";
import { ClusterSums, clusteredMean, resampledMeans } from "../../src/stats/clustered-mean.js";
import { mean, standardDeviation } from "../../src/stats/describe.js";
import { seededRandom } from "../../src/stats/random.js";

test("the resampled means match those of all 27 draws from three tasks", () => {
  const clusters = { sums: [3, 0, 3], counts: [3, 2, 4] };
  const means = [...resampledMeans(clusters, 1, 200_000)];
  expect(clusteredMean(clusters, 0).mean).toBeCloseTo(0.6667, 4);
  expect(mean(means)).toBeCloseTo(0.6432, 2);
  expect(standardDeviation(means)).toBeCloseTo(0.2142, 2);
});

test("too few tasks give null, not 0", () => {
  expect(clusteredMean({ sums: [], counts: [] }, 0)).toEqual({ mean: null, low: null, high: null });
  expect(clusteredMean({ sums: [6], counts: [2] }, 0)).toEqual({ mean: 3, low: null, high: null });
});

test("copies of a task's samples do not narrow the interval", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 2, maxLength: 12 }), (values) => {
      const once = clusteredMean({ sums: values, counts: values.map(() => 1) }, 0);
      expect(
        clusteredMean({ sums: values.map((value) => value * 16), counts: values.map(() => 16) }, 0),
      ).toEqual(once);
      expect(once.low <= once.mean && once.mean <= once.high).toBe(true);
    }),
  );
});

test("the interval covers the truth about 95% of the time when samples of a task go together", () => {
  const random = seededRandom(7);
  const covers = Array.from({ length: 400 }, (_, seed) => {
    const sums = Array.from({ length: 60 }, () => {
      const ease = random();
      return Array.from({ length: 10 }, random).filter((draw) => draw < ease).length;
    });
    const { low, high } = clusteredMean({ sums, counts: sums.map(() => 10) }, seed);
    return Number(low <= 0.5 && 0.5 <= high);
  });
  expect(mean(covers)).toBeGreaterThan(0.92);
  expect(mean(covers)).toBeLessThan(0.98);
});

test("the formula for many tasks agrees with the bootstrap", () => {
  const random = seededRandom(3);
  const counts = Array.from({ length: 5001 }, () => 1 + Math.floor(random() * 5));
  const sums = counts.map((count) => count * random());
  const width = ({ low, high }) => high - low;
  expect(
    width(clusteredMean({ sums, counts }, 0)) /
      width(clusteredMean({ sums: sums.slice(1), counts: counts.slice(1) }, 0)),
  ).toBeCloseTo(1, 1);
});

test("a named cluster is found again, between numbered ones", () => {
  const clusters = new ClusterSums();
  for (const cluster of ["a", 1, 1, "b", "a", 2, "a"]) clusters.add(cluster, 0.5);
  expect([clusters.counts, clusters.sums]).toEqual([
    [3, 2, 1, 1],
    [1.5, 1, 0.5, 0.5],
  ]);
});
