// The ways in which users call Assize. `open(feature, setting)` starts what stays up between calls, and gives a function
// that makes one call on an input and returns the run's summary. A setting has the `options` and the environment `env`.
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { redisServer } from "../../scripts/test-tools.js";
import { COMMAND, scratch } from "../support.js";
import { firstPage } from "./first-page.js";
import { outputOf } from "./meter.js";

const running = new Set();
process.on("exit", () => {
  for (const child of running) child.kill();
});

function kept(child) {
  running.add(child.on("exit", () => running.delete(child)));
  return child;
}

/** Stops all that the doors have started, the latest first. */
export async function closeDoors() {
  for (const child of [...running].reverse()) if (child.kill()) await once(child, "exit");
}

/** Starts a server, and gives what it prints when it is ready. */
function started([program, ...args], env, ready) {
  const child = kept(spawn(program, args, { cwd: scratch, env, stdio: ["ignore", "pipe", "pipe"] }));
  let output = "";
  return new Promise((resolve, reject) => {
    const hear = (text) => {
      output += text;
      if (ready.test(output)) resolve(ready.exec(output)[0]);
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    child.on("exit", () => reject(new Error(output)));
  });
}

const ADDRESS = /http:\S+(?=\s)/;

function commandLine(words, { metrics, ...options }) {
  const flags = Object.entries({ metric: metrics, ...options }).flatMap(([name, value]) => {
    const flag = `--${value === false ? "no-" : ""}${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    return value === undefined ? [] : typeof value === "boolean" ? [flag] : [flag, String(value)];
  });
  return [process.execPath, COMMAND, ...words, ...flags];
}

/** A new process for each call. It writes the run folder and its report, as a command always does. */
function command({ run }, { options, env }) {
  return async ({ words, folder, options: own }) => {
    const { cwd = folder, ...rest } = { ...options, ...own };
    const line = commandLine([run, ...words], rest);
    if (run === "view") return firstPage(await started(line, env, ADDRESS)).finally(closeDoors);
    return JSON.parse(await outputOf([...line, "--json"], { cwd, env }));
  };
}

function library({ run }, { options, env }) {
  const host = kept(fork(new URL("host.js", import.meta.url), { cwd: scratch, env }));
  const ended = once(host, "exit").then(() => [{ error: "the library's process has ended" }]);
  return async ({ words, options: own }) => {
    host.send({ run, words, options: { ...options, ...own } });
    const [{ summary, error }] = await Promise.race([once(host, "message"), ended]);
    if (error) throw new Error(error);
    return summary;
  };
}

async function http({ run }, { options, env }) {
  const url = await started(commandLine(["serve"], { ...options, port: 0 }), env, ADDRESS);
  return async ({ rows, sent = rows }) => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}${run}`, {
      method: "POST",
      headers,
      body: JSON.stringify({ samples: sent }),
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()).summary;
  };
}

/** The library, with a Redis and one worker that has a cache of its own. */
async function queue(feature, { options, env }) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const redis = redisServer();
  if (!redis) throw new Error("redis-server is not on the path");
  await started([redis, "--bind", "127.0.0.1", "--port", port, "--save", ""], env, /ready to accept/i);
  const url = `redis://127.0.0.1:${port}`;
  const line = commandLine(["worker"], { queue: url, ...(feature.inRepository && { checkout: scratch }) });
  await started(line, { ...env, ASSIZE_CACHE_DIR: `${env.ASSIZE_CACHE_DIR}-worker` }, /\n/);
  return library(feature, { options: { ...options, queue: url }, env });
}

export const DOORS = {
  library: { open: library, takes: () => true },
  command: { open: command, takes: () => true },
  http: { open: http, takes: ({ run }) => run === "score" || run === "rank" },
  queue: { open: queue, takes: ({ isLocal }) => !isLocal },
};
