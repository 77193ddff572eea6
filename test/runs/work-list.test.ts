import { expect, onTestFinished, test } from "vitest";
import { Brake, NoReply } from "../../src/models/brake.js";
import { schedule } from "../../src/runs/schedule.js";
import { Spool } from "../../src/runs/spool.js";
import { WorkList } from "../../src/runs/work-list.js";

async function workThrough(items, run, more = {}) {
  const list = new WorkList(new Spool(0));
  onTestFinished(() => list.spool.close());
  for (const [seq, item] of items.entries()) list.add({ seq, taskId: `t${seq}` }, item);
  const brake = new Brake();
  await list.workThrough(
    {
      name: "work",
      isPaid: true,
      run: async (item) => run(item, brake),
      without: (trouble) => trouble,
      ...more,
    },
    { workers: 1, shuffle: false, brake, onResult() {} },
  );
  return Array.from(list.results(), ({ result }) => result);
}

test("an item that throws gets a cause, and the others their results", async () => {
  const results = await workThrough([1, 2, 3], (item) => {
    if (item === 1) throw new NoReply("refused", "No.");
    if (item === 2) throw new Error("a slip");
    return { double: 2 * item };
  });
  expect(results).toEqual([
    { cause: "refused", reason: "No." },
    { cause: "scorer_error", reason: "work failed: a slip" },
    { double: 6 },
  ]);
});

test.each([
  [true, [undefined, "budget", "budget"]],
  [false, [undefined, "budget", undefined]],
])("past the cost limit, with isPaid %s, the causes are %j", async (isPaid, causes) => {
  const run = (item, brake) => {
    if (item !== "dear") return {};
    brake.halt({ cause: "budget", message: "The limit is reached." });
    brake.check();
  };
  const results = await workThrough(["cached", "dear", "cached"], run, { isPaid });
  expect(results.map(({ cause }) => cause)).toEqual(causes);
});

test.each([
  [10, 8],
  [600, 2],
  [5000, 1],
])("of steps that hold %i samples, %i run at once", async (holds, most) => {
  const atOnce = [];
  let running = 0;
  async function run() {
    atOnce.push(++running);
    await new Promise(setImmediate);
    running--;
    return () => [];
  }
  const steps = Array.from({ length: 20 }, () => ({ holds, run }));
  await schedule(() => steps, { workers: 8, shuffle: false, brake: new Brake(), onResult() {} });
  expect([atOnce.length, Math.max(...atOnce)]).toEqual([20, most]);
});
