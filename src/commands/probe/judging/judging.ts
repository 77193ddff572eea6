/** The paid part of `probe`: a metric on samples, or a judge on pairs. */

import { AssizeError } from "../../../base/errors.js";
import type { Judge } from "../../../models/judge.js";
import { JUDGE_CHOICES, type JudgeSpec, judgeSpecs } from "../../../models/judge-spec.js";
import { withDefaults } from "../../../options/option.js";
import { SIDES } from "../../../records/pair.js";
import { withScorers } from "../../../runs/open-scorer.js";
import { type Files, GIVEN_FILE } from "../../../runs/run-folder.js";
import { type Pace, schedule } from "../../../runs/schedule.js";
import { hasTaskScope, type RunStart, type Scorer } from "../../../runs/scorer.js";
import { callsFile, keepsCalls } from "../../../runs/transcripts.js";
import { sum } from "../../../stats/describe.js";
import { givenLine } from "../../compare/given-pair.js";
import { concurrencyOf, type Job, noteUnfinished, paceFor } from "../../shared/job.js";
import { countCalls, takesPart, workersFor } from "../../shared/judge-all.js";
import { type JudgeUser, judgesFor, scorersFor } from "../../shared/setup.js";
import { measurePairs, PAIRWISE, pairResults } from "../measures/measure-pairs.js";
import { givenSamples, measureMetric, sampleResults } from "../measures/measure-samples.js";
import { PROBE_OPTIONS, type ProbeOptions } from "../options.js";
import { listArms, Trials } from "../plan/plan.js";
import type { Probes } from "../probes.js";
import type { ProbedPair, ProbedSample, ProbeSummary } from "../summary.js";
import { type PairTrials, pairSteps, plannedPairs } from "./judge-pairs.js";
import { finishArms, type Subject, scoreArms } from "./score-arms.js";

/** Each edit of a sample has the whole task scored again, so without a limit the time would grow with its size squared. */
const EDITED_PER_TASK = 10;

export interface Judging {
  /** None for a judge of pairs. */
  scorers: Scorer[];
  specs: JudgeSpec[];
  judgeUsers: JudgeUser[];
  /** For each judge, once the edits are planned. */
  countCalls(): number;
  perTask: number;
  run(judges: Judge[], start: RunStart): Promise<void>;
  measure(): ProbeSummary["metrics"];
  results(): Iterable<ProbedSample | ProbedPair>;
  /** What the table needs beside the results. */
  files(): Files;
}

export async function byMetrics(job: Job, options: ProbeOptions, probes: Probes): Promise<Judging> {
  const { spool, brake } = job;
  const { seed, threshold, repeat } = withDefaults(PROBE_OPTIONS, options);
  const scorers = await scorersFor(options.metrics, options);
  const specs = judgesFor(scorers, options);
  const trials = new Trials(spool, scorers.length);
  const countArms = (): number =>
    sum(Array.from(spool.heads("input"), ({ seq }) => listArms(trials.plan(seq)).length));

  const run: Judging["run"] = (judges, start) =>
    withScorers(start, async (open) => {
      const subjects: Subject[] = [];
      for (const [metric, scorer] of scorers.entries()) {
        if (!takesPart(scorer, job, specs)) continue;
        const opened = await open(scorer);
        // What `finish` concludes from a run's state must rest on each task once, as in a run of `score`.
        const forEdits = scorer.setsUpEveryRun && scorer.finish ? await open(scorer) : opened;
        subjects.push({ ...opened, metric, scoreAgain: forEdits.score });
      }
      const scoring = {
        trials,
        subjects,
        judging: { judges, repeat },
        probes: probes.edits,
        keepsCalls: keepsCalls(options),
      };
      await scoreArms(scoring, probingPace(job, workersFor(job, scorers), countArms() * subjects.length));
      for (const subject of subjects) {
        const { unfinished } = await finishArms(scoring, subject);
        if (unfinished) noteUnfinished(job, unfinished);
      }
      if (brake.abandoned) throw brake.abandoned.error;
    });
  return {
    scorers,
    specs,
    judgeUsers: scorers,
    countCalls: () => Math.round((countCalls({ spool, scorers }) * countArms()) / spool.totals().samples),
    perTask: options.perTask ?? (scorers.some(hasTaskScope) ? EDITED_PER_TASK : Number.POSITIVE_INFINITY),
    run,
    measure: () =>
      Object.fromEntries(
        scorers.map((scorer, metric) => [
          scorer.name,
          measureMetric(trials, scorer, metric, { probes: probes.edits, seed, threshold }),
        ]),
      ),
    results: () => sampleResults(trials, scorers, probes.edits),
    files: () => ({ [GIVEN_FILE]: () => givenSamples(spool), ...callsFile(spool) }),
  };
}

export function byComparing(job: Job, options: ProbeOptions, probes: Probes): Judging {
  const { seed, view, steps, repeat, judge, baseUrl, price, headers } = withDefaults(PROBE_OPTIONS, options);
  const specs = judgeSpecs([judge].flat(), { baseUrl, price, headers });
  if (specs.length === 0) throw new AssizeError(`Pairs need a judge. With --judge, choose ${JUDGE_CHOICES}.`);
  const trials: PairTrials = new Trials(job.spool, 1);
  const pairs = (order: Parameters<typeof plannedPairs>[1]) => plannedPairs(trials, order, probes, seed);
  const countArms = (): number =>
    sum(
      Array.from(
        pairs("input"),
        ({ sides }) =>
          2 + sides.flatMap(({ changes }) => changes).filter((change) => !("skipped" in change)).length,
      ),
    );
  return {
    scorers: [],
    specs,
    judgeUsers: [{ name: "probe", usesJudge: true }],
    countCalls: () => 2 * countArms(),
    perTask: options.perTask ?? Number.POSITIVE_INFINITY,
    run(judges) {
      const pace = probingPace(job, concurrencyOf(options), countArms());
      const order = pace.shuffle ? "shuffled samples" : "task";
      return schedule(
        () =>
          pairSteps(trials, pairs(order), judges, { view, steps, repeat, keepsCalls: keepsCalls(options) }),
        pace,
      );
    },
    measure: () => ({
      [PAIRWISE]: measurePairs(
        trials,
        specs.map(({ name }) => name),
        { pairs: () => pairs("task"), probes, seed },
      ),
    }),
    results: () => pairResults(trials, pairs("input"), probes),
    files: () => ({
      *[GIVEN_FILE]() {
        for (const { pair } of pairs("input")) yield givenLine(pair);
      },
      ...callsFile(job.spool, SIDES.length),
    }),
  };
}

function probingPace(job: Job, workers: number, total: number): Pace {
  return paceFor(job, workers, { label: "Probing", total, unit: "scores" });
}
