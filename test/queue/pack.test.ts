import fc from "fast-check";
import { expect, test } from "vitest";
import { pack, unpack } from "../../src/queue/pack.js";

const text = fc.string({ unit: fc.constantFrom("\0", "i", "m", "u", "f", "1", '"', "\ud800", "é") });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      text,
      fc.double(),
      fc.bigInt(),
      fc.boolean(),
      fc.constant(null),
      fc.uint8Array().map(Buffer.from),
    ),
    fc.array(fc.oneof(tie("value"), fc.constant(undefined)), { maxLength: 4 }),
    fc.dictionary(fc.oneof(text, fc.constantFrom("__proto__", "toJSON")), tie("value"), { maxKeys: 4 }),
    fc.array(fc.tuple(tie("value"), tie("value")), { maxLength: 3 }).map((entries) => new Map(entries)),
  ),
}));

test("any value comes back as it was, and packs to the same text again", () => {
  fc.assert(
    fc.property(value, (given) => {
      expect(unpack(pack(given))).toEqual(given);
      expect(pack(unpack(pack(given)))).toBe(pack(given));
    }),
  );
});

test("values that JSON would confuse stay apart", () => {
  const values = [
    1,
    1n,
    "1",
    "\0i1",
    0,
    -0,
    Number.NaN,
    null,
    undefined,
    [],
    new Map(),
    ["\0m"],
    Buffer.alloc(0),
  ];
  expect(new Set(values.map(pack)).size).toBe(values.length);
});
