// The real EvalPlus, run inside Assize's sandbox with two workers.
// EVALPLUS_PYTHON names the Python of a virtual environment that has it; without that, one is made.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describePython } from "../build/execution/sandbox/python-install.js";
import { openSandbox } from "../build/execution/sandbox/sandbox.js";
import { readText, scratch } from "./support.js";

const RESULT_FILE = "samples_eval_results.json";
const python = await describePython(process.env.EVALPLUS_PYTHON ?? installEvalPlus());

function installEvalPlus() {
  const folder = join(scratch, "venv");
  execFileSync("python3", ["-m", "venv", folder]);
  execFileSync(join(folder, "bin/pip"), ["install", "--quiet", "evalplus==0.3.1"], { stdio: "inherit" });
  return join(folder, "bin/python");
}

/** The entries of a result file, by task. Python writes numbers that JSON lacks. */
export const resultsIn = (text) => JSON.parse(text.replace(/-?\b(NaN|Infinity)\b/g, "0")).eval;

export async function evalPlus(dataset, samples, tasks) {
  const sandbox = await openSandbox({ workers: 1 });
  const env = { [`${dataset.toUpperCase()}_OVERRIDE_PATH`]: "tasks.jsonl", OPENBLAS_NUM_THREADS: "1" };
  const flags = ["--dataset", dataset, "--samples", "samples.jsonl", "--parallel", "2"];
  const files = { "samples.jsonl": readFileSync(samples), "tasks.jsonl": readText(tasks) };
  const started = performance.now();
  const ending = await sandbox.run({
    profile: { readable: python.readable, env },
    command: [python.executable, "-m", "evalplus.evaluate", ...flags],
    files,
    keep: [RESULT_FILE],
    seconds: 3600,
    outputBytes: 2 ** 20,
    isBuild: true,
  });
  const wall = (performance.now() - started) / 1000;
  await sandbox.close();
  if (ending.exitCode !== 0)
    throw new Error(`EvalPlus failed (${ending.limit}): ${ending.stderr.slice(-2000)}`);
  return {
    wall,
    cpu: ending.cpuSeconds,
    results: resultsIn(ending.kept[RESULT_FILE].toString()),
    passAt1: [...ending.stdout.toString().matchAll(/pass@1:\t([\d.]+)/g)].map(([, value]) => value),
  };
}
