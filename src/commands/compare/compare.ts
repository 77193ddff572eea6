import { AssizeError } from "../../base/errors.js";
import { asStored } from "../../base/objects.js";
import { checkOptions } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import { whyNothingScored } from "../../runs/nothing-scored.js";
import type { Conclusion } from "../../runs/scorer.js";
import { Spool } from "../../runs/spool.js";
import { keepsCalls } from "../../runs/transcripts.js";
import { WorkList } from "../../runs/work-list.js";
import { prepareDelivery } from "../shared/deliver.js";
import { keepChosen, makeFrame, withJob } from "../shared/job.js";
import { judgeAll } from "../shared/judge-all.js";
import { judgesFor, type Samples, scorersFor } from "../shared/setup.js";
import { copyCalls, decideByScores, spoolSides } from "./decide/by-scores.js";
import { decidePairs } from "./decide/decide-pairs.js";
import { type LoadedPairs, type Loading, loadPairs } from "./input/input.js";
import { COMPARE_OPTIONS, type CompareOptions } from "./options.js";
import { deliverPairs } from "./output.js";
import { decisions, type PairList, type PairResult } from "./pair-spool.js";
import { type CompareSummary, checkGate, measureDecisions, toDecidedPair } from "./summary.js";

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
    const job: Loading = { ...started, options, scorers, sampleColumns, pairs: new WorkList(started.spool) };
    const summary = await decideAndSummarise(await loadPairs(pairs, job), job);
    return { summary, results: await deliverPairs(summary, job.pairs, options) };
  });
}

function checkCompareOptions(options: CompareOptions): void {
  checkOptions("compare", COMPARE_OPTIONS, options);
  if (options.metrics === undefined) return;
  if (options.evidence)
    throw new AssizeError(
      "--evidence goes with a judge of pairs, not with -m. To compare by its scores, pass -m evidence.",
    );
  if (options.verdicts !== undefined) throw new AssizeError("Pass either -m or --verdicts, not both.");
  if (options.view !== undefined)
    throw new AssizeError(
      "--view goes with a judge of pairs. With -m, each metric reads the code in its own way.",
    );
}

async function decideAndSummarise(loaded: LoadedPairs, job: Loading): Promise<CompareSummary> {
  const { options, spool, scorers } = job;
  const { dryRun, failUnder, seed, view, evidence = false } = withDefaults(COMPARE_OPTIONS, options);
  const allPairs = spool.totals().samples;
  keepChosen(job);
  const { samples: pairs, tasks } = spool.totals();
  prepareDelivery(options, loaded.paths);

  const conclusions = scorers.length > 0 ? await scoreSides(loaded, job) : undefined;
  if (!conclusions) await decidePairs(loaded, job);
  const figures = dryRun
    ? undefined
    : measureDecisions(
        Array.from(decisions(job.pairs), ({ pair, decision }) => toDecidedPair(pair, decision)),
        seed,
      );
  const frame = await makeFrame("compare", job, loaded.skipped);
  const summary: CompareSummary = {
    ...frame,
    settings: { ...frame.settings, view, evidence },
    pairs,
    tasks,
    decided_by: {
      evidence,
      judges: loaded.recorded?.judges ?? Object.keys(frame.usage.judges),
      metrics: scorers.map(({ name }) => name),
    },
    ...figures,
    // Under --sample and --limit, skipped rows count in the same proportion as the rest.
    gate:
      figures && failUnder !== undefined
        ? checkGate(figures, failUnder, (loaded.skipped.length * pairs) / allPairs)
        : undefined,
  };
  // One order's verdict is a result too: it counts towards the accuracy.
  if (figures && frame.status === "done" && !hasVerdict(job.pairs))
    summary.nothing_scored = whyNothingScored("pair", Object.entries(figures.causes));
  const reason = conclusions?.find(({ failsGate }) => failsGate)?.failsGate;
  if (summary.gate && reason) summary.gate = { ...summary.gate, passed: false, reason };
  return asStored(summary);
}

function hasVerdict(pairs: PairList): boolean {
  for (const { decision } of decisions(pairs))
    if (decision.winner ?? decision.orders.some(Boolean)) return true;
  return false;
}

async function scoreSides({ paths }: LoadedPairs, job: Loading): Promise<Conclusion[]> {
  const { options, scorers } = job;
  const judges = judgesFor(scorers, options);
  const spool = new Spool(job.seed);
  try {
    spoolSides(job.pairs, spool);
    const conclusions = await judgeAll(judges, paths, { ...job, spool, keepsCalls: keepsCalls(options) });
    copyCalls(spool, job.pairs);
    if (!options.dryRun)
      decideByScores(
        job.pairs,
        spool,
        scorers.map(({ name }) => name),
      );
    return [...conclusions.values()];
  } finally {
    spool.close();
  }
}
