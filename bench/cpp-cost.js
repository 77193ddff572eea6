// What a C++ sample costs in Assize, against a plain compile and run of the same program, one after the other.

import { HUMANEVAL_X } from "../dist/datasets/humaneval-x/conventions.js";
import { openSandbox } from "../dist/execution/sandbox/sandbox.js";
import { findCompiler, OF_CPP } from "../dist/languages/cpp/runner/compiler.js";
import { dataPath, readLines, scoreAfresh, target } from "./support.js";

const SAMPLES = Number(process.argv[2] ?? 40);

const tasks = readLines(dataPath("humaneval-x/tasks/humaneval_cpp.jsonl.gz")).filter(
  ({ prompt }) => !/boost|openssl/.test(prompt),
);
const chosen = Array.from({ length: SAMPLES }, (_, at) => tasks[Math.floor((at * tasks.length) / SAMPLES)]);

/** The compiler's defaults, with the headers that HumanEval-X implies. The sandbox adds a few milliseconds. */
async function plainSeconds() {
  const compiler = await findCompiler(OF_CPP);
  const sandbox = await openSandbox({ workers: 1 });
  const profile = { readable: compiler.folders };
  const started = performance.now();
  for (const { task_id, prompt, canonical_solution, test } of chosen) {
    const includes = HUMANEVAL_X.implied.cpp.map((name) => `#include <${name}>\n`).join("");
    const files = { "test.cpp": `${includes}${prompt}${canonical_solution}\n${test}` };
    const command = [compiler.path, "test.cpp"];
    const { kept } = await sandbox.run({
      profile,
      command,
      files,
      seconds: 60,
      isBuild: true,
      keep: ["a.out"],
    });
    const { exitCode } = await sandbox.run({ profile, command: ["./a.out"], files: kept, seconds: 10 });
    if (exitCode !== 0) throw new Error(`${task_id} fails when it is run plainly`);
  }
  const seconds = (performance.now() - started) / 1000;
  await sandbox.close();
  return seconds;
}

/** The whole command with an empty cache, start-up included. With no reference, each row is one compile and one run. */
async function assizeSeconds(some) {
  const rows = some.map(({ canonical_solution, ...task }) => ({ ...task, completion: canonical_solution }));
  const { wall, results } = await scoreAfresh(rows, ["-m", "tests", "--concurrency", "1"]);
  const failed = results.find(({ scores }) => scores.tests.value !== 1);
  if (failed) throw new Error(`${failed.task_id}: ${failed.scores.tests.reason}`);
  return wall;
}

await assizeSeconds(chosen.slice(0, 1)); // The headers are precompiled once for each machine.
const plain = (await plainSeconds()) / SAMPLES;
const assize = (await assizeSeconds(chosen)) / SAMPLES;
console.log(
  `${SAMPLES} samples, one worker: plain ${plain.toFixed(3)} s each, Assize ${assize.toFixed(3)} s each`,
);
target(
  `a C++ sample costs ${(assize / plain).toFixed(2)} of a plain compile and run; at most 0.5`,
  assize <= plain / 2,
);
