/** The most that one text may hold, so that no sample can stall a run. */
export const LIMITS = {
  characters: 250_000,
  /** For the algorithms whose time is the product of two lengths. */
  alignedItems: 10_000,
  parsedCharacters: 100_000,
  treeDepth: 500,
  encodedCharacters: 100_000,
  encodedTokens: 4096,
};

/** The sample is unscored, with the cause `too_long`. */
export class TooLong extends Error {}

export function checkSize(size: number, most: number, unit: string): void {
  if (size <= most) return;
  throw new TooLong(
    `The code or its reference has ${size.toLocaleString("en-US")} ${unit}, and this metric takes at most ${most.toLocaleString("en-US")}.`,
  );
}
