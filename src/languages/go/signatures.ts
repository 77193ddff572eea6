import type { SignatureRules, WrittenParameter } from "../parts/signatures.js";
import { splitHead } from "../shared/read-head.js";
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

export const signatures: SignatureRules = {
  readType,
  readHead(head) {
    const parts = splitHead(head);
    return (
      parts && {
        parameters: readParameters(parts.written),
        // Results may have names.
        result: parts.after.replace(/(?<=[(,] ?)\w+ (?=[\w[*])/g, "") || "void",
        needsObject: head.owner !== undefined,
      }
    );
  },
  readsInput: /\bos\.Stdin\b|\bfmt\.Scan/,
  aliases: [/\btype +(?<name>\w+) ?= ?(?<type>[^;\n]{1,100})/g],
};

/** In `a, b int` both have the type. */
function readParameters(written: string[]): WrittenParameter[] {
  let type = "";
  return written
    .toReversed()
    .map((each) => {
      const { name = "", own } = /^(?<name>\w*)\s*(?<own>.*)$/s.exec(each)?.groups ?? {};
      type = own || type;
      return { name, type };
    })
    .reverse();
}
