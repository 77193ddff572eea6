import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { doctor, score } from "../../src/index.js";
import { encoderSource } from "../../src/models/encoder/encoder-files.js";
import { matchGreedily } from "../../src/scorers/similarity/codebertscore.js";
import { SIMILARITY } from "../../src/scorers/similarity/options.js";
import { assize } from "../support/command.js";
import { file, jsonl, scratch } from "../support/files.js";
import { listen } from "../support/stub.js";

const reference = "def total(numbers):\n    return sum(numbers)";
const scoresOf = async (rows, options = {}) =>
  (await score(rows, { metrics: "codebertscore", judge: "none", ...options })).results.map(
    ({ scores }) => scores.codebertscore,
  );
const against = (...codes) => codes.map((code) => ({ code, reference }));

// The real encoder and its runtime are fetched once, into ASSIZE_HOME.
beforeAll(() => scoresOf(against("x")));

function copyOfEncoder() {
  const folder = scratch();
  for (const name of ["config.json", "tokenizer.json"])
    copyFileSync(join(encoderSource(SIMILARITY.encoder.default).folder, name), join(folder, name));
  return folder;
}

test("each vector takes its best match on the other side", () => {
  const vectors = (...lists) => lists.map((list) => Float32Array.from(list));
  expect(matchGreedily(vectors([1, 0], [0.6, 0.8], [-1, 0]), vectors([1, 0], [0, 1]))).toEqual({
    precision: expect.closeTo((1 + 0.8 + 0) / 3),
    recall: expect.closeTo((1 + 0.8) / 2),
  });
});

test("the real encoder puts a copy above a renaming, and that above other code; it is named, and needs no network again", async () => {
  const asked = vi.fn((_request, response) => response.writeHead(404).end());
  vi.stubEnv("HF_ENDPOINT", await listen(asked));
  const renamed = "def add_up(values):\n    return sum(values)";
  const scores = await scoresOf(
    against(reference, renamed, "with open(path) as file:\n    print(file.read())", "", "[]"),
  );
  const [copy, near, far, empty, signs] = scores.map(({ value }) => value);
  expect([copy, empty]).toEqual([1, 0]);
  expect(near).toBeLessThan(1);
  expect(near).toBeGreaterThan(far + 0.2);
  expect(signs).toBeGreaterThan(0);
  expect(scores[1].details.encoder).toBe("Xenova/all-MiniLM-L6-v2");
  expect(asked).not.toHaveBeenCalled();
  expect((await doctor()).checks.find(({ name }) => name === "encoder").status).toBe("ok");
});

test("what lies past the encoder's window still counts, up to a stated limit", async () => {
  const start = "count = count + 1\n".repeat(130);
  const [same, differs, huge] = await scoresOf([
    { code: `${start}return count`, reference: `${start}return count` },
    { code: `${start}raise banana`, reference: `${start}return count` },
    { code: start.repeat(10), reference },
  ]);
  expect([same.value, huge.cause]).toEqual([1, "too_long"]);
  expect(differs.value).toBeLessThan(0.999);
});

test("a folder can be the encoder, and a damaged or incomplete one stops the run", async () => {
  const encoder = copyOfEncoder();
  await expect(scoresOf(against("x"), { encoder })).rejects.toThrow(/needs onnx\/model.onnx or model.onnx/);
  file("model.onnx", "not a model", encoder);
  await expect(scoresOf(against("x"), { encoder })).rejects.toThrow(/Cannot run the encoder/);
  copyFileSync(
    join(encoderSource(SIMILARITY.encoder.default).folder, "onnx/model.onnx"),
    join(encoder, "model.onnx"),
  );
  const [[own], [usual]] = [
    await scoresOf(against("sum(x)"), { encoder }),
    await scoresOf(against("sum(x)")),
  ];
  expect([own.value, own.details.encoder]).toEqual([usual.value, encoder]);
  await expect(scoresOf(against("x"), { encoder: "no such thing" })).rejects.toThrow(
    /--encoder: .* is not a folder/,
  );
});

test("a refused download exits with 2 and scores nothing, and a dry run does not try it", async () => {
  const paths = [];
  const HF_ENDPOINT = await listen((request, response) => {
    paths.push(request.url);
    response.writeHead(404).end();
  });
  const args = [
    "score",
    file("s.jsonl", jsonl(against("x"))),
    "-m",
    "codebertscore",
    "--encoder",
    "a/b",
    "-o",
    "run",
  ];
  const env = { HF_ENDPOINT, ASSIZE_HOME: scratch() };
  expect([(await assize([...args, "--dry-run"], { env })).status, paths]).toEqual([0, []]);
  const { status, stderr, cwd } = await assize(args, { env });
  expect([status, existsSync(join(cwd, "run/results.jsonl"))]).toEqual([2, false]);
  expect(stderr).toMatch(/HTTP 404 for a\/b/);
});
