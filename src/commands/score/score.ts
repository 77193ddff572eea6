import { pickQuality } from "../../audit/pick-quality.js";
import type { JudgeSpec } from "../../models/judge-spec.js";
import type { BadRow } from "../../records/row.js";
import { isUnfinished, type Result, type Score } from "../../records/score.js";
import { concludeAll } from "../../runs/conclude.js";
import type { StoredSide } from "../../runs/diff/side.js";
import { sizesOfRuns } from "../../runs/generated-run.js";
import { loadInput } from "../../runs/load-input.js";
import type { Panel } from "../../runs/panel.js";
import { pickBest } from "../../runs/picks.js";
import type { Input } from "../../runs/reading.js";
import { type Files, prepareRunFolder } from "../../runs/run-folder.js";
import { scoreAll } from "../../runs/schedule.js";
import type { Conclusion, Scorer } from "../../runs/scorer.js";
import { checkGate, type Summary, summariseMetrics } from "../../runs/summary.js";
import { loadScorers } from "../../scorers/load-scorers.js";
import type { Spool } from "../../store/spool.js";
import {
  DEFAULT_CONCURRENCY,
  frameOf,
  type Job,
  noteUnfinished,
  panelFor,
  startOf,
  withJob,
} from "../shared/job.js";
import { addBaseline, checkBaselineTasks, openGates } from "./baseline.js";
import { prepareExports } from "./exports.js";
import { checkScoreOptions, type ScoreOptions } from "./options.js";
import { type Delivered, deliver } from "./output.js";
import { inputOf, judgesFor, needsJudge, type Samples, sizesOfK } from "./setup.js";

export interface ScoreRun {
  summary: Summary;
  /** One per sample, in input order. */
  results: Result[];
}

/**
 * Grades each sample. Bad input or set-up rejects with an `AssizeError` before anything is paid for; a provider
 * that keeps failing gives a summary whose `status` is "incomplete".
 *
 * @example
 * const { results } = await score([{ problem: "add(2, 3) == 5", code: "def add(a, b): return a - b" }]);
 * results[0].scores.verdict; // { value, stage, reason }, or { value: null, cause, reason }
 */
export async function score(samples: Samples, options: ScoreOptions = {}): Promise<ScoreRun> {
  const { summary, results } = await runScore(samples, options);
  return { summary, results };
}

interface Run extends Job {
  scorers: Scorer[];
  files: Files;
  baseline?: StoredSide;
  afterLoading?: Additions["afterLoading"];
}

/** What other commands add to `score`. */
interface Additions {
  /** Pick the best sample of each task. */
  ranks?: boolean;
  /** May refuse the input, before anything is paid for. */
  afterLoading?(spool: Spool, skipped: BadRow[]): void;
  /** Runs before the summary is written. */
  afterScoring?(spool: Spool, summary: Summary): Promise<void>;
  /** Further files for the run folder. */
  files?: Files;
  warm?: Job["warm"];
}

/** `score`, with the samples that the terminal may show. */
export async function runScore(
  samples: Samples,
  options: ScoreOptions,
  { ranks, afterLoading, afterScoring, files = {}, warm }: Additions = {},
): Promise<ScoreRun & Delivered> {
  checkScoreOptions(options);
  options.signal?.throwIfAborted();
  const scorers = await loadScorers([options.metrics ?? defaultMetric(options)].flat(), {
    ...options,
    reference: options.reference ?? true,
  });
  const baseline = await openGates(options, scorers);
  const judges = judgesFor(scorers, options);
  return withJob(options, async (job) => {
    const run = { ...job, scorers, files, warm, afterLoading, baseline };
    const { summary, conclusions } = await judgeAndSummarise(
      inputOf(samples, options, run.feedback),
      judges,
      run,
    );
    if (options.dryRun) return { summary, results: [], picks: [], shown: [] };
    await afterScoring?.(run.spool, summary);
    const best = ranks ? addPicks(summary, run) : undefined;
    const moved = baseline && (await addBaseline(summary, baseline, conclusions, run));
    const out = summary.diff?.written_to ?? options.out;
    return {
      summary,
      ...(await deliver(summary, run.spool, scorers, { ...options, out }, best, files, moved)),
    };
  });
}

export function defaultMetric({ rules, judgeOnly }: ScoreOptions): string {
  return rules !== undefined || judgeOnly ? "instructions" : "verdict";
}

function addPicks(summary: Summary, { spool, scorers, options }: Run): Set<number> {
  const { best, ...counts } = pickBest(spool, scorers.length);
  const labels = pickQuality(spool, best, options.seed ?? 0);
  summary.rank = JSON.parse(JSON.stringify({ by: scorers.map(({ name }) => name), ...counts, labels }));
  return best;
}

async function judgeAndSummarise(
  input: Input,
  judges: JudgeSpec[],
  run: Run,
): Promise<{ summary: Summary; conclusions: Map<string, Conclusion> }> {
  const { options, scorers, spool } = run;
  const { seed = 0, dryRun, failUnder } = options;
  const { skipped, skippedSamples, hasImages } = await loadInput(input, scorers, spool);
  if (hasImages) await (await import("../../models/vision.js")).checkSeeImages(judges, options);
  const allSamples = spool.totals().samples;
  if (options.sample !== undefined) spool.keepTasks(options.sample);
  if (options.limit !== undefined) spool.keepFirst(options.limit);
  run.afterLoading?.(spool, skipped);
  if (run.baseline) checkBaselineTasks(run.baseline, spool);
  const totals = spool.totals();
  const paths = [...input.sources, input.tasks].filter((source) => typeof source === "string");
  prepareExports(options, paths);
  if (options.out !== undefined && !dryRun) prepareRunFolder(options.out, paths, Object.keys(run.files));

  const { usage, conclusions } = await judgeAll(judges, totals.samples, paths, {
    ...run,
    keepsCalls: options.out !== undefined && !dryRun,
  });
  const metrics = dryRun
    ? {}
    : summariseMetrics(spool, scorers, conclusions, seed, sizesOfK(options) ?? sizesOfRuns(input.sources));
  const summary: Summary = {
    ...frameOf(run, usage, skipped),
    ...totals,
    metrics,
    // Under --sample and --limit, skipped rows count in the same proportion as the rest.
    gate:
      failUnder === undefined || dryRun
        ? undefined
        : checkGate(metrics, conclusions, failUnder, (skippedSamples * totals.samples) / allSamples),
  };
  // Callers get exactly what the file holds.
  return { summary: JSON.parse(JSON.stringify(summary)), conclusions };
}

/** Scores the spool, between setting up and clearing away the judges and the scorers. */
export async function judgeAll(
  judges: JudgeSpec[],
  samples: number,
  inputs: string[],
  run: Job & Pick<Run, "scorers"> & { keepsCalls?: boolean },
): Promise<{ usage: Panel["usage"]; conclusions: Map<string, Conclusion> }> {
  const { options, spool, brake, feedback } = run;
  const { concurrency = DEFAULT_CONCURRENCY, dryRun = false, maxCost } = options;
  const panel = await panelFor(run, judges, {
    isOptional: options.judge === undefined && !run.scorers.some(needsJudge),
  });
  // Only calls cost anything, so a dry run leaves the other scorers alone.
  const scorers = dryRun
    ? run.scorers.filter(({ usesJudge }) => usesJudge && judges.length > 0)
    : run.scorers;
  const toSetUp = scorers.filter(({ setsUpInDryRun }) => !dryRun || setsUpInDryRun);
  const progress = { label: "Scoring", done: 0, total: samples * scorers.length, unit: "scores" } as const;
  let done = 0;
  const onScored = (score: Score): void => {
    if (isUnfinished(score)) noteUnfinished(run, score.unfinished ?? score);
    if (!dryRun) feedback.progress({ ...progress, done: ++done });
  };
  try {
    const start = startOf(run, panel.judges.length > 0, inputs);
    for (const scorer of toSetUp) await scorer.setUp?.(start);
    if (!dryRun) feedback.progress(progress);
    const context = { judges: panel.judges, repeat: options.repeat ?? 1 };
    const atOnce = Math.max(concurrency, ...scorers.map((scorer) => scorer.concurrency ?? 0));
    await scoreAll(spool, {
      scorers,
      context,
      concurrency: atOnce,
      shuffle: maxCost !== undefined,
      keepsCalls: run.keepsCalls,
      brake,
      onScored,
    });
    const conclusions = await concludeAll(spool, scorers, context, run.keepsCalls);
    if (brake.abandoned) throw brake.abandoned.error;
    for (const conclusion of conclusions.values())
      if (conclusion.unfinished) noteUnfinished(run, conclusion.unfinished);
    return { usage: panel.usage, conclusions };
  } finally {
    await panel.close();
    for (const scorer of toSetUp) await scorer.tearDown?.();
  }
}
