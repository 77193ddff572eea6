// How a run's CPU time and peak memory grow with its size: `node bench/scale.js [SAMPLES...]`.
import {
  createReadStream,
  createWriteStream,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
} from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { formatBytes } from "../dist/base/text.js";
import { COMMAND, measure, scratch, target } from "./support.js";
import { sampleLines, startStub } from "./workload.js";

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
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

async function checkOrder(results, samples) {
  let index = 0;
  for await (const line of createInterface({ input: createReadStream(results) }))
    if (JSON.parse(line).id !== `s${index++}`)
      throw new Error(`line ${index} of the results is out of order`);
  if (index !== samples) throw new Error(`the results have ${index} lines, not ${samples}`);
}

async function run(samples, stub) {
  const folder = join(ROOT, String(samples));
  const [input, out, cache] = ["samples.jsonl", "run", "cache"].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });
  await pipeline(sampleLines(samples, SAMPLES_PER_TASK), createWriteStream(input));

  let temporary = 0;
  const loads = [loadavg()[0]];
  const watch = (pid) => {
    temporary = Math.max(temporary, temporaryBytes(pid));
    loads.push(loadavg()[0]);
  };
  const args = [COMMAND, "score", input, "--out", out, ...stub.flags];
  const { wall, cpu, mib } = await measure(args, { ASSIZE_CACHE_DIR: cache }, watch);

  const calls = await stub.calls();
  const { n } = JSON.parse(readFileSync(join(out, "summary.json"), "utf8")).metrics.correctness;
  if (calls !== samples || n !== samples) throw new Error(`${calls} calls scored ${n} of ${samples} samples`);
  await checkOrder(join(out, "results.jsonl"), samples);
  const load = loads.reduce((a, b) => a + b) / loads.length;
  console.log(
    `${samples} samples: ${cpu.toFixed(1)} CPU s, ${mib.toFixed(0)} MiB, ${wall.toFixed(0)} s at a mean load of ${load.toFixed(1)}`,
  );
  const disk = {
    input: totalSize([input]),
    "run folder": totalSize(pathsIn(out)),
    cache: totalSize(pathsIn(cache)),
    "temporary files": temporary,
  };
  for (const [name, bytes] of Object.entries(disk)) console.log(`  ${name}: ${formatBytes(bytes)}`);
  return { samples, cpu, mib };
}

const stub = await startStub();
const runs = [];
for (const samples of SIZES) runs.push(await run(samples, stub));
stub.stop();

const [first, last] = [runs[0], runs.at(-1)];
target(`peak memory is ${last.mib.toFixed(0)} MiB (under 500)`, last.mib < 500);
if (first !== last) {
  const [cpu, memory] = [last.cpu / first.cpu, last.mib / first.mib];
  const mostCpu = (1.2 * last.samples) / first.samples;
  target(`CPU time grows ${cpu.toFixed(1)} times (at most ${mostCpu})`, cpu <= mostCpu);
  target(`peak memory grows ${memory.toFixed(2)} times (at most 2)`, memory <= 2);
}
