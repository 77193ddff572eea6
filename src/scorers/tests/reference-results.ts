/** What a reference returned for a suite of argument lists, and how that is stored. */
import { createHash } from "node:crypto";
import { decodeValue } from "../../execution/sandbox/wire.js";
import type { Value } from "../../values/value.js";
import { isKind, isNumber, sequenceOf } from "../../values/value-parts.js";

/** A few tasks return hundreds of megabytes. Of a larger value the cache keeps a digest, which settles most comparisons. */
export const LARGEST_STORED = 2048;
const TAG = { nothing: 0x4e, float: 0x67, list: 0x5b, tuple: 0x28, digest: 0x23 };
const FLOAT_BYTES = 9;

export interface ReferenceResults {
  /** Encoded values, or their digests. */
  values: Buffer[];
  seconds: number[];
  /** Of the values, in bytes. */
  sizes: number[];
  /** The first test whose value is a float, or a sequence of nothing else; -1 if there is none. */
  firstFloats: number;
}

export interface StoredResults {
  values: string;
  lengths: number[];
  microseconds: number[];
  sizes: number[];
  firstFloats: number;
}

export function isMadeOfFloats(value: Buffer): boolean {
  if (value[0] === TAG.float) return true;
  if ((value[0] !== TAG.list && value[0] !== TAG.tuple) || value.length <= 5) return false;
  for (let at = 5; at < value.length; at += FLOAT_BYTES) if (value[at] !== TAG.float) return false;
  return true;
}

export function isNothing(value: Buffer): boolean {
  return value[0] === TAG.nothing;
}

/** By its size, at any depth. */
export function largestNumberIn({ values }: ReferenceResults): number {
  const largestIn = (value: Value): number => {
    if (isNumber(value)) return Number.isFinite(Number(value)) ? Math.abs(Number(value)) : 0;
    if (isKind(value, "complex")) return largestIn([value.real, value.imaginary]);
    const items = isKind(value, "dict") ? value.entries.map(([, item]) => item) : sequenceOf(value);
    return (items ?? []).reduce((most: number, item) => Math.max(most, largestIn(item)), 0);
  };
  return largestIn(values.filter((value) => !isDigest(value)).map((value) => decodeValue(value)));
}

export function isDigest(value: Buffer): boolean {
  return value[0] === TAG.digest;
}

/** As a harness would send it. */
export function digestOf(value: Buffer): Buffer {
  if (isDigest(value)) return value;
  const head = Buffer.alloc(1 + 8, TAG.digest);
  head.writeDoubleLE(value.length, 1);
  return Buffer.concat([head, createHash("sha256").update(value).digest()]);
}

export function toStored({ values, seconds, ...rest }: ReferenceResults): StoredResults {
  const kept = values.map((value) => (value.length > LARGEST_STORED ? digestOf(value) : value));
  return {
    values: Buffer.concat(kept).toString("base64"),
    lengths: kept.map(({ length }) => length),
    microseconds: seconds.map((each) => Math.round(each * 1e6)),
    ...rest,
  };
}

export function fromStored({ values, lengths, microseconds, ...rest }: StoredResults): ReferenceResults {
  const all = Buffer.from(values, "base64");
  let end = 0;
  return {
    values: lengths.map((length) => {
      end += length;
      return all.subarray(end - length, end);
    }),
    seconds: microseconds.map((each) => each / 1e6),
    ...rest,
  };
}
