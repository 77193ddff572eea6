// What scenarios show of a set's development half, before anything is concluded.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blind } from "../build/scorers/evidence/blind.js";
import { observeScenarios } from "../build/scorers/evidence/scenarios/observe-scenarios.js";
import { routeOf } from "../build/scorers/evidence/scenarios/route.js";
import { SETS } from "./everyday-sets.js";
import { observeTasks } from "./observe-tasks.js";

/** Each has what was `seen`, the `labels` of its runs, and the samples that were `excused`. */
function observedTasks(rows) {
  return observeTasks(rows, async (samples, runner) => {
    const route = await routeOf(samples.map(blind));
    if (!route) return [];
    const { seen, found } = await observeScenarios(await route.open(), runner);
    const labelled = found.map((each, at) => ({ ...each, label: samples[route.positions[at]].label }));
    const labels = labelled.filter(({ lines }) => lines).map(({ label }) => label);
    return [{ seen, labels, excused: labelled.filter(({ lines }) => !lines) }];
  });
}

/** Any change to Assize empties its cache of executions, so a folder can keep these while features are tried. */
export async function keptTasks(name, tasks, folder) {
  const file = folder && join(folder, `${name}.json`);
  if (file && existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const all = await observedTasks(await SETS[name].rows("development", tasks));
  if (file) writeFileSync(file, JSON.stringify(all));
  return all;
}
