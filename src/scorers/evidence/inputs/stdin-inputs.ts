/** Standard inputs that are laid out like the samples, and keep all that those have in common. */

import { times } from "../../../base/lists.js";
import type { Chance } from "../../../stats/chance.js";
import type { InputExample } from "../specification.js";
import type { InputSpace } from "./call-inputs.js";
import { rangeOf } from "./domain.js";
import {
  type Case,
  casesOf,
  countIn,
  findLayout,
  type Layout,
  type Line,
  linesOf,
  type Part,
  wholeNumber,
} from "./stdin-layout.js";
import { findRules, keeps, type Rule, type Slot, slotsOf, tokensAt } from "./stdin-rules.js";

interface Source extends Slot {
  rules: Rule[];
  /** Something depends on it for its size. */
  isCount: boolean;
  draw(earlier: Case, chance: Chance): string;
}

const LONGEST_EXAMPLE = 3000;
const MOST_EXAMPLES = 10;
const LARGEST_COUNT = 7;
const MOST_TOKENS = 400;
const TRIES_PER_CASE = 20;

/** Gives nothing if no layout fits. A guess would be mostly invalid, and programs differ freely on invalid input. */
export function stdinSpace(examples: InputExample[], statement: string): InputSpace<string> | undefined {
  const inputs = examples
    .filter(({ input }) => input.length <= LONGEST_EXAMPLE)
    .slice(0, MOST_EXAMPLES)
    .map(({ input }) => linesOf(input));
  const layout = inputs.length > 0 ? findLayout(inputs, /\btest ?cases\b/i.test(statement)) : undefined;
  if (!layout) return undefined;
  const known = inputs.flatMap((lines) => casesOf(lines, layout) ?? []);
  const rules = findRules(layout.parts, known);
  const sources = slotsOf(layout.parts).map((slot) => sourceOf(slot, layout, known, rules));
  const isValid = (each: Case): boolean => rules.every((rule) => keeps(each, rule));

  const changed = (each: Case, chance: Chance): Case => {
    const source = chance.pick(sources);
    const lines = each[source.part] ?? [];
    if (source.isCount || lines.length === 0) return each;
    const row = chance.between(0, lines.length - 1);
    const line = lines[row] as Line;
    const [column, other] = times(2, () => source.column ?? chance.between(0, line.length - 1)) as [
      number,
      number,
    ];
    const swapped = line.with(column, line[other] as string).with(other, line[column] as string);
    const edited =
      column !== other && chance.odds(0.4) ? swapped : line.with(column, source.draw(each, chance));
    return each.with(source.part, lines.with(row, edited));
  };
  const fresh = (chance: Chance): Case => {
    for (let left = TRIES_PER_CASE; left > 0; left--) {
      const each =
        left > 5 && chance.odds(0.85)
          ? drawCase(layout.parts, sources, chance)
          : changed(chance.pick(known), chance);
      if (each && isValid(each)) return each;
    }
    return chance.pick(known);
  };
  const textOf = (cases: Case[]): string =>
    `${[...(layout.hasCases ? [[cases.length]] : []), ...cases.flat(2)].map((line) => line.join(" ")).join("\n")}\n`;
  return {
    boundaries: () => [],
    // Each input costs a process, so it holds several cases where it can.
    draw: (_, chance) => textOf(times(layout.hasCases ? chance.between(1, 6) : 1, () => fresh(chance))),
    mutate(input, _, chance) {
      const cases = casesOf(linesOf(input), layout);
      const at = chance.between(0, (cases?.length ?? 0) - 1);
      return cases ? textOf(cases.with(at, changed(cases[at] as Case, chance))) : input;
    },
    fitOf: (input) => (casesOf(linesOf(input), layout)?.every(isValid) ? "near" : "invalid"),
  };
}

function sourceOf(slot: Slot, { parts }: Layout, known: Case[], allRules: Rule[]): Source {
  const isHere = (other: Slot | undefined): boolean =>
    other?.part === slot.part && other.column === slot.column;
  const rules = allRules.filter((rule) => isHere(rule.slot));
  const isCount =
    parts.some(({ rows, width }) => isHere(rows.of) || isHere(width.of)) ||
    allRules.some((rule) => rule.kind === "length" && isHere(rule.count.of));
  const tokens = known.flatMap((each) => tokensAt(each, slot));
  const length = rules.flatMap((rule) => (rule.kind === "length" ? [rule.count] : []))[0];
  const numbers = tokens.map(wholeNumber);
  const isBinary = tokens.every((token) => /^[01]+$/.test(token)) && tokens.some((token) => token.length > 2);
  const source = { ...slot, rules, isCount };

  if (length || isBinary || numbers.some(Number.isNaN)) {
    const letters = [...tokens.join("")];
    const sizes = rangeOf(tokens.map((token) => token.length));
    // Decimals, times and commands are not spelled anew.
    const isWhole =
      !length &&
      (tokens.some((token) => /\d\D|\D\d/.test(token)) ||
        (sizes.high > 2 && tokens.length >= 2 * new Set(tokens).size));
    const draw: Source["draw"] = (earlier, chance) => {
      if (isWhole) return chance.pick(tokens);
      const size = length
        ? countIn(earlier, length)
        : chance.between(sizes.low, Math.min(sizes.high, sizes.low + 8));
      const pool = chance.odds(0.4) ? times(3, () => chance.pick(letters)) : letters;
      return times(Math.min(size, MOST_TOKENS), () => chance.pick(pool)).join("");
    };
    return { ...source, draw };
  }
  const seen = rangeOf(numbers);
  const { rows, width } = parts[slot.part] as Part;
  const low = rows.of || width.of ? Math.min(seen.low, 1) : seen.low;
  // A count that every sample makes even, or odd, may have to be.
  const step =
    isCount && new Set(numbers).size > 2 && numbers.every((each) => (each - low) % 2 === 0) ? 2 : 1;
  const draw: Source["draw"] = (earlier, chance) => {
    if (Math.abs(low) > 1e12) return chance.pick(tokens);
    const limits = rules.flatMap((rule) => (rule.kind === "at most" ? countIn(earlier, rule.count) : []));
    const reach = isCount
      ? Math.max(LARGEST_COUNT, low + 2)
      : Math.max(low, 0) + chance.pick([4, 10, 10, 40]);
    const high = Math.min(isCount && seen.high > seen.low ? seen.high + 2 : seen.high, reach, ...limits);
    const from = Math.max(low, Math.min(-reach, high));
    return String(from + step * chance.between(0, Math.floor((high - from) / step)));
  };
  return { ...source, draw };
}

function drawCase(parts: Part[], sources: Source[], chance: Chance): Case | undefined {
  const made: Case = [];
  for (const [index, part] of parts.entries()) {
    const [rows, width] = [countIn(made, part.rows), countIn(made, part.width)];
    if (!(rows * width <= MOST_TOKENS && rows >= 0 && width > 0)) return undefined;
    const own = sources.filter((source) => source.part === index);
    if (part.width.of) {
      made.push(times(rows, () => drawList(own[0] as Source, width, made, chance)));
      continue;
    }
    const columns = own.map((source) => drawList(source, rows, made, chance));
    const has = (...kinds: Rule["kind"][]): boolean =>
      own[1]?.rules.some(({ kind }) => kinds.includes(kind)) ?? false;
    made.push(
      times(rows, (row) => {
        const line = columns.map((column) => column[row] as string);
        if (has("tree")) return [String(chance.between(1, row + 1)), String(row + 2), ...line.slice(2)];
        // Among many rows, one would nearly always break the order.
        for (let left = part.rows.of ? TRIES_PER_CASE : 0; left > 0; left--) {
          const alone = [...made, [line]];
          const broken = own.filter(({ rules }) =>
            rules.some((rule) => "other" in rule && !keeps(alone, rule)),
          );
          if (broken.length === 0) break;
          for (const source of left % 2 === 0 ? broken : own)
            line[source.column ?? 0] = source.draw(made, chance);
        }
        return line;
      }),
    );
  }
  return made;
}

function drawList(source: Source, size: number, earlier: Case, chance: Chance): string[] {
  const has = (kind: Rule["kind"]): boolean => source.rules.some((rule) => rule.kind === kind);
  const drawn = times(has("distinct") ? 4 * size : size, () => source.draw(earlier, chance));
  const first = drawn.includes("0") ? 0 : 1;
  const list = has("permutation")
    ? chance.shuffled(times(size, (index) => String(first + index)))
    : [...(has("distinct") ? new Set(drawn) : []), ...drawn].slice(0, size);
  if (has("ascending")) return list.sort((a, b) => Number(a) - Number(b));
  return has("descending") ? list.sort((a, b) => Number(b) - Number(a)) : list;
}
