import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { generate, test as runTests, score } from "../../src/index.js";
import { assize } from "../support/command.js";
import { file, ROOT, readJson, readJsonl, scratch } from "../support/files.js";
import { listen, stub } from "../support/stub.js";

const OWN = join(ROOT, "examples/diagrams/tasks.jsonl");
const PARQUET = join(ROOT, "test/fixtures/diagrams.parquet");
const tasks = readJsonl(OWN);
const wall = tasks.find(({ task_id }) => task_id === "own/wall");
const fenced = (code) => `\`\`\`python\n${code}\n\`\`\``;
/** It counts on the signature's import. */
const RIGHT = wall.reference.replace("from typing import List", "").trim();
const WRONG = "def solution(base):\n    return -1";

test("each of our own tasks is passed by its reference alone, and has a picture of its own", async () => {
  const twin = { task_id: "own/wall-2", code: wall.reference };
  const empty = tasks.map(({ task_id, prompt }) => ({ task_id, code: prompt }));
  const references = tasks.map(({ task_id, reference }) => ({ task_id, code: reference }));
  const { results } = await runTests([...references, twin, ...empty], { tasks: OWN });
  expect(results.map(({ scores }) => scores.tests.outcome)).toEqual([
    ...Array(8).fill("pass"),
    ...Array(9).fill("fail"),
  ]);
  const { calls, url } = await stub();
  await generate(OWN, { model: "compatible:m", baseUrl: url });
  expect(new Set(calls.map(({ body }) => body.messages[0].content[0].image_url.url)).size).toBe(8);
});

describe("HumanEval-V's files", () => {
  test.each(["parquet", "arrow"])("tasks in %s give their images and signatures", async (format) => {
    const { calls, url } = await stub();
    const { results } = await generate(PARQUET.replace(/parquet$/, format), {
      model: "compatible:m",
      baseUrl: url,
    });
    expect(results.map(({ task_id }) => task_id)).toEqual(["q1", "q1-2", "q2"]);
    for (const { body, prompt } of calls) {
      expect(body.messages[0].content[0].image_url.url).toMatch(/^data:image\/png;base64,iVBORw0KGgo/);
      expect(prompt).toContain("from typing import List");
      expect(prompt).not.toMatch(/assert|Visual Facts|while len/);
    }
  });

  test("predictions are tested after their signature, and variants are one cluster", async () => {
    const body = RIGHT.slice(RIGHT.indexOf("\n") + 1);
    const replies = [
      RIGHT,
      `${fenced(WRONG)}\nBetter:\n${fenced(`${RIGHT}\nprint(solution([]))`)}`,
      fenced(body),
    ];
    const entries = [
      { qid: "q1", prompt: "You are an expert.\n```python\ndef f():\n```", predictions: replies.slice(0, 2) },
      { qid: "q1-2", prompt: "…", predictions: [WRONG, WRONG, "No idea."] },
      { qid: "q2", prompt: "…", predictions: [WRONG, WRONG, WRONG] },
      { qid: "q1", prompt: "…", predictions: replies.slice(2) },
    ];
    const { results, summary } = await runTests(file("pred.json", JSON.stringify(entries, null, 2)), {
      tasks: PARQUET,
      k: [1, 3],
    });
    expect(results.map(({ scores }) => scores.tests.value)).toEqual([1, 1, 0, 0, 0, 0, 0, 0, 1]);
    // Drawn apart from its variant, the solved task could make up a whole resample.
    expect(summary.metrics.tests).toMatchObject({
      tasks: 3,
      clusters: 2,
      high: 0.5,
      pass_at_k: { "pass@3": { low: 0, high: 0.5 } },
    });
  });

  test("the set is downloaded once by name", async () => {
    const bytes = readFileSync(PARQUET);
    const lfs = { oid: createHash("sha256").update(bytes).digest("hex") };
    const listing = JSON.stringify([
      { type: "file", path: "data/test-00000-of-00001.parquet", size: bytes.length, lfs },
    ]);
    const asked = [];
    const hub = await listen(({ url }, response) => {
      asked.push(url);
      response.end(url.startsWith("/api/datasets/HumanEval-V/") ? listing : bytes);
    });
    vi.stubEnv("HF_ENDPOINT", hub);
    vi.stubEnv("ASSIZE_HOME", scratch());
    const [out, { url }] = [scratch(), await stub()];
    await generate("HumanEval-V", { model: "compatible:m", baseUrl: url, out });
    const { summary } = await score(out, { metrics: [{ name: "tested", needs: ["tests"], score: () => 1 }] });
    expect([summary.samples, asked.length]).toEqual([3, 2]);
  });
});

describe("pipelines", () => {
  const oneTask = [{ ...wall, images: [join(ROOT, "examples/diagrams/wall.png")] }];
  const describes = (prompt) => prompt.includes("Write the specification");

  test("all five ask as the paper does, and the fixed coder reuses the descriptions", async () => {
    const { calls, url } = await stub(({ prompt, index }) =>
      describes(prompt) ? `<think>hm</think>Spec ${index}` : fenced(RIGHT),
    );
    const { results } = await generate(oneTask, {
      model: "compatible:eye",
      coder: "compatible:coder",
      baseUrl: url,
      pipeline: "all",
      n: 2,
    });
    const kinds = calls.map(({ body, prompt }) =>
      [
        body.model,
        prompt.includes("[image]")
          ? "image"
          : /Spec \d|absolute difference/.exec(prompt)[0].replace(/ \d/, ""),
        describes(prompt) ? "describes" : prompt.includes("Think in writing") ? "reasons" : "codes",
        body.temperature,
        body.top_p,
        body.top_k,
        body.max_tokens,
      ].join(" "),
    );
    const expected = [
      "eye image codes 0.8 0.95 20 2048",
      "eye image reasons 0.8 0.95 20 2048",
      "eye image describes 0.8 0.95 20 2048",
      "eye Spec codes 0   2048",
      "coder Spec codes 0   2048",
      "eye absolute difference codes 0.8 0.95 20 2048",
    ];
    expect(kinds.sort()).toEqual([...expected, ...expected].sort());
    expect(
      calls.every(({ prompt }) => prompt.includes("def solution(base") && !/assert|hm</.test(prompt)),
    ).toBe(true);
    const descriptions = (name) =>
      results.filter(({ pipeline }) => pipeline === name).map((line) => line.diagram_description);
    expect(descriptions("V2T2C-4o")).toEqual(descriptions("V2T2C"));
    expect(new Set(results.map(({ model }) => model)).size).toBe(5);
  });

  test("GT-T2C needs no sight, and the others need their columns", async () => {
    const { url } = await stub();
    const options = { model: "openai:gpt-3.5-turbo", baseUrl: url };
    expect((await generate(oneTask, { ...options, pipeline: "gt-t2c" })).results).toHaveLength(1);
    const bare = [{ problem: "Count." }];
    await expect(generate(bare, { ...options, pipeline: "gt-t2c" })).rejects.toThrow("reference_description");
    await expect(generate(bare, { ...options, pipeline: "v2c" })).rejects.toThrow('V2C needs "images"');
    await expect(generate(bare, { ...options, pipeline: "iterative" })).rejects.toThrow("there are no tests");
    await expect(generate(oneTask, { ...options, pipeline: "v2c,iterative" })).rejects.toThrow(
      "a run of its own",
    );
  });

  test.each([
    ["iterative", 2],
    ["iterative-V2T2C", 4],
  ])("%s shows the failure, stops at a pass, and says that it saw tests", async (pipeline, callsMade) => {
    const { calls, url } = await stub(({ prompt }) => {
      const knows = /did not pass|Better spec/.test(prompt);
      return describes(prompt) ? `${knows ? "Better" : "Poor"} spec` : fenced(knows ? RIGHT : WRONG);
    });
    const out = scratch();
    const { results } = await generate(oneTask, {
      model: "compatible:m",
      baseUrl: url,
      pipeline,
      revisions: 3,
      out,
    });
    expect([results[0].revisions, results[0].code, calls.length]).toEqual([1, fenced(RIGHT), callsMade]);
    expect(calls[0].prompt).not.toContain("[3, 9, 8, 4, 8]");
    expect(calls[callsMade / 2].prompt).toMatch(/^\[image\].*\[3, 9, 8, 4, 8\]/s);
    const { summary } = await runTests(out, { tasks: oneTask });
    expect(summary.warnings).toEqual([expect.stringContaining("after seeing their tests")]);
  });

  test("one command gives pass@1 and pass@3", async () => {
    const { url } = await stub(({ index }) => fenced(index < 2 ? RIGHT : WRONG));
    const flags = [
      "--model",
      "compatible:m",
      "--base-url",
      url,
      "--pipeline",
      "v2c",
      "-n",
      "6",
      "--limit",
      "1",
      "--out",
      "run",
    ];
    const { stdout, cwd } = await assize(["test", "--tasks", PARQUET, "--dataset", "mbpp", ...flags]);
    expect(stdout).toMatch(/pass@1:\t0.333\npass@3:\t0.800\n$/);
    expect(readJson(join(cwd, "run/generated/summary.json")).samples).toBe(6);
  });
});

describe("description", () => {
  const rate = ({ prompt }) => {
    const [perception, comprehension, interpretation] = [.../Rated (\d+)/.exec(prompt)[1]].map(Number);
    return JSON.stringify({ perception, comprehension, interpretation, reason: "…" });
  };

  test("gives each rating for passed and failed samples, with its AUC", async () => {
    const { calls, options } = await stub(rate);
    const rows = [
      ["331", wall.reference],
      ["321", wall.reference],
      ["322", WRONG],
      ["313", WRONG],
    ].map(([ratings, code], at) => ({
      ...wall,
      task_id: `t${at}`,
      code,
      diagram_description: `Rated ${ratings}`,
    }));
    const out = scratch();
    const { summary } = await score(rows, { ...options, metrics: "description,tests", out });
    expect(summary.metrics.description.separation).toMatchObject({
      by: "tests",
      dimensions: {
        perception: { auc: { value: 0.5 } },
        comprehension: {
          passed: { n: 2, mean: 2.5 },
          failed: { n: 2, mean: 1.5 },
          auc: { value: 0.875, low: 0.5, high: 1 },
        },
        interpretation: { auc: { value: 0 } },
      },
    });
    expect(calls[0].prompt).toContain("absolute difference");
    expect(calls[0].prompt).not.toMatch(/assert|while len|\[image\]/);
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain("0.88<small> (0.50 to 1.00)");
  });

  test("takes bare descriptions and labels, and never rates code", async () => {
    const { options } = await stub(rate);
    const reference = "A wall of bricks.";
    const rows = [
      { response: "Rated 333", reference, label: true },
      { diagram_description: "Rated 111", reference, label: true },
      { code: RIGHT, pipeline: "V2C", reference },
    ];
    const { results, summary } = await score(rows, { ...options, metrics: "description" });
    expect(results.map(({ scores }) => scores.description.value)).toEqual([3, 1, null]);
    expect(summary.metrics.description.separation.dimensions.perception.auc).toMatchObject({
      value: null,
      reason: "no rated sample failed",
    });
    await expect(
      score([{ code: "Rated 333", reference: RIGHT }], { ...options, metrics: "description" }),
    ).rejects.toThrow("reference_description");
  });
});
