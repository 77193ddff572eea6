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
    "absolutely|completely|entirely|altogether|actual|direct|modern|usual|(?:every )?single(?<=every single)|itself|themselves",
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

/** Whether the sentence has all of one alternative's phrases, no unknown word, and so many `noes` beside them. */
function says(sentence: string, noes: number, phrases: string | undefined, also?: string): boolean {
  if (phrases === undefined) return false;
  const text = bare(sentence);
  return alternativesOf(phrases).some((keys) => {
    if (!keys.every((key) => text.search(expression(key)) >= 0)) return false;
    const isCode = sentence.split("`").flatMap((part, at) =>
      bare(part)
        .split("")
        .map(() => at % 2),
    );
    const left = text.split("");
    for (const source of [...keys, PLACEHOLDER, ...(also ? [also] : [])])
      for (const { 0: found, index } of text.matchAll(expression(source)))
        for (let at = index; at < index + found.length; at++) left[at] = GONE[isCode[at] ?? 0] as string;
    // A word in a code span is never a filler.
    if (left.some((sign, at) => isCode[at] && /[\p{L}\p{N}]/u.test(sign))) return false;
    const rest = left.join("");
    const unknown = rest.replace(KIND, "").replace(NEGATION, "").replace(FILLER, "");
    return /^[\s,:.'"()…¤§-]*$/.test(unknown) && (rest.match(NEGATION)?.length ?? 0) === noes;
  });
}

export function saysBan(sentence: string, { ban, also }: Phrases): boolean {
  return says(sentence, 1, ban, also) && !LIFTED.test(masked(sentence)) && !LATE_NO.test(masked(sentence));
}

/** Whether it has a ban's phrases, among any other words. A lone word straight after "do not" may be any verb. */
export function holdsBan(sentence: string, { ban }: Phrases): boolean {
  const text = bare(sentence);
  const spans = sentence.match(SPAN) ?? [];
  const holds = (keys: string[]): boolean =>
    keys.every((key) => text.search(expression(key)) >= 0) &&
    spans.every((span) => keys.some((key) => mentions(span, key))) &&
    (keys.length > 1 || spans.length > 0 || !word(`(?:not|never) (?:${keys[0]})`).test(text));
  return ban !== undefined && alternativesOf(ban).some(holds);
}

/** Two noes make a demand: "no function without a docstring". */
export function saysDemand(sentence: string, { want, also }: Phrases): boolean {
  const mayBeDouble = /\b(?:without|omit|skip|forget|missing|lack)/i.test(sentence);
  const isDemand = says(sentence, 0, want, also) || (mayBeDouble && says(sentence, 2, want, also));
  // "Use this or that" leaves a choice, unless the topic is that choice.
  const isChoice = / or /.test(masked(sentence)) && !/\bor\b/.test(want ?? "");
  return isDemand && !isChoice && !LIFTED.test(masked(sentence));
}

export function saysContrast(good: string, bad: string, { over, also }: Phrases): boolean {
  return over !== undefined && says(good, 0, over[0], also) && says(bad, 0, over[1], also);
}

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const NUMBER = new RegExp(`(?<![\\w.-])(?:\\d+|${NUMBERS.slice(1).join("|")})(?![\\w]|\\.\\d)`, "gi");
const AT_MOST =
  /\b(?:at most|max(?:imum)?|up to|limit(?:ed)?|cap(?:ped)?|within|(?:or|and) (?:fewer|less|shorter|lower|below|under)|at or (?:below|under)|hard|wrap(?:ped)?|fits?|tops?(?: out)?|budget|ceiling)\b|<=|≤|(?<=^keep .*) to(?= #)/gi;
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
  const fits = says(
    words.replace(/#|\b(?:may|can|per|long|allowed|total(?=$)|low|short|small)\b/g, " "),
    isAbove ? 1 : 0,
    limit,
    also,
  );
  if (!fits || (isAbove && isBelow)) return undefined;
  if (isBelow) return amount > 0 ? amount - 1 : undefined;
  return isAbove || rest !== marked || /: #|(?:length|width) (?:is|of) #/i.test(marked) ? amount : undefined;
}
