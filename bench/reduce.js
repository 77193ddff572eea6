// `assize reduce` with default flags, leave-one-out, against HumanEval+ Mini; then the speed of the reduced suite.
// node bench/reduce.js [humaneval|mbpp] [--evalplus]. With --evalplus, the real EvalPlus also runs the reduced suite.
// Set ASSIZE_CACHE_DIR to keep the matrices between runs.
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseJson } from "../build/values/parse-json.js";
import { COMMAND, dataPath, measure, readLines, readRun, readText, scratch, target } from "./support.js";

const MINI_TESTS = 1107;
const dataset = process.argv.includes("mbpp") ? "mbpp" : "humaneval";
const full = dataPath(`evalplus/${dataset === "mbpp" ? "MbppPlus" : "HumanEvalPlus"}.jsonl.gz`);
const files = readdirSync(dataPath("evalplus/samples"))
  .filter((name) => !name.includes(".raw.") && name.includes(".mbpp.") === (dataset === "mbpp"))
  .map((name) => dataPath(`evalplus/samples/${name}`));

/** Of all the processes that have ended below this one, the sandbox's too. Linux counts 100 ticks a second. */
function childrenCpuSeconds() {
  const [user, system] = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

async function run(args, cache = mkdtempSync(join(scratch, "cache-"))) {
  const out = mkdtempSync(join(scratch, "run-"));
  const before = childrenCpuSeconds();
  await measure([COMMAND, ...args, "--out", out], { ASSIZE_CACHE_DIR: cache });
  return { out, cpu: childrenCpuSeconds() - before, ...readRun(out) };
}

const test = (samples, tasks) => run(["test", samples, "--tasks", tasks, "--no-result-file"]);

function printCaught(name, results, metric) {
  const parts = { even: [0], odd: [1], all: [0, 1] };
  const counts = Object.entries(parts).map(([part, remainders]) => {
    const own = results.filter(({ task_id }) => remainders.includes(task_id.split("/")[1] % 2));
    return `${part} ${own.filter(({ scores }) => scores[metric].value === 0).length} of ${own.length}`;
  });
  console.log(`${name}: ${counts.join(", ")}`);
}

const reduced = await run(["reduce", ...files, "--tasks", full], process.env.ASSIZE_CACHE_DIR);
const { leave_one_out: held, ...figures } = reduced.summary.reduce;
const slipping = reduced.results.filter(
  ({ scores }) => scores.base_tests.value === 1 && scores.tests.value === 0,
);
console.log(`reduce took ${reduced.cpu.toFixed(0)} CPU seconds`, figures, reduced.summary.warnings);
for (const [model, { pass_at_1, caught, missed_by_base, extra_tests }] of Object.entries(held.models)) {
  const rates = Object.entries(pass_at_1).map(([suite, { value }]) => `${suite} ${value.toFixed(3)}`);
  console.log(
    `${model}: ${rates.join(", ")}; caught ${caught} of ${missed_by_base} with ${extra_tests} tests`,
  );
}
printCaught("caught when left out", slipping, "held_out_tests");
console.log("as a share", held.share);

if (dataset === "humaneval") {
  const rows = new Map(files.map((file) => [basename(file, ".jsonl"), readLines(file)]));
  const samples = join(scratch, "slipping.jsonl");
  const rowOf = ({ model, task_id }) => rows.get(model).find((row) => row.task_id === task_id);
  writeFileSync(samples, slipping.map((result) => `${JSON.stringify(rowOf(result))}\n`).join(""));
  const mini = await test(samples, dataPath("evalplus/HumanEvalPlus-Mini.jsonl.gz"));
  printCaught("caught by Mini", mini.results, "tests");
  const byMini = mini.results.filter(({ scores }) => scores.tests.value === 0).length;
  const most = Math.max(...Object.values(held.models).map(({ extra_tests }) => extra_tests));
  target(`${held.caught} caught, of at least Mini's ${byMini}`, held.caught >= byMini);
  target(`${most} extra tests in the largest fold, of at most ${MINI_TESTS}`, most <= MINI_TESTS);
}

// Wrong samples cost the same timeouts on both suites, so the references are timed too.
const references = join(scratch, "references.jsonl");
const asSample = (line) => {
  const { task_id, prompt, canonical_solution } = parseJson(line);
  return `${JSON.stringify({ task_id, solution: prompt + canonical_solution })}\n`;
};
const tasks = join(reduced.out, "tasks.jsonl");
writeFileSync(references, readText(tasks).trimEnd().split("\n").map(asSample).join(""));
const model = files.find((file) => file.includes("wavecoder"));
let onReduced;
for (const samples of [references, model]) {
  const onFull = await test(samples, full);
  onReduced = await test(samples, tasks);
  const shown = ({ cpu, summary }) =>
    `${cpu.toFixed(1)} CPU s (pass@1 ${summary.metrics.tests.mean.toFixed(3)})`;
  const ratio = (onFull.cpu / onReduced.cpu).toFixed(1);
  console.log(`${basename(samples)}: full ${shown(onFull)}, reduced ${shown(onReduced)}: ${ratio} times`);
}

if (process.argv.includes("--evalplus")) {
  const { passAt1 } = await (await import("./real-evalplus.js")).evalPlus(dataset, model, tasks);
  const ours = onReduced.summary.metrics.tests.mean.toFixed(3);
  target(`EvalPlus gives pass@1 ${passAt1[1]} on the reduced suite, and Assize ${ours}`, passAt1[1] === ours);
}
