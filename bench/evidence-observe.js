// What `evidence` sees of labelled rows, before it concludes anything. Executions come from the cache where they can.
import { blind } from "../build/scorers/evidence/blind.js";
import { observe } from "../build/scorers/evidence/observe.js";
import { observeTasks } from "./observe-tasks.js";

/** The cohorts of all tasks, each with its samples' labels and models. */
export function cohortsOf(rows) {
  return observeTasks(rows, async (samples, runner) => {
    const { cohorts } = await observe(samples.map(blind), runner);
    return cohorts.map((cohort) => ({ ...cohort, labels: cohort.positions.map((at) => samples[at].label) }));
  });
}
