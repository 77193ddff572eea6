// Runs each workload alone and then through two workers, while Redis, the run and a worker are killed in turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Redis } from "ioredis";
import { openCache } from "../build/store/cache-file.js";
import { redisServer } from "../scripts/test-tools.js";
import { COMMAND, dataPath, measure, readLines, scratch, target } from "./support.js";
import { sampleLines, startStub } from "./workload.js";

const JUDGMENTS = 5000;
const PORT = 20_000 + (process.pid % 10_000);
const QUEUE = `redis://127.0.0.1:${PORT}`;

const folder = () => mkdtempSync(join(scratch, "own-"));
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});

function start(program, args, cache = folder()) {
  const env = { ...process.env, ASSIZE_CACHE_DIR: cache };
  const child = spawn(program, args, { cwd: folder(), env, stdio: ["ignore", "pipe", "ignore"] });
  children.add(child);
  return child;
}

async function kill(child) {
  child.kill("SIGKILL");
  await once(child, "close");
}

async function startRedis() {
  const server = start(redisServer(), ["--bind", "127.0.0.1", "--port", PORT, "--save", ""]);
  await new Promise((ready, fail) => {
    server.stdout.on("data", (text) => /ready to accept/i.test(text) && ready());
    server.on("close", () => fail(new Error(`Redis cannot start on port ${PORT}`)));
  });
  return server;
}

const startWorker = () => start(process.execPath, [COMMAND, "worker", "--queue", QUEUE]);

/** Kills the worker while it holds jobs, and gives the seconds until other workers have taken the last of them. */
async function secondsToMoveOn(worker) {
  const redis = new Redis(QUEUE);
  const heldByIt = async () => {
    const keys = await redis.keys("assize:held:*");
    const holders = keys.length > 0 ? await redis.mget(keys) : [];
    return keys.filter((_, at) => holders[at]?.endsWith(`:${worker.pid}`));
  };
  let held = [];
  while (held.length === 0) {
    worker.kill("SIGCONT");
    await sleep(50);
    worker.kill("SIGSTOP");
    await sleep(50);
    held = await heldByIt();
  }
  await kill(worker);
  const killedAt = performance.now();
  const isOrphan = async (key) => {
    const holder = await redis.get(key);
    if (holder) return holder.endsWith(`:${worker.pid}`);
    // An answer may stay unread: the worker had given one too, just before it was killed.
    const traces = await redis.keys(`assize:*:${key.split(":").at(-1)}`);
    return traces.some((trace) => !trace.startsWith("assize:answer:"));
  };
  while ((await Promise.all(held.map(isOrphan))).includes(true)) await sleep(250);
  redis.disconnect();
  return (performance.now() - killedAt) / 1000;
}

/** `jobs` is about how many the run has, and `cacheKind` where it keeps their results. */
async function withKills({ args, jobs, cacheKind }) {
  const [cache, out] = [folder(), folder()];
  const startRun = () => start(process.execPath, [COMMAND, ...args, "--out", out, "--queue", QUEUE], cache);
  const stored = await openCache(cache, cacheKind);
  let redis = await startRedis();
  const [doomed, survivor] = [startWorker(), startWorker()];
  let run = startRun();
  const reached = async (share) => {
    while (stored.size() < share * jobs && run.exitCode === null) await sleep(20);
    if (run.exitCode !== null) throw new Error(`the run ended with ${run.exitCode} before all kills`);
  };

  await reached(0.2);
  await kill(redis);
  await sleep(2000);
  redis = await startRedis();
  await reached(0.45);
  await kill(run);
  run = startRun();
  const ended = once(run, "close");
  await reached(0.7);
  const movedOn = await secondsToMoveOn(doomed);
  const [status] = await ended;
  if (status !== 0) throw new Error(`the resumed run ended with ${status}`);
  await Promise.all([redis, survivor].map(kill));
  stored.close();
  return { out, movedOn };
}

async function alone(args, ...flags) {
  const out = folder();
  return {
    out,
    ...(await measure([COMMAND, ...args, "--out", out, ...flags], { ASSIZE_CACHE_DIR: folder() })),
  };
}

function compareRuns(name, local, { out, movedOn }) {
  const [wanted, found] = [local.out, out].map((run) =>
    readLines(join(run, "results.jsonl")).map((row) => JSON.stringify(row)),
  );
  const differing = wanted.filter((line, at) => line !== found[at]);
  for (const line of differing.slice(0, 5))
    console.log(`  alone: ${line}\n  queued: ${found[wanted.indexOf(line)]}`);
  const same = wanted.length - differing.length;
  target(
    `${name}: ${same} of ${found.length} lines are the local run's`,
    same === wanted.length && same === found.length,
  );
  target(
    `${name}: a dead worker's jobs moved on within ${movedOn.toFixed(1)} s, of 30 allowed`,
    movedOn <= 30,
  );
}

const stub = await startStub();
const input = join(scratch, "samples.jsonl");
writeFileSync(input, [...sampleLines(JUDGMENTS)].join(""));
const judging = ["score", input, ...stub.flags];
const judged = await alone(judging);
await stub.calls();
compareRuns("judging", judged, await withKills({ args: judging, jobs: JUDGMENTS, cacheKind: "replies" }));
console.log(
  `  ${(await stub.calls()) - JUDGMENTS} calls were repeated; the killed worker had up to 8 in flight`,
);

const helpers = [await startRedis(), startWorker(), startWorker()];
const { cpu } = await alone(judging, "--queue", QUEUE);
await Promise.all(helpers.map(kill));
stub.stop();
console.log(
  `  the run's CPU for a judgment: ${((1000 * cpu) / JUDGMENTS).toFixed(2)} ms, ${(cpu / judged.cpu).toFixed(2)} of a local run's`,
);

const programs = ["gpt-4-2023", "codellama-34b", "vicuna-13b"].map((name) =>
  dataPath(`evalplus/samples/${name}.jsonl`),
);
const total = programs.reduce((lines, path) => lines + readLines(path).length, 0);
const tasks = dataPath("evalplus/HumanEvalPlus-Mini.jsonl.gz");
for (const metric of ["tests", "evidence"]) {
  const args = ["score", ...programs, "--tasks", tasks, "-m", metric];
  compareRuns(metric, await alone(args), await withKills({ args, jobs: total, cacheKind: "executions" }));
}
