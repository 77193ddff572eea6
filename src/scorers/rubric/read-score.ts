/** Finds the score in a reply. Of all places that state one, the plainest wins, and of those the last. */
import { escapeRegExp, isRecord } from "../../base/text.js";
import { JSON_MARK, memberOf, type ReplyParts, reasonIn } from "./reply-parts.js";
import type { RubricScale } from "./scale.js";
import { type Stated, statedValue } from "./stated-value.js";

const RANK = { inPassing: 1, labelled: 2, ownLine: 3, final: 4 };
const SCORE_WORDS = ["score", "rating", "grade", "verdict"];
/** Enough to see a value and the words after it. */
const LOOK_AHEAD = 120;

export interface Wanted {
  scale: RubricScale;
  /** What the judge may call the score: the rubric's name, or a dimension's. */
  name: string;
  /** One of several scores, so only its own name marks it. */
  isDimension?: boolean;
}

export interface Reading {
  stated: Stated;
  /** From the JSON object that held the score. */
  reason?: string;
}

interface Statement extends Reading {
  rank: number;
  at: number;
}

export function readScore(parts: ReplyParts, wanted: Wanted, cutOff: boolean): Reading | undefined {
  if (
    parts.unclosed &&
    /^[[{\s]*"/.test(parts.unclosed) &&
    (cutOff || parts.answer.startsWith(parts.unclosed))
  ) {
    const reading = inUnclosedJson(parts.unclosed, wanted, cutOff);
    if (reading || parts.prose.trimStart().startsWith("{")) return reading;
  }
  const prose = withoutQuotations(parts.prose);
  const statements = [...inJson(prose, parts.values, wanted), ...inProse(prose, wanted, cutOff)];
  // Before a cut, a score in passing is likely a step of the argument and not its end.
  const trusted = statements.filter(({ rank }) => !cutOff || rank >= RANK.ownLine);
  return trusted.sort((a, b) => a.rank - b.rank || a.at - b.at).at(-1);
}

function namesOf({ name, isDimension }: Wanted): string[] {
  return isDimension
    ? [name, `${name} score`]
    : ["final score", "overall score", ...SCORE_WORDS, name, `${name} score`, "answer"];
}

function patternOf(names: string[]): string {
  return `(?:${names.map((name) => escapeRegExp(name).replace(/[\s_-]+/g, "[\\s_-]?")).join("|")})`;
}

function inUnclosedJson(json: string, wanted: Wanted, cutOff: boolean): Reading | undefined {
  const rest = new RegExp(
    `[{,]\\s*"${patternOf(namesOf(wanted))}"\\s*:\\s*"?([\\s\\S]{0,${LOOK_AHEAD}})`,
    "i",
  ).exec(json)?.[1];
  const stated = rest === undefined ? undefined : statedValue(rest, wanted.scale, cutOff);
  return stated === undefined ? undefined : { stated };
}

function withoutQuotations(prose: string): string {
  const dropIfSentence = (quotation: string): string =>
    /:.*\w|\bscore\b.*\d/i.test(quotation) &&
    !/^["“'][\s:,{]/.test(quotation) &&
    !quotation.includes(JSON_MARK)
      ? "…"
      : quotation;
  return prose
    .replace(/\*+|(?<!\w)_{1,2}(?=\w)|(?<=[^\W_]|:)_{1,2}(?!\w)/g, "")
    .replace(/^[ \t]*(>|\/\/).*$/gm, (line) => (line.includes(JSON_MARK) ? line : "…"))
    .replace(/"[^"\n]{1,300}"|“[^”\n]{1,300}”|(?<!\w)'[^'\n]{1,300}'(?!\w)/g, dropIfSentence)
    .replace(/[ \t]+/g, " ")
    .replace(/\n\s+/g, "\n")
    .trim();
}

function inJson(prose: string, values: unknown[], wanted: Wanted): Statement[] {
  return [...prose.matchAll(new RegExp(JSON_MARK, "g"))].flatMap(({ index }, nth) => {
    const reading = inJsonValue(values[nth], wanted, 0);
    const standsAlone =
      /(^|[\n:]) ?$/.test(prose.slice(Math.max(0, index - 2), index)) &&
      /^ ?\.?(\n|$)/.test(prose.slice(index + 1, index + 4));
    return reading ? [{ ...reading, at: index, rank: standsAlone ? RANK.ownLine : RANK.inPassing }] : [];
  });
}

function inJsonValue(json: unknown, wanted: Wanted, depth: number): Reading | undefined {
  const object = Array.isArray(json) && json.length === 1 ? json[0] : json;
  if (!isRecord(object) || depth > 2) return undefined;
  const member = memberOf(object, namesOf(wanted));
  const value = isRecord(member) ? memberOf(member, [...SCORE_WORDS, "value"]) : member;
  if (value !== undefined) {
    const stated = statedValue(String(value).normalize("NFKC").trim(), wanted.scale) ?? "declined";
    return { stated, reason: (isRecord(member) ? reasonIn(member) : undefined) ?? reasonIn(object) };
  }
  // Under a wrapper such as {"evaluation": {…}}. Several nested scores are of parts, and none is the whole's.
  const nested = Object.values(object).flatMap((child) => inJsonValue(child, wanted, depth + 1) ?? []);
  return nested.length === 1
    ? { ...(nested[0] as Reading), reason: nested[0]?.reason ?? reasonIn(object) }
    : undefined;
}

/** A pattern that ends where a value may start, and how plainly a value there is the verdict. */
type Cue = [pattern: string, rank: number];

function cuesFor(wanted: Wanted): Cue[] {
  const own = patternOf([wanted.name]);
  const word = patternOf(SCORE_WORDS);
  const name = wanted.isDimension ? `${own}(?: ${word})?` : `(?:${own}(?: ${word})?|${word}(?: for ${own})?)`;
  const lineStart = String.raw`^(?:[-•#| ]{0,8}|\d{1,2}[.)] )["']?`;
  const restatedScale = String.raw`(?: ?[([][^\n()[\]]{1,30}[)\]])?`;
  const colon = String.raw`["']?${restatedScale}(?: ?[:=|]| [-–—](?= ))\s?[[("'$]{0,2}`;
  const verb = String.raw`(?:(?: (?:for|of) (?:\p{L}+ ){0,8}?\p{L}+)?${restatedScale} (?:is|would be|should be|will be|as)| of):?\s(?:therefore |thus )?(?:an? )?["']?`;
  const named: Cue[] = [
    [`${lineStart}${name}${colon}`, RANK.ownLine],
    [`${lineStart}${name}${restatedScale}\\s`, RANK.labelled],
    [`(?<![\\p{L}\\d_\\\\])${name}${colon}`, RANK.labelled],
    [`(?<![\\p{L}\\d_])${name}${verb}`, RANK.inPassing],
    [`<${name}>\\s?`, RANK.ownLine],
  ];
  if (wanted.isDimension) return named;
  const quality = String.raw`\p{L}{3,20}(?:ness|bility)`;
  return [
    ...named,
    [
      `\\b(?:final|overall|revised|total) (?:\\p{L}+ ){0,2}?(?:${name}|answer)(?:${colon}|${verb})`,
      RANK.final,
    ],
    [String.raw`\\boxed\{(?:\\text\{)?|(?:^|: ?)\[\[(?=[^\n,\]]{1,12}\]\]\.?$)`, RANK.final],
    [`${lineStart}(?:overall|answer)${colon}`, RANK.labelled],
    // A judge may put its own word for the aspect.
    [`${lineStart}(?:\\p{L}+ )?${quality}${colon}|\\b${quality}${verb}`, RANK.inPassing],
    [
      String.raw`\b(?:rate[ds]?|give[ns]?|assign(?:ed|s)?|award(?:ed|s)?|grade[ds]?|score[ds]?) (?:(?:it|its|this|that|the)\b(?: \p{L}+){0,6}? )??(?:as |at )?(?:an? )?(?=[-\d])`,
      RANK.inPassing,
    ],
    [String.raw`\b(?:the|my) answer is:? ["']?`, RANK.inPassing],
    [
      String.raw`(?<![\w./-])(?=\d+(?:\.\d+)?(?: ?/ ?| out of )${escapeRegExp(String(wanted.scale.max))}(?:[.)!]?$|[.,)] | [-–—(]))`,
      RANK.inPassing,
    ],
  ];
}

const compiledCues = new WeakMap<Wanted, [RegExp, number][]>();
const HYPOTHETICAL_BEFORE =
  /\b(?:if|unless|once|not|cannot|can't|never|otherwise|claims?|says?|comment|asks?|demands?)\b[^.;\n]{0,40}$/i;
const HYPOTHETICAL_AFTER = /^[^.;\n]{0,30}\b(?:if|once|requires|means)\b/i;

function inProse(prose: string, wanted: Wanted, cutOff: boolean): Statement[] {
  const cues =
    compiledCues.get(wanted) ??
    cuesFor(wanted).map(([pattern, rank]): [RegExp, number] => [new RegExp(pattern, "gimu"), rank]);
  compiledCues.set(wanted, cues);
  const places = cues.flatMap(([cue, rank]) =>
    [...prose.matchAll(cue)].map(({ index, 0: text }) => ({ start: index, at: index + text.length, rank })),
  );
  return [...places, ...(wanted.isDimension ? [] : barePlaces(prose))].flatMap(({ start, at, rank }) => {
    const rest = prose.slice(at, at + LOOK_AHEAD);
    const stated = statedValue(rest, wanted.scale, cutOff);
    if (
      stated === undefined ||
      (typeof stated !== "number" && rank === RANK.inPassing && !/score|rat/i.test(prose.slice(start, at)))
    )
      return [];
    // A heading above a numbered list is not followed by a score.
    if (prose[at - 1] === "\n" && /^1[.)] /.test(rest)) return [];
    const clause = prose
      .slice(Math.max(0, start - 60), start)
      .split(/,| (?:and|so|but) /)
      .at(-1) as string;
    if (
      rank === RANK.inPassing &&
      (HYPOTHETICAL_BEFORE.test(clause) ||
        HYPOTHETICAL_AFTER.test(rest.split(/ (?:as|because|since|and|but) |[()]/)[0] as string))
    )
      return [];
    return [{ stated, at, rank }];
  });
}

/** A value with no label: at the reply's very start, or alone on its last line. */
function barePlaces(prose: string): { start: number; at: number; rank: number }[] {
  const places = [];
  const [opening = "", value = "", separator] =
    /^[["'(]{0,2}(?=([-+]?[\d.]*\d|\p{L}+)(?:([.):]| ?[-–—]) ?\S)?)/u.exec(prose) ?? [];
  const otherItems =
    separator && /\d/.test(value) && new RegExp(`\\n\\d+${escapeRegExp(separator)}`).test(prose);
  const isListItem = otherItems || (value === "1" && /[.)]/.test(separator ?? ""));
  if (value && !isListItem) places.push({ start: 0, at: opening.length, rank: RANK.ownLine });

  const lastLine = prose.lastIndexOf("\n") + 1;
  // After a colon or a quoted block, a lone number is more likely some code's output.
  if (
    lastLine > 0 &&
    /^[\w./ -]{1,14}$/.test(prose.slice(lastLine)) &&
    !/^\d+\. ./.test(prose.slice(lastLine)) &&
    !/[:\d]\n$/.test(prose.slice(lastLine - 2, lastLine))
  ) {
    places.push({ start: lastLine, at: lastLine, rank: RANK.labelled });
  }
  return places;
}
