// How a run's CPU time and peak memory grow with its size: `node bench/scale.js [METRIC...] [SAMPLES...]`.
// Each metric runs alone, from an empty cache: `correctness` against a stub, and `tests` and `verdict` with no judge.
import {
  createReadStream,
  createWriteStream,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  statSync,
} from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { formatBytes } from "../build/base/text.js";
import { COMMAND, cpuSeconds, measure, processesUnder, scratch, target } from "./support.js";
import { runnableAt, sampleAt, sampleLines, startStub } from "./workload.js";

const given = (isSize) => process.argv.slice(2).filter((word) => /^\d+$/.test(word) === isSize);
const SIZES = given(true).length > 0 ? given(true).map(Number) : [10_000, 100_000];
const METRICS = given(false).length > 0 ? given(false) : ["correctness", "tests", "verdict"];
/** Set SCALE_FOLDER to an empty folder to keep the input, the cache and the run. */
const ROOT = process.env.SCALE_FOLDER ?? scratch;
const SAMPLES_PER_TASK = Number(process.env.SAMPLES_PER_TASK ?? 10);

const totalSize = (paths) => paths.reduce((bytes, path) => bytes + statSync(path).size, 0);
const pathsIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

/** The spool's files have no names, so only Linux's /proc shows them. */
function temporaryBytes(pid) {
  try {
    return totalSize(pathsIn(`/proc/${pid}/fd`).filter((path) => readlinkSync(path).endsWith("(deleted)")));
  } catch {
    return 0;
  }
}

/** Each sample has a score, in its place. One that ran is told from the wrong ones, which takes running it. */
async function check(results, metric, samples) {
  let index = 0;
  for await (const line of createInterface({ input: createReadStream(results) })) {
    const { id, label, scores } = JSON.parse(line);
    const { value } = scores[metric];
    if (id !== `s${index++}`) throw new Error(`line ${index} of the results is out of order`);
    if (value === null || (metric !== "correctness" && Math.round(value) !== label))
      throw new Error(`line ${index} of the results has a wrong score: ${line}`);
  }
  if (index !== samples) throw new Error(`the results have ${index} lines, not ${samples}`);
}

async function run(metric, samples, stub) {
  const isJudged = metric === "correctness";
  const folder = join(ROOT, `${metric}-${samples}`);
  const [input, out, cache] = ["samples.jsonl", "run", "cache"].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });
  const lines = sampleLines(samples, SAMPLES_PER_TASK, isJudged ? sampleAt : runnableAt);
  await pipeline(lines, createWriteStream(input));

  let [temporary, sandbox] = [0, 0];
  const loads = [loadavg()[0]];
  const watch = (pid) => {
    temporary = Math.max(temporary, temporaryBytes(pid));
    const [, ...others] = processesUnder(pid);
    sandbox = Math.max(
      sandbox,
      others.reduce((total, each) => total + each.mib, 0),
    );
    loads.push(loadavg()[0]);
  };
  const flags = isJudged ? stub.flags : ["-m", metric, "--judge", "none"];
  const args = [COMMAND, "score", input, "--out", out, ...flags];
  const stubCpu = () => processesUnder(stub.pid)[0].own;
  const [before, ofStub] = [cpuSeconds(), stubCpu()];
  const { wall, cpu: own, mib } = await measure(args, { ASSIZE_CACHE_DIR: cache }, watch);
  const cpu = Math.max(own, cpuSeconds() - before - (stubCpu() - ofStub));

  const calls = await stub.calls();
  if (calls !== (isJudged ? samples : 0)) throw new Error(`${calls} calls were made for ${samples} samples`);
  await check(join(out, "results.jsonl"), metric, samples);
  const load = loads.reduce((a, b) => a + b) / loads.length;
  console.log(
    `${metric}, ${samples} samples: ${cpu.toFixed(1)} CPU s (${(cpu - own).toFixed(1)} in the sandbox), ${mib.toFixed(0)} MiB (and ${sandbox.toFixed(0)} in the sandbox), ${wall.toFixed(0)} s at a mean load of ${load.toFixed(1)}`,
  );
  const disk = {
    input: totalSize([input]),
    "run folder": totalSize(pathsIn(out)),
    cache: totalSize(pathsIn(cache)),
    "temporary files": temporary,
  };
  for (const [name, bytes] of Object.entries(disk)) console.log(`  ${name}: ${formatBytes(bytes)}`);
  if (ROOT === scratch) rmSync(folder, { recursive: true });
  return { samples, cpu, wall, mib: mib + sandbox };
}

const stub = await startStub();
for (const metric of METRICS) {
  const runs = [];
  for (const samples of SIZES) runs.push(await run(metric, samples, stub));
  const [first, last] = [runs[0], runs.at(-1)];
  target(`${metric}: peak memory is ${last.mib.toFixed(0)} MiB (under 500)`, last.mib < 500);
  if (first === last) continue;
  const most = (1.2 * last.samples) / first.samples;
  for (const [name, growth] of [
    ["CPU", last.cpu / first.cpu],
    ["wall", last.wall / first.wall],
  ])
    target(`${metric}: ${name} time grows ${growth.toFixed(1)} times (at most ${most})`, growth <= most);
  const memory = last.mib / first.mib;
  target(`${metric}: peak memory grows ${memory.toFixed(2)} times (at most 2)`, memory <= 2);
}
stub.stop();
