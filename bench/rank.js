// `rank` of four small new candidates beside a bare start of Node, in turns: again in one process, and by a cold command.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMAND, median, scratch, target } from "./support.js";

const ROUNDS = Number(process.argv[2] ?? 21);

// Extra certificates slow every start of Node alike, which would flatter the ratios.
delete process.env.NODE_EXTRA_CA_CERTS;
process.env.ASSIZE_CACHE_DIR = join(scratch, "cache");
const { rank } = await import("../dist/index.js");

/** Each has a name of its own, so that no run finds anything in the cache. The wrong candidates come first. */
const TASKS = [
  (name) => ({
    problem: `Write \`${name}(xs)\`, the median of a list of numbers. ${name}([3, 1, 2]) == 2`,
    bodies: [
      "return sum(xs) / len(xs)",
      "return sorted(xs)[len(xs) // 2]",
      "s = sorted(xs)\n    m = len(s) // 2\n    return s[m] if len(s) % 2 else (s[m - 1] + s[m]) / 2",
      "s = sorted(xs)\n    return (s[(len(s) - 1) // 2] + s[len(s) // 2]) / 2",
    ].map((body) => `def ${name}(xs):\n    ${body}\n`),
  }),
  (name) => ({
    problem: `Write \`${name}(text)\`, which counts the vowels a, e, i, o and u in either case. ${name}("hello") == 2`,
    bodies: [
      "return len(text) - 2",
      "return sum(c in 'aeiou' for c in text)",
      "return sum(c in 'aeiouAEIOU' for c in text)",
      "return sum(text.count(c) for c in 'aeiouAEIOU')",
    ].map((body) => `def ${name}(text):\n    ${body}\n`),
  }),
  (name) => ({
    problem: `Write \`${name}(xs)\`, which drops repeats from a list and keeps the order. ${name}([1, 2, 1]) == [1, 2]`,
    bodies: [
      "return xs",
      "return sorted(set(xs))",
      "return list(dict.fromkeys(xs))",
      "return [x for i, x in enumerate(xs) if x not in xs[:i]]",
    ].map((body) => `def ${name}(xs):\n    ${body}\n`),
  }),
];

let made = 0;
const newTask = () => TASKS[made % TASKS.length](`solve_${made++}`);

async function milliseconds(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: scratch, encoding: "utf8" });
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

async function library() {
  const { problem, bodies } = newTask();
  const { best } = await rank({ problem, candidates: bodies }, { judge: "none" });
  if (best.index < 2) throw new Error(`rank() picked a wrong candidate:\n${best.code}`);
}

function command() {
  const { problem, bodies } = newTask();
  const rows = bodies.map((code) => `${JSON.stringify({ task_id: "task", problem, code })}\n`);
  writeFileSync(join(scratch, `${made}.jsonl`), rows.join(""));
  const printed = node(COMMAND, "rank", `${made}.jsonl`, "--judge", "none", "--json");
  if (JSON.parse(printed).metrics.verdict.n !== 4) throw new Error(`Not all were scored:\n${printed}`);
}

for (const [name, work, most] of [
  ["rank(), again in one process", library, 3],
  ["assize rank, a cold command", command, 20],
]) {
  const first = await milliseconds(work);
  const rounds = [];
  while (rounds.length < ROUNDS)
    rounds.push([await milliseconds(() => node("-e", "0")), await milliseconds(work)]);
  const [bare, ours] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  const times = `${ours.toFixed(0)} ms against ${bare.toFixed(0)}; the very first took ${first.toFixed(0)}`;
  target(
    `${name}: ${(ours / bare).toFixed(1)} bare starts, of at most ${most} (${times})`,
    ours / bare <= most,
  );
}
