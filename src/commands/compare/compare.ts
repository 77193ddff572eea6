import { asStored } from "../../base/objects.js";
import { whyNothingScored } from "../../runs/nothing-scored.js";
import { prepareRunFolder } from "../../runs/run-folder.js";
import { Spool } from "../../runs/spool.js";
import { frameOf, keepChosen, withJob } from "../shared/job.js";
import { judgeAll } from "../shared/judge-all.js";
import { judgesFor, type Samples, scorersFor } from "../shared/setup.js";
import { decideByScores, spoolSides } from "./by-scores.js";
import { type LoadedPairs, type Loading, loadPairs } from "./input.js";
import { type CompareOptions, checkCompareOptions } from "./options.js";
import { deliverPairs, type PairResult } from "./output.js";
import { pairScorer } from "./pair-scorer.js";
import { decisions } from "./pair-spool.js";
import { type CompareSummary, figuresOf, gateOf, outcomeOf } from "./summary.js";

export interface CompareRun {
  summary: CompareSummary;
  /** One per pair, in input order. */
  results: PairResult[];
}

/**
 * Judges each pair in both orders. It takes pairs, the samples of several models, or recorded verdicts.
 *
 * @example
 * const { results } = await compare([{ problem: "Add two numbers.", a: first, b: second }], { evidence: true });
 * results[0].winner; // "a", "b", "tie" or null
 */
export function compare(pairs: Samples, options: CompareOptions = {}): Promise<CompareRun> {
  return runCompare(pairs, options);
}

export async function runCompare(
  pairs: Samples,
  options: CompareOptions,
  sampleColumns?: Loading["sampleColumns"],
): Promise<CompareRun> {
  checkCompareOptions(options);
  const scorers = options.metrics === undefined ? [] : await scorersFor(options.metrics, options);
  return withJob(options, async (started) => {
    const job: Loading = { ...started, options, scorers, sampleColumns };
    const summary = await decideAndSummarise(await loadPairs(pairs, job), job);
    return { summary, results: options.dryRun ? [] : await deliverPairs(summary, job.spool, options) };
  });
}

async function decideAndSummarise(loaded: LoadedPairs, job: Loading): Promise<CompareSummary> {
  const { options, spool, scorers } = job;
  const { dryRun, failUnder, seed = 0, evidence = false } = options;
  const allPairs = spool.totals().samples;
  keepChosen(job);
  const { samples: pairs, tasks } = spool.totals();
  if (options.out !== undefined && !dryRun) prepareRunFolder(options.out, loaded.paths);

  const { usage, conclusions } = await (scorers.length > 0 ? scoreSides : judgePairs)(loaded, job);
  const figures = dryRun
    ? undefined
    : figuresOf(
        Array.from(decisions(spool), ({ pair, decision }) => outcomeOf(pair, decision)),
        seed,
      );
  const frame = frameOf("compare", job, usage, loaded.skipped);
  const summary: CompareSummary = {
    ...frame,
    settings: { ...frame.settings, view: options.view ?? "raw", evidence },
    pairs,
    tasks,
    decided_by: {
      evidence,
      judges: loaded.recorded?.judges ?? Object.keys(usage),
      metrics: scorers.map(({ name }) => name),
    },
    ...figures,
    // Under --sample and --limit, skipped rows count in the same proportion as the rest.
    gate:
      figures && failUnder !== undefined
        ? gateOf(figures, failUnder, (loaded.skipped.length * pairs) / allPairs)
        : undefined,
  };
  // One order's verdict is a result too: it counts towards the accuracy.
  if (figures && frame.status === "done" && !hasVerdict(spool))
    summary.nothing_scored = whyNothingScored("pair", Object.entries(figures.causes));
  const reason = [...conclusions.values()].find(({ failsGate }) => failsGate)?.failsGate;
  if (summary.gate && reason) summary.gate = { ...summary.gate, passed: false, reason };
  return asStored(summary);
}

function hasVerdict(spool: Spool): boolean {
  for (const { decision } of decisions(spool))
    if (decision.winner ?? decision.orders.some(Boolean)) return true;
  return false;
}

function judgePairs({ recorded, paths }: LoadedPairs, job: Loading): ReturnType<typeof judgeAll> {
  const scorers = [pairScorer(job.options, recorded)];
  const judges = judgesFor(scorers, job.options);
  return judgeAll(judges, job.spool.totals().samples, paths, { ...job, scorers });
}

async function scoreSides({ paths }: LoadedPairs, job: Loading): ReturnType<typeof judgeAll> {
  const { options, scorers } = job;
  const judges = judgesFor(scorers, options);
  const spool = new Spool(options.seed ?? 0);
  try {
    spoolSides(job.spool, spool);
    const scored = await judgeAll(judges, spool.totals().samples, paths, { ...job, spool });

    if (!options.dryRun)
      decideByScores(
        job.spool,
        spool,
        scorers.map(({ name }) => name),
      );
    return scored;
  } finally {
    spool.close();
  }
}
