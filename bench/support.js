// What the benchmarks share: the built command, scratch folders, the test data and the verdict line.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Set ASSIZE_BIN to measure an installed copy instead of this checkout's build. */
export const COMMAND = process.env.ASSIZE_BIN ?? here("../dist/cli/main.js");

export const scratch = mkdtempSync(join(tmpdir(), "assize-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs Node, and gives its wall-clock and CPU seconds and its peak memory, start-up included. `watch` gets its id every second. */
export async function measure(args, env = {}, watch = () => {}) {
  const usageFile = join(scratch, "usage.json");
  const started = performance.now();
  const child = spawn(process.execPath, ["--require", here("usage.cjs"), ...args], {
    cwd: scratch,
    env: { ...process.env, ...env, USAGE_FILE: usageFile },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let errors = "";
  child.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  const watching = setInterval(watch, 1000, child.pid);
  const [status] = await once(child, "close");
  clearInterval(watching);
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}:\n${errors}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usageFile, "utf8"));
  return {
    wall: (performance.now() - started) / 1000,
    cpu: (userCPUTime + systemCPUTime) / 1e6,
    mib: maxRSS / 1024,
  };
}

/** `assize score` on an empty cache. */
export async function scoreAfresh(rows, flags, env = {}) {
  const folder = mkdtempSync(join(scratch, "input-"));
  const input = join(folder, "samples.jsonl");
  writeLines(input, rows);
  return scoreFile(input, flags, { ...env, ASSIZE_CACHE_DIR: folder });
}

/** `assize score`, on a cache that lasts as long as the benchmark. */
export async function scoreFile(input, flags, env = {}) {
  const folder = mkdtempSync(join(scratch, "run-"));
  const usage = await measure([COMMAND, "score", input, "--out", folder, ...flags], {
    ASSIZE_CACHE_DIR: join(scratch, "cache"),
    ...env,
  });
  return { ...usage, ...readRun(folder) };
}

/** `assize test` on an empty cache. */
export async function testAfresh(input, flags = []) {
  const folder = mkdtempSync(join(scratch, "run-"));
  const usage = await measure([COMMAND, "test", input, "--out", folder, ...flags], {
    ASSIZE_CACHE_DIR: mkdtempSync(join(scratch, "cache-")),
  });
  return { ...usage, ...readRun(folder) };
}

export function readRun(folder) {
  return {
    summary: JSON.parse(readText(join(folder, "summary.json"))),
    results: readLines(join(folder, "results.jsonl")),
  };
}

export function readText(path) {
  const bytes = readFileSync(path);
  return (path.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
}

export function readLines(path, mend = (line) => line) {
  return readText(path)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(mend(line)));
}

export function writeLines(path, rows) {
  writeFileSync(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
}

const spinners = new Set();

/** The CPU seconds and the resident MiB of a process, and then of each process under it. `ended` is the CPU of those that are gone. */
export function processesUnder(pid = process.pid) {
  try {
    const field = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ").map(Number);
    const children = readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").match(/\d+/g) ?? [])
      .filter((child) => !spinners.has(Number(child)));
    const used = {
      own: (field[11] + field[12]) / 100,
      ended: (field[13] + field[14]) / 100,
      mib: field[21] / 256,
    };
    return [used, ...children.flatMap((child) => processesUnder(child))];
  } catch (error) {
    if (pid === process.pid) throw error;
    // It has just ended.
    return [];
  }
}

/** Of this process and all that it has started, such as the sandbox, which stays warm after a run. */
export const cpuSeconds = () => processesUnder().reduce((total, { own, ended }) => total + own + ended, 0);

/** Until the benchmark ends. */
export function keepCoresBusy() {
  const spin = "const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);";
  for (let core = 0; core < availableParallelism(); core++) {
    const spinner = spawn(process.execPath, ["-e", spin], { stdio: "ignore" });
    spinner.unref();
    spinners.add(spinner.pid);
  }
}

/** How the names of the data files spell each language. */
export const SPELLINGS = { python: "python", javascript: "js", java: "java", cpp: "cpp", go: "go" };

export function dataPath(name) {
  const path = join(process.env.ASSIZE_TEST_DATA ?? here("../../shared/data"), name);
  if (!existsSync(path))
    throw new Error(`${path} is missing. Set ASSIZE_TEST_DATA; see docs/development.md.`);
  return path;
}

export const readData = (name) => JSON.parse(readFileSync(dataPath(name), "utf8"));

/** The benchmark's arguments: its words, and `--tasks=N` as the option `sample`. */
export function wordsAndTasks() {
  const { values, positionals } = parseArgs({
    options: { tasks: { type: "string" } },
    allowPositionals: true,
  });
  return { words: positionals, sample: values.tasks && Number(values.tasks) };
}

/** Of rows with `task_id`, `label` and `value`. An unscored one counts as a guess, so that leaving it out cannot flatter. */
export async function aucOf(rows) {
  const { audit } = await import("../dist/index.js");
  const scored = rows.map(({ task_id, label, value }) => ({ task_id, label, score: value ?? 0.5 }));
  const { value, low, high } = (await audit(scored, { score: "score" })).summary.scores.score.auc;
  return { value, text: `${value?.toFixed(3)} (${low?.toFixed(3)} to ${high?.toFixed(3)})` };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function target(text, met) {
  console.log(`${met ? "met" : "MISSED"}: ${text}`);
  if (!met) process.exitCode = 1;
}
