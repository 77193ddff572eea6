/** A whole reduction: observe each task, share the budget, confirm each task. */

import { ifReadable } from "../../base/errors.js";
import type { Feedback } from "../../base/feedback.js";
import { shorten } from "../../base/text.js";
import { turns } from "../../base/turns.js";
import { readTests } from "../../input/read-tests.js";
import type { Brake } from "../../models/brake.js";
import type { Judge } from "../../models/judge.js";
import type { ColumnMap } from "../../records/field-names.js";
import { type Score, unscored } from "../../records/score.js";
import { briefOn, type Growth } from "./grow/grow.js";
import { seedsFrom } from "./grow/model-seeds.js";
import { type Matrix, slipsPastBase } from "./matrix/matrix.js";
import type { Subject } from "./matrix/observe.js";
import type { Chosen, Confirmed } from "./selection/confirm.js";
import { budgetFor, type Choice, type Choices, choicesFor, withinBudget } from "./selection/select.js";
import type { OpenTask, RunStage, StageSettings } from "./stages.js";
import { hasOnlyLists } from "./tasks/list-plan.js";
import { taskOf } from "./tasks/stored-task.js";

export interface Work {
  taskIds: string[];
  /** Both come from the disk, so that only a few tasks are in memory at once. */
  lineOf(taskId: string): string;
  samplesOf(taskId: string): Subject["samples"];
  replaceLine(taskId: string, line: string): void;
  columns: ColumnMap;
  language?: string;
  settings: StageSettings;
  /** How many tasks may be at work at once. */
  workers: number;
  /** With `--grow`: how many tests to add to a task, and the model that proposes some. */
  grow?: { count: number; judge?: Judge };
  runStage: RunStage;
  brake: Brake;
  feedback: Feedback;
}

type Tasks = Pick<Work, "taskIds" | "lineOf" | "samplesOf" | "columns" | "language">;

export interface ReducedTask extends Chosen, Omit<Confirmed, "line"> {
  taskId: string;
  /** How many of its last tests `--grow` added. */
  grown: number;
}

export interface WholeTask {
  taskId: string;
  /** Why it is left whole. */
  reason: string;
  /** Set if something failed. */
  fault?: Score;
  scores: Map<number, Score>;
}

export interface Reduction {
  tasks: (ReducedTask | WholeTask)[];
  /** For a task, as it was applied. */
  budget: number;
  /** The tests beyond the base tests that stay, of all tasks, when the model's samples are not used. */
  extraTestsWithout(model: string): number;
}

interface Observed extends Choices {
  taskId: string;
  matrix: Matrix;
  grown: number;
}

export function isReduced(task: ReducedTask | WholeTask): task is ReducedTask {
  return "matrix" in task;
}

export async function reduceAll(work: Work): Promise<Reduction> {
  const first = await eachTask(work, "Running tests", work.taskIds, (taskId) => observeTask(taskId, work));
  const observed = first.filter((task) => "matrix" in task);
  const budget = budgetFor(
    observed.map(({ matrix }) => matrix),
    work.settings,
  );
  const share = (choiceOf: (task: Observed) => Choice): Map<string, Choice> =>
    new Map(
      withinBudget(observed.map(choiceOf), { ...work.settings, budget }).map((choice, at) => [
        observed[at]?.taskId as string,
        choice,
      ]),
    );
  const withAll = share((task) => task.withAll);
  const folds = new Map<string, Map<string, Choice>>();
  const foldOf = (model: string): Map<string, Choice> => {
    const fold = folds.get(model) ?? share((task) => task.without.get(model) ?? task.withAll);
    folds.set(model, fold);
    return fold;
  };

  const tasks = await eachTask(work, "Checking the reduced suites", first, async (task) => {
    if (!("matrix" in task)) return task;
    const { taskId, matrix, grown } = task;
    const chosen: Chosen = {
      matrix,
      withAll: withAll.get(taskId) as Choice,
      without: (model) => foldOf(model).get(taskId) as Choice,
    };
    const without = new Map(
      matrix.samples.filter(slipsPastBase).map(({ model }) => [model, chosen.without(model)]),
    );
    const given = { settings: work.settings, matrix, withAll: chosen.withAll, without };
    const result = await work.runStage({ ...openTask(taskId, work), name: "confirm", given });
    if ("value" in result) return leftWhole(taskId, result, work);
    const { line, ...confirmed } = result.done;
    work.replaceLine(taskId, line);
    return { taskId, grown, ...chosen, ...confirmed };
  });
  return {
    tasks,
    budget,
    extraTestsWithout: (model) =>
      [...foldOf(model).values()].reduce(
        (total, { cover, spare }) => total + cover.tests.length + spare.length,
        0,
      ),
  };
}

/** For a dry run: asks for each task's inputs, and runs nothing. */
export async function rehearseCalls(tasks: Tasks, judge: Judge): Promise<void> {
  for (const taskId of tasks.taskIds) {
    const { stored, language } = openTask(taskId, tasks);
    const task = taskOf(stored, language);
    const plan = ifReadable(() => readTests(task));
    const brief = plan && hasOnlyLists(plan) && (await briefOn(task, plan));
    if (brief) await seedsFrom(judge, brief);
  }
}

function openTask(taskId: string, work: Tasks): OpenTask {
  const samples = work.samplesOf(taskId);
  const stored = { line: work.lineOf(taskId), columns: work.columns };
  return { stored, samples, language: work.language ?? samples[0]?.sample.language };
}

async function observeTask(taskId: string, work: Work): Promise<Observed | WholeTask> {
  const { settings, grow, runStage } = work;
  const task = openTask(taskId, work);
  const growth: Growth | undefined = grow && { count: grow.count, seed: settings.seed, proposed: [] };
  if (growth && grow?.judge) {
    const brief = await runStage({ ...task, samples: [], name: "brief", given: undefined });
    if ("value" in brief) return leftWhole(taskId, brief, work);
    if (brief.done) growth.proposed = await seedsFrom(grow.judge, brief.done);
  }
  const result = await runStage({ ...task, name: "observe", given: { settings, growth } });
  if ("value" in result) return leftWhole(taskId, result, work);
  if ("scores" in result.done) {
    const reason = "The tests are code, and only lists of arguments or of inputs can be reduced.";
    return { taskId, reason, scores: result.done.scores };
  }
  const { matrix, grown, grownLine } = result.done;
  if (grownLine !== undefined) work.replaceLine(taskId, grownLine);
  return { taskId, matrix, grown, ...(await choicesFor(matrix, settings)) };
}

/** A task whose reference, toolchain or sandbox fails keeps all its tests. */
function leftWhole(taskId: string, { cause = "environment", reason = "" }: Score, work: Work): WholeTask {
  const fault = unscored(cause, reason);
  const scores = new Map(work.samplesOf(taskId).map(({ seq }) => [seq, fault]));
  return { taskId, reason: shorten(reason, 400), fault, scores };
}

async function eachTask<T, R>(
  { workers, brake, feedback }: Work,
  label: string,
  tasks: T[],
  job: (task: T) => Promise<R>,
): Promise<R[]> {
  // One more than the workers, so that they stay busy while a task is being read.
  const inTurn = turns(workers + 1);
  const progress = { label, done: 0, total: tasks.length, unit: "steps" } as const;
  let done = 0;
  feedback.progress(progress);
  const run = async (task: T): Promise<R | undefined> => {
    if (brake.abandoned) return undefined;
    const result = await job(task).catch((error) => void brake.abandon(error));
    if (!brake.abandoned) feedback.progress({ ...progress, done: ++done });
    return result;
  };
  const results = await Promise.all(tasks.map((task) => inTurn(() => run(task))));
  if (brake.abandoned) throw brake.abandoned.error;
  return results as R[];
}
