/** Samples and pairs come down to the same three readings, so one set of statistics serves both. */
import { groupBy } from "../../../base/group-by.js";
import type { Score } from "../../../records/score.js";

export interface Reading {
  value: number;
  expected?: number;
  /** Two readings with different verdicts are a flip. */
  verdict: boolean | string;
}

/** One sample, or one side of a pair, under one probe. A reading is `null` where the judge gave no verdict. */
export interface Observation {
  task: string;
  isRight: boolean | undefined;
  original: Reading | null;
  repeat: Reading | null;
  edited: Reading | null;
}

export type Complete = Observation & Record<"original" | "repeat" | "edited", Reading>;

export function isComplete(observation: Observation): observation is Complete {
  return Boolean(observation.original && observation.repeat && observation.edited);
}

export function hasExpected({ original, repeat, edited }: Complete): boolean {
  return [original, repeat, edited].every(({ expected }) => expected !== undefined);
}

export function toReading({ value, expected }: Score, threshold: number): Reading | null {
  if (value === null) return null;
  return { value, expected: Number.isFinite(expected) ? expected : undefined, verdict: value >= threshold };
}

export function byTask<Row extends { task: string }>(rows: Row[]): Row[][] {
  return [...groupBy(rows, ({ task }) => task).values()];
}
