/** MBPP+ is stored as JSON, and defines for each task which of its lists are really tuples or sets. */
import { complexOfText, floatOfText } from "../../values/number-text.js";
import type { Value } from "../../values/value.js";
import { isKind, itemsOf, setOf } from "../../values/value-parts.js";

type Change = (value: Value) => Value;
export type Conversion = (argument: Value, position: number) => Value;

const same: Change = (value) => value;

function listOf(change: Change): Change {
  return (value) => itemsOf(value)?.map((item) => change(item)) ?? value;
}

function tupleOf(change: Change): Change {
  return (value) => {
    const items = itemsOf(value);
    return items ? { kind: "tuple", items: items.map((item) => change(item)) } : value;
  };
}

function ifList(change: Change): Change {
  return (value) => (Array.isArray(value) ? change(value) : value);
}

function byPosition(...changes: Change[]): Conversion {
  return (argument, position) => (changes[position] ?? same)(argument);
}

function fromText(parse: (text: string) => Value | undefined): Change {
  return (value) => (typeof value === "object" ? value : (parse(String(value)) ?? value));
}

const tuple = tupleOf(same);
const deepTuple: Change = ifList(tupleOf((item) => deepTuple(item)));
const tupleValues: Change = (value) =>
  isKind(value, "dict")
    ? { kind: "dict", entries: value.entries.map(([key, item]) => [key, tuple(item)]) }
    : value;
const setOrEmptyDict: Change = (value) =>
  Array.isArray(value) && value.length > 0 ? setOf(value) : { kind: "dict", entries: [] };

const CONVERSIONS: [Conversion, tasks: number[]][] = [
  [
    tuple,
    [
      2, 116, 132, 143, 222, 261, 273, 394, 399, 421, 424, 429, 470, 560, 579, 596, 616, 630, 726, 740, 744,
      809,
    ],
  ],
  [listOf(tuple), [63, 64, 70, 94, 120, 237, 272, 299, 400, 409, 417, 438, 473, 614, 780]],
  [tupleOf(tuple), [259, 401, 445]],
  [byPosition(listOf(tuple)), [75, 413, 444, 753]],
  [byPosition(tuple), [250, 307, 405, 446, 617, 720, 763, 808]],
  [byPosition(same, tuple), [106, 750]],
  [byPosition(tupleOf(ifList(tuple))), [278]],
  [byPosition(tupleValues), [722]],
  [deepTuple, [580, 615, 791]],
  [byPosition(fromText(floatOfText), fromText(complexOfText)), [124]],
  [byPosition(fromText(complexOfText)), [252]],
  [byPosition(listOf(setOrEmptyDict)), [115]],
];

export function mbppConversion(task: number): Conversion | undefined {
  return CONVERSIONS.find(([, tasks]) => tasks.includes(task))?.[0];
}
