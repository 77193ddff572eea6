/** Tells whether a sentence says a topic's phrases and nothing more. Word order is free; one unknown word is too many. */
import type { Phrases } from "../../../languages/parts/house-rules.js";

/** Words that change no rule's meaning. */
const FILLER = word(
  [
    "the|an?(?!d)|any|all|every|each|both|either|your|our|we|you|it|its|their|them|they|that|this|there|own",
    "of|in|on|for|to|with|via|through|by|at all|at|as|so|too|also|just|simply|really|please|here",
    "be|is|are|been|will|must|should|shall|do|does|done|have|has|having|need|require|mandatory|expected|want",
    "use|using|usage|write|written|writing|include|contain|add|make sure|make|made|ensure|get|give|given|take|carry|come",
    "wrap|wrapped|run|provide|supply|specify|specified|keep|kept|stay|declare|declaring|define|defining|create|introduce|rely|put|go|goes",
    "leave|leaving|left|behind|leftover|stray|appear|remain|belong|live|resort|reach|stick|prefer|preferred|favou?r",
    "apply|employ|adopt|choose|pick|opt|be sure|exist|present|accompanied|being|get|ends? up|around|accidental|temporary",
    "(?<=the |this |our )(?:service|app|application|repository)|(?<=this |our )(?:library|package)|spell(?:ed)? out|spell|state(?= (?:the|their|its|an?) )",
    "(?<=\\w)'s|carries|applies|out|up|almost|still|mark|references?(?=$)(?<=your references?)|programmatically|absolutely|completely|entirely|altogether|actual|direct|modern|usual|(?:every )?single(?<=every single)|itself|themselves",
    "commit|committed|check(?:ed)? in|merged?|submit|submitted|ship|land|push|pull request|pr|final|finished",
    "always|ever|only|anywhere|everywhere|throughout|whatsoever|explicit|explicitly|directly|strictly|exclusively|consistently|properly|proper",
    "code|codebase|source|project|repo|file|module|new|statement|call|keyword|expression|operator|construct|syntax",
    "plain|builtin|built in|native|feature|style|pattern|idiom|form|kind|sort|trick|stuff|thing|anything|everything|equivalent|old|legacy(?= `)|deprecated",
  ].join("|"),
  "gi",
);
/** After a name, these only say what kind of thing it is. */
const KIND =
  /(?<=§ )(?:function|method|helper|package|library|type|decorator|directive|loop|block|clause|object|api|comment|annotation|global|declaration)s?\b/gi;
/** Whatever stands before this is not what the sentence bans. */
const LATE_NO = /\S(?:[,;]| [—–-]| and| but) (?:not|never|no|avoid|do not)\b/i;
const NEGATION =
  /\b(?:no|not|never|nor|^nothing|avoid(?:ed|ing)?|without|forbid(?:den)?|bann?(?:ed)?|prohibit(?:ed)?|disallow(?:ed)?|discouraged|refrain from|stay away from|omit|skip|forget|missing|lack(?:s|ing)?|zero)\b/gi;
/** In "use it for all that is not a method", the no bans nothing. */
const INNER_NO =
  /^(?:use|prefer|always) (?!no\b).*\b(?:not|never|without)\b|(?<!\b(?:ensure|sure) )\b(?:that|which|when|if|where) (?:\w+ ){0,2}(?:not|never)\b/i;
/** "Is not required" lifts a rule. */
const LIFTED =
  /\b(?:not|no|never) (?!use |call |using )(?:\w+ )?(?:need(?:ed)?|required|require(?= \w+ \w)|have to|has to|mandatory|always)\b|\bneeds? not\b/i;
/** As in `x == None`. */
const PLACEHOLDER = "(?<=^| |[(])(?:[xyf]|foo|bar|obj|value(?= [=!i]))(?!\\w)";
const SPAN = /`[^`]*`/g;
/** What stands for the signs of a known phrase: outside a code span, and inside one. */
const GONE = ["¤", "§"];

/** Matches whole words, as `Phrases` describes. */
function word(source: string, flags = "i"): RegExp {
  const body = source.replace(/\\.|\[(?:\\.|[^\]])*\]| /g, (part) => (part === " " ? "[ _-]?" : part));
  return new RegExp(`(?:(?<!\\w)|(?!\\w))(?:${body})(?:e?s|e?d|ing)?(?:(?!\\w)|(?<!\\w))`, flags);
}

/** Every sentence is tried against every topic. */
function remembered<T>(make: (text: string) => T): (text: string) => T {
  const made = new Map<string, T>();
  return (text) => {
    if (!made.has(text)) made.set(text, make(text));
    return made.get(text) as T;
  };
}

const expression = remembered((source) => word(source, "gi"));
const alternativesOf = remembered((phrases) => phrases.split(" || ").map((each) => each.split(" & ")));

export function mentions(text: string, source: string | undefined): boolean {
  return source !== undefined && bare(text).search(expression(source)) >= 0;
}

/** With its code spans blanked, so that their words and signs mean nothing to the sentence. */
export function masked(text: string): string {
  return text.replace(SPAN, (span) => `\`${"x".repeat(span.length - 2)}\``);
}

export function countNegations(text: string): number {
  return masked(text).match(NEGATION)?.length ?? 0;
}

export function isNegative(text: string): boolean {
  return countNegations(text) % 2 === 1;
}

function bare(text: string): string {
  return text.replaceAll("`", "").replace(/\((?:\.\.\.|…)?\)/g, "");
}

/** The sentence with signs in place of these phrases. None if a code span has more, since no word in one is a filler. */
function blanked(sentence: string, sources: (string | undefined)[]): string | undefined {
  const text = bare(sentence);
  const isCode = sentence.split("`").flatMap((part, at) => Array<number>(bare(part).length).fill(at % 2));
  const left = text.split("");
  for (const source of [...sources, PLACEHOLDER])
    for (const { 0: found, index } of source === undefined ? [] : text.matchAll(expression(source)))
      for (let at = index; at < index + found.length; at++) left[at] = GONE[isCode[at] ?? 0] as string;
  return left.some((sign, at) => isCode[at] && /[\p{L}\p{N}]/u.test(sign)) ? undefined : left.join("");
}

function alternativesIn(sentence: string, phrases: string | undefined): string[][] {
  const text = phrases === undefined ? "" : bare(sentence);
  return text
    ? alternativesOf(phrases as string).filter((keys) =>
        keys.every((key) => text.search(expression(key)) >= 0),
      )
    : [];
}

function hasNoes(rest: string, noes: number): boolean {
  return (rest.match(NEGATION)?.length ?? 0) === noes && !(noes === 1 && INNER_NO.test(rest));
}

/** Whether the sentence has all of one alternative's phrases, no unknown word, and so many `noes` beside them. */
export function says(sentence: string, noes: number, phrases: string | undefined, also?: string): boolean {
  return alternativesIn(sentence, phrases).some((keys) => {
    const rest = blanked(sentence, [...keys, also]);
    const unknown = rest?.replace(KIND, "").replace(NEGATION, "").replace(FILLER, "") ?? "?";
    return /^[\s,:.'"()…¤§-]*$/.test(unknown) && hasNoes(rest ?? "", noes);
  });
}

export function isLifted(sentence: string): boolean {
  return LIFTED.test(masked(sentence));
}

export function saysBan(sentence: string, { ban, also }: Phrases): boolean {
  return says(sentence, 1, ban, also) && !isLifted(sentence) && !LATE_NO.test(masked(sentence));
}

export interface Held {
  /** The sentence with ¤ for each of the topic's phrases. */
  rest: string;
  /** The same, with ? for each unknown word. */
  shape: string;
  unknown: string[];
  /** It takes several words to name the topic, so that they are hardly there by chance. */
  isDistinct: boolean;
}

/** The ways in which a sentence with one no, or none, has a topic's phrases among other words. */
export function keysHeld(sentence: string, { ban, want, also }: Phrases, noes: number): Held[] {
  const text = bare(sentence);
  return alternativesIn(sentence, [want, ban][noes]).flatMap((keys) => {
    const rest = blanked(sentence, [...keys, also])
      ?.replace(KIND, "")
      .replace(/[¤§]+/g, "¤")
      .toLowerCase();
    const last = Math.max(...keys.map((key) => text.search(expression(key))));
    if (rest === undefined || last < text.search(LATE_NO) || !hasNoes(rest, noes)) return [];
    const unknown: string[] =
      rest
        .replace(NEGATION, "")
        .replace(FILLER, "")
        .match(/[a-z]+/g) ?? [];
    const shape = rest.replace(/[a-z]+/g, (each) => (unknown.includes(each) ? "?" : each));
    const isDistinct = keys.length > 1 || /\w[ -]\w/.test(text.match(expression(keys[0] ?? ""))?.[0] ?? "");
    return [{ rest, shape, unknown, isDistinct }];
  });
}

/** Two noes make a demand: "no function without a docstring". */
export function saysDemand(sentence: string, { want, also }: Phrases): boolean {
  const mayBeDouble = /\b(?:without|omit|skip|forget|missing|lack)/i.test(sentence);
  const isDemand = says(sentence, 0, want, also) || (mayBeDouble && says(sentence, 2, want, also));
  // "Use this or that" leaves a choice, unless the topic is that choice.
  const isChoice =
    /(?<!\b(?:no|without) [^,]*) or (?!.*\b(?:must|should|needs?)\b)/.test(masked(sentence)) &&
    !/\bor\b/.test(want ?? "");
  return isDemand && !isChoice && !isLifted(sentence);
}

export function saysContrast(good: string, bad: string, { over, also }: Phrases): boolean {
  return over !== undefined && says(good, 0, over[0], also) && says(bad, 0, over[1], also);
}
