import type { Odds } from "./model.js";

/** With less probability than this on the options, the model wanted to say something else, and the token means little. */
export const LEAST_MASS_ON_OPTIONS = 0.5;

const CONTEXT_LENGTH = 80;

/** The places in a reply's tokens where an option starts, as an answer rather than in passing. */
export function optionPositions(tokens: string[], options: string[]): { index: number; before: string }[] {
  const positions: { index: number; before: string }[] = [];
  let before = "";
  for (const [index, token] of tokens.entries()) {
    const word = bareToken(token);
    const startsOption = word !== "" && options.some((option) => option.toLowerCase().startsWith(word));
    if (startsOption && /(^|[:=>]|\b(is|of))[\s*"]*$/.test(before)) positions.push({ index, before });
    before = (before + token).slice(-CONTEXT_LENGTH);
  }
  return positions;
}

export function bareToken(token: string): string {
  return token.replace(/[\s"]/g, "").toLowerCase();
}

export interface TokenLogprobs {
  token: string;
  top: { token: string; logprob: number }[];
}

/** Keeps the probabilities at the answers' places only; those of a whole reply would swell the cache. */
export function oddsOf(tokens: TokenLogprobs[], options: string[]): Odds[] {
  return optionPositions(
    tokens.map(({ token }) => token),
    options,
  ).map(({ index, before }) => {
    const { token, top } = tokens[index] as TokenLogprobs;
    return {
      before,
      token,
      top: Object.fromEntries(top.map((entry) => [entry.token, Math.exp(entry.logprob)])),
    };
  });
}
