/** What a finished run of `generate` holds. */

import type { Instruction } from "../../records/sample.js";
import type { Cause } from "../../records/score.js";
import type { TasksOfRun } from "../../runs/generated-run.js";
import type { RunFrame } from "../../runs/summary.js";
import type { Author, Plan } from "./plan.js";
import type { Written } from "./write-sample.js";

/** One line of `results.jsonl`. It has what the model was shown of its task, and so can be scored on its own. */
export interface Generated extends Written {
  id: string;
  task_id: string;
  /** With the pipeline's name, if one was named. */
  model: string;
  /** Which of the task's samples from this model it is, from 0. */
  index: number;
  pipeline?: string;
  language?: string;
  problem?: string;
  prompt?: string;
  instructions?: Instruction[];
}

/** A sample that was wanted, and that has no line. */
export interface Missing extends Pick<Generated, "id" | "task_id" | "model"> {
  cause: Cause;
  reason: string;
}

interface ModelCounts {
  samples: number;
  /** Those of the samples with a reply that reached the limit on tokens. */
  cut_off: number;
  missing: number;
}

/** The `summary.json` of `generate`. */
export interface GenerateSummary extends RunFrame {
  command: "generate";
  /** Those that were written; in a dry run, those that would be. */
  samples: number;
  tasks: number;
  models: Record<string, ModelCounts>;
  missing: Missing[];
  /** Lets other commands find the tasks again. */
  generated: TasksOfRun;
  /** In EvalPlus's layout. */
  sample_files?: string[];
}

export function* generated(plan: Plan, authors: Author[]): Generator<Generated> {
  for (const { item, result } of plan.results()) {
    if (!result.written) continue;
    const { id, task_id, model, language, author, index } = item;
    const { problem = item.problem, prompt, instructions } = plan.spool.task(task_id) ?? {};
    const pipeline = authors[author]?.pipeline.name;
    yield { id, task_id, model, index, pipeline, language, ...result.written, problem, prompt, instructions };
  }
}

export function countSamples(plan: Plan): Pick<GenerateSummary, "samples" | "models" | "missing"> {
  const models = new Map<string, ModelCounts>();
  const missing: Missing[] = [];
  for (const { item, result } of plan.results()) {
    const { id, task_id, model } = item;
    const counts = models.get(model) ?? { samples: 0, cut_off: 0, missing: 0 };
    models.set(model, counts);
    const { cause, reason = "", written } = result;
    counts[cause ? "missing" : "samples"]++;
    if (cause) missing.push({ id, task_id, model, cause, reason });
    if (written?.finish === "length" || written?.description_finish === "length") counts.cut_off++;
  }
  const samples = plan.spool.totals().samples - missing.length;
  return { samples, models: Object.fromEntries(models), missing };
}
