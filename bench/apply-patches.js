// Applies SWE-bench's predictions in memory, and sets the outcome beside the column `applies`: that of git, or else of patch.
//   node bench/apply-patches.js
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { applyPatch } from "../build/patches/apply.js";
import { dataPath, readLines } from "./support.js";
import { checkoutOf, sweBenchTasks } from "./swe-bench-set.js";

const trees = new Map();

function treeOf(folder) {
  if (trees.has(folder)) return trees.get(folder);
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    lstatSync(join(folder, path)).isFile(),
  );
  const known = new Set(paths.sort());
  const entry = (path) => (known.has(path) ? { content: readFileSync(join(folder, path)) } : undefined);
  trees.set(folder, { paths: () => paths, entry });
  return trees.get(folder);
}

const predictions = readLines(dataPath("swe-bench/predictions.jsonl.gz"));
const counts = { exact: 0, "with fuzz": 0, empty: 0, rejected: 0 };
let [agreed, milliseconds] = [0, 0];
for (const task of sweBenchTasks()) {
  const tree = treeOf(await checkoutOf(task));
  for (const { instance_id, model_name_or_path, model_patch, applies } of predictions) {
    if (instance_id !== task.instance_id) continue;
    const start = performance.now();
    const { rejection, hasFuzz } = applyPatch(tree, model_patch ?? "");
    milliseconds += performance.now() - start;
    counts[rejection ? (model_patch?.trim() ? "rejected" : "empty") : hasFuzz ? "with fuzz" : "exact"]++;
    if (applies === !rejection) agreed++;
    else console.log(`${instance_id}, ${model_name_or_path}: ${rejection ?? "it applies"}`);
  }
}
console.log(counts);
console.log(
  `${agreed} of ${predictions.length} agree, in ${(milliseconds / predictions.length).toFixed(1)} ms a patch.`,
);
process.exitCode = agreed === predictions.length ? 0 : 1;
