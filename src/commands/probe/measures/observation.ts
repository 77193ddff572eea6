/** Samples and pairs come down to the same three readings, so one set of statistics serves both. */
import { groupBy } from "../../../base/group-by.js";
import type { Score } from "../../../records/score.js";

export interface Reading {
  value: number;
  expected?: number;
  /** Two readings with different verdicts are a flip. */
  verdict: boolean | string;
  /** Of a metric that has a value without its judge: whether the judge added anything, if it was asked. */
  hasOpinion?: boolean;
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

export function toReading({ value, expected, opinions = {} }: Score, threshold: number): Reading | null {
  if (value === null) return null;
  const asked = Object.values(opinions);
  return {
    value,
    expected: Number.isFinite(expected) ? expected : undefined,
    verdict: value >= threshold,
    hasOpinion:
      asked.length > 0
        ? asked.some(({ grade, alike, tests }) => (grade ?? alike ?? tests) !== undefined)
        : undefined,
  };
}

/** Whether half of the observations lack a verdict, or half of those in which the judge had a part lack its word. */
export function isMostlySilent(observations: Observation[]): boolean {
  const isHalfOrMore = (lacks: boolean[]): boolean =>
    lacks.length > 0 && 2 * lacks.filter(Boolean).length >= lacks.length;
  const opinions = observations.flatMap(({ edited }) => edited?.hasOpinion ?? []);
  return (
    isHalfOrMore(observations.map((each) => !isComplete(each))) || isHalfOrMore(opinions.map((has) => !has))
  );
}

export function byTask<Row extends { task: string }>(rows: Row[]): Row[][] {
  return [...groupBy(rows, ({ task }) => task).values()];
}
