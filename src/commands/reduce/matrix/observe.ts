/** Runs a task's samples, its reference and the reference's mutants, and gives its matrix. */
import { turns } from "../../../base/turns.js";
import type { Sample } from "../../../records/sample.js";
import type { Score } from "../../../records/score.js";
import { runnableProgram } from "../../../replies/program/program.js";
import type { Candidate } from "../../../scorers/tests/suite.js";
import { asCandidate } from "../../../scorers/tests/task-tests.js";
import { findTraits, repeatsIn } from "../selection/traits.js";
import { type ListPlan, openTaskTests, partTester, type ReduceContext } from "../tasks/list-plan.js";
import { measureCosts } from "./costs.js";
import { measureCoverage } from "./coverage.js";
import { killsOfSample } from "./kills.js";
import { type Kills, type Kind, killingTests, type Matrix, NO_KILLS, type SampleRow } from "./matrix.js";
import { runMutants } from "./mutant-rows.js";
import { openTrials } from "./task-trials.js";
import { overlap, type TestSet, testsIn } from "./test-set.js";

export interface Subject {
  /** The task's own fields, with no code. */
  task: Sample;
  plan: ListPlan;
  base: TestSet;
  samples: { seq: number; sample: Sample }[];
}

export interface ObserveSettings {
  by: readonly Kind[];
  maxMutants: number;
  slowSeconds: number;
  seed: number;
}

/** Rejects with a `SetUpFault` if the reference fails. */
export async function observe(
  subject: Subject,
  context: ReduceContext,
  settings: ObserveSettings,
): Promise<Matrix> {
  const { task, plan, base } = subject;
  const taskTests = openTaskTests(task, plan, context);
  const trials = await openTrials(plan, taskTests);
  const testPart = partTester(task, plan, context);
  /** Identical programs run once. */
  const started = new Map<string, Promise<Kills>>();

  const rowOf = async ({ seq, sample }: Subject["samples"][number]): Promise<SampleRow> => {
    const score = await taskTests.score(sample, context.warn);
    const row = { seq, id: sample.id, model: sample.model, score };
    if (score.value !== 0) return { ...row, ...NO_KILLS, passesBase: score.value === 1 };
    const found = await runnableProgram(sample, plan);
    const candidate = asCandidate(found, plan) as Candidate;
    const key = JSON.stringify(found);
    const running =
      started.get(key) ?? killsOfSample(trials, candidate, timeoutsIn(score, plan), settings.slowSeconds);
    started.set(key, running);
    const kills = await running;
    const passesBase =
      base === 0n ||
      (!overlap(killingTests(kills), base) && (await testPart(sample, testsIn(base))).value === 1);
    return { ...row, ...kills, passesBase };
  };

  // Each waiting run holds a copy of the inputs.
  const inTurn = turns(2 * context.executor.workers);
  const samples = await Promise.all(subject.samples.map((sample) => inTurn(() => rowOf(sample))));
  const coverage = await measureCoverage(trials);
  const costs = measureCosts(trials.tests, coverage);
  return {
    taskId: task.task_id,
    costs,
    base,
    repeats: repeatsIn(trials.tests),
    samples,
    mutants: settings.by.includes("mutants") ? await runMutants(trials, { costs, base }, settings) : [],
    branches: coverage?.branches ?? [],
    traits: findTraits(trials.tests, coverage),
  };
}

/** The tests that used up their own limit. The suite's limit is no one test's doing. */
function timeoutsIn({ failures = [] }: Score, { suites }: ListPlan): number[] {
  let first = 0;
  return suites.flatMap(({ name, cases }) => {
    const { outcome, index, out_of_suite_time } = failures.find(({ suite }) => suite === name) ?? {};
    const found = outcome === "timeout" && index !== undefined && !out_of_suite_time ? [first + index] : [];
    first += cases.length;
    return found;
  });
}
