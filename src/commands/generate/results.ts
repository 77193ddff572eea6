/** What a finished run of `generate` holds. */

import type { Instruction } from "../../records/sample.js";
import type { Cause } from "../../records/score.js";
import type { TasksOfRun } from "../../runs/generated-run.js";
import type { Spool } from "../../runs/spool.js";
import type { RunFrame } from "../../runs/summary.js";
import { type Author, ORDER, type Order } from "./plan.js";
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

export function* generated(spool: Spool, authors: Author[]): Generator<Generated> {
  for (const { seq, fields } of spool.samples("input")) {
    const { value, details } = spool.score(seq, 0);
    if (value === null) continue;
    const { id, task_id, model, language } = fields;
    const { author, index } = fields.columns[ORDER] as Order;
    const { problem = fields.problem, prompt, instructions } = spool.task(task_id) ?? {};
    const pipeline = authors[author]?.pipeline.name;
    yield {
      id,
      task_id,
      model,
      index,
      pipeline,
      language,
      ...(details as Written),
      problem,
      prompt,
      instructions,
    };
  }
}

export function countSamples(spool: Spool): Pick<GenerateSummary, "samples" | "models" | "missing"> {
  const models = new Map<string, ModelCounts>();
  const missing: Missing[] = [];
  for (const { seq, fields } of spool.samples("input")) {
    const { id, task_id, model } = fields;
    const counts = models.get(model) ?? { samples: 0, cut_off: 0, missing: 0 };
    models.set(model, counts);
    const { cause, reason = "", details } = spool.score(seq, 0);
    const written = details as Written | undefined;
    counts[cause ? "missing" : "samples"]++;
    if (cause) missing.push({ id, task_id, model, cause, reason });
    if (written?.finish === "length" || written?.description_finish === "length") counts.cut_off++;
  }
  return { samples: spool.totals().samples - missing.length, models: Object.fromEntries(models), missing };
}
