import { clippedMatches } from "./counts.js";

const HIGHEST_ORDER = 6;

/** The F2 score of n-grams of code points, without white space. */
export function chrf(candidateText: string, referenceText: string): number {
  const candidate = [...candidateText.replace(/\s+/g, "")];
  const reference = [...referenceText.replace(/\s+/g, "")];
  const orders = Math.min(HIGHEST_ORDER, candidate.length, reference.length);
  let precision = 0;
  let recall = 0;
  for (const [at, matches] of clippedMatches(candidate, [reference], orders).entries()) {
    const order = at + 1;
    precision += matches / (candidate.length - order + 1);
    recall += matches / (reference.length - order + 1);
  }
  return precision === 0 ? 0 : (5 * precision * recall) / (4 * precision + recall) / orders;
}
