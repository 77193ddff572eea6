/** What a language brings to a team's house rules: a linter, and the topics that such rules speak of. */
import type { Selector } from "../../syntax/select.js";

export interface LintRule {
  /** As the linter spells it. */
  lint: string;
  options?: unknown;
  /** Only the findings with such a message count. */
  saying?: RegExp;
  /** Only the findings on a line of what this selector finds count. */
  within?: string;
}

/** One way to find lines: a linter's rule, a selector of `syntax/select.ts`, code with holes, a run of tokens, or words in a comment. */
export type Probe = LintRule | Selector | { pattern: string } | { tokens: string } | { comment: RegExp };

export interface Offence {
  line: number;
  reason: string;
}

export interface Linter {
  /** In a comment, the part that switches rules off. It is taken out before `run`. */
  directive: RegExp;
  /** Each rule's findings, or `undefined` if the linter cannot read the code. */
  run(code: string, rules: LintRule[]): Offence[][] | undefined;
  /** Why the rule, with its options, cannot be run. */
  complain(rule: LintRule): string | undefined;
}

export interface LinterEntry {
  /** The key by which a list of rules names it. */
  name: string;
  /** Names that can only be one of its rules, and so need no key. */
  evidentRule: RegExp;
  open(): Promise<Linter>;
}

/**
 * How people speak of a topic. Each text is a regular expression that ignores case. In it, a space also stands for a
 * hyphen or for nothing, and a word may end in -s, -ed or -ing. `a & b` needs both, in any order, and `||` parts whole
 * alternatives. A sentence matches only if it has no other words than these, `also`, and fillers such as "must".
 */
export interface Phrases {
  /** In a sentence that says no. */
  ban?: string;
  /** In one that does not. */
  want?: string;
  /** Beside a number that is an upper limit. */
  limit?: string;
  /** In "use this, not that", where neither half says it alone. */
  over?: [good: string, bad: string];
  /** What to use in place of the banned thing. */
  remedy?: string;
  also?: string;
}

export interface Search {
  /** What was found, as a noun phrase. */
  name: string;
  breaks: Probe[];
  /** What these find may or may not break the rule, and is left to the judge. */
  doubts?: Probe[];
  /** Another block of the answer may use or define a name, so that a finding in one of several is a doubt. */
  needsWhole?: boolean;
}

/** A search, one for each limit, or a rule in words that every language's checks understand, with `#` for the limit. */
export type Topic = Phrases & (Search | { upTo(most: number): Search } | { means: string });

/** A thing that a rule may ask anything of. `words` are written as `Phrases` are. */
export interface Subject {
  name: string;
  words: string;
  found: Probe[];
}
