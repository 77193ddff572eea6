/** Reads and checks all tasks, and plans each sample that is wanted. */
import { AssizeError, RowProblem } from "../../base/errors.js";
import { joinTask } from "../../input/interpret.js";
import { checkTests } from "../../input/read-tests.js";
import { referenceDescriptionOf } from "../../records/description.js";
import { loadImages } from "../../records/images.js";
import { type BadRow, InputError, MOST_PROBLEMS_SHOWN } from "../../records/row.js";
import type { Fields, Sample } from "../../records/sample.js";
import { loadTasks, sampleOf } from "../../runs/load-input.js";
import type { Input } from "../../runs/reading.js";
import type { Trouble } from "../../runs/schedule.js";
import type { WorkList } from "../../runs/work-list.js";
import { type Pipeline, showsImages } from "./pipelines.js";
import { findTaskLanguage } from "./prompts.js";
import type { Template } from "./template.js";
import type { Written } from "./write-sample.js";

/** One model going through one pipeline. Its samples share a `model` in the results. */
export interface Author {
  label: string;
  model: string;
  pipeline: Pipeline;
}

export interface Wanted {
  authors: Author[];
  perTask: number;
  template?: Template;
  /** The tasks' numbers, from the first up to but not including the second. */
  idRange?: [number, number];
  /** The samples will be tested, so a task with no tests is found before anything is paid for. */
  needsTests: boolean;
}

/** A sample that is wanted: all but its code. */
export interface Planned extends Pick<Sample, "id" | "task_id" | "model" | "language" | "problem"> {
  /** The file of its task. */
  file: string;
  /** A position among the authors. */
  author: number;
  /** Which of the task's samples by this author it is. */
  index: number;
}

/** The planned samples, each with what was written or why nothing was. */
export type Plan = WorkList<Planned, Partial<Trouble> & { written?: Written }>;

/** The planned sample with its task's fields, and with its code once there is some. */
export function withTask(
  { file, id, task_id, model, language, problem }: Planned,
  { spool }: Plan,
  code?: string,
): Sample {
  return sampleOf({ file, fields: { id, task_id, model, language, problem, code, columns: {} } }, spool);
}

export async function planSamples(input: Input, wanted: Wanted, plan: Plan): Promise<BadRow[]> {
  const { spool } = plan;
  const { authors, perTask, idRange } = wanted;
  let position = 0;
  let seq = 0;
  const skipped = await loadTasks(input, spool, (given, file) => {
    const task = joinTask(given, undefined);
    const { task_id } = given;
    const number = Number(/\d+/.exec(task_id.slice(task_id.lastIndexOf("/") + 1))?.[0] ?? position);
    position++;
    if (spool.sizeOf(task_id) > 0 || (idRange && (number < idRange[0] || number >= idRange[1]))) return;
    checkTask({ ...task, problem: task.problem ?? input.problem }, wanted);
    const language = findTaskLanguage({ ...task, language: task.language ?? input.language });
    const problem = given.problem === undefined ? input.problem : undefined;
    for (const [author, { label }] of authors.entries())
      for (let index = 0; index < perTask; index++) {
        const id = authors.length > 1 ? `${task_id}#${label}#${index}` : `${task_id}#${index}`;
        const planned = { id, task_id, model: label, language, problem, file, author, index };
        plan.add({ seq: seq++, taskId: task_id, language }, planned);
      }
  });
  if (seq > 0) return skipped;
  if (skipped.length > 0) throw new InputError(skipped.slice(0, MOST_PROBLEMS_SHOWN), false);
  throw new AssizeError(`--id-range ${idRange?.join(",")} leaves no task. The second number is excluded.`);
}

function checkTask(task: Fields, { authors, template, needsTests }: Wanted): void {
  const pipelines = authors.map(({ pipeline }) => pipeline);
  if (template) template(task);
  else if (!task.problem?.trim() && !task.images && !task.instructions?.length)
    throw new RowProblem(
      'the task has nothing to ask. Fill "problem" or "prompt", or name the column with --column problem=NAME.',
    );
  if (pipelines.some(showsImages)) loadImages(task.images);
  for (const { name, needsImages, from } of pipelines) {
    if (needsImages && !task.images)
      throw new RowProblem(
        `${name} needs "images". Add them, or name their column with --column images=NAME.`,
      );
    if (from === "reference description" && !referenceDescriptionOf(task))
      throw new RowProblem(
        `${name} needs the diagram's specification. Add a column "reference_description".`,
      );
  }
  if (needsTests) checkTests(task);
}

/** The authors that would be sent an image, among the tasks that are left. */
export function authorsShownImages(plan: Plan, authors: Author[]): Author[] {
  for (const { item } of plan.items("input"))
    if (plan.spool.task(item.task_id)?.images) return authors.filter(({ pipeline }) => showsImages(pipeline));
  return [];
}
