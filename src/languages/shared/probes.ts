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
export const NESTING_WORDS = `${FUNCTIONS}|nest|block|level|deep|control flow|conditional|logic|loop|if|and|or|inside|within`;
export const SWALLOW = "swallow|silence|suppress|ignore|eat|hide";
export const GLOBALS =
  "global|module level|package level|top level & variable|state|mutable || global|package level & var || globals";
export const CONSTANTS_ARE_FINE =
  "(?:except(?: for)? )?constants(?: (?:are|is) (?:fine|ok|allowed))|(?:except(?: for)?|other than) constants";
