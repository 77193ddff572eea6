/** The examples that a statement shows and that no reader could use, so that a user can rewrite them. */
import { escapeRegExp, shorten } from "../../../base/text.js";
import { closerAt } from "../../../syntax/brackets.js";
import type { InputExample } from "../specification.js";
import { CONNECTOR } from "./call-results.js";
import { matchAt, STRING } from "./plain-text.js";
import { MOST_PLACES } from "./stated.js";

const LONGEST_CALL = 1000;
const LONGEST_SHOWN = 300;
const MOST_UNREAD = 5;

const STRINGS = new RegExp(STRING.source, "g");
const STATES_RESULT = new RegExp(
  `\\)?[ \\t;,]*(?:(?:#|//) *)?(?:${CONNECTOR}|(?:should )?(?:raise|throw)s?\\b|\\.to[A-Z])[^\\n]+`,
  "iy",
);
const DOCTEST_OUTPUT = /[^\n]*\n(?!>>>)[^\n]+/y;
/** A signature or a formula starts with a name, where an example has a value. */
const NAMES_PARAMETER =
  /^\s*(?:$|[*.]|(?!(?:true|false|none|null|nil|undefined|new|lambda)\b)[a-z_$][\w$]*(?![\w$"'(.{!]|\s*=))/i;
const LABELLED =
  /\b(input(?: ?#?\d{1,2})? ?(?::|\n)\s{0,8}([^\n]{1,300}?))(?:(?:\n(?!.{0,300}\b(?:in|out)put\b)[^\n]{0,300}){0,30}\s{1,8}|[,;]? )(?:(?:sample|example|expected) )?output(?: ?#?\d{1,2})? ?(?::|\n)\s{0,8}[^\n]+/gi;
const A_SENTENCE = /^(?:[A-Za-z]+,? ){4}/;
const DRAWN_RESULT =
  /^[-#* ]{0,8}(?:expected )?(?:output|results?)(?: table)?[:* ]{0,4}\s{1,8}(?:```\w*\s{1,8})?(?:(?=.{0,200}(?:\||\+-)).+$\s{0,2}){2,6}/gim;

/** Where a plain statement seems to show an example with its result. */
export interface Place {
  /** As in `Stated`. */
  at: number;
  /** The call, or the first line of an input. */
  given: string;
  /** Absent under a label such as "Input:". */
  name?: string;
  shown: string;
}

/** `names` are those of the functions and methods that the task asks for. */
export function findPlaces(text: string, names: string[] = []): Place[] {
  return [...findCalls(text, names), ...findLabelled(text)].sort((a, b) => a.at - b.at);
}

export function showPlaces(places: Pick<Place, "shown">[]): string[] | undefined {
  const different = [...new Set(places.map(({ shown }) => shown))];
  return different.length > 0 ? different.slice(0, MOST_UNREAD) : undefined;
}

/** Of a task on standard input. */
export function unreadInputs(text: string, examples: InputExample[]): string[] | undefined {
  const [places, read] = [findPlaces(text), examples.filter(({ output }) => output !== undefined)];
  if (places.length <= read.length) return undefined;
  return showPlaces(places.filter(({ given }) => !read.some(({ input }) => holds(input, given))));
}

/** Of a query whose statement gave no result to hold it against. */
export function unreadTables(statement: string): string[] | undefined {
  return showPlaces(Array.from(statement.matchAll(DRAWN_RESULT), ([table]) => ({ shown: brief(table) })));
}

/** Whatever the spaces and the quotes. */
export function holds(text: string, part: string): boolean {
  const gistOf = (code: string): string => code.replace(/[\s'"`;]/g, "");
  return gistOf(text).includes(gistOf(part));
}

function findCalls(text: string, names: string[]): Place[] {
  if (names.length === 0) return [];
  const calls = new RegExp(`(?<![\\w$])(${names.map(escapeRegExp).join("|")})\\(`, "g");
  return [...text.matchAll(calls)].slice(0, MOST_PLACES).flatMap(({ 0: head, 1: name, index: at }) => {
    const start = at + head.length - 1;
    const shape = text.slice(start, start + LONGEST_CALL).replace(STRINGS, (each) => '"'.repeat(each.length));
    const closer = closerAt(shape, 0);
    if (closer < 0) return [];
    const end = start + closer + 1;
    const before =
      text
        .slice(Math.max(0, at - LONGEST_SHOWN), at)
        .split("\n")
        .at(-1) ?? "";
    const isDoctest = before.startsWith(">>>") && !/[^=]= /.test(before);
    const isDeclared =
      /\b(?:def|fn|func|function) $/.test(before) || NAMES_PARAMETER.test(shape.slice(1, closer));
    const result =
      (isDoctest && matchAt(DOCTEST_OUTPUT, text, end)) || (!isDeclared && matchAt(STATES_RESULT, text, end));
    // A recurrence is stated in further calls.
    if (!result || result[0].includes(head)) return [];
    const opening = /(?:>>>|\bassert|\bexpect\().{0,60}$|\w+\.$/.exec(before)?.[0] ?? "";
    const given = text.slice(at, end);
    return [{ at, name, given, shown: brief(opening + given + result[0]) }];
  });
}

/** Before the examples, "Input" and "Output" head the descriptions of the formats. */
function findLabelled(text: string): Place[] {
  const start = text.search(/\b(?:examples?|sample input)\b/i);
  if (start < 0) return [];
  return [...text.slice(start).matchAll(LABELLED)]
    .slice(0, MOST_PLACES)
    .flatMap(({ 0: whole, 2: given = "", index }) =>
      A_SENTENCE.test(given) ? [] : [{ at: start + index, given, shown: brief(whole) }],
    );
}

function brief(text: string): string {
  return shorten(text.replace(/\n{2,}/g, "\n").trim(), LONGEST_SHOWN);
}
