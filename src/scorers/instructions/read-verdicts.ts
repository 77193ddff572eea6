/** A judge's verdicts by number. What is missing, or stated both ways, stays open; nothing is matched up by guess. */
import { isRecord, shorten } from "../../base/text.js";
import { memberOf } from "../../replies/chat/loose-json.js";
import { ownWords } from "../rubric/repeats.js";
import { type ReplyParts, reasonIn, replyParts } from "../rubric/reply-parts.js";

export interface Verdict {
  passed: boolean;
  reason?: string;
  lines?: number[];
}

/** The instruction's number, counted from 1, and what was said of it. */
type Entry = [number: number, verdict: Verdict | undefined];

const YES = "yes|true|pass(?:ed)?|followed|satisfied|met";
const NO = "no|false|fail(?:ed)?|not (?:followed|satisfied|met)|violated";
const WORD = `(?:${YES}|${NO})`;
const VERDICT_KEYS = [
  "followed",
  "passed",
  "pass",
  "verdict",
  "answer",
  "result",
  "satisfied",
  "follows",
  "met",
];
const NUMBER_KEYS = ["index", "number", "id", "instruction", "i", "n"];
const LONGEST_REASON = 2000;
const LONGEST_STRETCH = 200;

/** One for each of the `count` instructions that were asked about. One that the reply repeats from `shown` is none. */
export function readVerdicts(reply: string, count: number, shown = ""): (Verdict | undefined)[] {
  const isVerdict = (parts: ReplyParts): boolean => verdictsIn(parts, count).some(Boolean);
  const readings = ownWords(replyParts(reply), shown, isVerdict).map((parts) => verdictsIn(parts, count));
  return Array.from({ length: count }, (_, at) => readings.map((verdicts) => verdicts[at]).find(Boolean));
}

function verdictsIn(
  { answer, prose, values, unclosed = "" }: ReplyParts,
  count: number,
): (Verdict | undefined)[] {
  const readings = [
    ...values.toReversed().map((value) => entriesInJson(value, count)),
    entriesInBrokenJson(unclosed || prose),
    entriesInLines(prose),
    entriesInBareList(answer, count),
  ];
  const entries = readings.find((found) => found.some(([, verdict]) => verdict)) ?? [];
  const numbers = new Set(entries.map(([number]) => number));
  // A judge that counts from 0 can be followed only if it gave them all.
  const first = numbers.has(0) && !numbers.has(count) ? 0 : 1;
  return Array.from({ length: count }, (_, at) => {
    if (first === 0 && numbers.size !== count) return undefined;
    const stated = entries.filter(([number]) => number === at + first).map(([, verdict]) => verdict);
    return stated.every((verdict) => verdict?.passed === stated[0]?.passed) ? stated[0] : undefined;
  });
}

function verdictOf(value: unknown, reason?: string): Verdict | undefined {
  if (isRecord(value)) {
    const verdict = verdictOf(memberOf(value, VERDICT_KEYS), reasonIn(value));
    const lines = linesIn(memberOf(value, ["lines", "line"]));
    return verdict && lines.length > 0 ? { ...verdict, lines } : verdict;
  }
  const [, yes, no] = new RegExp(`^\\s*(?:(${YES}|1)|(${NO}|0))[.!]?\\s*$`, "i").exec(String(value)) ?? [];
  if (Array.isArray(value) || (!yes && !no)) return undefined;
  return { passed: Boolean(yes), reason: reason ? shorten(reason, LONGEST_REASON) : undefined };
}

/** Numbers, or a text such as "3, 5-7". */
function linesIn(value: unknown): number[] {
  return [...JSON.stringify(value ?? "").matchAll(/(?<![-\d])(\d+)(?: ?[-–] ?(\d+))?/g)].flatMap(
    ([, from, to = from]) =>
      Array.from(
        { length: Math.min(Number(to) - Number(from) + 1, LONGEST_STRETCH) },
        (_, at) => Number(from) + at,
      ),
  );
}

function numberIn(key: unknown): number | undefined {
  const digits = /^(?:instruction|check|rule)?[ _#]*(\d+)\.?$/i.exec(String(key))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

function entriesInJson(value: unknown, count: number): Entry[] {
  if (Array.isArray(value)) {
    const numbered = value.flatMap((item) => (isRecord(item) ? numberedEntries(item) : []));
    if (numbered.length > 0) return numbered;
    return value.length === count ? value.map((item, at) => [at + 1, verdictOf(item)]) : [];
  }
  if (!isRecord(value)) return [];
  const numbered = numberedEntries(value);
  if (numbered.length > 0) return numbered;
  if (count === 1 && verdictOf(value)) return [[1, verdictOf(value)]];
  // A wrapper, as in {"checks": […]}.
  return Object.values(value).flatMap((inner) =>
    isRecord(inner) ? numberedEntries(inner) : Array.isArray(inner) ? entriesInJson(inner, count) : [],
  );
}

/** `{"index": 2, "followed": …}`, or `{"1": …, "2": …}`. */
function numberedEntries(object: Record<string, unknown>): Entry[] {
  const own = NUMBER_KEYS.map((key) => numberIn(memberOf(object, [key]))).find(
    (number) => number !== undefined,
  );
  if (own !== undefined) return [[own, verdictOf(object)]];
  return Object.entries(object).flatMap(([key, value]): Entry[] => {
    const number = numberIn(key);
    return number === undefined ? [] : [[number, verdictOf(value)]];
  });
}

/** The verdicts that a reply got to before it was cut off, and those in a Python dictionary. */
function entriesInBrokenJson(text: string): Entry[] {
  const string = String.raw`"(?:[^"\\]|\\.){0,${LONGEST_REASON}}"`;
  const inner = String.raw`\{\s*(?:"reason\w*":\s*${string},\s*)?["'](?:${VERDICT_KEYS.join("|")})["']:\s*`;
  const entry = new RegExp(
    String.raw`[{,]\s*["']?(\d+)["']?:\s*(?:${inner})?["']?(${WORD})(?:["',}]|\n)`,
    "gi",
  );
  return [...text.matchAll(entry)].map(([, number, word]) => [Number(number), verdictOf(word)]);
}

/** "2. No: it recurses", or "2. No while loops: Yes". In the second, the first "No" is no verdict. */
function entriesInLines(prose: string): Entry[] {
  const first = new RegExp(String.raw`^(${WORD})(?:$|[.,:;!]|\s[-–—(|])[-–—\s]*(.*)`, "i");
  const last = new RegExp(String.raw`(?:[:?|–—→]|\s-|->)\s{0,2}(${WORD})[.\s|]{0,3}$`, "i");
  return prose.split("\n").flatMap((line): Entry[] => {
    const plain = line
      .slice(0, LONGEST_REASON)
      .replace(/[*"`✅❌✓✗]/gu, "")
      .trim();
    const [, number, rest = ""] = /^[-|[(#\s]*(?:instruction )?(\d+)[-–.:)\]|\s]+(.*)/i.exec(plain) ?? [];
    if (number === undefined) return [];
    const [, word = last.exec(rest)?.[1], reason] = first.exec(rest) ?? [];
    return word === undefined ? [] : [[Number(number), verdictOf(word, reason)]];
  });
}

/** CodeIF's own form, `['Yes', 'No']`. With no numbers, only the right length says which is which. */
function entriesInBareList(answer: string, count: number): Entry[] {
  const lists = [answer, ...(answer.match(/(?<=\[)[^[\]]*(?=\])/g) ?? [])].map((list) =>
    list.split(/[,\n]/).flatMap((item) => item.replace(/["']/g, "").trim() || []),
  );
  const isVerdict = (item: string): boolean => /^\D/.test(item) && verdictOf(item) !== undefined;
  const list = lists.findLast((items) => items.length > 0 && items.every(isVerdict));
  return list?.length === count ? list.map((item, at) => [at + 1, verdictOf(item)]) : [];
}
