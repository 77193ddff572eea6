import { asStored } from "../../base/objects.js";
import { jsonLines } from "../../base/text.js";
import { checkOptions } from "../../options/check.js";
import { withDefaults } from "../../options/option.js";
import type { PairKind } from "../../records/pair.js";
import type { Spool } from "../../runs/spool.js";
import { PAIRS_FILE } from "../compare/input/source-rows.js";
import type { Delivered } from "../score/output.js";
import { runScore, type ScoreRun } from "../score/score.js";
import type { Samples } from "../shared/setup.js";
import { verifier } from "./answers.js";
import { type BuiltPair, buildPairs, countPairs, type PairPlan } from "./build.js";
import { PAIRS_OPTIONS, type PairsOptions } from "./options.js";

export interface PairsRun extends ScoreRun {
  /** Rows for `compare`. Empty in a dry run, and with `keepResults: false`. */
  pairs: BuiltPair[];
}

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
  checkOptions("pairs", PAIRS_OPTIONS, options);
  const { kind, perTask: _perTask, anyAuthor = false, ...rest } = options;
  const { perTask, seed } = withDefaults(PAIRS_OPTIONS, options);
  const plan: PairPlan = {
    kinds: kind && [...new Set([kind].flat())],
    perTask,
    anyAuthor,
    seed,
  };
  let kept: BuiltPair[] = [];
  let scored: Spool;
  const run = await runScore(
    samples,
    { ...rest, metrics: [verifier(rest)] },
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
