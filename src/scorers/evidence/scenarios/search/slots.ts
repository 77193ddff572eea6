/** The places in a scenario where another value may stand, and the values that are known for each. */
import { addToGroup } from "../../../../base/group-by.js";
import { countsOf } from "../../../../base/lists.js";
import { readOnce } from "../../../../base/recent.js";
import { assignedIn, groupsIn, literalsIn, masked, type Span, textAt, unquoted } from "../make/code-text.js";
import type { Probe } from "../seen.js";

export interface Slot extends Span {
  /** The same for places that mean the same: a key, a call's argument, or a place in a variable's rows. */
  role: string;
  isText: boolean;
  /** How many keys its record has. A text may be a tag, which says what the others are. */
  keys: number;
  /** Where its line starts. */
  line: number;
  /** Without its quotes, and with its escapes as written. */
  value: string;
}

/** What mutations draw on. */
export interface Dictionary {
  /** The constants of the samples' code and of the statement. */
  numbers: number[];
  texts: string[];
  /** By role: what it had in scenarios that are not far. */
  known: Map<string, string[]>;
  /** The pairs of roles in which the earlier value was never the greater, as with a start and its end. */
  orders: Set<string>;
}

/** The scenario's own helpers, and what only sets a thing up. */
const NO_DATA =
  /\bassize\.(?:wait|after|chain|tree)$|(?:Error|\.click)$|\b(?:import|require|seed|compile|RegExp|sleep)$/;
const A_DATE = /(?<=\b(?:date|time)\()\d+(?:, \d+)+/g;

/** How many characters before a value or a bracket may say what it is. */
const REACH = 40;
const MOST_CONSTANTS = 60;
/** So many rises without a fall are no accident. */
const LEAST_RISES = 8;

/** `code` is all the lines of a scenario. */
export const slotsIn = readOnce((code): readonly Slot[] => {
  const shape = masked(code);
  const groups = groupsIn(code).map((group) => ({
    ...group,
    ...readHead(shape.slice(Math.max(0, group.start - REACH), group.start)),
  }));
  // A date that is written as numbers is one value.
  const dates = Array.from(shape.matchAll(A_DATE), ({ 0: text, index }) => ({
    start: index,
    end: index + text.length,
  }));
  const isInDate = (span: Span): boolean =>
    dates.some(({ start, end }) => start <= span.start && span.end <= end);
  const spans = [...literalsIn(code).filter((span) => !isInDate(span)), ...dates].sort(
    (a, b) => a.start - b.start,
  );
  return spans.flatMap((span): Slot[] => {
    const around = groups.filter(({ start, end }) => start < span.start && end >= span.end);
    if (shape[span.end] === ":" || around.some(({ isSetUp }) => isSetUp)) return [];
    const holder = around.at(-1);
    // The items of a list have its key.
    const from = holder && shape[holder.start] === "[" ? holder.start : span.start;
    const key = keyAtEnd(code.slice(Math.max(0, from - REACH), from));
    const isRow = holder && (shape[holder.start] === "(" || around.at(-2)?.isData);
    const place = isRow ? holder.items.findIndex(({ end }) => end >= span.end) : "";
    const line = code.lastIndexOf("\n", span.start) + 1;
    const owner = around.findLast(({ callee }) => callee)?.callee ?? assignedIn(code.slice(line));
    const text = unquoted(textAt(code, span));
    if (holder?.isHelper && key) return [];
    const keys = holder && shape[holder.start] === "{" ? holder.items.length : 0;
    const role = key ?? `${owner?.replace(/\d+$/, "")} ${place}`;
    return [{ ...span, role, line, keys, isText: text !== undefined, value: text ?? textAt(code, span) }];
  });
});

/** From the text before a bracket. */
function readHead(head: string): { callee?: string; isSetUp: boolean; isHelper: boolean } {
  // The patterns are slow to fail, and each ends in a word.
  if (!/\w$/.test(head)) return { isSetUp: false, isHelper: false };
  return {
    callee: /\w+$/.exec(head)?.[0],
    isSetUp: NO_DATA.test(head),
    isHelper: /\bassize\.\w+$/.test(head),
  };
}

function keyAtEnd(text: string): string | undefined {
  return /(?:: |[=(])$/.test(text) ? /(?<!\w)(\w+)["']?(?:: |=)(?:[\w. ]+\()?$/.exec(text)?.[1] : undefined;
}

export function roleOf({ role, isText, keys }: Slot): string {
  return isText ? `${role} of ${keys}` : role;
}

/** A constant counts if two `sources` have it, so that no program's comments or dead code change what all are tried on. */
export function dictionaryOf(sources: string[], stated: number[], probes: Probe[]): Dictionary {
  const constantsIn = (code: string): string[] => [
    ...new Set(literalsIn(code).map((span) => textAt(code, span).replace(/^'(.*)'$/, '"$1"'))),
  ];
  const literals = [...countsOf(sources.flatMap(constantsIn))]
    .flatMap(([literal, times]) => (times > 1 ? literal : []))
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const known = new Map<string, string[]>();
  const signs = new Map<string, number[]>();
  for (const { lines } of probes.filter(({ kind }) => kind !== "far")) {
    const slots = slotsIn(lines.join("\n"));
    for (const slot of slots) addToGroup(known, roleOf(slot), slot.value);
    for (const [pair, sign] of stepsIn(slots)) addToGroup(signs, pair, sign);
  }
  const isOrder = (all: number[]): boolean => !all.includes(-1) && all.filter(Boolean).length >= LEAST_RISES;
  const numbers = [...stated, ...literals.map(Number)].filter((each) => each > 1 || (each > 0 && each < 1));
  // Longer ones are messages, and those with braces are templates.
  const texts = literals
    .flatMap((each) => unquoted(each) ?? [])
    .filter((each) => /^[^{}'"`\\\n]{1,16}$/.test(each));
  return {
    numbers: [...new Set(numbers)].slice(0, MOST_CONSTANTS),
    texts: [...new Set(texts)].slice(0, MOST_CONSTANTS),
    known,
    orders: new Set([...signs].flatMap(([pair, all]) => (isOrder(all) ? pair : []))),
  };
}

export function keepsOrders(slots: readonly Slot[], { orders }: Dictionary): boolean {
  return stepsIn(slots).every(([pair, sign]) => sign >= 0 || !orders.has(pair));
}

/** Whether each value rises or falls to the next one, and to the next of its role in the same line or a later one. */
function stepsIn(slots: readonly Slot[]): [string, number][] {
  const numeric = slots.filter(({ value }) => /^-?\d/.test(value));
  return numeric.flatMap((slot, at) => {
    const later = numeric.slice(at + 1);
    return [...new Set([later[0], later.find(({ role }) => role === slot.role)])].flatMap(
      (next): [string, number][] => {
        if (!next) return [];
        const rise = Number(next.value) - Number(slot.value);
        const sign = Math.sign(
          Number.isNaN(rise) ? next.value.localeCompare(slot.value, "en", { numeric: true }) : rise,
        );
        return [[`${slot.role} ${next.role} ${slot.line === next.line}`, sign]];
      },
    );
  });
}
