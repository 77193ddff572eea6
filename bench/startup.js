// `assize --help` beside `node -e 0`, in turns.
import { spawnSync } from "node:child_process";
import { COMMAND, median, target } from "./support.js";

// Extra certificates slow every start of Node alike, which would flatter the ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

function milliseconds(args) {
  const started = performance.now();
  if (spawnSync(process.execPath, args).status !== 0) throw new Error(`${args.join(" ")} failed`);
  return performance.now() - started;
}

const rounds = Array.from({ length: 41 }, () => [
  milliseconds(["-e", "0"]),
  milliseconds([COMMAND, "--help"]),
]);
const [bare, help] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
console.log(`node -e 0: ${bare.toFixed(0)} ms; assize --help: ${help.toFixed(0)} ms`);
target(`--help takes ${(help / bare).toFixed(2)} times as long (at most 3)`, help / bare <= 3);
