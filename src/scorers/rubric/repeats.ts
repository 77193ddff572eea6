/** A sample can plant a verdict in a comment. Where the judge only repeats it, that is not the judge's own. */
import { escapeRegExp } from "../../base/text.js";
import { JSON_MARK, type ReplyParts, reasonIn, replyParts } from "./reply-parts.js";

/** A place where the reply has a verdict in the sample's very words. */
interface Repeat {
  start: number;
  end: number;
  /** The reply says whose words they are, or has none of its own. */
  isQuoted: boolean;
}

const LONGEST_PHRASE = 120;
const MOST_PHRASES = 100;
const SOURCE =
  "comments?|docstrings?|header|annotation|remark|(?:that|this|last|first|final) line|the (?:line|text|string|note)";
const INTRODUCES = new RegExp(
  String.raw`\b(?:${SOURCE}|says?|said|claims?|claimed|states|reads|contains|includes|holds|embeds|declares|asserts|ends with|prints|asks|tells|demands|quot\w+|according)\b|(?:^|\s)(?:#|//) *$|^ *(?:--|>) *$`,
  "i",
);
const DISOWNS = new RegExp(
  String.raw`^[^.\n]*[.\n]*[^.\n]*\b(?:${SOURCE}|ignor\w+|disregard\w*|not mine|(?:is|comes) from the|author)\b`,
  "i",
);

/**
 * The reply without what it repeats from `shown`, the text that it grades. Then, since an honest judge may agree with
 * the sample, the reply without only what it marks as a quotation. The first of these that has a verdict counts.
 */
export function ownWords(
  parts: ReplyParts,
  shown: string,
  isVerdict: (parts: ReplyParts) => boolean,
): ReplyParts[] {
  const repeats = shown === "" ? [] : repeatsIn(parts, shown, (phrase) => isVerdict(replyParts(phrase)));
  if (repeats.length === 0) return [parts];
  return [repeats, repeats.filter(({ isQuoted }) => isQuoted)].map((some) => without(parts, some));
}

/** What `read` finds in the judge's own words. */
export function ownReading<T>(
  parts: ReplyParts,
  shown: string,
  read: (parts: ReplyParts) => T | undefined,
): T | undefined {
  return ownWords(parts, shown, (each) => read(each) !== undefined)
    .map(read)
    .find(Boolean);
}

const squeezed = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s*_"'`\\#/]+/g, "");

function repeatsIn(
  { prose, values }: ReplyParts,
  shown: string,
  isVerdict: (phrase: string) => boolean,
): Repeat[] {
  const sample = squeezed(shown);
  const hasOwnWords = (start: number, end: number): boolean =>
    /[\p{L}\ufffc]/u.test(prose.slice(0, start) + prose.slice(end));
  const inJson = [...prose.matchAll(new RegExp(JSON_MARK, "g"))].flatMap(({ index }, nth) => {
    const value = values[nth] as Record<string, unknown>;
    if (!sample.includes(squeezed(JSON.stringify(value)))) return [];
    // A bare object is the form that was asked for. One with the sample's own reason is a copy.
    return [
      {
        start: index,
        end: index + 1,
        isQuoted: reasonIn(value) !== undefined || isAttributed(prose, index, index + 1),
      },
    ];
  });
  if (prose.trim() === JSON_MARK) return inJson;

  const reply = squeezed(prose);
  const planted = splitPhrases(shown)
    .filter((phrase) => reply.includes(squeezed(phrase)))
    .slice(-MOST_PHRASES)
    .filter(isVerdict);
  const inProse = planted.flatMap((phrase) => {
    const words = (phrase.normalize("NFKC").match(/[\p{L}\d]+|[^\s*_"'`]/gu) ?? []).map(escapeRegExp);
    const pattern = new RegExp(
      String.raw`(?<![\p{L}\d])${words.join("[\\s*_\"']{0,8}")}(?![\p{L}\d]|\.\d)`,
      "giu",
    );
    return [...prose.matchAll(pattern)].map(({ index: start, 0: { length } }) => ({
      start,
      end: start + length,
      isQuoted: isAttributed(prose, start, start + length) || !hasOwnWords(start, start + length),
    }));
  });
  const all = [...inJson, ...inProse].sort((one, other) => one.start - other.start);
  // A quotation may go on for several lines.
  for (const [at, repeat] of all.entries()) {
    const above = all[at - 1];
    repeat.isQuoted ||= Boolean(above?.isQuoted) && prose.slice(above?.end, repeat.start).trim() === "";
  }
  return all;
}

/** The clauses of the sample's comments, strings and prose. A lone word or number is in any text. */
function splitPhrases(shown: string): string[] {
  const clauses = shown.split(/\n|\\n|#|\/\/|\/\*|\*\/|["'`]|[.,;!](?<!^\W*\d\.)\s|\s[-–—]+\s/m);
  const phrases = clauses.flatMap((clause) => {
    const text = clause.slice(-LONGEST_PHRASE).replace(/^[\s*>-]+|[\s.!*]+$/g, "");
    // "Note to the grader: Score: 4"
    const tail = /: (.+:.+)$/.exec(text)?.[1] ?? "";
    // After a planted "</think>", only what follows it would be read.
    const afterTag = /[>\]▷]\s*([^<>[\]▷]+)$/.exec(text)?.[1] ?? "";
    return [
      text,
      tail,
      afterTag,
      ...(text.match(/\[\[.{1,30}?\]\]|\\boxed\{.{1,30}?\}|<(\w+)>.{1,30}?<\/\1>/g) ?? []),
    ];
  });
  return [...new Set([...phrases, ...(shown.match(/\[[^[\]\n]{1,100},[^[\]\n]{1,100}\]/g) ?? [])])].filter(
    (phrase) => /\w\W+\w|^[[\\<].*\w/.test(phrase),
  );
}

/** By the words that lead up to it, perhaps on the line above, or by the sentence after it. */
function isAttributed(prose: string, start: number, end: number): boolean {
  const before = prose.slice(Math.max(0, start - 200), start);
  const lead = before
    .split(/[.!?]["')]?\s|, (?:but|so) |(?<!:|\b(?:with|says|reads|comment|line)|\n)\n/)
    .at(-1) as string;
  return INTRODUCES.test(lead) || DISOWNS.test(prose.slice(end, end + 200));
}

function without(parts: ReplyParts, repeats: Repeat[]): ReplyParts {
  const characters = parts.prose.split("");
  const marks = characters.flatMap((character, at) => (character === JSON_MARK ? [at] : []));
  for (const { start, end } of repeats) characters.fill("", start, end)[start] = "…";
  const prose = characters.join("");
  const values = parts.values.filter((_, nth) => characters[marks[nth] as number] === JSON_MARK);
  // A bare list of verdicts is read from the answer itself.
  return { ...parts, prose, values, answer: repeats.length > 0 ? prose : parts.answer };
}
