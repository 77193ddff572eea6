/** How alike two texts are, by their runs of three tokens. */
import { tokensOf } from "../../scorers/similarity/tokens.js";

export function findTrigrams(text: string): Set<string> {
  const tokens = tokensOf(text);
  return new Set(tokens.slice(2).map((token, at) => `${tokens[at]} ${tokens[at + 1]} ${token}`));
}

/** The share of their trigrams that both have, from 0 to 1. */
export function jaccard(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const trigram of a) if (b.has(trigram)) shared++;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

/** The positions of `howMany` texts: `first`, and then each time the one farthest from its nearest chosen one. */
export function farthestFirst(texts: string[], first: number, howMany: number): number[] {
  const sets = texts.map(findTrigrams);
  const nearest = sets.map(() => 0);
  const chosen: number[] = [];
  for (let next = first; chosen.length < Math.min(howMany, texts.length); ) {
    chosen.push(next);
    const latest = sets[next] as Set<string>;
    nearest[next] = Number.POSITIVE_INFINITY;
    for (const [at, set] of sets.entries())
      nearest[at] = Math.max(nearest[at] as number, jaccard(set, latest));
    next = nearest.indexOf(nearest.reduce((a, b) => Math.min(a, b)));
  }
  return chosen;
}
