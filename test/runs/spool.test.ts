import { readdirSync, readlinkSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Numbers } from "../../src/base/numbers.js";
import { sampleOf } from "../../src/runs/load-input.js";
import { Spool } from "../../src/runs/spool.js";

const spooled = (seq, code, task_id = `t${seq % 3}`) => ({
  seq,
  file: "samples.jsonl",
  fields: { id: `s${seq}`, task_id, model: "m\0\ud800", code, columns: {} },
});

test("samples of any size come back as they were, in any order, also while more are added", () => {
  const text = fc.tuple(fc.string({ unit: "binary" }), fc.constantFrom(1, 1, 300, 3000, 40_000));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 12 }), (texts) => {
      const spool = new Spool(1);
      const samples = texts.map(([piece, times], seq) => spooled(seq, `${piece}\n\ud800`.repeat(times)));
      for (const sample of samples) {
        spool.add(sample);
        expect(spool.sample(sample.seq >> 1)).toEqual(samples[sample.seq >> 1]);
      }
      expect([...spool.samples("shuffled samples")].sort((a, b) => a.seq - b.seq)).toEqual(samples);
      expect([...spool.heads("input")]).toEqual(
        samples.map(({ seq, fields }) => ({ seq, taskId: fields.task_id, model: fields.model })),
      );
      spool.close();
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("more blocks than stay in memory can be read in turns", () => {
  const spool = new Spool(1);
  const codeOf = (seq) => `${seq} `.padEnd(10_000, "x");
  for (let seq = 0; seq < 900; seq++) spool.add(spooled(seq, codeOf(seq)));
  const wrong = [...spool.samples("task")].filter(({ seq, fields }) => fields.code !== codeOf(seq));
  expect([spool.totals().samples, wrong]).toEqual([900, []]);
  spool.close();
});

test("a reply is read once, but an edited copy of it is read anew", () => {
  const spool = new Spool(1);
  const given = spooled(0, "```python\nx = 1\n```");
  spool.add(given, { code: "as it was found", raw: given.fields.code, language: "python" });
  const stored = spool.sample(0);
  expect(sampleOf(stored, spool)).toMatchObject({ code: "as it was found", raw: given.fields.code });
  const edited = { ...stored, fields: { ...stored.fields, code: "```python\nx = 2\n```" } };
  expect(sampleOf(edited, spool).code.trim()).toBe("x = 2");
  spool.close();
});

test.runIf(process.platform === "linux")("a closed spool gives its disk back at once", () => {
  const linkOf = (name) => {
    try {
      return readlinkSync(`/proc/self/fd/${name}`);
    } catch {
      return "";
    }
  };
  const files = () =>
    readdirSync("/proc/self/fd")
      .map(linkOf)
      .filter((link) => link.includes("etilqs"));
  const [before, spool] = [files(), new Spool(1)];
  for (let seq = 0; seq < 50; seq++) spool.putResult(seq, 0, "x".repeat(100_000));
  const own = files().filter((file) => !before.includes(file));
  spool.close();
  expect([own.length, files().filter((file) => own.includes(file))]).toEqual([1, []]);
});

test("a long list of numbers keeps each exactly", () => {
  const rare = [255, 256, -1, -0, 0.5, 0.1, 2 ** 32 - 1, 2 ** 32 + 1, Number.NaN];
  const values = rare.flatMap((value) => [value, ...Array(4099).fill(1)]);
  const numbers = new Numbers();
  for (const value of values) numbers.push(value);
  expect(values.filter((value, at) => !Object.is(numbers.at(at), value))).toEqual([]);
});
