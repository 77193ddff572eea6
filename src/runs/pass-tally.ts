import { count, isRecord } from "../base/text.js";
import type { Outcome, Score } from "../records/score.js";
import { type Statistic, undefinedBecause } from "../stats/bootstrap.js";
import { type ClusterKey, ClusterSums, clusteredMean } from "../stats/clustered-mean.js";
import { mean, tidy } from "../stats/describe.js";
import { passAtK } from "../stats/ranking.js";
import { PASS_AT_K } from "./options.js";

export const OUTCOMES: readonly Outcome[] = ["pass", "fail", "error", "timeout"];
/** More suites than this are single tests, and figures for each would say little. */
const MOST_SUITES = 8;

/** By "pass@1", "pass@10" and so on. */
export type PassAtK = Record<string, Statistic>;

/** The figures of a metric whose scores have an outcome. */
export interface PassStats {
  outcomes: Record<Outcome, number>;
  /** The mean over tasks, of the scored samples alone. */
  pass_at_k: PassAtK;
  /** In order. A sample passes a suite only if it passed those before it too. */
  suites?: Record<string, { pass_at_k: PassAtK }>;
  /** Tasks with no scored sample, which are in no pass@k. */
  unscored_tasks: number;
  /** With `--test-details`: the tests that passed, out of how many, over all scored samples. */
  passed?: number;
  total?: number;
}

export interface PassOptions {
  seed: number;
  /** Without it: 1, 10 and 100, as far as the samples go. */
  k?: number[];
  /** The samples are those of several models. */
  pooled?: boolean;
}

interface Task {
  cluster: ClusterKey;
  samples: number;
  scored: number;
  /** For each sample that did not pass, the suite at which it stopped. */
  stoppedAt: (string | undefined)[];
}

/** Takes scores task by task, and keeps a few numbers for each task that has an outcome. */
export class PassTally {
  private readonly tasks: Task[] = [];
  private current: { id: string; task: Task } | undefined;
  private seenTasks = 0;
  private readonly outcomes = { pass: 0, fail: 0, error: 0, timeout: 0 };
  private tests: { passed: number; total: number } | undefined;
  /** `null` once two samples have had suites that fit no one list. */
  private suiteList: string[] | null = [];

  add(taskId: string, { value, outcome, suites, passed, total }: Score, cluster: ClusterKey = taskId): void {
    if (this.current?.id !== taskId) {
      this.current = { id: taskId, task: { cluster, samples: 0, scored: 0, stoppedAt: [] } };
      this.seenTasks++;
    }
    const { task } = this.current;
    task.samples++;
    if (value === null || outcome === undefined || !OUTCOMES.includes(outcome)) return;
    if (task.scored++ === 0) this.tasks.push(task);
    this.outcomes[outcome]++;
    const own = isRecord(suites) ? suites : {};
    this.noteSuites(Object.keys(own));
    if (outcome !== "pass") task.stoppedAt.push(Object.keys(own).find((name) => own[name] !== "pass"));
    if (typeof passed === "number" && typeof total === "number")
      this.tests = { passed: (this.tests?.passed ?? 0) + passed, total: (this.tests?.total ?? 0) + total };
  }

  /** The suites' names, in order; none if the tasks do not share them. */
  get suites(): string[] {
    return this.suiteList ?? [];
  }

  /** `undefined` if no score had an outcome. */
  stats(options: PassOptions): PassStats | undefined {
    if (this.tasks.length === 0) return undefined;
    const overall = this.estimates(options);
    const suites = this.suites.map((name, at, { length }) => [
      name,
      { pass_at_k: at === length - 1 ? overall : this.estimates(options, at + 1) },
    ]);
    return {
      outcomes: this.outcomes,
      pass_at_k: overall,
      suites: suites.length > 0 ? Object.fromEntries(suites) : undefined,
      unscored_tasks: this.seenTasks - this.tasks.length,
      ...this.tests,
    };
  }

  /** Unrounded and without intervals, for each k that has a value. With `depth`, only that many suites count. */
  values(k: number[] = PASS_AT_K.default, depth?: number): Record<string, number> {
    const known = this.tasks.length === 0 ? [] : k.filter((size) => this.tasksShortOf(size) === 0);
    return Object.fromEntries(known.map((size) => [`pass@${size}`, mean(this.chances(size, depth))]));
  }

  private estimates({ seed, k, pooled }: PassOptions, depth?: number): PassAtK {
    // A usual k is left out in silence, unless it is the unscored samples that stand in its way.
    const wanted =
      k ??
      PASS_AT_K.default.filter(
        (size) => (!pooled || size === 1) && this.tasks.every((task) => task.samples >= size),
      );
    const estimate = (size: number): Statistic => {
      if (pooled && size > 1) return undefinedBecause("it would mix the samples of several models");
      const short = this.tasksShortOf(size);
      if (short > 0)
        return undefinedBecause(
          `${count(short, "task")} ${short === 1 ? "has" : "have"} fewer than ${size} scored samples`,
        );
      const clusters = new ClusterSums();
      for (const [at, chance] of this.chances(size, depth).entries())
        clusters.add((this.tasks[at] as Task).cluster, chance);
      const { mean: value, low, high } = clusteredMean(clusters, seed);
      const shown = (chance: number | null): number | null =>
        chance && tidy(Math.min(1, Math.max(0, chance)));
      return { value: shown(value), low: shown(low), high: shown(high) };
    };
    return Object.fromEntries(wanted.map((size) => [`pass@${size}`, estimate(size)]));
  }

  private tasksShortOf(k: number): number {
    return this.tasks.filter(({ scored }) => scored < k).length;
  }

  private chances(k: number, depth?: number): number[] {
    const later = depth === undefined ? [] : this.suites.slice(depth);
    return this.tasks.map(({ scored, stoppedAt }) => {
      const stopped = stoppedAt.filter((suite) => suite === undefined || !later.includes(suite));
      return passAtK(scored, scored - stopped.length, k) as number;
    });
  }

  /** A sample may lack a suite that is empty, or that it never reached. */
  private noteSuites(names: string[]): void {
    if (!this.suiteList) return;
    const [shorter, longer] =
      names.length > this.suiteList.length ? [this.suiteList, names] : [names, this.suiteList];
    const fits = longer.length <= MOST_SUITES && shorter.every((name) => longer.includes(name));
    this.suiteList = fits ? longer : null;
  }
}
