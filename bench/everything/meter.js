// What all processes under the benchmark use, read from Linux's /proc. The benchmark's own share is left out.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

const TICKS_PER_SECOND = 100;
const PAGES_PER_MIB = 256;
const SAMPLING_MS = 50;
/** prctl(PR_SET_CHILD_SUBREAPER), which Node cannot call, and which outlasts an exec. */
const ADOPT = "import ctypes, os, sys; ctypes.CDLL(None).prctl(36, 1); os.execv(sys.argv[1], sys.argv[1:])";

/** Starts the benchmark again as the parent of all orphans, so that a process which outlives its own is still counted. */
export function adoptOrphans() {
  if (process.env.ASSIZE_BENCH_ADOPTS) return;
  const env = { ...process.env, ASSIZE_BENCH_ADOPTS: "1" };
  // Extra certificates slow every start of Node alike, which would flatter the ratios.
  delete env.NODE_EXTRA_CA_CERTS;
  process.exit(spawnSync("python3", ["-c", ADOPT, ...process.argv], { env, stdio: "inherit" }).status ?? 1);
}

function statOf(pid) {
  try {
    const line = readFileSync(`/proc/${pid}/stat`, "utf8");
    const field = line
      .slice(line.lastIndexOf(") ") + 2)
      .split(" ")
      .map(Number);
    return { parent: field[1], own: field[11] + field[12], ended: field[13] + field[14], pages: field[21] };
  } catch {
    return undefined; // It has just ended.
  }
}

/** `strangers` remembers the processes that are not ours, so that each is read once. */
function census(strangers) {
  const pids = readdirSync("/proc")
    .map(Number)
    .filter((pid) => pid > 0 && !strangers.has(pid));
  const stats = new Map(pids.map((pid) => [pid, statOf(pid)]));
  const rootOf = (pid) => (pid !== process.pid && stats.get(pid) ? rootOf(stats.get(pid).parent) : pid);
  const total = { ticks: stats.get(process.pid).ended, pages: 0 };
  for (const [pid, stat] of stats) {
    if (!stat || pid === process.pid) continue;
    const root = rootOf(pid);
    if (root === 0 || strangers.has(root)) strangers.add(pid);
    if (root !== process.pid) continue;
    total.ticks += stat.own + stat.ended;
    total.pages += stat.pages;
  }
  return total;
}

/** The action's result, its seconds, and the peak of the processes' resident memory, summed. */
export async function metered(action) {
  const strangers = new Set();
  const before = census(strangers);
  let pages = before.pages;
  const sample = () => {
    const now = census(strangers);
    pages = Math.max(pages, now.pages);
    return now;
  };
  const sampling = setInterval(sample, SAMPLING_MS);
  const started = performance.now();
  const result = await action().finally(() => clearInterval(sampling));
  const wall = (performance.now() - started) / 1000;
  const cpu = (sample().ticks - before.ticks) / TICKS_PER_SECOND;
  return { result, wall, cpu, mib: pages / PAGES_PER_MIB };
}

/** The standard output of a program that must succeed. */
export async function outputOf([program, ...args], options) {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const [output, errors, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  if (status !== 0) throw new Error(`exit code ${status}: ${errors || output}`);
  return output;
}
