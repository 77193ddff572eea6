/** Verdicts written in words: "Verdict: B", or "Response B is better". */
import { type Choice, mirrored } from "../../../records/pair.js";
import { asChoice, SIDE_NOUN } from "../../../records/pair-values.js";
import type { Stated } from "./verdict-markers.js";

const LONGEST_SENTENCE = 600;

const LABEL = `(?:verdict|winner|decision|choice|judge?ment|conclusion|preference|preferred|final answer|^(?:the |my )?answer|(?:better|best|preferred|correct) (?:${SIDE_NOUN}|one))`;
/** A name that the line's end or a punctuation mark closes, so that "Verdict: A close call" names nothing. */
const CLOSED_NAME = String.raw`["'([]?([\w >=<]{1,30}?)["')\]]?(?= ?(?:$|[.,;!(–—]|- | because| since))(?!, ?(?:or )?[AB]\b)`;
const LABELLED = new RegExp(
  `${LABEL}["']?(?: is:?| ?[:=]| [-–—])\\s{0,2}${CLOSED_NAME}|^#+ (?:final )?${LABEL}\\s{1,2}${CLOSED_NAME}`,
  "gim",
);

/** A lone letter is a name only in capitals, and where a verb follows it or a verb leads to it. */
const NAME = String.raw`((?:${SIDE_NOUN} )?\(?[AB]\)?|the (?:first|second)(?: ${SIDE_NOUN}| one)?)(?![\w-])(?:['’]s \w+)?`;
const ADVERBS = String.raw`(?:(?:\w+ly|much|far|therefore|thus|still|indeed|also|overall|the|a|to be) ){0,4}`;
const IS = "(?:is|seems|appears|looks|would be|performs|does)";
const BETTER =
  "(?:better|best|superior|preferable|preferred|stronger|winner|(?:correct|right) (?:one|choice)|more (?:likely )?(?:to be )?(?:correct|accurate|right))";
const SENTENCES: [pattern: RegExp, favoursNamed: boolean][] = [
  [new RegExp(String.raw`\b${NAME} (?:${IS} ${ADVERBS}${BETTER}|wins|beats|outperforms)\b`, "gi"), true],
  [
    new RegExp(
      String.raw`\b(?:I|we)(?:['’]d|['’]ll| would| will)? (?:prefer|choose|pick|select|favou?r|go with|recommend) ${NAME}`,
      "gi",
    ),
    true,
  ],
  [new RegExp(String.raw`\b(?:the|my) ${BETTER}(?: \w+)? is ${NAME}(?! \w)`, "gi"), true],
  [new RegExp(String.raw`\bonly ${NAME} (?:is (?:correct|right)|works|passes|solves)\b`, "gi"), true],
  [new RegExp(String.raw`\b${NAME} ${IS} ${ADVERBS}(?:worse|inferior|weaker)\b`, "gi"), false],
];
/** The prompt's own question, as a statement. */
const DOES_IT_RIGHT = String.raw`(?:correctly (?:solves|repairs|fixes) the \w+|(?:solves|repairs|fixes) the \w+ correctly)`;
const RIGHT = new RegExp(String.raw`\b${NAME} (?:is ${ADVERBS}(?:correct|right)|${DOES_IT_RIGHT})\b`, "gi");
/** "B, because…" and "B - it…". In "A, B and C" and "A - B" the letter is no answer. */
const NAME_THEN_REASON = /^([AB])(?:,? (?:because|since) |, as | [-–—] (?:it|this)\b)/;
const WRONG = new RegExp(String.raw`\b${NAME} (?:is ${ADVERBS}(?:incorrect|wrong|buggy|not)|fails)\b`, "gi");
const TIE =
  /\b((it['’]s|it is|this is|call it) a (tie|draw)|(are|seem) (tied|equally (good|correct|right|valid|bad|wrong))|neither( \w+)? is better)\b/i;
const UNDECIDED =
  /\b(if (?!forced|(i|we|you) (must|had|have))|whether|which( \w+)? is|unless|cannot|can['’]t|not (sure|think|clear)|unclear|claims?|says?)\b|\?$|\bA or (\w+ )?B\b/i;

export function labelledIn(prose: string): Stated[] {
  return [...prose.matchAll(LABELLED)].flatMap((match) => {
    const choice = asChoice(match[1] ?? match[2]);
    return choice ? [{ choice, at: match.index }] : [];
  });
}

/**
 * What the reply concludes. Remarks along the way are steps of an argument, so only its closing paragraph is read,
 * and then its opening sentence. A long reply that stops in mid-sentence has no closing paragraph.
 */
export function concludedIn(prose: string, hasEcho: boolean): Choice | undefined {
  const lines = prose.split("\n").filter((line) => line.trim() !== "");
  const [first = "", last = ""] = [lines[0], lines.at(-1)];
  const opening = splitSentences(first).slice(0, 1);
  const isFinished = lines.length <= 2 || /[.!]["')]?$/.test(last.trim());
  // A judge that has repeated the format would have used it, had it come to the end.
  const closing = hasEcho ? splitSentences(last).slice(-1) : splitSentences(last);
  const closed = isFinished || /^[AB]$/.test(last) ? (bareName(last) ?? choiceIn(closing)) : undefined;
  // "Response A" over a paragraph is its heading.
  const isHeading = lines.length > 1 && /^\w+ [AB]$/.test(first.trim());
  const reasoned = lines.length === 1 ? asChoice(NAME_THEN_REASON.exec(first)?.[1]) : undefined;
  return closed ?? (isHeading ? undefined : bareName(opening[0])) ?? reasoned ?? choiceIn(opening, prose);
}

/** "B", or "Response B." A heading or a name before a colon only introduces what is said of it. */
function bareName(text = ""): Choice | undefined {
  return /^["'([]?[\w >=<]+["')\]]?[.!]?$/.test(text.trim()) && /\b[AB]\b|^tie/i.test(text)
    ? asChoice(text)
    : undefined;
}

function splitSentences(line: string): string[] {
  return line.split(/(?<=[.!?]) /).filter(({ length }) => length <= LONGEST_SENTENCE);
}

/** That one side is right says nothing if the `context` says the same of the other. */
function choiceIn(sentences: string[], context = ""): Choice | undefined {
  // A sentence with a marker that was not taken is about the format.
  const said = sentences
    .filter((sentence) => !UNDECIDED.test(sentence) && !sentence.includes("]]"))
    .join(" ");
  const preferences = SENTENCES.flatMap(([pattern, favoursNamed]) =>
    named(said, pattern).map(({ choice, at }) => ({ choice: favoursNamed ? choice : mirrored(choice), at })),
  );
  const preferred = preferences.sort((one, other) => one.at - other.at).at(-1)?.choice;
  if (preferred) return preferred;
  if (TIE.test(said)) return "tie";
  const right = named(said, RIGHT)[0]?.choice;
  const areBothRight = named(`${said} ${context}`, RIGHT).some(({ choice }) => choice !== right);
  const wrong = named(said, WRONG).map(({ choice }) => choice);
  const isContrast =
    wrong.length > 0 ? !wrong.includes(right as Choice) : sentences.length === 1 && said.length < 50;
  return !areBothRight && isContrast ? right : undefined;
}

function named(text: string, pattern: RegExp): Stated[] {
  return [...text.matchAll(pattern)].flatMap(({ 1: name = "", index }) => {
    const choice = /^[ab]$/.test(name) ? undefined : asChoice(name);
    return choice ? [{ choice, at: index }] : [];
  });
}
