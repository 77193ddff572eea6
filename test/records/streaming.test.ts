import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { decodeText } from "../../src/records/read/decode.js";
import { readDelimited } from "../../src/records/read/delimited.js";
import { readJson } from "../../src/records/read/json.js";
import { parseJson } from "../../src/values/parse-json.js";
import { jsonl } from "../support/files.js";

const OPTIONS = { columns: {}, maxRowSize: 2 ** 20, warn: () => {} };
const awkward = fc.string({ unit: fc.constantFrom(...'ab ,;"\\{}[]:\n\té😀', "NaN", "1234567890123456789") });
const rows = fc.array(
  fc.record({ problem: awkward.map((text) => `p${text}`), code: awkward }, { noNullPrototype: true }),
  { minLength: 1 },
);
const chunkSize = fc.integer({ min: 1, max: 40 });

async function* chunked(whole, size) {
  for (let at = 0; at < whole.length; at += size) yield whole.slice(at, at + size);
}

async function collect(source) {
  const items = [];
  for await (const item of source) items.push(item);
  return items;
}

test("JSON gives the same rows wherever its chunks end", async () => {
  const layout = fc.constantFrom(
    jsonl,
    JSON.stringify,
    (list) => JSON.stringify(list, null, 2),
    (list) => JSON.stringify({ data: list }, null, 1),
  );
  await fc.assert(
    fc.asyncProperty(rows, layout, chunkSize, async (list, write, size) => {
      expect(
        (await collect(readJson(chunked(write(list), size), "x", OPTIONS))).map(({ values }) => values),
      ).toEqual(list);
    }),
  );
});

test("CSV gives back its cells, each row with the line it starts on", async () => {
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), chunkSize, async (list, delimiter, size) => {
      const lines = list.map(
        (row) =>
          `${[row.problem, row.code].map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter)}\n`,
      );
      const bytes = Buffer.from(`problem${delimiter}code\n${lines.join("")}`.replaceAll("\n", "\r\n"));
      const read = await collect(
        readDelimited(decodeText(chunked(bytes, size), "x", OPTIONS), "x", { index: 0, delimiter }, OPTIONS),
      );
      expect(read.map(({ values }) => values)).toEqual(list);
      expect(read.map(({ place }) => place.line)).toEqual(
        lines.map((_, at) => 1 + lines.slice(0, at).join("").split("\n").length),
      );
    }),
  );
});

test("text survives any encoding and any chunking", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: "grapheme" }),
      fc.constantFrom("utf-8", "utf-16le", "utf-16be"),
      chunkSize,
      async (tail, encoding, size) => {
        const text = `x${tail.replaceAll("\r", "")}`;
        const decoded = await collect(
          decodeText(chunked(iconv.encode(text, encoding, { addBOM: true }), size), "x", OPTIONS),
        );
        expect(decoded.join("")).toBe(text);
      },
    ),
  );
});

test("valid JSON is read as JSON.parse reads it, but for integers that it would round", () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      fc.pre(!/\d{16}/.test(text));
      expect(parseJson(text)).toEqual(JSON.parse(text));
    }),
  );
  expect(parseJson('[9007199254740993, 0.12345678901234567, -Infinity, "NaN,]"]')).toEqual([
    "9007199254740993",
    0.12345678901234566,
    "-Infinity",
    "NaN,]",
  ]);
});

test("an endless row is refused after reading little more than the limit", async () => {
  let served = 0;
  async function* endless() {
    yield '[{"code": "';
    for (; ; served++) yield "x".repeat(65_536);
  }
  const { value } = await readJson(endless(), "x", OPTIONS).next();
  expect(value.overLimit).toBe(true);
  expect(served).toBeLessThan(20);
});
