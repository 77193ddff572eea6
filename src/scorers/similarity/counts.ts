import { numbering } from "../../base/lists.js";

const UNMATCHED = -1;

/**
 * For each order from 1, how many of the candidate's n-grams are matched, each at most as often as one reference has it.
 * An n-gram is a number, made from that of the shorter one which it extends, so no text is ever joined.
 */
export function clippedMatches<T>(candidate: T[], references: T[][], orders = 1): number[] {
  const numberOf = numbering<T>();
  const texts = [candidate, ...references].map((items) => items.map(numberOf));
  const ngrams = texts.map(({ length }) => new Int32Array(length));
  return Array.from({ length: orders }, (_, shorter) => {
    const numbers = new Map<number, number>();
    const [own, ...others] = texts.map((items, text) => {
      const starting = ngrams[text] as Int32Array;
      const counts = new Int32Array(candidate.length);
      for (let at = 0; at + shorter < items.length; at++) {
        if (starting[at] === UNMATCHED) continue;
        const key = (items[at + shorter] as number) * candidate.length + (starting[at] as number);
        let ngram = numbers.get(key);
        if (ngram === undefined && text === 0) {
          ngram = numbers.size;
          numbers.set(key, ngram);
        }
        starting[at] = ngram ?? UNMATCHED;
        if (ngram !== undefined) (counts[ngram] as number)++;
      }
      return counts;
    }) as [Int32Array, ...Int32Array[]];
    let matches = 0;
    for (let ngram = 0; ngram < numbers.size; ngram++) {
      let most = 0;
      for (const counts of others) most = Math.max(most, counts[ngram] as number);
      matches += Math.min(own[ngram] as number, most);
    }
    return matches;
  });
}
