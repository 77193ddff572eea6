import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { score } from "../../src/index.js";
import { languageNamed } from "../../src/languages/list.js";
import { openReader } from "../../src/languages/parse.js";
import { editDistance, longestCommonSubsequence } from "../../src/scorers/similarity/alignment.js";
import { openWordNet } from "../../src/scorers/similarity/wordnet.js";
import { dataFlow } from "../../src/syntax/data-flow.js";
import { DATA, lacksData, readJson } from "../support/files.js";

const METRICS = ["bleu", "chrf", "rouge-l", "meteor", "ruby", "codebleu"];
const RECORDED_AS = { bleu: "bleu", chrf: "chrf", "rouge-l": "rougel" };

// With no judge to be had, a metric that wanted one would reject.
const scoresOf = async (rows, metrics = METRICS) =>
  (await score(rows, { metrics, judge: "none" })).results.map(({ scores }) => scores);
const one = async (metric, row) => (await scoresOf([row], [metric]))[0][metric];
const all = (value, metrics = METRICS) => Object.fromEntries(metrics.map((name) => [name, { value }]));

describe.skipIf(lacksData())("BLEU, chrF and ROUGE-L equal the recorded value of every sample", () => {
  const sets = [
    ["humaneval/humaneval_python_grade.json", 3220, 1e-9],
    ["humaneval/humaneval_java_grade.json", 3219, 1e-9],
    ["humaneval/humaneval_cpp_grade.json", 3220, 1e-9],
    ["humaneval/humaneval_js_grade.json", 3160, 1e-9],
    ["conala/conala-all-grades.json", 2360, 0.00050001],
  ];
  test.each(sets)("%s", async (file, samples, tolerance) => {
    const path = join(DATA, "ice-score", file);
    const tasks = new Map(readJson(path).map((task, at) => [task.task_id ?? String(at), task]));
    const { results } = await score(path, { metrics: Object.keys(RECORDED_AS) });
    const misses = results.flatMap(({ id, scores }) => {
      const [, task, key] = /\/(\d+)#(.+)/.exec(id);
      return Object.entries(RECORDED_AS)
        .map(([metric, name]) => ({
          id,
          metric,
          ours: scores[metric].value,
          theirs: tasks.get(task)[`${name}-${key}`],
        }))
        .filter(({ ours, theirs }) => ours === null || !(Math.abs(ours - theirs) <= tolerance));
    });
    expect([results.length, misses]).toEqual([samples, []]);
  });
});

test.each([
  ["bleu", 0.3074],
  ["chrf", 0.5098],
  ["rouge-l", 0.7692],
  ["meteor", 0.7934],
  ["ruby", 0.7143],
])("%s has its check value", async (metric, value) => {
  const row = { code: "x = myList[0]", reference: "x = my_list[0]", language: "text" };
  expect((await one(metric, row)).value).toBeCloseTo(value, 4);
});

describe("what is compared", () => {
  const prompt = 'def add(a, b):\n    """Add two numbers, and return their sum to the caller."""\n';
  const task = { prompt, canonical_solution: "    return a + b\n" };

  test("starter code counts on neither side, however the answer and the reference hold it", async () => {
    const body = "    total = a + b\n    return total";
    const [first, ...others] = await scoresOf([
      { ...task, completion: body },
      { ...task, completion: body.trim() },
      { ...task, completion: prompt + body },
      { ...task, completion: `The body:\n\`\`\`\n${body}\n\`\`\`\nEnjoy.` },
      { ...task, code: `Here it is:\n\`\`\`python\n${prompt}${body}\n\`\`\`\nEnjoy.` },
      { prompt, reference: "    return a + b", completion: body },
    ]);
    expect(first["rouge-l"].value).toBeCloseTo((2 * 3) / (7 + 4));
    expect(first.ruby.details).toEqual({ form: "tree" });
    expect(others).toEqual(others.map(() => first));
  });

  test("a reference that is a program of its own is compared with the whole program", async () => {
    const row = {
      prompt: "def add(a, b):\n",
      completion: "    return a + b",
      reference: "import os\ndef add(a, b):\n    return a + b",
    };
    expect((await one("rouge-l", row)).value).toBeCloseTo((2 * 12) / (12 + 14));
  });

  test("an empty answer is 0, and a reference that is only the starter code is no reference", async () => {
    const [empty, unanswered] = await scoresOf([
      { ...task, completion: " " },
      { prompt, reference: prompt, completion: "    return 1" },
    ]);
    expect(empty).toMatchObject(all(0));
    expect(unanswered.bleu).toMatchObject({ value: null, cause: "missing_field" });
    await expect(scoresOf([{ code: "x" }])).rejects.toThrow(/bleu needs the field "reference"/);
  });

  test("the nearest of several references counts", async () => {
    const [scores] = await scoresOf([
      { code: "y = f(x)", language: "python", reference: ["pass", "y = f(x)"] },
    ]);
    expect(scores).toMatchObject(
      all(
        1,
        METRICS.filter((name) => name !== "meteor"),
      ),
    );
  });

  test("what has no grammar gets RUBY by tokens, and no CodeBLEU", async () => {
    const patch = "--- a/x.py\n+++ b/x.py\n@@ -1 +1 @@\n-a\n+b\n";
    const rows = [
      { code: "print 1", reference: "print 2", language: "perl" },
      { patch, reference: patch, language: "python" },
    ];
    expect(await scoresOf(rows)).toMatchObject(
      [0.5, 1].map((value) => ({
        ruby: { value, details: { form: "tokens" } },
        codebleu: { value: null, cause: "unsupported_language" },
      })),
    );
  });

  test("a sample past a metric's limit is unscored by that metric alone", async () => {
    const rows = ["x = 1\n".repeat(20_000), `${"(".repeat(2000)}1${")".repeat(2000)}`, "x".repeat(250_001)];
    const scores = await scoresOf(rows.map((code) => ({ code, reference: code, language: "python" })));
    expect(scores.map((each) => METRICS.filter((name) => each[name].cause === "too_long"))).toEqual([
      ["rouge-l", "ruby", "codebleu"],
      ["ruby", "codebleu"],
      METRICS,
    ]);
    expect(scores[0].bleu.value).toBe(1);
  });
});

test("METEOR matches stems and synonyms", async () => {
  const meteor = async (code, reference) => (await one("meteor", { code, reference })).value;
  expect([
    await meteor("sorted", "sorting"),
    await meteor("sum", "total"),
    await meteor("sum", "list"),
  ]).toEqual([0.5, 0.5, 0]);
  expect(await meteor("is", "i")).toBe(0);
  const synonymsOf = await openWordNet({ progress() {} }, new AbortController().signal);
  expect(synonymsOf("cars")).toContain("automobile");
  expect([synonymsOf("'hood"), synonymsOf("zyrian"), synonymsOf("zzzz"), synonymsOf("!")]).toEqual([
    ["'hood"],
    ["Komi", "Zyrian"],
    [],
    [],
  ]);
});

test("RUBY counts edits of the tree, and of the tokens when a side does not parse", async () => {
  const ruby = (code) => one("ruby", { code, reference: "x = f(a)", language: "python" });
  // Statement, assignment, x, =, call, f, arguments, a: one of eight labels differs.
  expect(await ruby("x = f(b)  # note")).toMatchObject({ value: 1 - 1 / 16, details: { form: "tree" } });
  expect(await ruby("x = f(a")).toMatchObject({
    value: expect.closeTo(1 - 1 / 6),
    details: { form: "tokens" },
  });
});

const SUMS = {
  python: "def f(xs):\n    acc = 0\n    for x in xs:\n        acc += x.acc\n    return acc",
  javascript: "function f(xs) { let acc = 0; for (const x of xs) acc += x.acc; return acc; }",
  typescript: "function f(xs: T[]): number { let acc = 0; for (const x of xs) acc += x.acc; return acc; }",
  java: "class A { int f(T[] xs) { int acc = 0; for (T x : xs) acc += x.acc; return acc; } }",
  cpp: "int f(const std::vector<T>& xs) { int acc = 0; for (auto& x : xs) acc += x.acc; return acc; }",
  go: "package p\nfunc f(xs []T) int {\n acc := 0\n for x := range xs { acc += x.acc }\n return acc\n}",
};

async function flowsOf(code, language) {
  const flows = dataFlow((await openReader(languageNamed(language)))(code));
  return flows
    .map(({ kind, variable, sources }) => (kind === "read" ? variable : `${variable}<${sources}`))
    .join(" ");
}

describe.each(Object.entries(SUMS))("in %s", (language, reference) => {
  test("data flows from parameters through loops and updates, but not through a member's name", async () => {
    expect(await flowsOf(reference, language)).toBe("xs< acc< x<xs xs acc<acc,x x acc");
  });

  test("CodeBLEU's trees and data flow ignore names, and notice another flow", async () => {
    const codes = [reference.replaceAll("acc", "total"), reference.replace("return acc", "return xs")];
    const [renamed, changed] = await scoresOf(
      codes.map((code) => ({ code, reference, language })),
      ["codebleu"],
    );
    const { ngrams, keywords, ...structure } = renamed.codebleu.details;
    expect(structure).toEqual({ syntax: 1, data_flow: 1 });
    expect(renamed.codebleu.value).toBeCloseTo(0.8 + 0.1 * (ngrams + keywords));
    expect(ngrams).toBeLessThan(1);
    expect(changed.codebleu.details).toMatchObject({ syntax: 1, data_flow: 6 / 7 });
  });
});

test.each([
  ["python", "def f(a, b=1):\n  a, b = b, a + b\n  a[b] = g(a=b)", "a< b< a<b b<a,b b a b a<b b b"],
  ["javascript", "const { a, k: b } = g(); let c = { a }; c.d = b; b++", "a< b< c<a a c<b b b<b"],
  ["cpp", "void f(int n = 2) { int a[n], *p; a[0] = n; ++n; }", "n< a< n p< a<n n n<n"],
])("data flow follows the other forms of assignment in %s", async (language, code, flows) => {
  expect(await flowsOf(code, language)).toBe(flows);
});

test("CodeBLEU weighs keywords five times, and drops a part that the reference lacks", async () => {
  const { value, details } = await one("codebleu", {
    code: "return b",
    reference: "return a",
    language: "python",
  });
  expect(details).toEqual({ ngrams: 0, keywords: 5 / 6, syntax: 1, data_flow: null });
  expect(value).toBeCloseTo((0.1 * (5 / 6) + 0.4) / 0.6);
});

test("CodeBLEU copes with thousands of names that are given one value", async () => {
  const names = Array.from({ length: 6000 }, (_, at) => `v${at}`).join();
  const code = `${names} = f(${names})`;
  expect((await one("codebleu", { code, reference: code, language: "python" })).value).toBe(1);
}, 20_000);

describe("properties", () => {
  test("the one-row algorithms agree with their recursive definitions", () => {
    const common = ([a, ...as], [b, ...bs]) =>
      !a || !b ? 0 : a === b ? 1 + common(as, bs) : Math.max(common(as, [b, ...bs]), common([a, ...as], bs));
    const edits = (a, b) =>
      a.length === 0 || b.length === 0
        ? a.length + b.length
        : Math.min(
            edits(a.slice(1), b) + 1,
            edits(a, b.slice(1)) + 1,
            edits(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]),
          );
    const list = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 6 });
    fc.assert(
      fc.property(list, list, (a, b) => {
        expect([longestCommonSubsequence(a, b), editDistance(a, b)]).toEqual([common(a, b), edits(a, b)]);
      }),
    );
  });

  test("any text is scored from 0 to 1, nothing beats the reference itself, and ROUGE-L and RUBY are symmetric", async () => {
    const piece = fc.constantFrom(
      ..."a b f 1 = += ( ) [ ] { } ; : , . ' # if for return int é 😀 constructor __proto__".split(" "),
      "\n",
    );
    const text = fc.array(piece, { maxLength: 25 }).map((pieces) => ["x", ...pieces].join(" "));
    const cases = fc.sample(fc.tuple(text, text, fc.constantFrom(...Object.keys(SUMS))));
    const [forth, back, same] = await Promise.all([
      scoresOf(cases.map(([code, reference, language]) => ({ code, reference, language }))),
      scoresOf(cases.map(([reference, code, language]) => ({ code, reference, language }))),
      scoresOf(cases.map(([, code, language]) => ({ code, reference: code, language }))),
    ]);
    for (const at of cases.keys()) {
      for (const name of METRICS) {
        expect(forth[at][name].value, `${name} ${cases[at]}`).toBeGreaterThanOrEqual(0);
        expect(forth[at][name].value).toBeLessThanOrEqual(same[at][name].value);
        if (name !== "meteor") expect(same[at][name].value).toBe(1);
      }
      for (const name of ["rouge-l", "ruby"]) expect(forth[at][name]).toEqual(back[at][name]);
    }
  });
});
