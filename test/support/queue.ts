/** A real Redis on loopback, and workers that share nothing with the test but its address. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { onTestFinished, vi } from "vitest";
import { redisServer } from "../../scripts/test-tools.js";
import { worker } from "../../src/index.js";
import { openQueue } from "../../src/queue/coordinator/open-queue.js";
import { takeJobs } from "../../src/queue/worker/take-jobs.js";
import { start } from "./command.js";
import { lacks, scratch } from "./files.js";

export const lacksRedis = () => lacks("Redis", redisServer());

export const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 25 });

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It keeps nothing on disk, unless `flags` say so. */
export async function startRedis(...flags) {
  const port = await freePort();
  const args = ["--bind", "127.0.0.1", "--port", port, "--dir", scratch(), "--save", "", ...flags];
  let server = spawn(redisServer(), args);
  const ready = async () => {
    let log = "";
    server.stdout.on("data", (chunk) => {
      log += chunk;
    });
    await until(() => /ready to accept/i.test(log));
  };
  onTestFinished(() => void server.kill("SIGKILL"));
  await ready();
  const url = `redis://127.0.0.1:${port}`;
  return {
    url,
    async kill() {
      server.kill("SIGKILL");
      await once(server, "close");
    },
    async restart() {
      server = spawn(redisServer(), args);
      await ready();
    },
    async ask(use) {
      const client = new Redis(url);
      return use(client).finally(() => client.disconnect());
    },
  };
}

/** A process with a folder and a cache of its own. */
export async function startWorker(url, flags = [], env = {}) {
  const started = start(["worker", "--queue", url, ...flags], {
    env: { ASSIZE_CACHE_DIR: scratch(), ...env },
  });
  let log = "";
  started.child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  await until(() => log.includes("Ready") || started.child.exitCode !== null);
  return started;
}

/** In this process, which is cheaper where nothing is killed. */
export async function openWorker(queue, options = {}) {
  const opened = await worker({ queue, cacheDir: scratch(), ...options });
  onTestFinished(opened.close);
  return opened;
}

/** A worker that meets every need with `run`, one job at a time. */
export async function openTaker(url, run, stamp = "") {
  const handler = { stamp, atOnce: 1, run, close: async () => {} };
  const taker = await takeJobs(url, { open: async () => handler, warn() {} });
  onTestFinished(taker.close);
  return taker;
}

/** A run's bare end of the queue. */
export async function openLane(url, { need = { kind: "any" }, patienceMs } = {}) {
  const queue = await openQueue(url, { notify() {}, patienceMs });
  onTestFinished(queue.close);
  const { signal: stop } = new AbortController();
  const lane = await queue.lane(need, { purpose: "count", stop, drop: stop, warn() {} });
  return { send: (job) => lane.send(job), close: queue.close };
}
