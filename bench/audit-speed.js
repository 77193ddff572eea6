// A full audit of 100,000 rows beside one of 10,000, and beside SciPy. Needs `pip install scipy`.
// node bench/audit-speed.js [DRAWS]
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { seededRandom } from "../build/stats/random.js";
import { COMMAND, measure, scratch, target } from "./support.js";

const DRAWS = process.argv[2] ?? "2000";

/** Every score is different, which is the slowest case for Assize. */
async function audited(rows) {
  const random = seededRandom(1);
  const lines = Array.from({ length: rows }, (_, at) => {
    const label = Number(random() < 0.4);
    return `t${Math.floor(at / 20)},m${at % 5},${0.3 * label + 0.7 * random()},${label}\n`;
  });
  const path = join(scratch, `${rows}.csv`);
  writeFileSync(path, `task_id,model,score,label\n${lines.join("")}`);
  const usage = await measure([COMMAND, "audit", path, "--draws", DRAWS, "--out", "audit"]);
  console.log(`assize, ${rows} rows: ${usage.cpu.toFixed(1)} CPU s, ${usage.mib.toFixed(0)} MiB`);
  return {
    ...usage,
    path,
    figures: JSON.parse(readFileSync(join(scratch, "audit/summary.json"), "utf8")).scores.score,
  };
}

const [small, large] = [await audited(10_000), await audited(100_000)];
const script = fileURLToPath(new URL("audit_scipy.py", import.meta.url));
const scipy = JSON.parse(execFileSync("python3", [script, large.path, DRAWS], { encoding: "utf8" }));
console.log(`SciPy, 100000 rows: ${scipy.cpu.toFixed(1)} CPU s`);

const { corpus, per_task, calibration, alpha, ...rest } = large.figures;
const ours = {
  ...corpus,
  ...rest,
  task_kendall: per_task.kendall,
  ece: calibration.ece,
  brier: calibration.brier,
  alpha: alpha.interval,
};
const largestGap = (side) =>
  Math.max(
    ...Object.entries(scipy.figures).map(([name, figure]) => Math.abs(figure[side] - ours[name][side])),
  );
target(
  `the ${Object.keys(scipy.figures).length} values differ by at most ${largestGap("value").toExponential(1)}, and their bounds by ${Math.max(largestGap("low"), largestGap("high")).toFixed(4)}`,
  largestGap("value") < 1e-9,
);
target(
  `ten times the rows cost ${(large.cpu / small.cpu).toFixed(1)} times as much (at most 15)`,
  large.cpu / small.cpu <= 15,
);
target(`it is ${(scipy.cpu / large.cpu).toFixed(1)} times as fast as SciPy (above 1)`, scipy.cpu > large.cpu);
