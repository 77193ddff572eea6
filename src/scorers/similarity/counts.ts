export type Counts<T> = Map<T, number>;

/** The items hold no spaces, so joining with one keeps n-grams apart. */
export function ngramsOf(items: string[], order: number): Counts<string> {
  const counts: Counts<string> = new Map();
  for (let at = 0; at + order <= items.length; at++) {
    let ngram = items[at] as string;
    for (let next = 1; next < order; next++) ngram += ` ${items[at + next]}`;
    counts.set(ngram, (counts.get(ngram) ?? 0) + 1);
  }
  return counts;
}

/** How many items of `counts` are matched, each at most as often as one of the `others` has it. */
export function clippedMatches<T>(counts: Counts<T>, others: Counts<T>[]): number {
  let matches = 0;
  for (const [item, times] of counts) {
    let most = 0;
    for (const other of others) most = Math.max(most, other.get(item) ?? 0);
    matches += Math.min(times, most);
  }
  return matches;
}
