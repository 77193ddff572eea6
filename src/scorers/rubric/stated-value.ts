/** Reads the value that stands at one place in a reply, if it is one. */
import { escapeRegExp } from "../../base/text.js";
import { pointsOf, type RubricScale } from "./scale.js";

const NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const DIGITS = String.raw`[-+]?(?:\d+(?:[.,]\d+)?|\.\d+)`;
const NUMBER = `(?:${DIGITS}|(?:${NUMBER_WORDS.join("|")})\\b)`;
const VALUE = new RegExp(
  `^(${NUMBER})(?: ?(%)| *\\(?(?:/|out of(?: a possible)?|of(?= \\d)) *(${NUMBER})\\)?)?`,
  "i",
);
/** "0-4", "3 or 4", "0 to 4": a range chooses nothing. "3 - 2 cases fail" is a score and a remark. */
const RANGE_GOES_ON = new RegExp(`^(?:[-–]\\d| +(?:to|or) +${NUMBER}| *[-–] *\\d+ *(?:$|[\\n.,)]))`, "i");
/** "3 tests fail" counts something; "3 because…" is a score. */
const COUNTS_SOMETHING =
  /^(?:\w|-\p{L}| +(?!(?:because|since|as|for|is|seems|due|given|to|on|in|at|with|based|out|points?|stars?|overall|here|but|and|although|though|which)\b)\p{Ll})/u;
const DECLINED = /^(?:n\/a|null|none|not applicable|unknown|undetermined)(?![\w ]{2})/i;
const SYNONYMS = [
  ["yes", "true", "pass", "correct"],
  ["no", "false", "fail", "incorrect"],
];

/** A number on the scale, a number off it, or the judge's word that it gives none. */
export type Stated = number | "off the scale" | "declined";

/** `mayGoOn`: the reply was cut off where `text` ends. */
export function statedValue(text: string, scale: RubricScale, mayGoOn = false): Stated | undefined {
  const label = scale.labels && statedLabel(text, scale.labels);
  if (label !== undefined) return label;
  if (DECLINED.test(text)) return "declined";
  const [whole, number, percent, denominator] = VALUE.exec(text) ?? [];
  if (whole === undefined || number === undefined) return undefined;
  const rest = text.slice(whole.length);
  const isWord = /^\p{L}/u.test(number);
  if (RANGE_GOES_ON.test(rest) || (denominator === undefined && COUNTS_SOMETHING.test(rest)))
    return undefined;
  if (isWord && denominator === undefined && /^ +(?!for\b|because\b|out\b)\p{L}/u.test(rest))
    return undefined;
  if (
    mayGoOn &&
    /^\.?$/.test(rest) &&
    pointsOf(scale)?.some(([answer]) => String(answer).startsWith(number) && String(answer) !== number) !==
      false
  )
    return undefined;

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

function statedLabel(text: string, labels: Record<string, number>): number | undefined {
  const own = Object.entries(labels);
  const borrowed = own.flatMap(([label, value]) =>
    (SYNONYMS.find((group) => group.includes(label.toLowerCase())) ?? []).map(
      (word) => [word, value] as const,
    ),
  );
  const found = [...own.sort(([a], [b]) => b.length - a.length), ...borrowed].find(([word]) => {
    const rest = new RegExp(`^${escapeRegExp(word)}([\\s\\S]*)`, "i").exec(text)?.[1];
    // "No errors" is no answer, and "yes or no" is the question.
    return rest !== undefined && !/^(?:[\w/]|["']? +(?!because\b|since\b|as\b)\p{Ll})/u.test(rest);
  });
  return found?.[1];
}
