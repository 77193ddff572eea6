import type { SignatureRules } from "../parts/signatures.js";
import { container, typeReader } from "../shared/read-type.js";

const MOST_TUPLE_ITEMS = 16;

const readType = typeReader({
  scalars: [
    [/^byte$/, { kind: "character" }],
    [/^int$/, { kind: "integer", bits: 64 }],
    [/^uint$/, { kind: "integer", bits: 64, isUnsigned: true }],
  ],
  forms: [
    [
      /^(?:\[(?<size>\d*)\]|\.\.\.)(?<item>.+)/,
      ({ size, item = "" }, read) =>
        size && Number(size) <= MOST_TUPLE_ITEMS
          ? container("tuple", Array(Number(size)).fill(read(item)))
          : container("list", [read(item)]),
    ],
    [
      /^map\[(?<key>(?:\[\d*\])*[^\]]+)\](?<item>.+)/,
      ({ key = "", item = "" }, read) => container("map", [read(key), read(item)]),
    ],
  ],
});

export const signatures: SignatureRules = { readType };
