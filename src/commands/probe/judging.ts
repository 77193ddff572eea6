/** The paid part of `probe`: a metric on samples, or a judge on pairs. */

import { AssizeError } from "../../base/errors.js";
import { JUDGE_CHOICES, type JudgeSpec, judgeSpecs } from "../../models/judge-spec.js";
import { isUnfinished, type Score } from "../../records/score.js";
import type { Panel } from "../../runs/panel.js";
import { hasTaskScope, type RunStart, type Scorer } from "../../runs/scorer.js";
import { sum } from "../../stats/describe.js";
import { concurrencyOf, type Job, noteUnfinished } from "../shared/job.js";
import { judgesFor, needsJudge, scorersFor } from "../shared/setup.js";
import type { Examples } from "./examples.js";
import { judgePairs, type PairTrials, plannedPairs } from "./judge-pairs.js";
import { measurePairs, PAIRWISE, pairResults } from "./measure-pairs.js";
import { measureMetric, sampleResults } from "./measure-samples.js";
import type { ProbeOptions } from "./options.js";
import { armsOf, Trials } from "./plan.js";
import type { Probes } from "./probes.js";
import { finishArms, scoreArms } from "./score-arms.js";
import type { ProbedPair, ProbedSample, ProbeSummary } from "./summary.js";

/** Each edit of a sample has the whole task scored again, so without a limit the time would grow with its size squared. */
const EDITED_PER_TASK = 10;

export interface Judging {
  /** None for a judge of pairs. */
  scorers: Scorer[];
  judges: JudgeSpec[];
  /** Whether the run can do without the default judge. */
  isOptional: boolean;
  perTask: number;
  run(panel: Panel, start: RunStart): Promise<void>;
  measure(examples: Examples): ProbeSummary["metrics"];
  results(): Iterable<ProbedSample | ProbedPair>;
}

export async function byMetrics(job: Job, options: ProbeOptions, probes: Probes): Promise<Judging> {
  const { spool, brake } = job;
  const { dryRun, seed = 0, threshold } = options;
  const names = [options.metrics ?? []].flat();
  const scorers = await scorersFor(names, options);
  const judges = judgesFor(scorers, options);
  // `verdict` weighs its judge by what it sees, and must see each task once, as in a run of `score`.
  const asksForVerdict = names.some(
    (name) => typeof name === "string" && /(^|,)\s*verdict\s*(,|$)/.test(name),
  );
  const [secondVerdict] = asksForVerdict ? await scorersFor("verdict", options) : [];
  const subjects = scorers
    .map((scorer, metric) => ({
      scorer,
      metric,
      understudy: scorer.name === secondVerdict?.name ? secondVerdict : scorer,
    }))
    // Only calls cost anything, so a dry run leaves the other scorers alone.
    .filter(({ scorer }) => !dryRun || (scorer.usesJudge && judges.length > 0));
  const trials = new Trials(spool, scorers.length);

  async function run(panel: Panel, start: RunStart): Promise<void> {
    const instances = new Set(subjects.flatMap(({ scorer, understudy }) => [scorer, understudy]));
    const toSetUp = [...instances].filter(({ setsUpInDryRun }) => !dryRun || setsUpInDryRun);
    const context = { judges: panel.judges, repeat: options.repeat ?? 1 };
    const arms = sum(Array.from(spool.samples("input"), ({ seq }) => armsOf(trials.plan(seq)).length));
    try {
      for (const scorer of toSetUp) await scorer.setUp?.(start);
      await scoreArms(trials, {
        subjects,
        context,
        workers: Math.max(concurrencyOf(options), ...scorers.map((scorer) => scorer.concurrency ?? 0)),
        shuffle: options.maxCost !== undefined,
        brake,
        onScored: progressOf(job, arms * subjects.length),
      });
      for (const subject of subjects) {
        const { unfinished } = await finishArms(trials, subject, subjects, context);
        if (unfinished) noteUnfinished(job, unfinished);
      }
      if (brake.abandoned) throw brake.abandoned.error;
    } finally {
      for (const scorer of toSetUp) await scorer.tearDown?.();
    }
  }
  return {
    scorers,
    judges,
    isOptional: options.judge === undefined && !scorers.some(needsJudge),
    perTask: options.perTask ?? (scorers.some(hasTaskScope) ? EDITED_PER_TASK : Number.POSITIVE_INFINITY),
    run,
    measure: (examples) =>
      Object.fromEntries(
        scorers.map((scorer, metric) => [
          scorer.name,
          measureMetric(trials, scorer, metric, { probes: probes.edits, seed, threshold, examples }),
        ]),
      ),
    results: () => sampleResults(trials, scorers, probes.edits),
  };
}

export function byComparing(job: Job, options: ProbeOptions, probes: Probes): Judging {
  const { seed = 0, view, steps, repeat, judge = "local", baseUrl, price } = options;
  const judges = judgeSpecs([judge].flat(), { baseUrl, price });
  if (judges.length === 0)
    throw new AssizeError(`Pairs need a judge. With --judge, choose ${JUDGE_CHOICES}.`);
  const trials: PairTrials = new Trials(job.spool, 1);
  const pairs = (order: Parameters<typeof plannedPairs>[1]) => plannedPairs(trials, order, probes, seed);
  return {
    scorers: [],
    judges,
    isOptional: false,
    perTask: options.perTask ?? Number.POSITIVE_INFINITY,
    run(panel) {
      const arms = Array.from(
        pairs("input"),
        ({ sides }) =>
          2 + sides.flatMap(({ changes }) => changes).filter((change) => !("skipped" in change)).length,
      );
      const advance = progressOf(job, sum(arms));
      return judgePairs(trials, pairs(options.maxCost === undefined ? "task" : "shuffled samples"), {
        judges: panel.judges,
        options: { view, steps, repeat },
        workers: concurrencyOf(options),
        brake: job.brake,
        onJudged: ({ cause, reason }) => advance({ value: null, cause, reason }),
      });
    },
    measure: (examples) => ({
      [PAIRWISE]: measurePairs(
        trials,
        judges.map(({ name }) => name),
        { pairs: () => pairs("task"), probes, seed, examples },
      ),
    }),
    results: () => pairResults(trials, pairs("input"), probes),
  };
}

function progressOf(job: Job, total: number): (score: Score) => void {
  let done = 0;
  return (score) => {
    if (isUnfinished(score)) noteUnfinished(job, score.unfinished ?? score);
    if (!job.options.dryRun) job.feedback.progress({ label: "Probing", done: ++done, total, unit: "scores" });
  };
}
