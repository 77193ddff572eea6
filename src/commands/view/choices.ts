/** The labels that a rater may give. */
import { existsSync } from "node:fs";
import { AssizeError } from "../../base/errors.js";
import { packagePath } from "../../base/paths.js";
import type { StoredSummary } from "../../runs/open-run.js";
import { isSynthesized } from "../../runs/open-run.js";
import type { Scale } from "../../runs/scorer.js";
import { loadRubric } from "../../scorers/rubric/rubric.js";
import type { Item } from "./label-queue.js";

/** 0 to 10. */
const MOST_CHOICES = 11;
/** On the effort scale, code that works has at least this. */
const LEAST_THAT_WORKS = 3;

export interface Choice {
  value: number;
  meaning?: string;
}

const RIGHT_OR_WRONG: Choice[] = [
  { value: 0, meaning: "wrong" },
  { value: 1, meaning: "right" },
];

/** The points of the metric's scale, if it has a few whole ones. A probability or a similarity is held against right or wrong. */
export async function choicesFor(
  folder: string,
  summary: StoredSummary,
  metric?: string,
  own?: string,
): Promise<Choice[]> {
  if (isSynthesized(summary)) return describe(points({ min: 0, max: 5 }), "effort");
  const names = Object.keys(summary.metrics ?? {});
  if (metric !== undefined && !names.includes(metric))
    throw new AssizeError(`${folder} has no metric "${metric}". Choose from ${names.join(", ")}.`);
  const name = metric ?? names[0] ?? "";
  const scale = summary.metrics?.[name]?.scale;
  const isGraded =
    scale && Number.isInteger(scale.min) && scale.max > 1 && scale.max - scale.min < MOST_CHOICES;
  const usual = isGraded ? await describe(points(scale), name) : RIGHT_OR_WRONG;
  if (own === undefined || own === formatScale(usual)) return usual;
  const [min = 0, max = 0] = own.split(/(?<=\d)-/).map(Number);
  return points({ min, max });
}

/** The tests have settled whether a synthesized program works, so only the scores on that side are open. */
export function isOpenTo({ label }: Item, value: number): boolean {
  return label === undefined || label >= LEAST_THAT_WORKS === value >= LEAST_THAT_WORKS;
}

/** As `--scale` takes it. */
export function formatScale(choices: Choice[]): string {
  return `${choices[0]?.value}-${choices.at(-1)?.value}`;
}

function points({ min, max }: Scale): Choice[] {
  return Array.from({ length: Math.floor(max - min) + 1 }, (_, at) => ({ value: min + at }));
}

async function describe(choices: Choice[], metric: string): Promise<Choice[]> {
  const path = packagePath("rubrics", `${metric}.yaml`);
  if (!/^[\w-]+$/.test(metric) || !existsSync(path)) return choices;
  const { aspects, hasDimensions } = await loadRubric(path);
  const levels = hasDimensions ? undefined : aspects[0]?.levels;
  return choices.map(({ value }) => ({ value, meaning: levels?.[value] }));
}
