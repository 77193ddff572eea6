import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { datasetPath } from "../../src/datasets/fetch.js";
import { HUMANEVAL_X } from "../../src/datasets/humaneval-x/conventions.js";
import { exactLiteral } from "../../src/values/show-value.js";
import { DATA, file, lacksData, scratch } from "../support/files.js";
import { mirror } from "../support/mirror.js";
import { loadPlans } from "../support/plans.js";

const original = (name) => join(DATA, name.startsWith("humaneval_") ? "humaneval-x/tasks" : "evalplus", name);
const samplesOf = (...ids) => ids.map((task_id) => ({ task_id, code: "x" }));
const casesIn = (plans, suite) => plans.reduce((sum, { suites }) => sum + suites[suite].cases.length, 0);

beforeEach(() => void vi.stubEnv("ASSIZE_HOME", scratch()));

describe.skipIf(lacksData())("named sets of tasks", () => {
  test("HumanEval+ has all its inputs, and shares one download with HumanEval", async () => {
    const asked = await mirror(original);
    const samples = original("samples/gpt-4-2023.jsonl");
    const { plans } = await loadPlans(samples, { tasks: "HumanEval-Plus" });
    expect([casesIn(plans, 0), casesIn(plans, 1)]).toEqual([1570, 122_683]);
    expect(plans.filter(({ oracle }) => oracle)).toMatchObject([
      { oracle: "polynomial-root", entryPoint: "find_zero", tolerance: 1e-4, isVetted: true },
    ]);
    const base = await loadPlans(samples, { tasks: "humaneval" });
    expect(base.plans).toEqual(plans.map((plan) => ({ ...plan, suites: plan.suites.slice(0, 1) })));
    expect(
      readFileSync(await datasetPath("humanevalplus")).equals(
        readFileSync(original("HumanEvalPlus.jsonl.gz")),
      ),
    ).toBe(true);
    expect(casesIn((await loadPlans(samples, { tasks: "humaneval+-mini" })).plans, 1)).toBe(1107);
    expect(asked).toEqual([{ url: "/HumanEvalPlus.jsonl.gz" }, { url: "/HumanEvalPlus-Mini.jsonl.gz" }]);
  });

  test("MBPP+ gets its tuples, complex numbers and oracles, and skips the tasks that it dropped", async () => {
    await mirror(original);
    const { samples, plans, skipped } = await loadPlans(original("samples/wavecoder-ultra-6.7b.mbpp.jsonl"), {
      tasks: "mbpp+",
    });
    expect([plans.length, skipped.length, casesIn(plans, 0), casesIn(plans, 1)]).toEqual([
      378, 21, 1174, 39_841,
    ]);
    expect(plans.filter(({ oracle }) => oracle)).toHaveLength(12);
    const suitesOf = (number) =>
      plans[samples.findIndex(({ task_id }) => task_id === `Mbpp/${number}`)].suites;
    expect([124, 252, 278].map((number) => exactLiteral(suitesOf(number)[0].cases[0].args))).toEqual([
      "[0.0, 1j]",
      "[(1+0j)]",
      "[(1, 5, 7, (4, 6), 10)]",
    ]);
    expect(suitesOf(793)[1]).toEqual({ name: "plus", form: "calls", cases: [] });
  });

  test("a renamed part of a set keeps its oracle, and another function under that id has none", async () => {
    const [line] = gunzipSync(readFileSync(original("MbppPlus.jsonl.gz")))
      .toString()
      .split("\n");
    const planIn = async (text) =>
      (await loadPlans(samplesOf("Mbpp/2"), { tasks: file("mine.txt", text) })).plans[0];
    const plan = await planIn(line);
    expect([plan.oracle, plan.suites[0].cases[0].args[0].kind]).toEqual(["same-set", "tuple"]);
    expect((await planIn(line.replaceAll("similar_elements", "mine"))).oracle).toBeUndefined();
  });

  test("HumanEval-X has five languages, named by its ids", async () => {
    const asked = await mirror(original);
    const ids = ["Python/1", "JavaScript/1", "Java/1", "CPP/1", "Go/163"];
    const { samples, plans } = await loadPlans(samplesOf(...ids), { tasks: "humaneval-x" });
    expect(samples.map(({ language }) => language)).toEqual(["python", "javascript", "java", "cpp", "go"]);
    expect(plans.every(({ conventions }) => conventions === HUMANEVAL_X)).toBe(true);
    expect(plans[4].suites[0].code).toMatch(
      /^package main\n[\s\S]*testify[\s\S]*\nfunc TestGenerateIntegers/,
    );

    const recorded = await loadPlans(join(DATA, "humaneval-x/samples/go_test_results.jsonl"), {
      tasks: "humaneval-x-go",
    });
    expect(recorded.plans[recorded.samples.findIndex(({ task_id }) => task_id === "Go/163")]).toEqual(
      plans[4],
    );
    expect([recorded.plans.length, asked.length]).toEqual([164, 5]);
  });
});

test("a mistyped name gets the list of names, and a set without a known hash gets its address", async () => {
  await expect(loadPlans(samplesOf("t"), { tasks: "humaneva+" })).rejects.toThrow(
    /The data sets are humaneval, humaneval\+/,
  );
  await expect(loadPlans(samplesOf("t"), { tasks: "mbpp+noextreme" })).rejects.toThrow(
    /MbppPlus-NoExtreme\.jsonl\.gz and pass that file/,
  );
});
