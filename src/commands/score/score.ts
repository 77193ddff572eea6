import { asStored } from "../../base/objects.js";
import type { JudgeSpec } from "../../models/judge-spec.js";
import { checkOptions } from "../../options/check.js";
import type { MetricNames, Naming } from "../../records/metric-names.js";
import type { BadRow } from "../../records/row.js";
import type { Result } from "../../records/score.js";
import type { StoredSide } from "../../runs/diff/side.js";
import { sizesOfRuns } from "../../runs/generated-run.js";
import { loadInput } from "../../runs/load-input.js";
import { whyNothingScored } from "../../runs/nothing-scored.js";
import { type Picks, pickBest } from "../../runs/picks.js";
import type { Input } from "../../runs/reading.js";
import type { Files } from "../../runs/run-folder.js";
import type { Conclusion, Scorer } from "../../runs/scorer.js";
import type { Spool } from "../../runs/spool.js";
import { checkGate, type MetricSummary, type Summary, summariseMetrics } from "../../runs/summary.js";
import { keepsCalls } from "../../runs/transcripts.js";
import { defaultMetric } from "../../scorers/built-in.js";
import type { TestsOptions } from "../../scorers/tests/options.js";
import { pickQuality } from "../rank/pick-quality.js";
import { prepareDelivery } from "../shared/deliver.js";
import { type Job, keepChosen, makeFrame, startSandbox, withJob } from "../shared/job.js";
import { judgeAll } from "../shared/judge-all.js";
import { pathsAmong } from "../shared/reading.js";
import { judgesFor, type Samples, scorersFor, sizesOfK, toInput } from "../shared/setup.js";
import { addBaseline, checkBaselineTasks, openGates } from "./baseline.js";
import { prepareExports } from "./exports/exports.js";
import { SCORE_OPTIONS, type ScoreOptions } from "./options.js";
import { type Delivered, deliverScores } from "./output.js";

export interface ScoreRun<Metric extends string = never> {
  summary: Summary<Metric>;
  /** One per sample, in input order. */
  results: Result<Metric>[];
}

/** With the default options. */
export function score(samples: Samples): Promise<ScoreRun<"verdict">>;
/**
 * Grades each sample. Bad input or set-up rejects with an `AssizeError` before anything is paid for; a provider
 * that keeps failing gives a summary whose `status` is "incomplete".
 *
 * @example
 * const { results } = await score([{ problem: "add(2, 3) == 5", code: "def add(a, b): return a - b" }]);
 * results[0].scores.verdict; // { value, stage, reason }, or { value: null, cause, reason }
 */
export function score<const Metrics extends ScoreOptions["metrics"], Given extends keyof ScoreOptions>(
  samples: Samples,
  options?: ScoreOptions & Naming<Metrics, Given>,
): Promise<ScoreRun<MetricNames<Metrics, Given>>>;
export async function score(samples: Samples, options: ScoreOptions = {}): Promise<ScoreRun> {
  const { summary, results } = await runScore(samples, options);
  return { summary, results };
}

interface Run extends Job {
  command: Summary["command"];
  options: ScoreOptions;
  scorers: Scorer[];
  files: Files;
  baseline?: StoredSide;
  afterLoading?: Additions["afterLoading"];
}

/** What other commands add to `score`. */
interface Additions {
  /** The summary names it, and "rank" also picks the best sample of each task. */
  command?: Summary["command"];
  /** May refuse the input, before anything is paid for. */
  afterLoading?(spool: Spool, skipped: BadRow[]): void;
  /** Runs before the summary is written. */
  afterScoring?(job: Job, summary: Summary): Promise<void>;
  /** Further files for the run folder. */
  files?: Files;
  /** For the `tests` metric. */
  everySuite?: TestsOptions["everySuite"];
  warm?: Job["warm"];
}

/** `score`, with the samples that the terminal may show. */
export async function runScore(
  samples: Samples,
  options: ScoreOptions,
  { command = "score", afterLoading, afterScoring, files = {}, everySuite, warm }: Additions = {},
): Promise<ScoreRun & Delivered> {
  checkOptions(command, SCORE_OPTIONS, options);
  options.signal?.throwIfAborted();
  const ofScorers = { ...options, everySuite };
  const scorers = await scorersFor(options.metrics ?? defaultMetric(options), ofScorers);
  const baseline = await openGates(options, scorers);
  const judges = judgesFor(scorers, options);
  return withJob(options, async (job) => {
    if (scorers.some(({ runsCode }) => runsCode)) startSandbox(job);
    const run = { ...job, command, options, scorers, files, warm, afterLoading, baseline };
    const { summary, conclusions } = await judgeAndSummarise(
      toInput(samples, options, run.feedback),
      judges,
      run,
    );
    if (options.dryRun) return { summary: asStored(summary), results: [], picks: [], shown: [] };
    await afterScoring?.(run, summary);
    const best = command === "rank" ? addPicks(summary, run) : undefined;
    const moved = baseline && (await addBaseline(summary, baseline, conclusions, run));
    const stored = asStored(summary);
    const allFiles = Object.assign({}, files, ...[...conclusions.values()].map((each) => each.files));
    return { summary: stored, ...(await deliverScores(stored, { ...run, files: allFiles }, best, moved)) };
  });
}

function addPicks(summary: Summary, { spool, scorers, seed }: Run): Picks["best"] {
  const { best, ...counts } = pickBest(spool, scorers);
  const labels = pickQuality(spool, best, seed);
  summary.rank = { by: scorers.map(({ name }) => name), ...counts, labels };
  return best;
}

async function judgeAndSummarise(
  input: Input,
  judges: JudgeSpec[],
  run: Run,
): Promise<{ summary: Summary; conclusions: Map<string, Conclusion> }> {
  const { options, scorers, spool, seed } = run;
  const { dryRun, failUnder } = options;
  const { skipped, skippedSamples, hasImages } = await loadInput(input, scorers, spool);
  if (hasImages) await (await import("../../models/vision.js")).checkSeeImages(judges, options);
  const allSamples = spool.totals().samples;
  keepChosen(run);
  run.afterLoading?.(spool, skipped);
  if (run.baseline) checkBaselineTasks(run.baseline, spool);
  const totals = spool.totals();
  const paths = pathsAmong(input.sources, input.tasks);
  prepareExports(options, paths);
  const ofScorers = judges.length > 0 ? scorers.flatMap(({ files = [] }) => files) : [];
  prepareDelivery(options, paths, [...Object.keys(run.files), ...ofScorers]);

  const conclusions = await judgeAll(judges, paths, {
    ...run,
    keepsCalls: keepsCalls(options),
  });
  const metrics = dryRun
    ? {}
    : summariseMetrics(spool, scorers, conclusions, seed, sizesOfK(options) ?? sizesOfRuns(input.sources));
  const summary: Summary = {
    ...(await makeFrame(run.command, run, skipped)),
    ...totals,
    metrics,
    // Under --sample and --limit, skipped rows count in the same proportion as the rest.
    gate:
      failUnder === undefined || dryRun
        ? undefined
        : checkGate(metrics, conclusions, failUnder, (skippedSamples * totals.samples) / allSamples),
  };
  if (summary.status === "done") noteEmptyMetrics(summary, run);
  return { summary, conclusions };
}

/** A metric without a single score is a warning, and a run without one is a failure. */
function noteEmptyMetrics(summary: Summary, { spool, scorers, feedback }: Run): void {
  const empty = scorers.flatMap(({ name }, metric) => {
    const { n, causes } = summary.metrics[name] as MetricSummary;
    if (n > 0) return [];
    const [first] = spool.samples("input");
    const why = whyNothingScored(
      "sample",
      Object.entries(causes),
      first && spool.score(first.seq, metric).reason,
    );
    return scorers.length > 1 ? `${name}: ${why}` : why;
  });
  if (empty.length === scorers.length) summary.nothing_scored = empty.join(" ");
  else for (const why of empty) feedback.warn(why);
}
