import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { doctor, score } from "../../src/index.js";
import { assize } from "../support/command.js";
import { DATA, file, jsonl, lacksData, readJsonl, samples, scratch } from "../support/files.js";
import { mirror } from "../support/mirror.js";
import { read } from "../support/read.js";
import { stub } from "../support/stub.js";

const original = (name) => join(DATA, "ice-score", name.startsWith("conala") ? "conala" : "humaneval", name);

beforeEach(() => void vi.stubEnv("ASSIZE_HOME", scratch()).stubEnv("HF_TOKEN", "hf_secret"));

describe.skipIf(lacksData())("named data sets", () => {
  test("the HumanEval sets have all their samples and labels, and the scores that GPT-3.5's replies state", async () => {
    await mirror(original);
    const sets = ["python", "java", "cpp", "javascript"].map((language) => `ice-humaneval-${language}`);
    const { results, summary } = await score(sets, { metrics: [{ name: "one", score: () => 1 }] });
    const tally = (name) => {
      const own = results.filter(({ language }) => language === name);
      return [own.length, own.filter(({ label }) => label === 1).length];
    };
    expect(["python", "java", "cpp", "javascript"].map(tally)).toEqual([
      [3220, 1342],
      [3219, 1055],
      [3220, 1243],
      [3160, 1217],
    ]);
    expect([new Set(results.map(({ id }) => id)).size, summary.tasks]).toEqual([12_819, 4 * 161]);

    const files = Object.fromEntries(
      ["python", "java", "cpp", "js"].map((name) => [
        name,
        JSON.parse(readFileSync(original(`humaneval_${name}_grade.json`), "utf8")),
      ]),
    );
    const readAs = new Map();
    for (const { id, language, gpt35, gpt35_with_reference } of results) {
      const [, number, key] = /\/(\d+)#(.+)/.exec(id);
      const task = (files[language] ?? files.js).find(({ task_id }) => task_id === number);
      readAs
        .set(task[`raw_gpt35_nsnr-${key}`], gpt35)
        .set(task[`raw_gpt35_nswr-${key}`], gpt35_with_reference);
    }
    const replies = [
      "2",
      "Score: 3",
      "Functional Correctness: 2",
      "0-4",
      "N/A (code snippet is missing)",
      "Option 1: 2\nOption 2: 4",
    ];
    expect(replies.map((reply) => readAs.get(reply))).toEqual([2, 3, 2, null, null, null]);
  });

  test("CoNaLa has each grader's grade, downloads once without the hub's token, and reads the same by path", async () => {
    const asked = await mirror(original);
    const statusOf = async () => (await doctor()).checks.find(({ name }) => name === "ice-conala").status;
    expect(await statusOf()).toBe("absent");
    const [named] = await Promise.all([read("ice-conala"), read("ice-conala", { limit: 1 })]);
    expect([named.samples.length, await statusOf()]).toEqual([2360, "ok"]);
    expect(named.samples[1]).toMatchObject({
      id: "CoNaLa/0#tranx-annot",
      model: "tranx-annot",
      language: "python",
      label: 4,
    });
    expect(named.results.every(({ raters }) => Object.keys(raters).length >= 3)).toBe(true);
    expect((await read(original("conala-all-grades.json"))).samples).toEqual(named.samples);
    expect(asked).toEqual([{ url: "/conala-all-grades.json" }, { url: "/conala-human-grades.json" }]);
  });

  test("a refused or altered download is an error, and a damaged copy is fetched again", async () => {
    const first = () => read("ice-humaneval-js", { limit: 1 });
    await mirror(original, () => undefined);
    await expect(first()).rejects.toThrow(/HTTP 404.*ASSIZE_DATA_URL/);
    await mirror(original, (bytes) => bytes.fill(" ", 100, 200));
    await expect(first()).rejects.toThrow(/wrong hash/);
    const asked = await mirror(original);
    const { samples } = await first();
    const stored = readdirSync(process.env.ASSIZE_HOME, { recursive: true }).find((path) =>
      path.endsWith(".json"),
    );
    writeFileSync(join(process.env.ASSIZE_HOME, stored), "[]");
    expect([(await first()).samples, asked.length]).toEqual([samples, 2]);
  });

  test("the command judges the first samples of a set, named in a configuration elsewhere or on its own line", async () => {
    await mirror(original);
    const judge = await stub();
    const config = file("assize.config.yaml", "samples: ice-humaneval-python\nlimit: 25\n");
    for (const args of [
      ["-c", config],
      ["ice-humaneval-python", "--limit", "25"],
    ]) {
      const { status, cwd } = await assize(["score", ...args, ...judge.flags, "-o", "run"]);
      const results = readJsonl(join(cwd, "run/results.jsonl"));
      expect([status, results.length, results[0].task_id, results[0].scores.correctness.value]).toEqual([
        0,
        25,
        "HumanEval/99",
        3,
      ]);
    }
    expect(judge.calls[0].prompt).toContain("def closest_integer");
  });

  test("a file wins over the data set of its name", async () => {
    const asked = await mirror(original);
    const cwd = scratch();
    file("ice-conala", jsonl([{ code: "x", reference: "x" }]), cwd);
    const { stdout } = await assize(["score", "ice-conala", "-m", "bleu", "--json"], { cwd });
    expect([JSON.parse(stdout).samples, asked]).toEqual([1, []]);
  });
});

test("a misspelt data set gets the list of names", async () => {
  await expect(read("ice-humaneval")).rejects.toThrow(
    /no file or data set ice-humaneval\. .*ice-humaneval-python/,
  );
});

test("--limit keeps the first samples, of the tasks that --sample chose", async () => {
  const rows = samples(30, 3);
  const ids = async (options) => (await read(rows, options)).results.map(({ id }) => id);
  expect(await ids({ limit: 4 })).toEqual(["t0#0", "t0#1", "t0#2", "t1#0"]);
  expect(await ids({ sample: 4, limit: 7 })).toEqual((await ids({ sample: 4 })).slice(0, 7));
  expect((await read(rows, { limit: 4 })).summary).toMatchObject({
    samples: 4,
    tasks: 2,
    settings: { limit: 4 },
  });
  expect(await ids({ limit: 31 })).toHaveLength(30);
  await expect(ids({ limit: 0 })).rejects.toThrow(/--limit: must be a whole number of at least 1/);
});
