/** The stages of a reduction that run code. Each is a job for one task. */
import type { JobKind } from "../../execution/jobs.js";
import { readTests } from "../../input/read-tests.js";
import { languageNamed } from "../../languages/list.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { RunStart } from "../../runs/scorer.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import { scoreLastingFault, scorePassingFault } from "../../scorers/tests/set-up-fault.js";
import { limitsOfRun } from "../../scorers/tests/time-limits.js";
import { briefOn, type Growth, grown } from "./grow/grow.js";
import type { Brief } from "./grow/model-seeds.js";
import type { Matrix } from "./matrix/matrix.js";
import { type ObserveSettings, observe, type Subject } from "./matrix/observe.js";
import { openTrials } from "./matrix/task-trials.js";
import { type Confirmed, confirm } from "./selection/confirm.js";
import type { Choice, Policy } from "./selection/select.js";
import { hasOnlyLists, type ListPlan, openTaskTests, type ReduceContext } from "./tasks/list-plan.js";
import { findBaseTests, listCases, type StoredTask, taskOf } from "./tasks/stored-task.js";

export interface OpenTask {
  stored: StoredTask;
  /** For a task that states none. */
  language: string | undefined;
  samples: Subject["samples"];
}

export interface StageSettings extends ObserveSettings, Policy {
  keepFirst: number;
}

/** Tests that are code cannot be reduced, so all that comes of them is the samples' scores. */
type ObservedTask = { scores: Map<number, Score> } | { matrix: Matrix; grownLine?: string; grown: number };

interface Signatures {
  brief: { given: undefined; gives: Brief | undefined };
  observe: { given: { settings: StageSettings; growth?: Growth }; gives: ObservedTask };
  confirm: {
    given: { settings: StageSettings; matrix: Matrix; withAll: Choice; without: Map<string, Choice> };
    gives: Confirmed;
  };
}

type Name = keyof Signatures;
type Stage<N extends Name = Name> = OpenTask & { name: N; given: Signatures[N]["given"] };
/** A score tells of a fault of the reference, the toolchain or the sandbox. */
type StageResult<N extends Name = Name> = { done: Signatures[N]["gives"] } | Score;
export type RunStage = <N extends Name>(stage: Stage<N>) => Promise<StageResult<N>>;

const STAGES: {
  [N in Name]: (stage: Stage<N>, task: Sample, context: ReduceContext) => Promise<Signatures[N]["gives"]>;
} = {
  async brief(_, task, context) {
    const plan = readTests(task);
    if (!hasOnlyLists(plan)) return undefined;
    // No call is paid for if the reference fails.
    await openTrials(plan, openTaskTests(task, plan, context));
    return briefOn(task, plan);
  },
  observe: observeTask,
  confirm({ stored, samples, given: { settings, matrix, withAll, without } }, task, context) {
    const subject = { task, plan: readTests(task) as ListPlan, base: matrix.base, samples };
    const chosen = { matrix, withAll, without: (model: string) => without.get(model) as Choice };
    return confirm(stored, subject, chosen, settings, context);
  },
};

export const REDUCE_JOB: JobKind<{ options: TestsOptions }, undefined, Stage, StageResult> = {
  name: "reduce",
  isFinal: (result) => "done" in result,
  open:
    (executor, { options }) =>
    ({ item }, warn) =>
      doStage(item, { executor, limits: limitsOfRun(options), details: false, warn }).catch(
        scoreLastingFault,
      ),
};

/** Rejects with a `CannotRun` if a toolchain that the run needs is missing. */
export async function openStages(
  options: TestsOptions,
  { executor, languages }: RunStart,
): Promise<RunStage> {
  const jobs = executor.jobs(REDUCE_JOB, { options });
  await jobs.prepareAll(languages);
  const run = async (stage: Stage): Promise<StageResult> =>
    jobs
      .perform(languageNamed(taskOf(stage.stored, stage.language).language), { item: stage })
      .catch(scorePassingFault);
  return run as RunStage;
}

async function doStage<N extends Name>(stage: Stage<N>, context: ReduceContext): Promise<StageResult<N>> {
  return { done: await STAGES[stage.name](stage, taskOf(stage.stored, stage.language), context) };
}

async function observeTask(
  stage: Stage<"observe">,
  original: Sample,
  context: ReduceContext,
): Promise<ObservedTask> {
  const {
    samples,
    given: { settings, growth },
  } = stage;
  const given = readTests(original);
  if (!hasOnlyLists(given)) {
    const taskTests = openTaskTests(original, given, context);
    const scores = samples.map(
      async ({ seq, sample }) => [seq, await taskTests.score(sample, context.warn)] as const,
    );
    return { scores: new Map(await Promise.all(scores)) };
  }
  const stored = growth ? await grown(stage.stored, original, given, growth, context) : stage.stored;
  const hasGrown = stored !== stage.stored;
  const task = hasGrown ? taskOf(stored, original.language) : original;
  const plan = hasGrown ? (readTests(task) as ListPlan) : given;
  const size = listCases(given).length;
  const base = findBaseTests(stored, plan, Math.min(size, settings.keepFirst));
  const matrix = await observe({ task, plan, base, samples }, context, settings);
  return { matrix, grownLine: hasGrown ? stored.line : undefined, grown: matrix.costs.length - size };
}
