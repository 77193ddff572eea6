/** From an instruction's words to what it asks. A sentence is understood whole or not at all: the rest is for the judge. */
import type { Wording } from "../../languages/parts/checks.js";
import { type Demand, joined } from "./demand.js";
import { readClause } from "./wording/clause.js";
import { readDefinition } from "./wording/definitions.js";
import { readLimit } from "./wording/limits.js";
import { readNamedThing } from "./wording/named-things.js";
import { readNaming } from "./wording/naming.js";
import { sentenceOfShortForm } from "./wording/short-form.js";
import { readUsage } from "./wording/usage.js";

/** No rule takes more to state, and the patterns stay quick. */
export const LONGEST_RULE = 1000;

export function recognise(text: string, wording: Wording = {}): Demand | undefined {
  if (text.length > LONGEST_RULE) return undefined;
  const whole = readSentence(text, wording);
  if (whole) return whole;
  const sentences = text.split(/; |\. (?=[A-Z])/);
  return sentences.length > 1
    ? joined(
        "all",
        sentences.map((each) => readSentence(each, wording)),
      )
    : undefined;
}

function readSentence(text: string, { rewordings }: Wording): Demand | undefined {
  const sentence = tidied(sentenceOfShortForm(text.trim()) ?? text);
  return (
    read(sentence) ??
    (rewordings && read(rewordings.reduce((words, [from, to]) => words.replace(from, to), sentence)))
  );
}

function read(sentence: string): Demand | undefined {
  const clause = readClause(sentence);
  return (
    readNamedThing(sentence) ??
    readUsage(clause) ??
    (clause.wanted ? readDefinition(clause.action) : undefined) ??
    readLimit(sentence) ??
    readNaming(sentence)
  );
}

function tidied(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\*\*(\w[^*]*)\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^([-*•]|\d+[.)]) /, "")
    .replace(/ ?(?:[.;]|!{1,3})$/, "")
    .replace(/^(please|(make sure|ensure)( that| to)?|be sure to) |,? please$/gi, "")
    .replace(/\bcan(no|')t\b/gi, "can not")
    .replace(/\b(do|does|must|should|is|are)n'?t\b/gi, "$1 not");
}
