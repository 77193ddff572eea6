/** Gives every sample its edits and its truth, before anything is paid for. */

import type { Feedback } from "../../../base/feedback.js";
import { addToGroup } from "../../../base/group-by.js";
import { count } from "../../../base/text.js";
import { sampleOf } from "../../../runs/load-input.js";
import { type Pace, type Step, schedule } from "../../../runs/schedule.js";
import type { Spool } from "../../../runs/spool.js";
import { lotOf, shuffled } from "../../../stats/random.js";
import { readMeanGrade } from "../../shared/grades.js";
import { type Editing, makeEdits } from "./make-edits.js";
import { type Plan, type Trials, withAnswer } from "./plan.js";

export interface Planning extends Editing {
  /** How many of a task's samples are edited. */
  perTask: number;
  /** The lowest label that counts as right. */
  passAt?: number;
  feedback: Feedback;
}

export async function planSamples(trials: Trials<unknown>, planning: Planning, pace: Pace): Promise<void> {
  const { spool } = trials;
  const { probes } = planning;
  const isRight = labelReader(spool, planning);
  const leftOut = pastLimit(spool, planning);
  const unedited: Plan = { edits: probes.map(() => ({ skipped: "per_task" })) };
  function* steps(): Generator<Step> {
    for (const spooled of spool.samples("task"))
      yield {
        async run() {
          const edited = (answer: string) => sampleOf(withAnswer(spooled, answer), spool);
          const sample = sampleOf(spooled, spool);
          const plan = leftOut.has(spooled.seq) ? unedited : await makeEdits(sample, edited, planning);
          const passes = plan.tests && plan.tests === "pass";
          return () => {
            trials.putPlan(spooled.seq, { ...plan, isRight: isRight(spooled.fields.label) ?? passes });
            return [{}];
          };
        },
      };
  }
  await schedule(steps, pace);
}

/** The positions of the samples that lose the draw for their task's places. */
function pastLimit(spool: Spool, { perTask, seed }: Planning): Set<number> {
  const tasks = new Map<string, number[]>();
  for (const { seq, fields } of spool.samples("task"))
    if (spool.sizeOf(fields.task_id) > perTask) addToGroup(tasks, fields.task_id, seq);
  return new Set(
    [...tasks.values()].flatMap((own) => shuffled(own, (seq) => lotOf(seed, String(seq))).slice(perTask)),
  );
}

/** A label of 1 is a pass among 0 and 1, but not on a scale of 0 to 4, so all are read before any is trusted. */
function labelReader(spool: Spool, { passAt, feedback }: Planning): (label: unknown) => boolean | undefined {
  let unreadable = 0;
  let isGraded = false;
  for (const { fields } of spool.samples("input")) {
    const grade = readMeanGrade(fields.label);
    if (grade === null) unreadable++;
    else if (grade !== undefined && grade !== 0 && grade !== 1) isGraded = true;
  }
  if (unreadable > 0)
    feedback.warn(
      `Left aside ${count(unreadable, "label")} that is neither a number nor a word such as pass or fail.`,
    );
  if (isGraded && passAt === undefined) {
    feedback.warn(
      "The labels are grades. To tell right from wrong by them, name the lowest pass with --pass-at.",
    );
    return () => undefined;
  }
  return (label) => {
    const grade = readMeanGrade(label);
    return typeof grade === "number" ? grade >= (passAt ?? 1) : undefined;
  };
}
