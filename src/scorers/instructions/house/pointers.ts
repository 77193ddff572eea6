/** Bans that name their thing elsewhere: "`var` is hoisted, so avoid it", "do not sleep (`time.Sleep`)". */
import { isNegative, masked } from "./phrases.js";

const BACK =
  /(?:(?:[.;:,]| ?[—–]| -) ?(?:so )?(?:we |just |please )?(?:(?:do not|never) (?:use|import|call|write|add|commit|do)|avoid) (?:it|them|one|this|that)|, so do not$|(?:[.;:,]| ?[—–]| -) ?(?:so )?(?:it is|they are) (?:forbidden|banned|prohibited)| and (?:must|should) (?:not|never) be committed| and (?:(?:is |are )?(?:forbidden|banned|prohibited|discouraged)|(?:must|should) (?:(?:not|never) be (?:used|imported|called)|be avoided)))(?=$|[.;,] | [—–-]| (?:for|in|outside|unless|except) )/i;
/** After these, the subject goes on. */
const QUALIFIER =
  /^(?:in|inside|with|without|for|on|of|to|from|as|that|which|and|or|over|\w+(?:ing|ed)|`.*)$|,$/i;
const LIST = "`x*`(?:(?:,? (?:and|or) |, | ?/ ?)`x*`)*";
const IN_BRACKETS = new RegExp(`^(?:no|do not|never|avoid)(?: [\\w\`-]+){1,4} \\((${LIST})\\)`, "i");
/** A remedy, after a complaint that names no place. */
const INSTEAD =
  /(?<!\b(?:in|inside|for|when|if|on|only|not|never|no|forbidden|banned|may|allowed|except)\b.*)(?:[.;,]| ?[—–]| -) ?(?:so )?(?=(?:use|prefer) [^.;]* instead$)/i;
const LONGEST_SUBJECT = 7;

/** The plain bans that the sentence may stand for, the fullest first. */
export function bansPointedAt(text: string): string[] {
  const shape = masked(text);
  const [lead, list] = IN_BRACKETS.exec(shape) ?? [];
  if (lead && list)
    return [
      `Do not use ${text.slice(lead.length - list.length - 1, lead.length - 1)}${text.slice(lead.length)}`,
    ];
  const pronoun = BACK.exec(shape);
  const back = pronoun ?? INSTEAD.exec(shape);
  if (!back || /\b(?:fine|ok|must|should|but)\b/i.test(shape.slice(0, back.index))) return [];
  const words = text.slice(0, back.index).match(/(?:`[^`]*`|\S)+/g) ?? [];
  return words
    .slice(1, LONGEST_SUBJECT + 1)
    .flatMap((next, at) => (QUALIFIER.test(next) ? [] : words.slice(0, at + 1).join(" ")))
    .filter((subject) => !isNegative(subject) && !/^(?:use|prefer|always) /i.test(subject))
    .map((subject) => `Do not use ${subject}${pronoun ? text.slice(back.index + back[0].length) : ""}`)
    .reverse();
}

/** "Never ignore them", with each word or two of the sentence before in place of "them". */
export function withNouns(text: string, before: string): string[] {
  const words = /\b(?:it|them|they)\b/.test(text) ? (before.match(/(?:`[^`]*`|\S)+/g) ?? []) : [];
  return words
    .flatMap((word, at) => [word, words.slice(at, at + 2).join(" ")])
    .map((noun) => text.replace(/\b(?:it|them|they)\b/, () => noun));
}

/** In "no loops like `x`", the example narrows the ban, and so is not to be dropped. */
export function banOfExamples(text: string): string | undefined {
  const list = new RegExp(`(?<!,) (?:like|such as) (${LIST})$`).exec(masked(text))?.[1];
  return list && isNegative(text) ? `Do not use ${text.slice(-list.length)}` : undefined;
}
