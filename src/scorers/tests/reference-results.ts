/** What a reference returned for a suite of argument lists, and how that is stored. */
import { EncodedValue } from "../../execution/encoded-value.js";
import type { WireFormat } from "../../execution/sandbox/wire.js";
import type { Value } from "../../values/value.js";
import { isKind, isNumber, sequenceOf } from "../../values/value-parts.js";

/** A few tasks return hundreds of megabytes. Of a larger value the cache keeps a digest, which settles most comparisons. */
export const LARGEST_STORED = 2048;

export interface ReferenceResults {
  /** Some may be digests. */
  values: EncodedValue[];
  seconds: number[];
  /** The first test whose value is a float, or a sequence of nothing else; -1 if there is none. */
  firstFloats: number;
}

export interface StoredResults {
  values: string;
  format: WireFormat;
  lengths: number[];
  microseconds: number[];
  firstFloats: number;
}

export function noResults(): ReferenceResults {
  return { values: [], seconds: [], firstFloats: -1 };
}

/** By its size, at any depth. */
export function largestNumberIn({ values }: ReferenceResults): number {
  const largestIn = (value: Value): number => {
    if (isNumber(value)) return Number.isFinite(Number(value)) ? Math.abs(Number(value)) : 0;
    if (isKind(value, "complex")) return largestIn([value.real, value.imaginary]);
    const items = isKind(value, "dict") ? value.entries.map(([, item]) => item) : sequenceOf(value);
    return (items ?? []).reduce((most: number, item) => Math.max(most, largestIn(item)), 0);
  };
  return largestIn(values.map((value) => value.read() ?? null));
}

export function toStored({ values, seconds, firstFloats }: ReferenceResults): StoredResults {
  const kept = values.map((value) => (value.bytes.length > LARGEST_STORED ? value.toDigest() : value).bytes);
  return {
    values: Buffer.concat(kept).toString("base64"),
    format: values[0]?.format ?? "common",
    lengths: kept.map(({ length }) => length),
    microseconds: seconds.map((each) => Math.round(each * 1e6)),
    firstFloats,
  };
}

export function fromStored({
  values,
  format,
  lengths,
  microseconds,
  firstFloats,
}: StoredResults): ReferenceResults {
  const all = Buffer.from(values, "base64");
  let end = 0;
  return {
    values: lengths.map((length) => {
      end += length;
      return new EncodedValue(all.subarray(end - length, end), format);
    }),
    seconds: microseconds.map((each) => each / 1e6),
    firstFloats,
  };
}
