// What all processes under the benchmark use, read from Linux's /proc. The benchmark's own share is left out.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { processesUnder } from "../support.js";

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

function census() {
  const [self, ...others] = processesUnder();
  const total = (of) => others.reduce((sum, each) => sum + of(each), 0);
  return { cpu: self.ended + total(({ own, ended }) => own + ended), mib: total(({ mib }) => mib) };
}

/** The action's result, its seconds, and the peak of the processes' resident memory, summed. */
export async function metered(action) {
  const seen = [census()];
  const sampling = setInterval(() => seen.push(census()), SAMPLING_MS);
  const started = performance.now();
  const result = await action().finally(() => clearInterval(sampling));
  const wall = (performance.now() - started) / 1000;
  seen.push(census());
  return { result, wall, cpu: seen.at(-1).cpu - seen[0].cpu, mib: Math.max(...seen.map(({ mib }) => mib)) };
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
