import { escapeRegExp } from "../../base/text.js";
import type { RubricScale } from "./scale.js";
import type { Stated } from "./stated-value.js";

/** How plainly a place in a reply is the verdict. */
export const RANK = { inPassing: 1, labelled: 2, ownLine: 3, final: 4 };
export const SCORE_WORDS = ["score", "rating", "grade", "verdict"];
/** Enough to see a value and the words after it. */
export const LOOK_AHEAD = 120;

export interface Wanted {
  scale: RubricScale;
  /** What the judge may call the score: the rubric's name, or a dimension's. */
  name: string;
  /** One of several scores, so only its own name marks it. */
  isDimension?: boolean;
}

export interface Reading {
  stated: Stated;
  /** From the JSON object that held the score. */
  reason?: string;
}

/** One place where a reply states a score. */
export interface Statement extends Reading {
  rank: number;
  at: number;
}

export function anyName(names: string[]): string {
  return `(?:${names.map((name) => escapeRegExp(name).replace(/[\s_-]+/g, "[\\s_-]?")).join("|")})`;
}

/** What a judge may call a yes-or-no verdict. */
export function verdictWords({ labels }: RubricScale): string[] {
  return Object.keys(labels ?? {}).some((label) => /^(yes|pass|true)$/i.test(label))
    ? ["correct", "is correct", "pass", "passes", "passed"]
    : [];
}
