// `assize test` on HumanEval+ from cold with two workers, beside EvalPlus and beside the programs' own time.
//   models  three models' samples in one file, against EvalPlus; both allow one second for a test
//   sweep   ICE-Score's Python samples, up to 20 for each of 40 tasks, in the same way
//   slow    that sweep under the default limit of four seconds, with and without EvalPlus's result file
// `node bench/evalplus-speed.js [ROW…] [--seed=N] [--tasks=N]`. The seed draws the sweep's tasks.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { sha256 } from "../build/base/text.js";
import { test } from "../build/index.js";
import { TESTS_JOB } from "../build/scorers/tests/tests-job.js";
import { recordedSamples } from "./ice-files.js";
import {
  cpuSeconds,
  dataPath,
  readLines,
  readText,
  scratch,
  target,
  testAfresh,
  writeLines,
} from "./support.js";

const MODELS = ["gpt-4-2023", "starcoder2-15b-instruct", "codellama-34b"];
const WORKERS = 2;
/** EvalPlus 0.3.1 forgets to count the passed tests of one task, and takes away Python's `help`. */
const cannotPassThere = ({ task_id, solution }) => task_id === "HumanEval/32" || /\bhelp\(/.test(solution);
const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" }, tasks: { type: "string" } },
  allowPositionals: true,
});
const [samplesFile, tasksFile, resultFile] = ["samples.jsonl", "tasks.jsonl", "eval_results.json"].map(
  (name) => join(scratch, name),
);

const ofModels = () => MODELS.flatMap((name) => readLines(dataPath(`evalplus/samples/${name}.jsonl`)));
const ofIceScore = () =>
  recordedSamples("python").map(({ task, completion }) => ({
    task_id: `HumanEval/${task.task_id}`,
    // The files have trimmed each body.
    solution: `${task.intent}    ${completion}`,
  }));

/** EvalPlus wants a sample for every task, so the other tasks are left out for both. */
function writeInput(samples, tasks) {
  const lot = (id) => sha256(`${values.seed} ${id}`);
  const ids = [...new Set(samples.map(({ task_id }) => task_id))].sort((a, b) => (lot(a) < lot(b) ? -1 : 1));
  const drawn = new Set(ids.slice(0, Number(values.tasks ?? tasks)));
  const isDrawn = ({ task_id }) => drawn.has(task_id);
  const lines = readText(dataPath("evalplus/HumanEvalPlus.jsonl.gz")).trimEnd().split("\n");
  writeFileSync(tasksFile, `${lines.filter((line) => isDrawn(JSON.parse(line))).join("\n")}\n`);
  writeLines(samplesFile, samples.filter(isDrawn));
  console.log(`${samples.filter(isDrawn).length} samples of ${drawn.size} tasks`);
}

async function assize(name, flags) {
  const before = cpuSeconds();
  const run = await testAfresh(samplesFile, ["--tasks", tasksFile, "--parallel", `${WORKERS}`, ...flags]);
  const cpu = cpuSeconds() - before;
  const busy = (100 * cpu) / (WORKERS * run.wall);
  console.log(
    `${name}: ${run.wall.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU (${busy.toFixed(0)}% of two cores)`,
  );
  return run;
}

/** Runs the same tests again, and adds up the time inside the calls of samples and references, with a timeout at its limit. */
async function showFloor(wall, options) {
  const own = { returned: 0, timedOut: 0 };
  const { open } = TESTS_JOB;
  TESTS_JOB.open = (executor, settings) => {
    async function* run(...args) {
      for await (const seen of executor.run(...args)) {
        own[seen.failure ? "timedOut" : "returned"] += seen.cpu;
        yield seen;
      }
    }
    return open({ ...executor, run }, settings);
  };
  const out = join(scratch, "floor");
  await test(samplesFile, {
    ...options,
    tasks: tasksFile,
    out,
    cacheDir: scratch,
    cache: false,
    parallel: WORKERS,
  });
  TESTS_JOB.open = open;
  const floor = (own.returned + own.timedOut) / WORKERS;
  const parts = `${own.returned.toFixed(1)} s of CPU in calls that return, ${own.timedOut.toFixed(1)} in timeouts`;
  console.log(
    `floor: ${floor.toFixed(1)} s (${parts}); Assize takes ${(wall / floor).toFixed(2)} times that`,
  );
  return floor;
}

async function againstEvalPlus(times) {
  const { evalPlus, resultsIn } = await import("./real-evalplus.js");
  const theirs = await evalPlus("humaneval", samplesFile, tasksFile);
  console.log(`EvalPlus: ${theirs.wall.toFixed(1)} s, ${theirs.cpu.toFixed(1)} s of CPU`);
  const { wall } = await assize("Assize", ["--min-time-limit", "1", "--output-file", resultFile]);
  const ours = resultsIn(readText(resultFile));
  const pairs = Object.entries(theirs.results).flatMap(([id, entries]) =>
    entries.map((their, at) => ({ name: `${id}, sample ${at + 1}`, their, our: ours[id][at] })),
  );
  const verdicts = pairs.filter(({ their }) => !cannotPassThere(their));
  const shown = ({ base_status, plus_status }) => `${base_status} and ${plus_status}`;
  const differing = verdicts.filter(({ their, our }) => shown(their) !== shown(our));
  for (const { name, their, our } of differing)
    console.log(`  ${name}: EvalPlus ${shown(their)}, Assize ${shown(our)}`);
  console.log(
    `not compared, since EvalPlus fails them whatever they return: ${pairs.length - verdicts.length}`,
  );
  const floor = await showFloor(wall, { minTimeLimit: 1 });
  console.log(`at the floor, a tool would be ${(theirs.wall / floor).toFixed(2)} times as fast as EvalPlus`);
  target(
    `${verdicts.length - differing.length} of ${verdicts.length} samples get EvalPlus's verdicts on both suites`,
    differing.length === 0,
  );
  target(
    `${(theirs.wall / wall).toFixed(2)} times as fast as EvalPlus (at least ${times})`,
    theirs.wall / wall >= times,
  );
}

const ROWS = {
  async models() {
    writeInput(ofModels(), Number.POSITIVE_INFINITY);
    await againstEvalPlus(2.5);
  },
  async sweep() {
    writeInput(ofIceScore(), 40);
    await againstEvalPlus(3);
  },
  async slow() {
    writeInput(ofIceScore(), 40);
    const whole = await assize("with the result file", []);
    await showFloor(whole.wall, {});
    const { results } = await assize("without it", ["--no-result-file"]);
    const same = results.filter(
      ({ scores }, at) => scores.tests.value === whole.results[at].scores.tests.value,
    );
    target(
      `${same.length} of ${results.length} verdicts are the same in both`,
      same.length === results.length,
    );
  },
};

for (const name of positionals.length > 0 ? positionals : Object.keys(ROWS)) {
  if (!ROWS[name])
    throw new Error(`There is no row "${name}". Choose among ${Object.keys(ROWS).join(", ")}.`);
  process.stdout.write(`\n${name}: `);
  await ROWS[name]();
}
