/** A pair waits in the spool as one sample, so that it is sampled, scheduled and resumed like any other. */
import type { Pair, PairVerdict, Side } from "../../records/pair.js";
import { worthTo } from "../../records/pair.js";
import type { Sample } from "../../records/sample.js";
import type { Score } from "../../records/score.js";
import type { Spool, Spooled } from "../../runs/spool.js";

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

export function storePair(spool: Spool, seq: number, stored: StoredPair, language?: string): void {
  const { id, task_id } = stored.pair;
  spool.add({ seq, file: "", language, fields: { id, task_id, model: "", columns: { stored } } });
}

export function storedIn({ columns }: Pick<Sample, "columns">): StoredPair {
  return columns.stored as StoredPair;
}

/** Its value is what the pair is worth to `a`. */
export function scoreOfDecision(decision: Decision): Score {
  const { winner, cause, reason } = decision;
  return { value: winner && worthTo("a", winner), cause, reason, details: decision };
}

/** In input order. */
export function* decisions(spool: Spool): Generator<{ pair: Pair; decision: Decision }> {
  for (const { seq, fields } of spool.samples("input")) {
    const { details, cause, reason } = spool.score(seq, 0);
    yield {
      pair: storedIn(fields).pair,
      decision: (details as Decision | undefined) ?? undecided("judge", { cause, reason }),
    };
  }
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
