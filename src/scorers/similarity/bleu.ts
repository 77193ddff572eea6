import { mean } from "../../stats/describe.js";
import { clippedMatches } from "./counts.js";

const HIGHEST_ORDER = 4;

/** Sentence BLEU of tokens. Smoothing gives the k-th order without a match 1 / 2^k of a match. */
export function bleu(candidate: string[], references: string[][], { smooth = true } = {}): number {
  const logPrecisions: number[] = [];
  let unmatchedOrders = 0;
  const orders = Math.min(HIGHEST_ORDER, candidate.length);
  for (const [at, matches] of clippedMatches(candidate, references, orders).entries()) {
    const order = at + 1;
    if (matches === 0 && (order === 1 || !smooth)) return 0;
    logPrecisions.push(Math.log((matches || 2 ** -++unmatchedOrders) / (candidate.length - order + 1)));
  }
  return candidate.length === 0 ? 0 : Math.exp(mean(logPrecisions)) * brevityPenalty(candidate, references);
}

/** Against the reference nearest in length, and the shorter of two as near. */
export function brevityPenalty({ length }: string[], references: string[][]): number {
  const [nearest = 0] = references
    .map((reference) => reference.length)
    .sort((a, b) => Math.abs(a - length) - Math.abs(b - length) || a - b);
  return Math.min(1, Math.exp(1 - nearest / length));
}
