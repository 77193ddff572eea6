/** The rubric file: its format, and the checked form that the rest of this folder works with. */
import { parse } from "node:path";
import { z } from "zod";
import { normaliseName } from "../../records/field-names.js";
import { FORMAT_VERSION_FIELD, readYaml } from "../../records/read-yaml.js";
import { describeScale, listPoints, type RubricScale } from "./scale.js";

const RANGE = z
  .strictObject(
    { min: z.number(), max: z.number(), step: z.number().positive().default(1) },
    { error: ({ code }) => (code === "invalid_type" ? "write it as {min: 1, max: 5}" : undefined) },
  )
  .refine(({ min, max }) => max > min, "max must be above min")
  .refine(
    ({ min, max, step }) => Math.abs((max - min) / step - Math.round((max - min) / step)) < 1e-9,
    "step must divide the range evenly",
  );

const ASPECT = {
  criteria: z.string().optional(),
  scale: z
    .preprocess(
      (value) => (Array.isArray(value) && value.length === 2 ? { min: value[0], max: value[1] } : value),
      RANGE,
    )
    .meta({ shorthand: { type: "array", items: { type: "number" }, minItems: 2, maxItems: 2 } })
    .optional(),
  labels: z
    .record(z.string().min(1), z.number(), "give each label a value, as in {poor: 0, good: 1}")
    .refine(
      (labels) => new Set(Object.values(labels)).size > 1,
      "give at least two labels with different values",
    )
    .optional(),
  levels: z
    .record(z.string(), z.string(), "say what each level means, as in {1: unreadable, 5: clear}")
    .default({}),
};

const ANSWER = z.union([z.number(), z.string()]);
const SHOWN = z.array(
  z.string().refine((name) => normaliseName(name) !== "label", "the label is never shown to a judge"),
);

export const FILE = z.strictObject({
  format_version: FORMAT_VERSION_FIELD,
  name: z.string().min(1).optional(),
  description: z.string().optional(),
  ...ASPECT,
  dimensions: z
    .record(
      z.string().regex(/^(?!reason(ing)?$)\p{L}[\p{L}\d _-]*$/u),
      z.strictObject({ ...ASPECT, criteria: z.string(), weight: z.number().positive().default(1) }),
      {
        error: (issue) =>
          issue.code === "invalid_key"
            ? 'a name has letters, digits, spaces, "_" and "-", and is not "reason"'
            : undefined,
      },
    )
    .optional(),
  faults: z
    .record(
      z.string().regex(/^\p{L}+$/u),
      z.strictObject({ penalty: z.number().min(0).max(1), covers: z.string() }),
    )
    .optional(),
  procedure: z.array(z.string()).default([]),
  examples: z
    .array(
      z.strictObject({
        problem: z.string().optional(),
        code: z.string(),
        score: z.union(
          [ANSWER, z.record(z.string(), ANSWER)],
          "give a number or a label, or one for each dimension",
        ),
        reason: z.string().optional(),
      }),
    )
    .default([]),
  needs: SHOWN.default([]),
  uses: SHOWN.default(["problem", "reference"]),
  steps: z.boolean().default(false),
  analysis: z.string().optional(),
  prompt: z.string().optional(),
  if_empty: z.number().optional(),
});

type RubricFile = z.infer<typeof FILE>;

/** One thing that the judge gives a score for. A rubric without dimensions has one, called "score". */
export interface Aspect {
  key: string;
  criteria?: string;
  scale: RubricScale;
  levels: Record<string, string>;
  weight: number;
}

export interface Rubric
  extends Omit<RubricFile, "name" | "scale" | "labels" | "levels" | "dimensions" | "format_version"> {
  name: string;
  path: string;
  /** Empty for a rubric that lists faults. */
  aspects: Aspect[];
  hasDimensions: boolean;
  /** Of the overall value: the aspects' common scale, or else 0 to 1. */
  scale: RubricScale;
}

export async function loadRubric(path: string): Promise<Rubric> {
  const file = await readYaml(path, FILE.superRefine(checkConsistency));
  const aspects = readAspects(file) as Aspect[];
  return {
    ...file,
    name: file.name ?? parse(path).name,
    path,
    aspects,
    hasDimensions: file.dimensions !== undefined,
    scale: overallScale(aspects),
  };
}

function readScale({ scale, labels }: Pick<RubricFile, "scale" | "labels">): RubricScale | undefined {
  if (!labels) return scale;
  const values = Object.values(labels);
  const [min, max] = [Math.min(...values), Math.max(...values)];
  return { min, max, labels, step: values.every(Number.isInteger) ? 1 : undefined };
}

function readAspects(file: RubricFile): (Omit<Aspect, "scale"> & { scale?: RubricScale })[] {
  if (file.faults) return [];
  if (!file.dimensions) return [{ key: "score", scale: readScale(file), levels: file.levels, weight: 1 }];
  return Object.entries(file.dimensions).map(([key, dimension]) => {
    const inherits = !readScale(dimension) && Object.keys(dimension.levels).length === 0;
    return {
      ...dimension,
      key,
      scale: readScale(dimension) ?? readScale(file),
      levels: inherits ? file.levels : dimension.levels,
    };
  });
}

function overallScale([first, ...others]: Aspect[]): RubricScale {
  const isShared =
    first && others.every(({ scale }) => scale.min === first.scale.min && scale.max === first.scale.max);
  return isShared
    ? { min: first.scale.min, max: first.scale.max, step: first.scale.step }
    : { min: 0, max: 1 };
}

function checkConsistency(file: RubricFile, context: z.RefinementCtx): void {
  const complain = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: "custom", path, message });
  const aspects = readAspects(file);
  if (!file.criteria && !file.prompt && !file.dimensions) complain([], 'say what to grade under "criteria".');
  if (file.scale && file.labels) complain(["labels"], 'give either "scale" or "labels".');
  for (const key of ["scale", "labels", "dimensions", "analysis"] as const) {
    if (file.faults && file[key])
      complain([key], 'a rubric with "faults" scores from 0 to 1 by its penalties, and cannot have this.');
  }
  if (file.faults && file.examples.length > 0)
    complain(["examples"], 'a rubric with "faults" cannot have examples.');
  if (aspects.length === 0 && Object.keys(file.faults ?? {}).length === 0)
    complain([file.faults ? "faults" : "dimensions"], "list at least one.");

  for (const { key, scale, levels } of aspects) {
    const where = file.dimensions ? ["dimensions", key] : [];
    if (!scale) {
      complain(where, 'give a scale, such as "scale: {min: 1, max: 5}".');
      return;
    }
    const isOnScale = (answer: unknown): boolean =>
      listPoints(scale)?.some(([point]) => point === (scale.labels ? String(answer) : Number(answer))) ??
      (Number(answer) >= scale.min && Number(answer) <= scale.max);
    for (const level of Object.keys(levels))
      if (!isOnScale(level)) complain([...where, "levels", level], `must be ${describeScale(scale)}.`);
    for (const [at, { score }] of file.examples.entries()) {
      const answer = file.dimensions ? (score as Record<string, unknown>)[key] : score;
      if (!isOnScale(answer))
        complain(
          ["examples", at, "score"],
          `${file.dimensions ? `"${key}" ` : ""}must be ${describeScale(scale)}.`,
        );
    }
  }
  const { min, max } = overallScale(aspects as Aspect[]);
  if (file.if_empty !== undefined && (file.if_empty < min || file.if_empty > max))
    complain(["if_empty"], `must be from ${min} to ${max}.`);
}
