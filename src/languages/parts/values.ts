/** How a language's own values stand to Assize's plain values. */
import { LOOSE, type Policy } from "../../values/policy.js";
import type { Notation } from "../../values/show-value.js";

export interface ValueRules {
  /** How values are shown to its users. */
  notation: Notation;
  /** The differences that its values cannot show. */
  equality: Policy;
  /** What an example's brackets may stand for where no type is declared. Other containers are passed as lists. */
  containers: ("tuple" | "set")[];
  /** Declared types bind nobody: `1` stays an integer for a float, and any function may return null. */
  typesAreHints?: boolean;
  /** An empty list may be written as null. */
  nullIsEmptyList?: boolean;
  /** It has `undefined` beside null. */
  hasUndefined?: boolean;
  /** Its users call a plain map an object. */
  mapsAreObjects?: boolean;
}

/** The values of JSON, which is all that is assumed of a language that says no more. */
export const PLAIN_VALUES: ValueRules = { notation: "json", equality: LOOSE, containers: [] };

export function valueRules(language: { values?: ValueRules }): ValueRules {
  return language.values ?? PLAIN_VALUES;
}
