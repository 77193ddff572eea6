/** How good the picks of `rank` are, by the samples' labels. */

import type { PickQuality, Picks } from "../../runs/picks.js";
import type { Spool } from "../../runs/spool.js";
import { bootstrap, drawsWithin, statisticOf } from "../../stats/bootstrap.js";
import { gradeOfLabel } from "../shared/grades.js";

/** Draws times tasks, which keeps a huge run's intervals to about a second. */
const MOST_STEPS = 4e7;

interface Task {
  id: string;
  samples: number;
  /** NaN once a sample has no label. */
  total: number;
  highest: number;
  picked: number;
}

/** `undefined` if no task has a label on every sample. */
export function pickQuality(spool: Spool, best: Picks["best"], seed: number): PickQuality | undefined {
  const all: Task[] = [];
  let isPassFail = true;
  for (const { seq, fields } of spool.samples("task")) {
    if (all.at(-1)?.id !== fields.task_id)
      all.push({ id: fields.task_id, samples: 0, total: 0, highest: Number.NEGATIVE_INFINITY, picked: 0 });
    const task = all.at(-1) as Task;
    const grade = gradeOfLabel(fields.label);
    isPassFail &&= Number.isNaN(grade) || grade === 0 || grade === 1;
    task.samples++;
    task.total += grade;
    task.highest = Math.max(task.highest, grade);
    if (best.has(seq)) task.picked = grade;
  }
  const tasks = all.filter(({ total }) => !Number.isNaN(total));
  if (tasks.length === 0) return undefined;

  const draws = drawsWithin(MOST_STEPS, tasks.length);
  const drawn = bootstrap(tasks.length, { draws, seed }, (timesDrawn) => {
    let [picked, random, highest] = [0, 0, 0];
    for (let at = 0; at < tasks.length; at++) {
      const [task, share] = [tasks[at] as Task, (timesDrawn[at] as number) / tasks.length];
      picked += share * task.picked;
      random += share * (task.total / task.samples);
      highest += share * task.highest;
    }
    const gap = highest - random;
    return { picked, random, highest, closed: gap > 1e-12 ? (picked - random) / gap : Number.NaN };
  });
  return {
    tasks: tasks.length,
    pass_fail: isPassFail,
    picked: statisticOf(drawn.picked),
    random: statisticOf(drawn.random),
    best_possible: statisticOf(drawn.highest),
    gap_closed: statisticOf(drawn.closed, "the samples of each task all have the same label"),
  };
}
