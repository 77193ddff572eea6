// Lets a benchmark look at each task of some rows, with the runner that `evidence` uses.
import { score } from "../build/index.js";
import { openProgramRunner } from "../build/scorers/evidence/program-runner.js";

/** `look` gets a task's samples and the runner, and gives a list. Its items come back with a `task_id`, in the order of that. */
export async function observeTasks(rows, look) {
  const all = [];
  let runner;
  const observer = {
    name: "observer",
    async setUp(run) {
      runner = await openProgramRunner(run, {});
      if (runner.obstacle) throw new Error(runner.obstacle);
    },
    async scoreTask(samples) {
      for (const item of await look(samples, runner)) all.push({ ...item, task_id: samples[0].task_id });
      return samples.map(() => 0);
    },
  };
  const { results } = await score(rows, { metrics: [observer], concurrency: 4 });
  const failed = results.find(({ scores }) => scores.observer.value === null);
  if (failed) throw new Error(`${failed.task_id}: ${failed.scores.observer.reason}`);
  return all.sort((a, b) => a.task_id.localeCompare(b.task_id, "en"));
}
