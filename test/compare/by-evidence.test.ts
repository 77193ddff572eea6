import { expect, test } from "vitest";
import { openPairExaminer } from "../../src/commands/compare/decide/by-evidence.js";
import { pairRequest } from "../../src/commands/compare/decide/pair-prompt.js";
import { startRun, withJob } from "../../src/commands/shared/job.js";

const problem =
  "Write largest(xs), for a list of 1 to 20 integers between -100 and 100. largest([1, 5, 3]) == 5";
const program = (result) => `def largest(xs):\n    return ${result}`;

function examine(a, b, more = {}) {
  return withJob({}, async (job) => {
    job.spool.statedLanguages.add("python");
    const examinePair = await openPairExaminer({}, startRun(job, []));
    return examinePair({ id: "p", task_id: "p", kind: "codegen", problem, a, b, columns: {}, ...more });
  });
}

test("a missed example decides, on either side and in a chat reply too", async () => {
  const reply = `Take the last:\n\`\`\`python\n${program("xs[-1]")}\n\`\`\``;
  expect(await examine(program("max(xs)"), reply)).toMatchObject({
    winner: "a",
    reason: expect.stringContaining("returns 3"),
  });
  expect((await examine(reply, program("max(xs)"), { label: "a" })).winner).toBe("b");
});

test("two wrong candidates stay open, and the judge is told how each went wrong", async () => {
  const found = await examine(program("xs[0]"), program("xs[-1]"));
  expect([found.winner, found.reason]).toEqual([undefined, expect.stringContaining("Both are at fault")]);
  const { user } = pairRequest({ kind: "codegen", problem, a: "", b: "" }, "b", found);
  expect(user).toMatch(/of A showed:\n```\n.*returns 3[\s\S]*of B showed:\n```\n.*returns 1/);
});

test("candidates that meet the examples stay open, with an input that parts them", async () => {
  const { winner, difference } = await examine(program("max(xs)"), program("sorted(xs)[2]"));
  const xs = JSON.parse(/\[.*\]/.exec(difference.input)[0]);
  expect([winner, difference.a]).toEqual([undefined, String(Math.max(...xs))]);
  expect(difference.b).not.toBe(difference.a);
});

test("candidates that behave alike have no difference", async () => {
  const found = await examine(program("max(xs)"), program("sorted(xs)[-1]"));
  expect([found.winner, found.difference]).toEqual([undefined, undefined]);
});

test("a slow candidate is not taken for a wrong one", async () => {
  const slow = `import time\ndef largest(xs):\n    while xs == [1, 5, 3] and time.process_time() < 2: pass\n    return max(xs)`;
  expect((await examine(slow, program("sorted(xs)[2]"))).winner).toBeUndefined();
});
