/** The figures of a reduction, and each sample's verdict on each suite. */
import { groupBy } from "../../base/group-by.js";
import type { Score } from "../../records/score.js";
import type { Summary } from "../../runs/summary.js";
import { clusteredMean } from "../../stats/clustered-mean.js";
import { sum } from "../../stats/describe.js";
import { type Kind, killingTests, type Matrix, type SampleRow, slipsPastBase } from "./matrix/matrix.js";
import { overlap, type TestSet, testsIn, toTestSet } from "./matrix/test-set.js";
import { isReduced, type ReducedTask, type Reduction, type WholeTask } from "./reduce-all.js";
import type { Policy } from "./selection/select.js";

/** A share, with a 95% interval from draws of whole tasks. */
interface Share {
  n: number;
  value: number | null;
  low: number | null;
  high: number | null;
}

/** How many there are, and how many each suite kills or takes. */
interface Reach {
  total: number;
  base: number;
  reduced: number;
  full: number;
}

interface HeldOut {
  /** Samples that pass the base tests and fail the full suite. */
  missed_by_base: number;
  /** Of those, the ones that fail a suite which was reduced without their model. */
  caught: number;
}

interface ModelFold extends HeldOut {
  extra_tests: number;
  /** `base` has no value where there are no base tests. */
  pass_at_1: Record<"base" | "reduced" | "full", Share>;
}

export interface ReduceFigures {
  by: readonly Kind[];
  budget: { tests: number; shared: boolean };
  tasks: { reduced: number; exact: number; left_whole: { task_id: string; reason: string }[] };
  /** `extra` is all but the base tests, and `kept` is those of them that stay. */
  tests: Record<"base" | "extra" | "grown" | "kept" | "cover" | "spare" | "context", number>;
  /** In the units of `costs` in the matrix. */
  cost: { full: number; reduced: number };
  wrong_samples: Reach & { undecided_tests: number };
  mutants: Reach;
  branches: Reach;
  leave_one_out: HeldOut & { share: Share; models: Record<string, ModelFold> };
}

/** The `summary.json` of `reduce`. */
export interface ReduceSummary extends Omit<Summary, "command"> {
  command: "reduce";
  /** Absent in a dry run. */
  reduce?: ReduceFigures;
}

export interface Verdicts {
  full: Score;
  base: Score;
  reduced: Score;
  heldOut: Score;
}

export interface Judged extends Verdicts {
  taskId: string;
  model: string;
}

/** By the sample's position in the input. */
export function listVerdicts(task: ReducedTask | WholeTask): [number, Verdicts][] {
  if (!isReduced(task))
    return [...task.scores].map(([seq, full]) => [
      seq,
      { full, base: bare(full), reduced: bare(full), heldOut: bare(full) },
    ]);
  return task.matrix.samples.map((row) => {
    const { reduced = row.score, heldOut = row.score } = task.verdicts.get(row.seq) ?? {};
    const base = slipsPastBase(row) ? { value: 1 } : bare(row.score);
    return [row.seq, { full: row.score, base, reduced: bare(reduced), heldOut: bare(heldOut) }];
  });
}

/** The rest would number the tests by another suite. */
function bare({ value, cause, reason }: Score): Score {
  return value === null ? { value, cause, reason } : { value };
}

function keptTests({ kept }: ReducedTask): TestSet {
  return toTestSet(kept.map(({ test }) => test));
}

export function measureReduction(
  reduction: Reduction,
  judged: Judged[],
  policy: Policy & { seed: number },
): ReduceFigures {
  const tasks = reduction.tasks.filter(isReduced);
  const total = (figure: (task: ReducedTask) => number): number => sum(tasks.map(figure));
  const keptFor = (why: string): number =>
    total(({ kept }) => kept.filter((each) => each.why === why).length);
  const reachOf = (setsOf: (matrix: Matrix) => TestSet[]): Reach => {
    const reached = (suiteOf: (task: ReducedTask) => TestSet): number =>
      total((task) => {
        const suite = suiteOf(task);
        return setsOf(task.matrix).filter((tests) => overlap(tests, suite)).length;
      });
    return {
      total: total(({ matrix }) => setsOf(matrix).length),
      base: reached(({ matrix }) => matrix.base),
      reduced: reached(keptTests),
      full: reached(() => -1n),
    };
  };
  const wrong = tasks
    .flatMap(listVerdicts)
    .flatMap(([, verdicts]) => (verdicts.full.value === 0 ? [verdicts] : []));
  const failing = (suite: keyof Verdicts): number =>
    wrong.filter((verdicts) => verdicts[suite].value === 0).length;
  const undecidedIn = (rows: SampleRow[]): number =>
    sum(rows.map(({ undecided }) => testsIn(undecided).length));
  const base = keptFor("base");
  return {
    by: policy.by,
    budget: { tests: reduction.budget, shared: policy.isShared },
    tasks: {
      reduced: tasks.length,
      exact: total(({ withAll }) => Number(withAll.cover.isExact)),
      left_whole: reduction.tasks.flatMap((task) =>
        isReduced(task) ? [] : { task_id: task.taskId, reason: task.reason },
      ),
    },
    tests: {
      base,
      extra: total(({ matrix }) => matrix.costs.length) - base,
      grown: total(({ grown }) => grown),
      kept: total(({ kept }) => kept.length) - base,
      cover: keptFor("cover"),
      spare: keptFor("spare"),
      context: keptFor("context"),
    },
    cost: {
      full: total(({ matrix }) => sum(matrix.costs)),
      reduced: total(({ matrix, kept }) => sum(kept.map(({ test }) => matrix.costs[test] as number))),
    },
    wrong_samples: {
      total: wrong.length,
      base: failing("base"),
      reduced: failing("reduced"),
      full: wrong.length,
      undecided_tests: total(({ matrix }) => undecidedIn(matrix.samples)),
    },
    mutants: reachOf(({ mutants }) => mutants.map(killingTests)),
    branches: reachOf(({ branches }) => branches.map(({ tests }) => tests)),
    leave_one_out: leaveOneOut(reduction, judged, { hasBase: base > 0, seed: policy.seed }),
  };
}

function leaveOneOut(
  reduction: Reduction,
  judged: Judged[],
  { hasBase, seed }: { hasBase: boolean; seed: number },
): ReduceFigures["leave_one_out"] {
  const missedIn = (samples: Judged[]): Judged[] =>
    samples.filter(({ base, full }) => base.value === 1 && full.value === 0);
  const caughtIn = (samples: Judged[]): number => samples.filter(({ heldOut }) => heldOut.value === 0).length;
  const countsOf = (samples: Judged[]): HeldOut => ({
    missed_by_base: missedIn(samples).length,
    caught: caughtIn(missedIn(samples)),
  });
  const byTask = (samples: Judged[]): Judged[][] => [...groupBy(samples, ({ taskId }) => taskId).values()];
  const shareOf = (sums: number[], counts: number[]): Share => {
    const { mean, low, high } = clusteredMean({ sums, counts }, seed);
    return { n: sum(counts), value: mean, low, high };
  };
  const passAt1 = (samples: Judged[], suite: keyof Verdicts): Share => {
    const tasks = byTask(samples.filter((each) => each[suite].value !== null));
    const shares = tasks.map((own) => sum(own.map((each) => each[suite].value as number)) / own.length);
    return shareOf(
      shares,
      shares.map(() => 1),
    );
  };
  const models = [...groupBy(judged, ({ model }) => model)].map(([model, own]): [string, ModelFold] => [
    model,
    {
      extra_tests: reduction.extraTestsWithout(model),
      ...countsOf(own),
      pass_at_1: {
        base: passAt1(hasBase ? own : [], "base"),
        reduced: passAt1(own, "heldOut"),
        full: passAt1(own, "full"),
      },
    },
  ]);
  const missed = byTask(missedIn(judged));
  return {
    ...countsOf(judged),
    share: shareOf(
      missed.map(caughtIn),
      missed.map(({ length }) => length),
    ),
    models: Object.fromEntries(models),
  };
}
