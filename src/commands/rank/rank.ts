import { resolve } from "node:path";
import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { checkOptions } from "../../options/check.js";
import type { MetricNames, Naming } from "../../records/metric-names.js";
import type { Picked } from "../score/output.js";
import { runScore, type ScoreRun } from "../score/score.js";
import type { Samples } from "../shared/setup.js";
import { CANDIDATE_FIELDS, type Candidates, hasCandidates, rowsOfCandidates } from "./candidates.js";
import { RANK_OPTIONS, type RankOptions } from "./options.js";
import { checkTournamentSize, tournamentScorer } from "./tournament.js";

export interface RankRun<Metric extends string = never> extends ScoreRun<Metric> {
  /** One for each task, in input order. Empty in a dry run, and with `keepResults: false`. */
  picks: Picked<Metric>[];
  /** The first of `picks`: with one task, the answer. */
  best: Picked<Metric>;
}

const CANDIDATES = z.strictObject(CANDIDATE_FIELDS);

/** With the default options. */
export function rank(samples: Samples | Candidates): Promise<RankRun<"verdict">>;
/**
 * Picks the best sample of each task. It takes one problem with its candidates, or whatever `score` takes.
 *
 * @example
 * const { best } = await rank({ problem: "Write double(x). double(4) == 8", candidates: [first, second] });
 * best.code; // and best.index, best.scores.verdict.value
 * best.decided.reason; // why it won
 * best.doubt; // set if it is not known to be the best
 */
export function rank<const Metrics extends RankOptions["metrics"], Given extends keyof RankOptions>(
  samples: Samples | Candidates,
  options?: RankOptions & Naming<Metrics, Given>,
): Promise<RankRun<MetricNames<Metrics, Given>>>;
export async function rank(samples: Samples | Candidates, options: RankOptions = {}): Promise<RankRun> {
  const { summary, results, picks } = await runRank(toRows(samples), options);
  return { summary, results, picks, best: picks[0] as Picked };
}

/** `rank`, with the samples that the terminal may show. */
export async function runRank(samples: Samples, given: RankOptions): ReturnType<typeof runScore> {
  checkOptions("rank", RANK_OPTIONS, given);
  const { tournament, view, ...options } = given;
  if (view && !tournament) throw new AssizeError("--view goes with --tournament.");
  if (!tournament) return runScore(samples, options, { command: "rank" });
  const metrics = [tournamentScorer({ view, steps: options.steps }), ...[options.metrics ?? []].flat()];
  return runScore(samples, { ...options, metrics }, { command: "rank", afterLoading: checkTournamentSize });
}

function toRows(samples: Samples | Candidates): Samples {
  if (Array.isArray(samples) && samples.some((item) => typeof item === "string" && item.includes("\n")))
    throw new AssizeError("rank() reads a list of strings as paths. For code, pass { problem, candidates }.");
  if (!hasCandidates(samples)) return samples as Samples;
  const { data, error } = CANDIDATES.safeParse(samples);
  if (!data) {
    const { path, message } = error.issues[0] as z.core.$ZodIssue;
    throw new AssizeError(`${["rank()", ...path.map(String)].join(" ")}: ${message}.`);
  }
  const [checkout, environment] = [data.checkout, data.environment].map((path) => path && resolve(path));
  return rowsOfCandidates({ ...data, checkout, environment });
}
