import { z } from "zod";
import { asStored } from "../../base/objects.js";
import { jsonLines } from "../../base/text.js";
import { PAIR_KINDS, type PairKind } from "../../records/pair.js";
import type { Spool } from "../../runs/spool.js";
import { PAIRS_FILE } from "../compare/source-rows.js";
import type { ScoreOptions } from "../score/options.js";
import type { Delivered } from "../score/output.js";
import { runScore, type ScoreRun } from "../score/score.js";
import { checkOptions, oneOrMore, SETTINGS, whole } from "../shared/settings.js";
import type { Samples } from "../shared/setup.js";
import { verifier } from "./answers.js";
import { type BuiltPair, buildPairs, countPairs, type PairPlan } from "./build.js";

/** The flags of `assize pairs`, in camel case. */
export interface PairsOptions extends Omit<ScoreOptions, "metrics"> {
  /** Without it, each sample serves the kind that it is an answer to. */
  kind?: PairKind | PairKind[];
  /** The most pairs of a kind for one task and author. The default is 1. */
  perTask?: number;
  /** Pair answers of different authors too, although their styles may then give the label away. */
  anyAuthor?: boolean;
}

export interface PairsRun extends ScoreRun {
  /** Rows for `compare`. Empty in a dry run, and with `keepResults: false`. */
  pairs: BuiltPair[];
}

const OPTIONS = SETTINGS.extend({
  kind: oneOrMore(z.enum(PAIR_KINDS, `must be one of ${PAIR_KINDS.join(", ")}`)).optional(),
  perTask: whole(1).optional(),
  anyAuthor: z.boolean().optional(),
});

/**
 * Builds a benchmark for judges: it runs the samples' tests, and pairs a right answer with a wrong one by the same author.
 *
 * @example
 * const built = await pairs("samples.jsonl", { tasks: "humaneval+" });
 * await compare(built.pairs, { judge: "openai:ID" });
 */
export async function pairs(samples: Samples, options: PairsOptions = {}): Promise<PairsRun> {
  const { summary, results, pairs: built } = await runPairs(samples, options);
  return { summary, results, pairs: built };
}

/** `pairs`, with the samples that the terminal may show. */
export async function runPairs(samples: Samples, options: PairsOptions): Promise<PairsRun & Delivered> {
  checkOptions("pairs", OPTIONS, options);
  const { kind, perTask = 1, anyAuthor = false, ...rest } = options;
  const plan: PairPlan = {
    kinds: kind && [...new Set([kind].flat())],
    perTask,
    anyAuthor,
    seed: options.seed ?? 0,
  };
  let kept: BuiltPair[] = [];
  let scored: Spool;
  const run = await runScore(
    samples,
    { ...rest, metrics: [verifier(rest)], junit: undefined, markdown: undefined, csv: undefined },
    {
      command: "pairs",
      files: { [PAIRS_FILE]: () => jsonLines(buildPairs(scored, plan)) },
      async afterScoring({ spool, feedback }, summary) {
        scored = spool;
        summary.pairs = countPairs(buildPairs(spool, plan));
        if (options.keepResults !== false) kept = Array.from(buildPairs(spool, plan), asStored);
        const found = summary.pairs.counts.map((row) => row.kind);
        for (const message of adviceOn(found, plan)) feedback.warn(message);
      },
    },
  );
  return { ...run, pairs: kept };
}

const NEEDS: Record<PairKind, string> = {
  codegen: "a right and a wrong program",
  repair:
    'a right and a wrong repair of one "wrong_code" that fails, or else a right program and two wrong ones',
  testgen:
    'a right and a wrong test with a "test_input", or else a right program and one that gives a wrong value on a short test',
};

function adviceOn(found: PairKind[], { kinds, anyAuthor }: PairPlan): string[] {
  const wanted = kinds ?? (found.length === 0 ? (["codegen"] as const) : []);
  const remedy = anyAuthor ? ". Add samples." : ", all by one author. Add samples, or pass --any-author.";
  return wanted
    .filter((kind) => !found.includes(kind))
    .map((kind) => `No ${kind} pair could be built. A task needs ${NEEDS[kind]}${remedy}`);
}
