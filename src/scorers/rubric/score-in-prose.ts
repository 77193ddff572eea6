/** The ways in which a judge states a score in words. Judges trace code, so most numbers in a reply are not scores. */
import { escapeRegExp } from "../../base/text.js";
import { NUMBER_WORDS, type Setting, statedValue } from "./stated-value.js";
import {
  anyName,
  LOOK_AHEAD,
  RANK,
  SCORE_WORDS,
  type Statement,
  verdictWords,
  type Wanted,
} from "./statement.js";

/** `pattern` ends where a value may start. */
type Cue = [pattern: string, rank: number, setting: Setting];

const LINE_START = String.raw`^(?:[-•#| ]{0,8}|\d{1,2}[.)] )["']?`;
const WORD_START = String.raw`(?<![\p{L}\d_\\])`;
const RESTATED_SCALE = String.raw`(?: ?[([][^\n()[\]]{1,30}[)\]])?`;
const COLON = String.raw`["']?${RESTATED_SCALE}(?: ?[:|→]| [-–—](?= ))\s?[[("'$]{0,2}`;
/** "… for this code is a", "… of". */
const IS = String.raw`(?:(?: (?:for|of) (?:\p{L}+ ){0,8}?\p{L}+)?${RESTATED_SCALE} (?:is|would be|should be|will be|as)| of):?\s(?:therefore |thus )?(?:an? )?["']?`;
/** Between a verb and its score: "this code snippet as a". */
const OBJECT = String.raw` (?:(?:it|its|this|that|the)\b(?: \p{L}+){0,6}? )??(?:as |at )?(?:an? )?["']?`;
const WORD = anyName(SCORE_WORDS);
/** A judge may put its own word for the aspect. */
const QUALITY = String.raw`\p{L}{3,20}(?:ness|bility)`;

function namedCues(name: string): Cue[] {
  return [
    [`${LINE_START}${name}${COLON}`, RANK.ownLine, "labelled"],
    [`<${name}>\\s?`, RANK.ownLine, "labelled"],
    [`${LINE_START}${name}${RESTATED_SCALE}\\s`, RANK.labelled, "bare"],
    [`${WORD_START}${name}(?:${COLON}| ?= ?)`, RANK.labelled, "sentence"],
    [`${WORD_START}${name}${IS}`, RANK.inPassing, "sentence"],
  ];
}

function dimensionCues({ name }: Wanted): Cue[] {
  const own = anyName([name]);
  return [
    ...namedCues(`${own}(?: ${WORD})?`),
    [`${LINE_START}${own}:?\\n[-• ]*${WORD}${COLON}`, RANK.ownLine, "labelled"],
    [`${LINE_START}${own} \\((?=[\\d.]+(?:/\\d+)?\\))`, RANK.labelled, "labelled"],
  ];
}

function scoreCues({ name: rubric, scale }: Wanted): Cue[] {
  const own = anyName([rubric]);
  const name = `(?:${own}(?: ${WORD})?|${WORD}(?: for ${own})?)`;
  const final = String.raw`(?:final|overall|revised) (?:\p{L}+ ){0,2}?${name}`;
  const value = scale.labels
    ? `(?=${anyName(Object.keys(scale.labels))}\\b)`
    : String.raw`(?=[-\d]|(?<= an? )${anyName(NUMBER_WORDS)}(?:[.,]|$| out of))`;
  const outOfMax = String.raw`\d+(?:\.\d+)?(?: ?/ ?| out of )${escapeRegExp(String(scale.max))}`;
  const verdicts = verdictWords(scale);
  const yesOrNo: Cue[] = [
    [`${LINE_START}${anyName(verdicts)}[:?] ?`, RANK.labelled, "labelled"],
    [String.raw`, (?=(?:yes|no)\.?$)`, RANK.inPassing, "bare"],
  ];
  return [
    ...namedCues(name),
    ...(verdicts.length > 0 ? yesOrNo : []),
    [`\\b${final}${COLON}|${LINE_START}${final}\\n`, RANK.final, "labelled"],
    [`\\bmy ${final}${IS}`, RANK.final, "sentence"],
    [`\\b${final}${IS}`, RANK.labelled, "sentence"],
    [`${LINE_START}final answer${COLON}|\\[result\\] ?`, RANK.ownLine, "labelled"],
    [
      String.raw`<answer>|\\boxed\{(?:\\text\{)?(?=[^{}\n]{1,12}\}[\s\\$\]}.]{0,8}$(?!\n))`,
      RANK.final,
      "labelled",
    ],
    [String.raw`\\boxed\{(?:\\text\{)?|(?:^|: ?)\[\[(?=[^\n,\]]{1,12}\]\]\.?$)`, RANK.labelled, "labelled"],
    [`${LINE_START}(?:overall|answer|level)${COLON}`, RANK.labelled, "sentence"],
    [`${LINE_START}(?:\\p{L}+ )?${QUALITY}${COLON}|\\b${QUALITY}${IS}`, RANK.inPassing, "sentence"],
    // Code "gives" and "assigns" numbers too, so the judge must be the one who does it.
    [
      String.raw`\b(?:I|we)(?:['’](?:d|ll))? (?:\p{L}+ ){0,2}?(?:rate|give|assign|award|grade|score)${OBJECT}${value}`,
      RANK.inPassing,
      "sentence",
    ],
    [
      String.raw`\b(?:(?:rated|graded|scores|scored) (?:as |at )?(?:an? )?|(?:deserves|gets|earns|receives|merits) an? )${value}`,
      RANK.inPassing,
      "sentence",
    ],
    [
      String.raw`(?:^|\. )(?:so |therefore,? )?(?:the|my) (?:final )?answer is:? ["']?(?=\S{1,12}$)`,
      RANK.inPassing,
      "bare",
    ],
    [String.raw`^(?:this|it|the code) is an? (?=[\d.]*\d\.?$)`, RANK.inPassing, "bare"],
    [String.raw`(?<![\w./-])(?=${outOfMax}(?:[.)!]?$|[.,)] | [-–—(]))`, RANK.inPassing, "bare"],
  ];
}

const HYPOTHETICAL_BEFORE =
  /(?:\b(?:if|unless|once|not|cannot|never|otherwise|claims?|says?|comment|asks?|demands?|expected|total|to (?:reach|get|earn)|(?<!(?:I|we) )(?:would|could) (?:earn|get|be|receive|deserve|make))|n['’]t)\b[^.;\n]{0,40}$/i;
const HYPOTHETICAL_AFTER = /^[^.;\n]{0,30}\b(?:if|once|requires|means)\b/i;
/** The score is one that somebody else gives, or that other code would get. */
const OF_ANOTHER =
  /(?:\b(?:author|rubric) (?:has |had )?(?:added|adds|wrote|put|gives|gave|assigns|awards|wants|suggests)|\b(?:rates|rated|scores|grades|gives|gave|awards) itself|(?:^|[.\n] ?)(?:only )?(?:an?|any) (?:fully )?(?:perfect|flawless|correct|ideal) \p{L}+ (?:gets|earns|receives|deserves|scores))\b(?:(?! (?:and|so|but) |\b(?:I|my)\b)[^.,;:\n]){0,40}$/iu;

interface Place {
  start: number;
  at: number;
  rank: number;
  setting: Setting;
}

const compiled = new WeakMap<Wanted, [RegExp, number, Setting][]>();

export function statementsInProse(prose: string, wanted: Wanted, cutOff: boolean): Statement[] {
  if (!compiled.has(wanted)) {
    const cues = wanted.isDimension ? dimensionCues(wanted) : scoreCues(wanted);
    compiled.set(
      wanted,
      cues.map(([pattern, rank, setting]) => [new RegExp(pattern, "gimu"), rank, setting]),
    );
  }
  const places = (compiled.get(wanted) ?? []).flatMap(([cue, rank, setting]) =>
    [...prose.matchAll(cue)].map(
      ({ index, 0: text }): Place => ({ start: index, at: index + text.length, rank, setting }),
    ),
  );
  return [...places, ...(wanted.isDimension ? [] : barePlaces(prose))].flatMap((place) => {
    const { at, rank, setting } = place;
    const rest = prose.slice(at, at + LOOK_AHEAD);
    const stated = statedValue(rest, wanted.scale, setting, cutOff);
    const isListBelowHeading = prose[at - 1] === "\n" && /^1[.)] /.test(rest);
    return stated === undefined ||
      isListBelowHeading ||
      OF_ANOTHER.test(prose.slice(Math.max(0, at - 120), at)) ||
      (setting === "sentence" && isHypothetical(prose, place))
      ? []
      : [{ stated, at, rank }];
  });
}

function isHypothetical(prose: string, { start, at }: Place): boolean {
  const lead = prose.slice(Math.max(0, start - 120), start);
  const clause = (lead + prose.slice(start, at).replace(/\b(?:would|should) be\b/, "is"))
    .split(/,| (?:and|so|but) /)
    .at(-1) as string;
  const following = prose
    .slice(at, at + LOOK_AHEAD)
    .split(/ (?:as|because|since|and|but) |[()]/)[0] as string;
  return (
    /(?:^|[.\n] ?)if\b[^.\n]*$/i.test(lead) ||
    HYPOTHETICAL_BEFORE.test(clause) ||
    HYPOTHETICAL_AFTER.test(following)
  );
}

/** A value with no label: at the reply's very start, or alone on its last line. */
function barePlaces(prose: string): Place[] {
  const places: Place[] = [];
  const [opening = "", value = "", separator] =
    /^[["'(]{0,2}(?=([-+]?[\d.]*\d|\p{L}+)(?:([.):]| ?[-–—]) ?\S)?)/u.exec(prose) ?? [];
  const hasOtherItems =
    separator && /\d/.test(value) && new RegExp(`\\n\\d+${escapeRegExp(separator)}`).test(prose);
  const isListItem = hasOtherItems || (value === "1" && /[.)]/.test(separator ?? ""));
  if (value && !isListItem)
    places.push({ start: 0, at: opening.length, rank: RANK.ownLine, setting: "bare" });

  const at = prose.lastIndexOf("\n") + 1;
  const isLoneValue = at > 0 && /^(?!\d+\. .)[\w./ -]{1,14}$/.test(prose.slice(at));
  // After a colon or another number, it is more likely some code's output.
  if (isLoneValue && !/[:\d]/.test(prose[at - 2] ?? ""))
    places.push({ start: at, at, rank: RANK.labelled, setting: "bare" });
  return places;
}
