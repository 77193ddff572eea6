import { resolve } from "node:path";
import { z } from "zod";
import { AssizeError } from "../../base/errors.js";
import { asStored } from "../../base/objects.js";
import { isRecord } from "../../base/text.js";
import { checkOptions } from "../../options/check.js";
import type { Picked } from "../score/output.js";
import { runScore, type ScoreRun } from "../score/score.js";
import type { Samples } from "../shared/setup.js";
import { RANK_OPTIONS, type RankOptions } from "./options.js";
import { checkTournamentSize, tournamentScorer } from "./tournament.js";

/** Answers to one problem: whole programs, patches for a `checkout`, or chat replies that hold them. */
export interface Candidates {
  problem?: string;
  language?: string;
  /** The folder of the repository that the candidates change. */
  checkout?: string;
  /** Without it, the folder's files as they are. */
  baseCommit?: string;
  /** The path of the environment that they run in. */
  environment?: string;
  /** One shell line that runs the repository's tests. */
  testCommand?: string;
  candidates: string[];
}

export interface RankRun extends ScoreRun {
  /** One for each task, in input order. Empty in a dry run, and with `keepResults: false`. */
  picks: Picked[];
  /** The first of `picks`: with one task, the answer. */
  best: Picked;
}

const CANDIDATES = z.strictObject({
  problem: z.string().optional(),
  language: z.string().optional(),
  checkout: z.string().min(1).optional(),
  baseCommit: z.string().optional(),
  environment: z.string().min(1).optional(),
  testCommand: z.string().optional(),
  candidates: z.array(z.string()).min(1, "give at least one"),
});

/**
 * Picks the best sample of each task. It takes one problem with its candidates, or whatever `score` takes.
 *
 * @example
 * const { best } = await rank({ problem: "Write double(x). double(4) == 8", candidates: [first, second] });
 * best.code; // and best.index, best.scores.verdict.value
 * best.decided.reason; // why it won
 * best.doubt; // set if it is not known to be the best
 */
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
  if (!isRecord(samples) || !("candidates" in samples)) return samples as Samples;
  const { data, error } = CANDIDATES.safeParse(samples);
  if (!data) {
    const { path, message } = error.issues[0] as z.core.$ZodIssue;
    throw new AssizeError(`${["rank()", ...path.map(String)].join(" ")}: ${message}.`);
  }
  const { candidates, checkout, baseCommit, environment, testCommand, ...task } = data;
  const places = {
    checkout: checkout && resolve(checkout),
    base_commit: baseCommit,
    environment: environment && resolve(environment),
    test_command: testCommand,
  };
  return candidates.map((code) => ({ task_id: "task", ...task, ...asStored(places), code }));
}
