/** Reads the value that stands at one place in a reply, if it is one. */
import { escapeRegExp } from "../../base/text.js";
import { listPoints, type RubricScale } from "./scale.js";

export const NUMBER_WORDS = [
  "zero",
  "one",
  "two",
  "three",
  "four",
  "five",
  "six",
  "seven",
  "eight",
  "nine",
  "ten",
];
const DIGITS = String.raw`[-+]?(?:\d+(?:[.,]\d+)?|\.\d+)`;
export const NUMBER = `(?:${DIGITS}|(?:${NUMBER_WORDS.join("|")})\\b)`;
const VALUE = new RegExp(
  `^(${NUMBER})(?: ?(%)| *\\(?(?:/|out of(?: a possible)?|of(?= \\d)) *(${NUMBER})\\)?)?`,
  "i",
);
/** "0-4", "3 or 4", "0 to 4": a range chooses nothing. "3 - 2 cases fail" is a score and a remark. */
const RANGE_GOES_ON = new RegExp(`^(?:[-–]\\d| +(?:to|or) +${NUMBER}| *[-–] *\\d+ *(?:$|[\\n.,)]))`, "i");
const DECLINED = /^(?:n\/a|null|none|not applicable|unknown|undetermined)(?![\w ]{2})/i;
const SYNONYMS = [
  ["yes", "true", "pass", "correct"],
  ["no", "false", "fail", "incorrect"],
];

/** What follows a number that counts or measures something, as in "3 tests fail". The less marks a place, the less may follow. */
const NOT_A_SCORE = {
  labelled: /^(?:\w|-\p{L}| +(?:of|edge|test|unit|more|other|(?!(?:as|is|points|stars)\b)\p{Ll}+[^\Ws]s)\b)/u,
  sentence:
    /^(?:\w|-\p{L}| +(?!(?:because|since|as|for|is|seems|due|given|to|on|in|at|with|based|points?|stars?|overall|here|but|and|although|though|which)\b)\p{Ll})/u,
  bare: /^(?:\w|-\p{L}| +(?!(?:because|since|points?|stars?)\b)\p{Ll})/u,
};
export type Setting = keyof typeof NOT_A_SCORE;

/** A number on the scale, a number off it, or the judge's word that it gives none. */
export type Stated = number | "off the scale" | "declined";

/** `cutOff`: the reply was cut off, perhaps where `text` ends. */
export function statedValue(
  text: string,
  scale: RubricScale,
  setting: Setting,
  cutOff = false,
): Stated | undefined {
  const label = scale.labels && statedLabel(text, scale.labels, setting);
  if (label !== undefined) return label;
  if (DECLINED.test(text)) return "declined";
  const [whole, number, percent, denominator] = VALUE.exec(text) ?? [];
  if (whole === undefined || number === undefined) return undefined;
  const rest = text.slice(whole.length);
  if (RANGE_GOES_ON.test(rest) || NOT_A_SCORE[setting].test(rest)) return undefined;
  const isWord = /^\p{L}/u.test(number);
  if (isWord && denominator === undefined && /^ +(?!for\b|because\b)\p{L}/u.test(rest)) return undefined;
  const mayBeLonger =
    listPoints(scale)?.some(([answer]) => String(answer).startsWith(number) && String(answer) !== number) ??
    true;
  if (cutOff && mayBeLonger && /^\.?$/.test(rest)) return undefined;

  const value = toNumber(number);
  const top = percent ? 100 : denominator === undefined ? scale.max : toNumber(denominator);
  const isAllowed = scale.labels
    ? Object.values(scale.labels).includes(value)
    : value >= scale.min && value <= scale.max;
  // Adding 0 turns -0 into 0.
  return isAllowed && top === scale.max ? value + 0 : "off the scale";
}

function toNumber(text: string): number {
  const word = NUMBER_WORDS.indexOf(text.toLowerCase());
  return word >= 0 ? word : Number(text.replace(",", "."));
}

/** "No errors", "yes or no", "Correct: no" and "C++" open with a label, but do not choose it. */
const ENDS_A_LABEL = /^["']?(?:$|\n|[.,;!)\]}<]| ?[(–—]| -| (?:because|since|as|it)\b)/;

function statedLabel(text: string, labels: Record<string, number>, setting: Setting): number | undefined {
  const own = Object.entries(labels).sort(([a], [b]) => b.length - a.length);
  const borrowed = own.flatMap(([label, value]) =>
    (SYNONYMS.find((group) => group.includes(label.toLowerCase())) ?? []).map(
      (word) => [word, value] as const,
    ),
  );
  return [...own, ...borrowed].find(([word]) => {
    const rest = new RegExp(`^${escapeRegExp(word)}([\\s\\S]*)`, "i").exec(text)?.[1];
    return (
      rest !== undefined &&
      (ENDS_A_LABEL.test(rest) || (setting === "labelled" && /^(?: ?\||:| \p{Lu})/u.test(rest)))
    );
  })?.[1];
}
