/** Whether a model thinks before it answers, which decides its temperature, its token limit and its likely cost. */
import type { JudgeSpec } from "./judge-spec.js";
import type { ReasoningLevel } from "./model.js";

/** Families that think unless they are told not to, by a part of their names on any server. */
const THINKERS = [
  /\bo[134]\b/,
  /gpt-([5-9]|\d\d\b)/,
  /gpt-oss/,
  /claude-([a-z]+-)?[5-9]/,
  /gemini-(2\.5|[3-9]|(flash|pro)-latest)/,
  /qwen-?3|qwq/,
  /deepseek-(r|v[4-9])|\br1\b/,
  /glm-?(4\.[5-9]|[5-9])/,
  /kimi-k(2\.[5-9]|[3-9])/,
  /grok-(3-mini|[4-9]|code)/,
  /magistral|minimax-m|seed-oss|smollm3|think|reason/,
];
/** Members of those families that answer at once. */
const PLAIN =
  /no[n-]*(think|reason)|gpt-35|gpt-[\d.]+-chat|gpt-5\.[124](-mini|-nano|-[\d-]+)?$|2\.5-flash-lite|qwen-?3.*(coder|instruct)/;

/** The level that was asked for, or else the one at which the model is likely to run by itself. */
export function levelOfThinking(
  { provider, id }: JudgeSpec,
  asked: ReasoningLevel | undefined,
): ReasoningLevel {
  if (asked !== undefined) return asked;
  // The embedded judge turns thinking off unless it is asked for.
  if (provider === "local" || provider === "fake" || provider === "own") return "none";
  const name = id.toLowerCase();
  return THINKERS.some((family) => family.test(name)) && !PLAIN.test(name) ? "medium" : "none";
}
