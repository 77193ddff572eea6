/** Short ways to write a topic's probes. */
import type { Probe } from "../parts/house-rules.js";

/** One probe for each of the names, which spaces part. */
export function lint(names: string, options?: unknown, saying?: RegExp): Probe[] {
  return names.split(" ").map((name) => ({ lint: name, options, saying }));
}

export function select(...selectors: string[]): Probe[] {
  return [{ select: selectors.join(", ") }];
}

export function comment(words: RegExp): Probe[] {
  return [{ comment: words }];
}

/** A selector of what stands inside more than `most` of `kinds`. */
export function nested(kinds: string, most: number): string {
  return Array.from({ length: Math.min(most, 20) + 1 }, () => `:matches(${kinds})`).join(" ");
}

// Phrases that the topics of several languages share.
export const FUNCTIONS = "function|func|method|def";
export const NESTING =
  "nest|nesting|depth|indentation|indent & level|deep|depth|nesting || nest|nesting & block|code|control flow|conditional";
export const NESTING_WORDS = `${FUNCTIONS}|nest|block|level|deep|control flow|conditional|logic|loop(?<=(?:and|or|/) ?loop)|loop(?=s? (?:and|or) )|if|for|while|/|and|or|inside|within`;
export const SWALLOW = "swallow|silence|suppress|ignore|eat|hide";
export const GLOBALS =
  "global|module level|package level|top level|(?:package|module|global) scope & variable|state|mutable || global|package level & var || globals";
export const CONSTANTS_ARE_FINE =
  "(?:except(?: for)? )?constants(?: (?:are|is) (?:fine|ok|allowed))|(?:except(?: for)?|other than) constants";
export const REASONED = "explanation|explanatory|explain|reason|justification|justify|description";
export const BOOLEAN_NAMES = {
  want: "boolean|bool & is_? & has_?(?! to) & or|/|like|such as|prefix",
  also: "variable|name|named|prefix|start|begin|or|and|/|like|etc|should_?|can_?|will_?|did_?",
};
/** A boolean with none of these prefixes breaks any team's list of them. */
export const FLAG_NAME = "/^_*(?:is|has|should|can|will|did|was|are|does)/i";
export const EARLY_RETURN = "early return|return early|guard clause|early exit";
export const SECRETS = {
  ban: "hard code & secret|password|credential|token|api key|key || secret|credential|password|api key & code|source|commit|committed|repo|repository",
  also: "secret|password|credential|token|api key|key|or|and|other|string|literal|connection string|embed|store",
  remedy: "env|environment|vault|config|setting",
};
export const MAGIC = {
  ban: "magic & number|value|constant|literal || unexplained|unnamed & number|numeric literal",
  want: "magic & number & extract|name|named || number|numeric literal & named constant",
  over: ["constant", "magic|numeric literal|literal number"] as [string, string],
  also: "other than (?:-1, )?0,? (?:and|or) 1|constant|named|into|number|value|extract|inline",
  remedy: "constant|name",
};
export const LOOP_COUNTERS =
  "(?:except|other than|outside)(?: for| of| as| in)? (?:short )?loop(?: counter| index| indices| variable)?";
