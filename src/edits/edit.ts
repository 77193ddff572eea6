/** One set of edits on the syntax tree serves `probe`, the mutants of `reduce`, and `synthesize`. */
import type { Language } from "../languages/language.js";
import type { Splice } from "../syntax/splice.js";

/** A whole program, not a chat reply. */
export interface Editable {
  source: string;
  /** One without the part `edits` has no variants. */
  language: Language;
  /** Its name and the way it is called never change. */
  entryPoint?: string;
}

/** A program after one edit. It parses, and differs from its parent. */
export interface Variant {
  source: string;
  /** The parent's first line that changed, from 1. */
  line: number;
  /** What changed, such as "`<` became `<=`". */
  change: string;
}

export interface EditTraits {
  /** In kebab case, such as "negate-condition". */
  name: string;
  description: string;
  /** False for an edit that plants a fault. Only tests can confirm either. */
  keepsBehaviour: boolean;
}

/** One place where an edit applies, and what it does there. */
export interface Site {
  change: string;
  splices: Splice[];
}
