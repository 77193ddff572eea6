/** Tells whether a sentence says a topic's phrases and nothing more. Word order is free; one unknown word is too many. */
import type { Phrases } from "../../../languages/parts/house-rules.js";

const FILLER = word(
  `the|an?|any|all|every|each|always|please|use|using|usage|of|in|on|for|to|with|be|is|are|must|should|shall|do|does|have|has|having|need|require|write|written|writing|include|contain|add|make sure|make|ensure|ever|code|codebase|your|our|we|you|it|its|their|them|they|that|there|statement|call|keyword|expression|operator|construct|syntax|only|leave|leaving|left|behind|commit|committed|checked in|new|source|anywhere|everywhere|throughout|whatsoever|at all|explicit|explicitly|directly|stick|prefer|preferred|favou?r|strictly|exclusively|consistently|get|carry|come|provide|specify|keep|stay|declare|declaring|define|defining|create|introduce|rely|put|mandatory|plain|builtin|built in|feature|style|project|repo|this|go|goes|via|through|by|at|as`,
  "gi",
);
const NEGATION =
  /\b(?:no|not|never|nor|avoid(?:ed|ing)?|without|forbid(?:den)?|bann?(?:ed)?|prohibit(?:ed)?|disallow(?:ed)?|discouraged|refrain from|stay away from|omit|skip|forget|missing|lack|zero)\b/gi;
/** "Is not required" lifts a rule. */
const LIFTED =
  /\b(?:not|no|never) (?!use |call |using )(?:\w+ )?(?:need(?:ed)?|required|require(?= \w+ \w)|have to|has to|mandatory|always)\b|\bneeds? not\b/i;
const SPAN = /`[^`]*`/g;
const GONE = "\u0001";

/** Matches whole words, as `Phrases` describes. */
export function word(source: string, flags = "i"): RegExp {
  const body = source.replace(/\\.|\[(?:\\.|[^\]])*\]| /g, (part) => (part === " " ? "[ _-]?" : part));
  return new RegExp(`(?:(?<!\\w)|(?!\\w))(?:${body})(?:e?s|e?d|ing)?(?:(?!\\w)|(?<!\\w))`, flags);
}

const compiled = new Map<string, RegExp>();

function expression(source: string): RegExp {
  const known = compiled.get(source) ?? word(source, "gi");
  compiled.set(source, known);
  return known;
}

export function mentions(text: string, source: string | undefined): boolean {
  return source !== undefined && bare(text).search(expression(source)) >= 0;
}

/** With its code spans blanked, so that their words and signs mean nothing to the sentence. */
export function masked(text: string): string {
  return text.replace(SPAN, (span) => `\`${"x".repeat(span.length - 2)}\``);
}

export function isNegative(text: string): boolean {
  return (masked(text).match(NEGATION)?.length ?? 0) % 2 === 1;
}

function bare(text: string): string {
  return text.replaceAll("`", "").replace(/\((?:\.\.\.|…)?\)/g, "");
}

/** How often the sentence says no, if it has all of one alternative's phrases and no unknown word. */
function negationsBeside(sentence: string, phrases: string | undefined, also?: string): number | undefined {
  if (phrases === undefined) return undefined;
  const text = bare(sentence);
  for (const alternative of phrases.split(" || ")) {
    const keys = alternative.split(" & ");
    if (!keys.every((key) => text.search(expression(key)) >= 0)) continue;
    const isCode = sentence.split("`").flatMap((part, at) => [...bare(part)].map(() => at % 2 === 1));
    const left = [...text];
    for (const source of also ? [...keys, also] : keys)
      for (const { 0: found, index } of text.matchAll(expression(source)))
        left.fill(GONE, index, index + found.length);
    // A word in a code span is never a filler.
    if (left.some((sign, at) => isCode[at] && /[\p{L}\p{N}]/u.test(sign))) continue;
    const rest = left.join("");
    const unknown = rest.replace(NEGATION, "").replace(FILLER, "").replaceAll(GONE, "");
    if (/^[\s,:.'"()…-]*$/.test(unknown)) return rest.match(NEGATION)?.length ?? 0;
  }
  return undefined;
}

export function saysBan(sentence: string, { ban, also }: Phrases): boolean {
  return negationsBeside(sentence, ban, also) === 1 && !LIFTED.test(masked(sentence));
}

/** Two noes make a demand: "no function without a docstring". */
export function saysDemand(sentence: string, { want, also }: Phrases): boolean {
  const noes = negationsBeside(sentence, want, also);
  const isDemand =
    noes === 0 || (noes === 2 && /\b(?:without|omit|skip|forget|missing|lack)\b/i.test(sentence));
  // "Use this or that" leaves a choice, unless the topic is that choice.
  const isChoice = / or /.test(masked(sentence)) && !/\bor\b/.test(want ?? "");
  return isDemand && !isChoice && !LIFTED.test(masked(sentence));
}

export function saysContrast(good: string, bad: string, { over, also }: Phrases): boolean {
  return (
    over !== undefined &&
    negationsBeside(good, over[0], also) === 0 &&
    negationsBeside(bad, over[1], also) === 0
  );
}

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const NUMBER = new RegExp(`(?<![\\w.-])(?:\\d+|${NUMBERS.slice(1).join("|")})(?![\\w]|\\.\\d)`, "gi");
const AT_MOST =
  /\b(?:at most|max(?:imum)?|up to|limit(?:ed)?|cap(?:ped)?|within|(?:or|and) (?:fewer|less|shorter|lower|below|under)|at or (?:below|under)|hard|wrap(?:ped)?|fits?|tops)\b|<=|≤|(?<=^keep .*) to(?= #)/gi;
const BELOW = /\b(?:(?:fewer|less|shorter|lower) than|under|below)\b|</gi;
const ABOVE =
  /\b(?:(?:more|longer|greater|wider|deeper|higher|larger|bigger) than|exceed(?:s|ing)?|over|beyond|above|past)\b|>/gi;

/** The largest amount that the sentence allows of the topic. */
export function limitIn(sentence: string, { limit, also }: Phrases): number | undefined {
  const [number, ...others] = limit === undefined ? [] : (sentence.match(NUMBER) ?? []);
  if (number === undefined || others.length > 0 || LIFTED.test(masked(sentence))) return undefined;
  const amount = /\d/.test(number) ? Number(number) : NUMBERS.indexOf(number.toLowerCase());
  const marked = sentence.replace(NUMBER, "#");
  const rest = marked.replace(AT_MOST, " ");
  const [isBelow, isAbove] = [BELOW, ABOVE].map((words) => rest.search(words) >= 0);
  const words = rest.replace(BELOW, " ").replace(ABOVE, (found) => (/^deeper/i.test(found) ? "deep" : " "));
  const noes = negationsBeside(words.replace(/#|\b(?:may|can|per|long)\b/g, " "), limit, also);
  if (noes !== (isAbove ? 1 : 0) || (isAbove && isBelow)) return undefined;
  if (isBelow) return amount > 0 ? amount - 1 : undefined;
  return isAbove || rest !== marked || /: #/.test(marked) ? amount : undefined;
}
