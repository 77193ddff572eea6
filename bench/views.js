// Applying a patch and preparing its view of Django, beside a plain copy of the tree.
// The view is timed from the diff to the end of an empty command in it, and includes the removal of the view before.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { openExecutor } from "../build/execution/executor.js";
import { applyPatch } from "../build/patches/apply.js";
import { openWorkspace } from "../build/scorers/patches/open-workspace.js";
import { cpuSeconds, scratch, target } from "./support.js";
import { checkoutOf, environmentOf, sweBenchTasks } from "./swe-bench-set.js";

const COPIES = 3;
const VIEWS = 60;

/** Milliseconds of the clock and of CPU time. */
async function costOf(action) {
  const [wall, cpu] = [performance.now(), cpuSeconds()];
  await action();
  return { wall: performance.now() - wall, cpu: 1000 * (cpuSeconds() - cpu) };
}

const task = sweBenchTasks().findLast(({ repo }) => repo === "django/django");
const [checkout, environment] = [await checkoutOf(task), await environmentOf(task)];
process.env.ASSIZE_CACHE_DIR = join(scratch, "cache");

/** The sandbox's CPU time shows only when it closes, so a whole session is measured. */
async function session(views) {
  const context = { feedback: console, abandoned: new AbortController().signal, inputs: [] };
  const executor = openExecutor({ cache: false, concurrency: 1 }, context);
  const workspace = await openWorkspace(executor, { checkout }, environment);
  for (let count = 0; count < views; count++) {
    const { changes, rejection } = applyPatch(workspace.base, task.patch);
    if (rejection) throw new Error(rejection);
    const { exitCode, failure } = await workspace.run(changes, { line: "" }, { seconds: 10 });
    if (exitCode !== 0) throw new Error(failure?.text);
  }
  await executor.close();
}

const first = await costOf(() => session(0));
const opening = await costOf(() => session(0));
const views = await costOf(() => session(VIEWS));
const copies = await costOf(() => {
  for (let count = 0; count < COPIES; count++)
    execFileSync("cp", ["-a", checkout, join(scratch, `copy-${count}`)]);
});

for (const [clock, name] of [
  ["wall", "On the clock"],
  ["cpu", "In CPU time"],
]) {
  const [copy, view] = [copies[clock] / COPIES, (views[clock] - opening[clock]) / VIEWS];
  const once = `${first[clock].toFixed(0)} ms to open at first, and ${opening[clock].toFixed(0)} ms later`;
  console.log(
    `${name}, ${task.sdist} takes ${once}; cp -a ${copy.toFixed(0)} ms; a patch and its view ${view.toFixed(1)} ms`,
  );
  target(`a view costs ${(view / copy).toFixed(3)} of a copy (under 0.1)`, view / copy < 0.1);
}
