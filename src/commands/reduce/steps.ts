/** The parts of a reduction that run code. Each takes and gives plain data, so that a worker can do it. */
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import { readTests } from "../../records/tests/read-tests.js";
import type { Bench } from "../../scorers/tests/bench.js";
import { withRetries } from "../../scorers/tests/tester.js";
import { type Confirmed, confirm } from "./confirm.js";
import { briefOn, type Growth, grown } from "./grow.js";
import type { Matrix } from "./matrix.js";
import type { Brief } from "./model-seeds.js";
import { type ObserveSettings, observe, type Subject } from "./observe.js";
import { hasOnlyLists, type ListPlan, openRig, taskTestsOf } from "./rig.js";
import type { Choice, Policy } from "./select.js";
import { baseOf, casesOf, type StoredTask, taskOf } from "./stored-task.js";

export interface OpenTask {
  stored: StoredTask;
  /** For a task that states none. */
  language: string | undefined;
  samples: Subject["samples"];
}

export interface StepSettings extends Omit<ObserveSettings, "workers">, Policy {
  keepFirst: number;
}

/** Where steps run. */
export interface Site {
  bench: Bench;
  /** How many programs it runs at once. */
  workers: number;
}

/** Tests that are code cannot be reduced, so all that comes of them is the samples' scores. */
type Observation = { scores: Map<number, Score> } | { matrix: Matrix; grownLine?: string; grown: number };

interface Signatures {
  brief: { given: undefined; gives: Brief | undefined };
  observe: { given: { settings: StepSettings; growth?: Growth }; gives: Observation };
  confirm: {
    given: { settings: StepSettings; matrix: Matrix; withAll: Choice; without: Map<string, Choice> };
    gives: Confirmed;
  };
}

type Name = keyof Signatures;
export type Step<N extends Name = Name> = OpenTask & { name: N; given: Signatures[N]["given"] };
/** A fault is that of the reference, the toolchain or the sandbox. */
export type Outcome<N extends Name = Name> = { done: Signatures[N]["gives"] } | Score;
export type TakeStep = <N extends Name>(step: Step<N>) => Promise<Outcome<N>>;

const STEPS: { [N in Name]: (step: Step<N>, task: Sample, site: Site) => Promise<Signatures[N]["gives"]> } = {
  async brief(_, task, { bench }) {
    const plan = readTests(task);
    if (!hasOnlyLists(plan)) return undefined;
    // No call is paid for if the reference fails.
    await openRig(plan, taskTestsOf(task, plan, bench));
    return briefOn(task, plan);
  },
  observe: observeTask,
  confirm({ stored, samples, given: { settings, matrix, withAll, without } }, task, { bench }) {
    const subject = { task, plan: readTests(task) as ListPlan, base: matrix.base, samples };
    const chosen = { matrix, withAll, without: (model: string) => without.get(model) as Choice };
    return confirm(stored, subject, chosen, settings, bench);
  },
};

export function stepsAt(site: Site): TakeStep {
  return (step) =>
    withRetries(async () => ({
      done: await STEPS[step.name](step, taskOf(step.stored, step.language), site),
    }));
}

async function observeTask(
  step: Step<"observe">,
  original: Sample,
  { bench, workers }: Site,
): Promise<Observation> {
  const {
    samples,
    given: { settings, growth },
  } = step;
  const given = readTests(original);
  if (!hasOnlyLists(given)) {
    const taskTests = taskTestsOf(original, given, bench);
    const scores = samples.map(async ({ seq, sample }) => [seq, await taskTests.score(sample)] as const);
    return { scores: new Map(await Promise.all(scores)) };
  }
  const stored = growth ? await grown(step.stored, original, given, growth, bench) : step.stored;
  const hasGrown = stored !== step.stored;
  const task = hasGrown ? taskOf(stored, original.language) : original;
  const plan = hasGrown ? (readTests(task) as ListPlan) : given;
  const size = casesOf(given).length;
  const base = baseOf(stored, plan, Math.min(size, settings.keepFirst));
  const matrix = await observe({ task, plan, base, samples }, bench, { ...settings, workers });
  return { matrix, grownLine: hasGrown ? stored.line : undefined, grown: matrix.costs.length - size };
}
