import { afterReasoning } from "../replies/chat/final-answer.js";
import type { Odds, Reply } from "./model.js";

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

export function hasThought({ text, reasoning, usage }: Reply): boolean {
  return (
    Boolean(reasoning?.trim() || usage.reasoning) || !afterReasoning(text).includes(text.trim().slice(0, 20))
  );
}

/** Servers give the probabilities of a thought's tokens too, and a draft there says nothing of the verdict. */
export function withOddsOfAnswer(reply: Reply): Reply {
  if (!reply.odds || !hasThought(reply)) return reply;
  const answer = afterReasoning(reply.text).trim();
  return { ...reply, odds: reply.odds.filter((odds) => standsIn(answer, odds)) };
}

/** All markers that close a thought end in one of these. */
const END_OF_THOUGHT = /(?:[>\]▷]|final)\s*/g;

function standsIn(answer: string, { before, token }: Odds): boolean {
  const text = before + token;
  // Near the answer's start, the text before a token reaches back into the thought.
  const starts = [...before.matchAll(END_OF_THOUGHT)].map(({ index, 0: end }) => index + end.length);
  return (
    (before.length === CONTEXT_LENGTH && answer.includes(text.trim())) ||
    [0, ...starts].some((start) => answer.startsWith(text.slice(start).trim()))
  );
}
