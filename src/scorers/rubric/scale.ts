import type { JsonSchema } from "../../models/model.js";
import type { Scale } from "../../runs/scorer.js";
import { tidy } from "../../stats/describe.js";

const MOST_LISTED_POINTS = 101;

export interface RubricScale extends Scale {
  /** Set when the judge answers with a word, each worth a number. */
  labels?: Record<string, number>;
}

/** Every answer that the scale allows, with its value, unless there are too many to list. */
export function listPoints({
  min,
  max,
  step = 1,
  labels,
}: RubricScale): [answer: string | number, value: number][] | undefined {
  if (labels) return Object.entries(labels);
  const length = Math.round((max - min) / step) + 1;
  if (length > MOST_LISTED_POINTS) return undefined;
  return Array.from({ length }, (_, at) => Math.round((min + at * step) * 1e9) / 1e9).map((value) => [
    tidy(value),
    tidy(value),
  ]);
}

function isWhole({ min, step = 1 }: RubricScale): boolean {
  return Number.isInteger(min) && Number.isInteger(step);
}

export function scaleSchema(scale: RubricScale): JsonSchema {
  return {
    type: scale.labels ? "string" : isWhole(scale) ? "integer" : "number",
    enum: listPoints(scale)?.map(([answer]) => answer),
  };
}

export function describeScale(scale: RubricScale): string {
  const { min, max, step = 1, labels } = scale;
  if (labels)
    return Object.keys(labels)
      .map((label) => JSON.stringify(label))
      .join(" or ");
  return isWhole(scale) && step === 1
    ? `a whole number from ${min} to ${max}`
    : `a number from ${min} to ${max} in steps of ${step}`;
}
