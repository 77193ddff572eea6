// The wall time that each further trivial sample adds to `assize test` with two workers, beside a bare start of Python.
// `node bench/sample-cost.js [calls] [code] [stdin]` chooses the forms of the tests.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { findPython } from "../build/execution/sandbox/python-install.js";
import { cpuSeconds, median, scratch, target, testAfresh, writeLines } from "./support.js";

const [FEW, MANY, PER_TASK, ROUNDS] = [100, 2100, 20, 3];
const adder = (n) => `def add(a, b):\n    unused = ${n}\n    return a + b\n`;
const FORMS = {
  calls: (n) => ({
    code: adder(n),
    entry_point: "add",
    tests: [1, 2, 3].map((a) => ({ args: [a, 2], expected: a + 2 })),
  }),
  code: (n) => ({ code: adder(n), tests: "assert add(1, 2) == 3\nassert add(0, 0) == 0\n" }),
  stdin: (n) => ({
    code: `unused = ${n}\nprint(sum(map(int, input().split())))\n`,
    tests: [{ stdin: "1 2\n", stdout: "3\n" }],
  }),
};
const { executable } = await findPython();

function bareStart() {
  const started = performance.now();
  spawnSync(executable, ["-I", "-S", "-c", "pass"]);
  return performance.now() - started;
}

/** In milliseconds. The CPU time is that of all processes. */
async function testSamples(form, samples) {
  const input = join(scratch, "samples.jsonl");
  const rows = Array.from({ length: samples }, (_, n) => ({
    task_id: `task-${Math.floor(n / PER_TASK)}`,
    language: "python",
    ...FORMS[form](n),
  }));
  writeLines(input, rows);
  const before = cpuSeconds();
  const { wall, results } = await testAfresh(input, ["--concurrency", "2"]);
  if (results.filter(({ scores }) => scores.tests.value === 1).length !== samples)
    throw new Error("not every sample passed");
  return { wall: 1000 * wall, cpu: 1000 * (cpuSeconds() - before) };
}

for (const form of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FORMS)) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const bare = median(Array.from({ length: 41 }, bareStart));
    const [few, many] = [await testSamples(form, FEW), await testSamples(form, MANY)];
    const further = (measure) => (many[measure] - few[measure]) / (MANY - FEW);
    rounds.push({ bare, wall: further("wall"), cpu: further("cpu") });
  }
  const [bare, wall, cpu] = ["bare", "wall", "cpu"].map((key) => median(rounds.map((round) => round[key])));
  console.log(
    `${form}: ${wall.toFixed(2)} ms, and ${cpu.toFixed(2)} ms of CPU; Python: ${bare.toFixed(1)} ms`,
  );
  target(
    `a further sample takes ${(wall / bare).toFixed(2)} of a bare start (at most .25)`,
    wall / bare <= 0.25,
  );
}
