/** The pairs as they wait in the spool, and their decisions. */
import type { Pair, PairVerdict, Side } from "../../records/pair.js";
import type { Score } from "../../records/score.js";
import type { Spooled } from "../../runs/spool.js";
import type { WorkList } from "../../runs/work-list.js";

export interface StoredPair {
  pair: Pair;
  /** For `-m`: each side as a sample. */
  sides?: Record<Side, Spooled>;
}

export interface Decision extends PairVerdict {
  by: "evidence" | "judge" | "scores";
  /** With `--evidence`, for a pair that it left open: what the runs showed. */
  evidence?: string;
  /** With `-m`: each side's scores. */
  scores?: Record<string, Record<Side, Score>>;
}

/** One line of `results.jsonl`. The input's other columns stand beside these. */
export interface PairResult
  extends Pick<
      Pair,
      "id" | "task_id" | "kind" | "label" | "language" | "model_a" | "model_b" | "difficulty" | "group"
    >,
    Decision {
  [column: string]: unknown;
}

export type PairList = WorkList<StoredPair, Decision>;

export function storePair(pairs: PairList, seq: number, stored: StoredPair, language?: string): void {
  pairs.add({ seq, taskId: stored.pair.task_id, language }, stored);
}

/** In input order. */
export function* decisions(pairs: PairList): Generator<{ pair: Pair; decision: Decision }> {
  for (const { item, result } of pairs.results()) yield { pair: item.pair, decision: result };
}

/** A decision that does not depend on an order stands for both. */
export function decided(
  by: Decision["by"],
  winner: NonNullable<Decision["winner"]>,
  reason: string,
): Decision {
  return { winner, orders: [winner, winner], by, reason };
}

export function undecided(by: Decision["by"], { cause, reason }: Pick<Score, "cause" | "reason">): Decision {
  const reply = { choice: null, cause };
  return { winner: null, orders: [null, null], by, cause, reason, replies: [reply, reply] };
}
