/** Makes a scenario from one in which the programs did real work. It knows nothing of the request's words. */
import { times } from "../../../../base/lists.js";
import type { Chance } from "../../../../stats/chance.js";
import { assignedIn, groupsIn, masked, replaced, type Span, textAt } from "../make/code-text.js";
import type { Probe } from "../seen.js";
import { type Context, otherValue } from "./other-value.js";
import { isPathTo } from "./packs.js";
import { type Dictionary, keepsOrders, roleOf, type Slot, slotsIn } from "./slots.js";

export interface Seed {
  probe: Probe;
  /** The numbers in what a program gave for it. */
  results: number[];
}

type Mutation = (code: string, context: Context) => string;

/** Stands between lines, which may have line breaks of their own. */
const BREAK = "\n\n\n";
/** Two records with the same one are seldom valid. */
const AN_ID = /^id$/i;
const MUTATIONS: Mutation[] = [
  one,
  one,
  one,
  one,
  everywhere,
  tied,
  tied,
  borrowed,
  borrowed,
  resized,
  resized,
];

export function mutate(seeds: Seed[], dictionary: Dictionary, chance: Chance): Probe {
  const { probe, results } = chance.pick(seeds);
  const longer = chance.odds(0.7) ? prolonged(probe, seeds, chance) : probe.lines;
  const isValid = (text: string): boolean =>
    keepsPaths(text, probe) && (dictionary.orders.size === 0 || keepsOrders(slotsIn(text), dictionary));
  const lines = isValid(longer.join(BREAK)) ? longer : probe.lines;
  const inFiles = Object.values(probe.files ?? {}).flatMap((text) => text.match(/\w+/g) ?? []);
  let code = lines.join(BREAK);
  const slots = slotsIn(code);
  const texts = [...slots.flatMap(({ isText, value }) => (isText ? value : [])), ...inFiles];
  const lengths = groupsIn(code).flatMap(({ isData, items }) => (isData ? items.length : []));
  const own = [...slots.map(({ value }) => value), ...inFiles].filter(Boolean).map(Number);
  const numbers = [...own, ...own, ...new Set(lengths), ...results].filter(Number.isFinite);
  const context: Context = {
    dictionary,
    chance,
    texts: texts.filter((each) => !/['"`]/.test(each)),
    numbers,
  };
  times(chance.pick([1, 2, 2, 3, 4, 6]), (turn) => {
    const next = (turn === 0 && lines !== probe.lines ? tied : chance.pick(MUTATIONS))(code, context);
    if (isValid(next)) code = next;
  });
  const files = probe.files && { files: otherFiles(probe.files, code, chance) };
  return { lines: code.split(BREAK), kind: "edge", setUp: probe.setUp, isMutant: true, ...files };
}

function one(code: string, context: Context): string {
  const slot = pickSlot(slotsIn(code), context.chance);
  return slot ? withValues(code, [[slot, otherValue(slot, context)]]) : code;
}

/** A key that is changed wherever it stands still finds its entry. */
function everywhere(code: string, context: Context): string {
  const slots = slotsIn(code);
  const slot = pickSlot(slots, context.chance);
  if (!slot) return code;
  const value = otherValue(slot, context);
  const same = slots.filter((each) => each.value === slot.value && each.isText === slot.isText);
  return withValues(
    code,
    same.map((each) => [each, value]),
  );
}

/** The values of one role are drawn from two or three, so that they tie and repeat. */
function tied(code: string, context: Context): string {
  const { chance } = context;
  const slots = slotsIn(code).filter(({ role }) => !AN_ID.test(role));
  if (slots.length === 0) return code;
  const slot = chance.pick(slots);
  // What one call is given as a key, another call is too.
  const takesSame = (other: Slot): boolean =>
    other.isText && context.dictionary.known.get(roleOf(other))?.includes(slot.value) === true;
  const peers = slots.filter((each) => roleOf(each) === roleOf(slot) || (slot.isText && takesSame(each)));
  const known = context.dictionary.known.get(roleOf(slot)) ?? [slot.value];
  const pool = [slot.value, chance.pick(peers).value, chance.pick(known), otherValue(slot, context)];
  const few = pool.slice(0, chance.between(2, 4));
  return withValues(
    code,
    peers.map((each) => [each, chance.pick(few)]),
  );
}

/** The values of one role are drawn from those of another, so that a key is found, or a limit is met exactly. */
function borrowed(code: string, { chance, texts, dictionary }: Context): string {
  const slots = slotsIn(code);
  const slot = pickSlot(slots, chance);
  if (!slot || dictionary.texts.includes(slot.value)) return code;
  const formOf = ({ isText, value }: Slot): string =>
    `${isText} ${value.replace(/[\p{L} ]+/gu, "a").replace(/\d+/g, "0")}`;
  const others = slots.filter((each) => roleOf(each) !== roleOf(slot) && formOf(each) === formOf(slot));
  const { role } = others.length > 0 ? chance.pick(others) : slot;
  const pool = others.flatMap((each) => (each.role === role ? each.value : []));
  // Such as the words in its files.
  if (slot.isText && (pool.length === 0 || chance.odds(0.3)))
    pool.push(...texts.filter((each) => /^\w+$/.test(each)));
  if (pool.length === 0 || /^(?:true|false)$/i.test(slot.value)) return code;
  const peers = slots.filter((each) => roleOf(each) === roleOf(slot));
  return withValues(
    code,
    peers.map((each) => [each, chance.pick(pool)]),
  );
}

/** A list loses an item, changes its order, or gets more items like its own. */
function resized(code: string, context: Context): string {
  const { chance } = context;
  const shape = masked(code);
  const groups = groupsIn(code);
  // A row among rows keeps its length, and so does a column beside columns.
  const lists = groups.filter(
    ({ isData, items, start }) =>
      isData &&
      items.length > 0 &&
      shape[start] === "[" &&
      !/(?:\[|\], |DataFrame.*|assize\.\w+\((?:.~*., )?)$/.test(
        shape.slice(shape.lastIndexOf("\n", start) + 1, start),
      ),
  );
  if (lists.length === 0) return code;
  const { start, end, items } = chance.pick(lists);
  const old = items.map((item) => textAt(code, item));
  const at = chance.between(0, old.length - 1);
  const copy = (): string => {
    const item = chance.pick(old);
    const ids = slotsIn(item).filter(({ role }) => AN_ID.test(role));
    const slots = slotsIn(code).filter((slot) => slot.start >= start && slot.end <= end);
    const fresh = withValues(
      item,
      ids.map((id) => [id, id.value + chance.between(10, 99)]),
    );
    const slot = pickSlot(slotsIn(fresh), chance);
    const like = slots.find(({ value }) => value === slot?.value);
    return slot && like && chance.odds(0.7) ? withValues(fresh, [[slot, otherValue(like, context)]]) : fresh;
  };
  const longer = (): string[] =>
    old.toSpliced(at + chance.between(0, 1), 0, ...times(chance.between(1, 3), copy));
  const made = chance.odds(0.7) ? longer() : chance.pick([old.toSpliced(at, 1), chance.shuffled(old)]);
  return replaced(code, [[{ start: start + 1, end: end - 1 }, made.join(", ")]]);
}

/** More calls on the same object, from other scenarios and from its own. */
function prolonged(own: Probe, seeds: Seed[], chance: Chance): string[] {
  const { lines, setUp } = own;
  const object = assignedIn(lines[setUp] ?? "");
  const isCall = (line: string): boolean => line.includes(`${object}.`) && !assignedIn(line);
  if (!object || !lines.some(isCall)) return lines;
  const others = seeds.filter(
    ({ probe }) => !probe.files && assignedIn(probe.lines[probe.setUp] ?? "") === object,
  );
  const { probe } = chance.pick(others.length > 0 ? others : [{ probe: own, results: [] }]);
  const all = [...lines, ...probe.lines.slice(probe.setUp + 1).filter((line) => assignedIn(line) !== object)];
  const calls = all.filter(isCall);
  return [...all, ...times(chance.between(4, 16), () => chance.pick(calls))];
}

/** A line is repeated or dropped, or gets one of the scenario's texts. The first line may be a heading. */
function otherFiles(files: Record<string, string>, code: string, chance: Chance): Record<string, string> {
  const texts = slotsIn(code).filter(({ isText, value }) => isText && /^\w+$/.test(value));
  const changed = (text: string): string => {
    const lines = text.split(/(?<=\n)/);
    const at = chance.between(1, lines.length - 1);
    const line = lines[at];
    if (!line?.endsWith("\n") || /^\s*[[{<]/.test(text)) return text;
    const word = texts.length > 0 ? chance.pick(texts).value + chance.pick(["", "", "2", "-b"]) : "a";
    const made = chance.pick([[line, line], [], [line.replace(/[A-Za-z]+/, word), line]]);
    const all = lines.toSpliced(at, 1, ...made).join("");
    return chance.odds(0.2) ? all.trimEnd() : all;
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, changed(text)]));
}

function keepsPaths(code: string, { lines, files }: Probe): boolean {
  const pathsIn = (text: string): string =>
    slotsIn(text)
      .flatMap(({ value }) => (isPathTo(value, Object.keys(files ?? {})) ? value : []))
      .join();
  return !files || pathsIn(code) === pathsIn(lines.join(BREAK));
}

/** Each role is as likely as the next, so that a lone argument is not lost among many items. */
function pickSlot(slots: readonly Slot[], chance: Chance): Slot | undefined {
  const roles = [...new Set(slots.filter(({ role }) => !AN_ID.test(role)).map(roleOf))];
  const role = roles.length > 0 ? chance.pick(roles) : undefined;
  return role === undefined ? undefined : chance.pick(slots.filter((slot) => roleOf(slot) === role));
}

/** A change that would end a text early is left out. */
function withValues(code: string, changes: [Slot, string][]): string {
  const edits = changes.flatMap(([{ start, end, isText }, value]): [Span, string][] => {
    const literal = isText ? code[start] + value + code[start] : value;
    return !isText || /^.~*.$/.test(masked(literal)) ? [[{ start, end }, literal]] : [];
  });
  return replaced(code, edits);
}
