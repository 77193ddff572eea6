import type { Estimate } from "./clustered-mean.js";
import { mean, standardDeviation, Z_95 } from "./describe.js";

/** For one to five degrees of freedom, where the series below is too rough. */
const FIRST_QUANTILES = [12.706205, 4.302653, 3.182446, 2.776445, 2.570582];

/** The mean of independent differences, with Student's 95% interval. Unlike a bootstrap, it widens as it should when they are few. */
export function pairedMean(differences: readonly number[]): Estimate {
  if (differences.length === 0) return { mean: null, low: null, high: null };
  const centre = mean(differences);
  const spread = standardDeviation(differences);
  if (spread === undefined) return { mean: centre, low: null, high: null };
  const margin = (studentQuantile(differences.length - 1) * spread) / Math.sqrt(differences.length);
  return { mean: centre, low: centre - margin, high: centre + margin };
}

/** The 97.5% point of Student's t, by the Cornish-Fisher series (Abramowitz and Stegun, 26.7.5). */
function studentQuantile(freedom: number): number {
  const z = Z_95;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return (
    FIRST_QUANTILES[freedom - 1] ?? terms.reduce((total, term, power) => total + term / freedom ** power, 0)
  );
}
