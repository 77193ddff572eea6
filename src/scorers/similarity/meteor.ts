import { stemmer } from "stemmer";
import { addToGroup } from "../../base/group-by.js";
import type { FindSynonyms } from "./wordnet.js";

/** No English word is longer, and the stemmer's patterns are slow on long runs of letters. */
const LONGEST_STEMMED = 100;

/** For each token of the candidate, the position of its partner in the reference. */
type Alignment = (number | undefined)[];

/** NLTK's METEOR of tokens: a mean weighted towards recall, less a penalty for matches that are scattered. */
export function meteor(candidate: string[], reference: string[], findSynonyms: FindSynonyms): number {
  const lower = (token: string): string => token.toLowerCase();
  const stem = (token: string): string => (token.length > LONGEST_STEMMED ? lower(token) : stemmer(token));
  const stems = [candidate.map(stem), reference.map(stem)] as const;
  const partners: Alignment = candidate.map(() => undefined);
  alignRest(partners, candidate.map(lower), reference.map(lower), (word) => [word]);
  alignRest(partners, ...stems, (word) => [word]);
  alignRest(partners, ...stems, findSynonyms);

  const matches = partners.filter((partner) => partner !== undefined).length;
  if (matches === 0) return 0;
  const runs = partners.filter(
    (partner, at) => partner !== undefined && partners[at - 1] !== partner - 1,
  ).length;
  const precision = matches / candidate.length;
  const recall = matches / reference.length;
  return ((precision * recall) / (0.9 * precision + 0.1 * recall)) * (1 - 0.5 * (runs / matches) ** 3);
}

/** From the candidate's end, gives each word without a partner the last free one among its equals. */
function alignRest(
  partners: Alignment,
  candidate: string[],
  reference: string[],
  equalsOf: (word: string) => string[],
): void {
  const taken = new Set(partners);
  const free = new Map<string, number[]>();
  for (const [at, word] of reference.entries()) if (!taken.has(at)) addToGroup(free, word, at);
  for (let at = candidate.length - 1; at >= 0; at--) {
    if (partners[at] !== undefined) continue;
    const last = Math.max(
      -1,
      ...equalsOf(candidate[at] as string).map((word) => free.get(word)?.at(-1) ?? -1),
    );
    if (last >= 0) partners[at] = free.get(reference[last] as string)?.pop();
  }
}
