/** How one task moved on one metric. */
import { mean, tidy } from "../../stats/describe.js";
import type { Match } from "./pairing.js";

export interface TaskChange {
  task: string;
  before: number;
  /** `null` if the later run has no score for it. */
  after: number | null;
  /** After minus before, with the lost scores at the bottom of the scale. */
  gated: number;
  hasLost: boolean;
  /** The same for each model, where several are compared. */
  models?: Map<string, TaskChange>;
}

/** One metric's values in both runs, by the samples' positions. */
export interface Values {
  before: number[];
  after: number[];
  /** What a lost score counts as. Without a scale there is no such value, and it counts as no change. */
  bottom?: number;
  /** The later run skipped rows, so a task with fewer samples than before has lost them. */
  hasSkipped: boolean;
}

/** `undefined` if the earlier run has no score for the task. */
export function taskChange(task: string, matches: Match[], values: Values): TaskChange | undefined {
  const moves = matches.flatMap((match) => measureMove(match, values) ?? []);
  if (moves.length === 0) return undefined;
  const scored = moves.filter(({ after }) => !Number.isNaN(after));
  return {
    task,
    before: tidy(mean((scored.length > 0 ? scored : moves).map(({ before }) => before))),
    after: scored.length > 0 ? tidy(mean(scored.map(({ after }) => after))) : null,
    gated: difference(mean(moves.map(({ before }) => before)), mean(moves.map(({ gated }) => gated))),
    hasLost: moves.some(({ lost }) => lost > 0),
  };
}

/** Exactly 0 where only the order of additions differs. */
export function difference(before: number, after: number): number {
  return after === before ? 0 : tidy(tidy(after) - tidy(before));
}

interface Move {
  before: number;
  /** NaN if no sample has a score. */
  after: number;
  gated: number;
  /** The share of the earlier run's scores that the later one lacks. */
  lost: number;
}

function measureMove(match: Match, values: Values): Move | undefined {
  const scoresAt = (positions: number[], all: number[]): number[] =>
    positions.map((position) => all[position] as number).filter((value) => !Number.isNaN(value));
  const [old, current] = [scoresAt(match.before, values.before), scoresAt(match.after, values.after)];
  if (old.length === 0) return undefined;
  const [before, after] = [mean(old), mean(current)];
  if (current.length === 0) return { before, after, gated: values.bottom ?? before, lost: 1 };
  const expected = Math.max(match.after.length, values.hasSkipped ? match.before.length : 0);
  // Samples that were unscored before too are no loss, or a run would fail against itself.
  const lost = Math.max(0, 1 - (current.length * match.before.length) / (expected * old.length));
  return { before, after, gated: after - lost * (after - (values.bottom ?? after)), lost };
}
