/** What the `instructions` metric adds to a score. */
import { isRecord } from "../base/text.js";

/** The verdict on one instruction. */
export interface Check {
  text: string;
  /** `null` when nothing could decide. */
  passed: boolean | null;
  /** An open check is the judge's, whether or not there was one. */
  by: "syntax" | "judge";
  reason: string;
  /** The line that decided it, counted from 1 in the answer as it was written, and its text. */
  line?: number;
  source?: string;
  /** Of a broken check: every line of the answer that breaks it. */
  lines?: number[];
  /** Of a patch in its repository: the new lines that break it. */
  breaches?: Breach[];
  /** The instruction's own type, or else the one of CodeIF's eight that fits, or "other". */
  type: string;
  /** The kind of rule that its words were read as. */
  rule?: string;
  depends_on?: number[];
  /** Each judge's verdict, for a panel. */
  judges?: Record<string, boolean | null>;
  /** One verdict per reply, when a single judge was asked several times. */
  repeats?: (boolean | null)[];
  /** With `--judge-only`: what the syntax tree says, where it can tell. */
  syntax?: { passed: boolean; reason: string; line?: number; source?: string };
}

export interface Breach {
  file: string;
  line: number;
  reason: string;
}

/** Two instructions that no answer can both follow, by their positions. */
export interface Conflict {
  between: [number, number];
  reason: string;
}

export const RATES = ["csr", "ssr", "rsr", "ccsr"] as const;
export type RateName = (typeof RATES)[number];

/** `value` is over the decided checks. `least` and `most` count the open ones as failed, and as passed. */
export type Rates = Record<RateName, { value: number | null; least: number; most: number }>;

export interface Checked {
  checks: Check[];
  rates: Rates;
  conflicts?: Conflict[];
  /** The instructions are CodeIF's alone. */
  codeif?: boolean;
  /** The language that the answer was read in, and the task's difficulty. Summaries group by them. */
  language?: string;
  difficulty?: string;
}

/** A user's scorer may have `checks` of another shape. */
export function isChecked<T extends Partial<Checked>>(score: T): score is T & Checked {
  return Array.isArray(score.checks) && RATES.every((name) => isRecord(score.rates?.[name]));
}
