import fc from "fast-check";
import { expect, test } from "vitest";
import { RowProblem } from "../../src/base/errors.js";
import { parseLiteral } from "../../src/values/literal.js";
import { exactJson, exactLiteral, showValue } from "../../src/values/show-value.js";
import { dict, set, tuple } from "../support/values.js";

const complex = (real, imaginary) => ({ kind: "complex", real, imaginary });
const SEEDED = { seed: 4, numRuns: 300 };

const text = fc.string({
  unit: fc.nat(0xffff).map((code) => String.fromCharCode(code % 3 ? code % 128 : code)),
});
const scalar = fc.oneof(
  fc.constant(null),
  fc.boolean(),
  fc.bigInt(),
  fc.bigInt(-2000n, 2000n),
  fc.double(),
  text,
);
const { json, python } = fc.letrec((tie) => {
  const list = (of) => fc.array(tie(of), { maxLength: 4 });
  const dictOf = (key, of) =>
    fc
      .uniqueArray(fc.tuple(key, tie(of)), { selector: ([name]) => name, maxLength: 4 })
      .map((all) => dict(...all));
  return {
    json: fc.oneof({ maxDepth: 3 }, scalar, list("json"), dictOf(text, "json")),
    python: fc.oneof(
      { maxDepth: 3 },
      scalar,
      list("python"),
      list("python").map((items) => tuple(...items)),
      fc.uniqueArray(fc.bigInt()).map((items) => set(...items)),
      dictOf(fc.oneof(text, fc.bigInt()), "python"),
      fc.uint8Array(),
      fc.tuple(fc.integer(), fc.integer()).map(([real, imaginary]) => complex(real / 8, imaginary / 8)),
    ),
  };
});

test.each([
  ["[1, 1.0, -0.0, 1e3, 9007199254740993, -7]", [1n, 1, -0, 1000, 9007199254740993n, -7n]],
  [
    "[NaN, -Infinity, float('inf'), -float(\"inf\"), nan]",
    [Number.NaN, -Infinity, Infinity, -Infinity, Number.NaN],
  ],
  ['{"2": null, "1": true, "2": 5}', dict(["2", 5n], ["1", true])],
  [String.raw`"\ud800 \/ \n \u00e9"`, "\ud800 / \n é"],
  [
    String.raw`['it\'s \x41\101 \U0001f600 \d', r'\n', b'\xff\n']`,
    ["it's AA 😀 \\d", "\\n", Uint8Array.of(255, 10)],
  ],
  [
    "((), (1,), (1), set(), {1, 1.0, True, 2}, frozenset([3]),)",
    tuple(tuple(), tuple(1n), 1n, set(), set(1n, 2n), set(3n)),
  ],
  ["{(1, 2): None, 3: False}", dict([tuple(1n, 2n), null], [3n, false])],
  [
    "2j, (1-2.5j), complex(1, 2), 0x1F, 1_000, .5",
    tuple(complex(0, 2), complex(1, -2.5), complex(1, 2), 31n, 1000n, 0.5),
  ],
])("%s is read exactly", (source, value) => expect(parseLiteral(source)).toEqual(value));

test.each([
  ["[1, 2", /expected "," or "]" at character 6, but found the end/],
  ["__import__('os')", /expected a value at character 1/],
  ["1 + 2", /plain value/],
  ["'open\\'", /a text that closes/],
  ["{[1], 2}", /\[1\] cannot be a key or an item of a set/],
  [" ", /empty/],
  ["[".repeat(100_000), /deeper than the limit/],
  ["-float(".repeat(100_000), /deeper than the limit/],
])("bad literal %#", (source, problem) => expect(() => parseLiteral(source)).toThrow(problem));

test("what is written is read back the same", () => {
  fc.assert(
    fc.property(json, (value) => void expect(parseLiteral(exactJson(value))).toEqual(value)),
    SEEDED,
  );
  fc.assert(
    fc.property(python, (value) => void expect(parseLiteral(exactLiteral(value))).toEqual(value)),
    SEEDED,
  );
});

test("any text is a value or a problem, and never a crash", () => {
  const piece = fc.constantFrom(
    ..."[](){},:'\"\\-+._ 01ejxb",
    "set(",
    "float(",
    "complex(",
    "None",
    "\\U00110000",
  );
  const isReadOrRefused = (source) => {
    try {
      return parseLiteral(source) !== undefined;
    } catch (error) {
      return error instanceof RowProblem;
    }
  };
  fc.assert(fc.property(fc.string({ unit: piece }), isReadOrRefused), { ...SEEDED, numRuns: 5000 });
});

test("values are written as Python writes them", () => {
  const value = [
    1,
    1e16,
    1e-5,
    0.0001,
    Number.NaN,
    "é'\x00😀",
    tuple(1n),
    set(),
    dict([1n, null], [true, -Infinity]),
  ];
  expect(showValue(value, 200)).toBe(
    `[1.0, 1e+16, 1e-05, 0.0001, nan, "é'\\x00😀", (1,), set(), {1: None, True: -inf}]`,
  );
  expect(exactJson(value)).toBe(
    String.raw`[1.0, 1e+16, 1e-05, 0.0001, NaN, "\u00e9'\u0000\ud83d\ude00", [1], [], {"1": null, "true": -Infinity}]`,
  );
  expect(showValue([tuple("é", null), true], 50, "json")).toBe('[["é", null], true]');
});

test("a long value is shown by its start", () => {
  expect(showValue(new Array(1_000_000).fill(7n), 12)).toBe("[7, 7, 7, 7…");
  expect(showValue([-(10n ** 100_000n) - 42n], 60)).toBe("[-…0000000042 (about 100,001 digits)]");
  const startsTheWhole = (value, length) => {
    const [shown, whole] = [showValue(value, length), exactLiteral(value)];
    expect(shown.length).toBeLessThanOrEqual(length);
    expect(shown === whole).toBe(whole.length <= length);
  };
  fc.assert(fc.property(python, fc.integer({ min: 1, max: 60 }), startsTheWhole), SEEDED);
});
