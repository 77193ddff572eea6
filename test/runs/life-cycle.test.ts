import { expect, onTestFinished, test, vi } from "vitest";
import { probe, score, serve } from "../../src/index.js";
import { loadScorers } from "../../src/scorers/load-scorers.js";
import { fakeJudge } from "../../src/testing/fake-judge.js";

const rows = (...codes) => codes.map((code) => ({ task_id: "t", problem: "Set x.", code }));

/** Its state is the code that it has seen in one run. */
function collector(more = {}) {
  const events = [];
  const scorer = {
    name: "seen",
    setUp() {
      events.push("set up");
      return [];
    },
    score: ({ code }, { state }) => state.push(code),
    finish: (_, { state }) => ({ details: state }),
    tearDown: (state) => void events.push(`torn down after ${state?.length}`),
    ...more,
  };
  return { scorer, events };
}

test("one scorer serves two runs at once, with a state for each", async () => {
  const { scorer, events } = collector();
  let waiting = 0;
  const shared = {
    ...scorer,
    async score(sample, context) {
      waiting++;
      await vi.waitUntil(() => waiting === 3, { timeout: 30_000 });
      return scorer.score(sample, context);
    },
  };
  const runs = await Promise.all(
    [rows("x = 1", "x = 2"), rows("x = 3")].map((samples) => score(samples, { metrics: [shared] })),
  );
  expect(runs.map(({ summary }) => summary.metrics.seen.details.toSorted())).toEqual([
    ["x = 1", "x = 2"],
    ["x = 3"],
  ]);
  expect(events.toSorted()).toEqual(["set up", "set up", "torn down after 1", "torn down after 2"]);
});

test("the built-in scorers serve two runs at once, and give what each run gives alone", async () => {
  const metrics = await loadScorers(["tests", "evidence", "verdict"], {});
  const task = { problem: "Write f(x). f(2) == 4", tests: "assert f(3) == 6" };
  const inputs = [["2 * x"], ["x", "x + x", "x * x"]].map((results) =>
    results.map((result) => ({ ...task, code: `def f(x):\n    return ${result}` })),
  );
  const run = async (samples) => {
    const { results, summary } = await score(samples, { metrics, judge: "none" });
    return { results, details: summary.metrics.verdict.details };
  };
  const together = await Promise.all(inputs.map(run));
  expect(together[1].results.map(({ scores }) => scores.tests.value)).toEqual([0, 1, 0]);
  expect(together).toEqual([await run(inputs[0]), await run(inputs[1])]);
});

test("a set-up that throws stops the run, and all that were set up are torn down", async () => {
  const first = collector();
  const broken = collector({ name: "broken", setUp: () => Promise.reject(new Error("no licence")) });
  await expect(score(rows("x = 1"), { metrics: [first.scorer, broken.scorer] })).rejects.toThrow(
    "no licence",
  );
  expect(first.events).toEqual(["set up", "torn down after 0"]);
  expect(broken.events).toEqual(["torn down after undefined"]);
});

test("a scorer may be an instance of a class, and keep what it needs on itself", async () => {
  class Constant {
    name = "constant";
    #value = null;
    setUp() {
      this.#value = 7;
    }
    score() {
      return this.#value;
    }
  }
  const { results } = await score(rows("x = 1"), { metrics: [new Constant()] });
  expect(results[0].scores.constant.value).toBe(7);
});

test.each([
  [{}, []],
  [{ setsUpEveryRun: true }, ["set up", "torn down after 1"]],
])("a dry run of a scorer with %j", async (traits, expected) => {
  const { judge } = await fakeJudge(4);
  const { scorer, events } = collector({ usesJudge: true, ...traits });
  await score(rows("x = 1"), { metrics: [scorer], judge, dryRun: true });
  expect(events).toEqual(expected);
});

test.each([
  [{}, [1, 2], ["set up", "torn down after 2"]],
  [{ setsUpEveryRun: true }, [1, 1], [0, 1, 1].flatMap((seen) => ["set up", `torn down after ${seen}`])],
])("a server with a scorer with %j", async (traits, values, expected) => {
  const { scorer, events } = collector(traits);
  const { url, close } = await serve({ port: 0, metrics: [scorer] });
  onTestFinished(close);
  const post = async () => {
    const body = JSON.stringify({ samples: rows("x = 1") });
    const headers = { "content-type": "application/json" };
    const { results } = await (await fetch(`${url}score`, { method: "POST", headers, body })).json();
    return results[0].scores.seen.value;
  };
  expect([await post(), await post()]).toEqual(values);
  await close();
  expect(events).toEqual(expected);
});

test("under probe, the state that finish is given has seen only the originals", async () => {
  const seen = [];
  const finish = (_, { state }) => void seen.push(...state);
  const { scorer, events } = collector({ setsUpEveryRun: true, finish });
  const code = "def f(x):\n    return x\n";
  await probe(rows(code), { metrics: [scorer], probes: "claims-correct" });
  expect(seen).toEqual([code]);
  expect(events).toEqual(["set up", "set up", "torn down after 1", "torn down after 2"]);
});
