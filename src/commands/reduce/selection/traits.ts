/** What tests have in common. A bug that nobody has seen yet most likely shows on all the tests with some such trait. */

import { addToGroup } from "../../../base/group-by.js";
import { countsOf } from "../../../base/lists.js";
import type { KnownCase } from "../../../scorers/tests/suite.js";
import type { Value } from "../../../values/value.js";
import { isKind, isNumber, itemsOf } from "../../../values/value-parts.js";
import { newInputTeller } from "../grow/mutate-inputs.js";
import type { Coverage } from "../matrix/coverage.js";
import type { Matrix } from "../matrix/matrix.js";
import { type TestSet, toTestSet } from "../matrix/test-set.js";

const MOST_ITEMS = 200;
const MOST_DEPTH = 3;
const MOST_LINES = 3;

const TEXT_TRAITS = Object.entries({
  upper: /\p{Lu}/u,
  lower: /\p{Ll}/u,
  digit: /\d/,
  space: / /,
  "other space": /[^\S ]/,
  "two spaces": /\s\s/,
  "space first": /^\s/,
  "space last": /\s$/,
  punctuation: /[^\p{L}\p{N}\s]/u,
  "beyond ASCII": /[^\0-\x7f]/,
  "no letter": /^\P{L}+$/u,
  "no lower": /^\P{Ll}+$/u,
  "zero first": /^0./,
});

export function findTraits(tests: KnownCase[], coverage: Coverage | undefined): Matrix["traits"] {
  return {
    input: grouped(tests.map(({ input }) => ofInput(typeof input === "string" ? valuesIn(input) : input))),
    result: grouped(tests.map(ofResult)),
    path: grouped((coverage?.counts ?? []).map((counts) => ofPath(counts ?? []))),
  };
}

export function repeatsIn(tests: KnownCase[]): TestSet {
  const isNew = newInputTeller([]);
  return toTestSet(tests.flatMap(({ input }, test) => (isNew(input) ? [] : test)));
}

function grouped(traitsByTest: string[][]): TestSet[] {
  const groups = new Map<string, number[]>();
  for (const [test, traits] of traitsByTest.entries())
    for (const trait of traits) addToGroup(groups, trait, test);
  return [...new Set([...groups.values()].map(toTestSet))];
}

/** The first lines of a stream, and then the rest, as lists of numbers and words. */
function valuesIn(text: string): Value[] {
  const lines = text
    .trimEnd()
    .split("\n", MOST_ITEMS)
    .map((line) =>
      line
        .trim()
        .split(/\s+/, MOST_ITEMS)
        .map((word) => (/^-?\d{1,30}$/.test(word) ? BigInt(word) : word)),
    );
  return [...lines.slice(0, MOST_LINES), lines.slice(MOST_LINES)];
}

function ofInput(args: Value[]): string[] {
  const traits = args.flatMap((value, at) => ofValue(value, 0).map((trait) => `${at} ${trait}`));
  const sizes = args.map((value) => (isNumber(value) ? value : itemsOf(value)?.length));
  for (const [at, size] of sizes.entries()) {
    const next = sizes[at + 1];
    if (size !== undefined && next !== undefined) traits.push(`${at} ${describeOrder(size, next)} the next`);
  }
  return traits;
}

function ofResult({ result, input }: KnownCase): string[] {
  if (result === undefined) return ["large"];
  return ofValue(typeof input === "string" ? valuesIn(String(result)) : result, 0);
}

function ofPath(counts: number[]): string[] {
  return counts.map((count, branch) => `${branch} ${lengthClass(count)}`);
}

function describeOrder<T extends bigint | number | string>(one: T, other: T): string {
  return one < other ? "below" : one > other ? "above" : "equals";
}

/** 0, 1, 2, and then one class for each power of 4. */
function lengthClass(length: number): number {
  return length < 3 ? length : 3 + Math.floor(Math.log2(length) / 2);
}

function ofValue(value: Value, depth: number): string[] {
  if (value === null || typeof value === "boolean") return [String(value)];
  if (isNumber(value)) return ofNumber(value);
  if (typeof value === "string") {
    const text = value.length > 10 * MOST_ITEMS ? value.slice(0, 10 * MOST_ITEMS) : value;
    const found = TEXT_TRAITS.filter(([, pattern]) => pattern.test(text)).map(([name]) => name);
    return ["text", ...found, ...ofSequence(depth === 0 ? [...text] : [], value.length)];
  }
  const items = isKind(value, "dict") ? value.entries.flat() : itemsOf(value);
  if (!items || depth === MOST_DEPTH) return ["other"];
  const seen = items.slice(0, MOST_ITEMS >> (2 * depth));
  const tally = countsOf(seen.flatMap((item) => ofValue(item, depth + 1)));
  const ofItems = [...tally].flatMap(([trait, times]) =>
    times === seen.length ? [`some ${trait}`, `all ${trait}`] : [`some ${trait}`],
  );
  return [...ofSequence(seen, items.length), ...ofItems];
}

function ofNumber(value: bigint | number): string[] {
  const size = Math.abs(Number(value));
  const sign = value < 0 ? "negative" : value > 0 ? "positive" : "zero";
  const scale = [1, 2, 3, 10, 100, 1e4, 2 ** 31, 2 ** 53].findIndex((bound) => size < bound);
  const kind =
    typeof value === "bigint"
      ? value % 2n
        ? "odd"
        : "even"
      : Number.isInteger(value)
        ? "whole"
        : "fraction";
  return [sign, kind, `${sign} ${kind}`, `${sign} scale ${scale}`];
}

function ofSequence(items: Value[], length: number): string[] {
  const traits = [`length ${lengthClass(length)}`, length % 2 ? "odd length" : "even length"];
  const isOrdered =
    items.length > 1 && (items.every(isNumber) || items.every((item) => typeof item === "string"));
  if (!isOrdered) return traits;
  const scalars = items as (bigint | number | string)[];
  const steps = new Set(scalars.slice(1).map((item, at) => describeOrder(scalars[at] as typeof item, item)));
  const distinct = new Set(scalars).size;
  return [
    ...traits,
    `steps ${[...steps].sort()}`,
    distinct === 1 ? "one item repeated" : distinct < items.length ? "repeats" : "distinct",
    ...(scalars.every((item, at) => item === scalars.at(-1 - at)) ? ["mirrored"] : []),
  ];
}
