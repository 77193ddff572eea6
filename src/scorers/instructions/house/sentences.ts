/** The parts of a rule that has several sentences or clauses, and what a part that is no rule is there for. */
import { masked } from "./phrases.js";

const BREAK =
  /(?<!\b(?:e\.g|i\.e|etc|vs))[.;:!] | ?[—–] ?| --? | (?:->|→) |(?<!\b(?:without|unless) .*|\b(?:when|for|in|by)),? (?=describing|explaining|that (?:describes|explains) )|, and (?=(?:avoid|never|do not|no) )|, (?:so |just )?(?=(?:use|prefer|always|return|raise|throw|they|it|we|do not|that is)\b)/gi;
/** Words that let something pass after all. */
const EXCUSE =
  /\b(?:except|exceptions? (?:is|are)|unless|exempt|excepted|fine|ok(?:ay)?|allowed|acceptable|permitted|tolerated|welcome|may|optional|but|however|apart from|other than|outside|appl(?:y|ies)|only (?:in|for|when|if)|does not count|can (?:use|keep|stay|be|have))\b/i;
const DEMAND =
  /\b(?:must|should|shall|never|always|avoid|required?|needs? (?:to|an?)|at (?:most|least)|max|(?:camel|pascal|snake|kebab)[_ -]?case)\b|^(?:no|do not|also|and|every\w*|all|each|describing|explaining|that (?:describes|explains))\b|\d/i;
const ORDER =
  /^(?:keep|add|write|make|ensure|document|test|limit|follow|validate|check|handle|name|sort|close|annotate|include|run|explain|split|log)\b/i;
const REMEDY = /^(?:(?:always|just|we) )?(?:(?:use|prefer|reach for|go through)\b|write `)|\binstead\b/i;
const BACKGROUND =
  /^(?:we (?:only )?(?:support|target|run|are on)|it (?:was|has been)|they (?:were|have been))\b/i;
const REPEAT =
  /^(?:do not|never) (?:use|import|call|add|do|write) (?:it|them|this|that)$|^(?:no exceptions|ever|never|always|period)$/i;

export interface Part {
  words: string;
  /** The sign before it. */
  joint: string;
  start: number;
}

export function partsOf(text: string): Part[] {
  const breaks = [...masked(text).matchAll(BREAK)];
  return [undefined, ...breaks].map((each, at) => {
    const start = each ? each.index + each[0].length : 0;
    return { words: text.slice(start, breaks[at]?.index), joint: each?.[0].trim() ?? "", start };
  });
}

/** A remark gives a reason, an example or a remedy, and changes nothing. `isAfterBan`: a remedy is likely. */
export function roleOf(
  { words, joint }: Omit<Part, "start">,
  isAfterBan: boolean,
): "remark" | "excuse" | "demand" | "unclear" {
  const shape = masked(words);
  if (REPEAT.test(shape) || BACKGROUND.test(shape)) return "remark";
  // What excuses may also demand.
  if (EXCUSE.test(shape))
    return /\b(?:must|should|always|never|needs?)\b|\d/i.test(shape) ? "unclear" : "excuse";
  if (isAfterBan && REMEDY.test(shape)) return "remark";
  if (DEMAND.test(isAfterBan && joint !== "." ? shape.replace(/^always /i, "") : shape)) return "demand";
  const isOwnSentence =
    joint === "." || (joint === ";" && /^(?:keep|add|write|make|ensure|document|test)\b/i.test(shape));
  return (ORDER.test(shape) || REMEDY.test(shape)) && (isOwnSentence || !isAfterBan) ? "demand" : "remark";
}
