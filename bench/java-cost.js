// The cost of a Java sample beside a plain javac and java, in wall-clock time with one worker, on HumanEval-X's references.
// Assize's side is the whole command on an empty cache, start-up included. The plain side runs in the same sandbox.

import { openSandbox } from "../dist/execution/sandbox/sandbox.js";
import { findJdk } from "../dist/languages/java/runner/jdk.js";
import { dataPath, median, readLines, scoreAfresh, target } from "./support.js";

const ROUNDS = Number(process.argv[2] ?? 3);
/** The plain way shares nothing between samples, so some of them give its cost. */
const PLAIN_STRIDE = 12;

const rows = readLines(dataPath("humaneval-x/tasks/humaneval_java.jsonl.gz")).map((task) => ({
  language: "java",
  code: task.prompt + task.canonical_solution,
  tests: task.test,
}));

const jdk = await findJdk(new AbortController().signal);
const sandbox = await openSandbox({ workers: 1 });

async function plainSeconds(some) {
  const started = performance.now();
  for (const { code, tests } of some) {
    const { exitCode, stderr } = await sandbox.run({
      profile: { readable: jdk.readable },
      command: ["/bin/sh", "-c", '"$0/bin/javac" Main.java && "$0/bin/java" -cp . Main', jdk.home],
      files: { "Main.java": `${code}\n${tests}` },
      seconds: 60,
    });
    if (exitCode !== 0) throw new Error(`A reference failed the plain way: ${stderr}`);
  }
  return (performance.now() - started) / 1000 / some.length;
}

async function assizeSeconds(some) {
  const { wall, results } = await scoreAfresh(some, ["-m", "tests", "--concurrency", "1"]);
  const failed = results.find(({ scores }) => scores.tests.value !== 1);
  if (failed) throw new Error(`A reference failed: ${JSON.stringify(failed)}`);
  return wall / some.length;
}

// The harness and its class archives are built once for each JDK.
await assizeSeconds(rows.slice(0, 1));
const ratios = [];
for (let round = 0; round < ROUNDS; round++) {
  const plain = await plainSeconds(rows.filter((_, at) => at % PLAIN_STRIDE === round % PLAIN_STRIDE));
  const assize = await assizeSeconds(rows);
  ratios.push(assize / plain);
  console.log(`per sample: plain ${(plain * 1000).toFixed(0)} ms, Assize ${(assize * 1000).toFixed(0)} ms`);
}
await sandbox.close();

const ratio = median(ratios);
target(
  `JDK ${jdk.version}: a sample costs ${ratio.toFixed(2)} of the plain way (at most 0.20)`,
  ratio <= 0.2,
);
