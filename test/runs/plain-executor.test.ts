import { expect, test } from "vitest";
import { score } from "../../src/index.js";
import { file } from "../support/files.js";
import { blocksOf } from "../support/manual.js";

const example = (word) =>
  file("own.mjs", blocksOf("docs/metrics.md").find(({ text }) => text.includes(word)).text);

/** What a scorer observes, and the score that it gets. */
async function observe(program, steps, options) {
  const seen = [];
  const own = async (_sample, { executor }) => {
    for await (const observation of executor.run(program, steps, options)) seen.push(observation);
    return 1;
  };
  const { results } = await score([{ code: "x" }], { metrics: [{ name: "own", score: own }] });
  return { seen, score: results[0].scores.own };
}

test("the manual's scorer runs samples in several languages, and blames only those at fault", async () => {
  const rows = [
    ["python", "def sort_items(xs): return sorted(xs)"],
    ["javascript", "function sort_items(xs) { return xs.sort(); }"],
    ["python", "def sort_items(xs): return xs"],
    ["python", "def sort_items(xs): return xs[9]"],
    ["swift", "func sort_items() {}"],
    ["cobol", "SORT ITEMS."],
  ].map(([language, code]) => ({ language, code }));
  const { results } = await score(rows, { metrics: example("sortsThree") });
  expect(results.map(({ scores }) => scores.own)).toMatchObject([
    { value: 1 },
    { value: 1 },
    { value: 0 },
    { value: 0, reason: expect.stringContaining("IndexError") },
    { value: null, cause: "unsupported_language" },
    { value: null, cause: "unsupported_language" },
  ]);
});

test("the manual's scorer with a state starts afresh in each run", async () => {
  const rows = ["x = 1", "x = 1", "x = 2"].map((code) => ({ code }));
  const metrics = example("new Set()");
  for (const { results, summary } of [await score(rows, { metrics }), await score(rows, { metrics })]) {
    expect(results.map(({ scores }) => scores.new.value)).toEqual([1, 0, 1]);
    expect(summary.metrics.new.notes).toEqual(["2 different programs."]);
  }
});

test("values go in and come back as JavaScript's", async () => {
  const code =
    "def f(n, x, d): return [type(n).__name__, type(x).__name__, d, 2 ** 70, (1, None), {3}, {4: 5}]";
  const { seen } = await observe({ language: "py", code }, [
    { kind: "call", name: "f", args: [1, 0.5, { a: [true] }] },
  ]);
  expect(seen[0].returned).toEqual([
    "int",
    "float",
    { a: [true] },
    2n ** 70n,
    [1, null],
    new Set([3]),
    new Map([[4, 5]]),
  ]);
});

test("a program of several files is driven by steps of several kinds", async () => {
  const files = { "main.py": "print(2 * int(input()))", "note.txt": "hello" };
  const { seen } = await observe({ language: "python", files, main: "main.py" }, [
    { kind: "stdin", input: "21\n" },
    { kind: "command", line: "cat note.txt" },
  ]);
  expect(seen).toMatchObject([
    { stdout: "42\n", exitCode: 0 },
    { stdout: "hello", exitCode: 0 },
  ]);
});

test.each([
  [{ code: "x" }, [{ kind: "call", name: "f", args: 3 }], "steps.0.args"],
  [{ code: "x" }, [{ kind: "dance" }], "steps.0.kind"],
  [{ files: { "a.py": "" } }, [], '"main" to be one of the files: a.py'],
  [{}, [], "needs a program"],
])("a mistake in %j or %j is the scorer's, and is named", async (program, steps, words) => {
  const { score: found } = await observe({ language: "python", ...program }, steps);
  expect(found).toMatchObject({ cause: "scorer_error", reason: expect.stringContaining(words) });
});
