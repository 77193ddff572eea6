/** Reads a rule as teams write them: with a remedy, a reason, a proviso, or a second rule in the same line. */
import type { Wording } from "../../../languages/parts/checks.js";
import { type Demand, joined, rulesOf } from "../demand.js";
import { LONGEST_RULE, recognise } from "../recognise.js";
import { sentenceOfShortForm } from "../wording/short-form.js";
import { readNamedRule } from "./named-rules.js";
import { Reader } from "./reader.js";
import { normalised } from "./spelling.js";

/** The search for a reading grows quickly with a sentence's length. */
const LONGEST_SEARCHED = 300;
const MOST_KEPT = 5000;
const NO_WORDING: Wording = {};

const kept = new WeakMap<Wording, Map<string, Demand | undefined>>();

/** Every sample has the same rules, so readings are kept. */
export function readHouseRule(text: string, wording: Wording = NO_WORDING): Demand | undefined {
  const known = kept.get(wording) ?? new Map<string, Demand | undefined>();
  kept.set(wording, known);
  if (known.size > MOST_KEPT) known.clear();
  if (!known.has(text)) known.set(text, readAfresh(text, wording));
  return known.get(text);
}

function readAfresh(text: string, wording: Wording): Demand | undefined {
  if (text.length > LONGEST_RULE) return undefined;
  const named = readNamedRule(text);
  if (named) return typeof named === "string" ? undefined : named;
  const plain = recognise(text, wording);
  // The short form has one reading. So has what must be defined, whose lists are not to be taken apart.
  const isExact =
    plain &&
    ((sentenceOfShortForm(text) && !/^(?:forbid|require) ?:/i.test(text)) ||
      rulesOf(plain).every((rule) => "name" in rule && rule.kind !== "library-function"));
  if (isExact || text.length > LONGEST_SEARCHED) return plain;
  const demand = new Reader(wording).read(normalised(sentenceOfShortForm(text) ?? text))?.demand;
  return demand ? withLinesOfFunctions(demand, text) : plain;
}

/** In "functions take at most 3 parameters and are at most 40 lines long", the second half alone would measure the file. */
function withLinesOfFunctions(demand: Demand, text: string): Demand | undefined {
  const isOfFunctions =
    /\b(?:func|method)/i.test(text) && !/\b(?:file|module|total|program|solution)/i.test(text);
  if (!isOfFunctions || demand.kind === "any") return demand;
  return joined(
    "all",
    rulesOf(demand).map((rule) =>
      rule.kind === "max-lines" ? { ...rule, kind: "max-function-lines" } : rule,
    ),
  );
}
