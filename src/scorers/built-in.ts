/** The metrics that have a name. A new one gets a folder, and a line here. Each is imported when it is first asked for. */

import { readdirSync } from "node:fs";
import { AssizeError } from "../base/errors.js";
import { packagePath } from "../base/paths.js";
import type { Scorer } from "../runs/scorer.js";
import type { InstructionOptions } from "./instructions/options.js";
import type { RubricOptions } from "./rubric/rubric-scorer.js";
import { SIMILARITY_METRICS, type SimilarityName } from "./similarity/names.js";
import type { SimilarityOptions } from "./similarity/options.js";
import type { VerdictOptions } from "./verdict/options.js";

export type MetricOptions = RubricOptions & SimilarityOptions & VerdictOptions & InstructionOptions;

type Load = (options: MetricOptions) => Promise<Scorer>;

export const BUILT_IN: ReadonlyMap<string, Load> = new Map<string, Load>([
  ["verdict", async (given) => (await import("./verdict/verdict-scorer.js")).verdictScorer(given)],
  ["evidence", async (given) => (await import("./evidence/evidence-scorer.js")).evidenceScorer(given)],
  ...readdirSync(packagePath("rubrics")).sort().map(rubricIn),
  // It has a file in rubrics/ too, and takes that one's place.
  [
    "description",
    async (given) => (await import("./description/description-scorer.js")).descriptionScorer(given),
  ],
  ["tests", async (given) => (await import("./tests/tests-scorer.js")).testsScorer(given)],
  [
    "instructions",
    async (given) => (await import("./instructions/instructions-scorer.js")).instructionsScorer(given),
  ],
  ...(Object.keys(SIMILARITY_METRICS) as SimilarityName[]).map(similarityBy),
]);

export function builtInMetrics(): string[] {
  return [...BUILT_IN.keys()];
}

/** For a run without `-m`. */
export function defaultMetric({ rules, judgeOnly }: InstructionOptions): string {
  return rules !== undefined || judgeOnly ? "instructions" : "verdict";
}

/** Refuses flags that none of the run's metrics would heed. */
export function checkRulesAreUsed({ rules, judgeOnly }: InstructionOptions, metrics: unknown): void {
  if ((rules || judgeOnly) && !/\binstructions\b/.test(String(metrics)))
    throw new AssizeError(
      `${rules ? "--rules" : "--judge-only"} is for the metric instructions. Add it to -m.`,
    );
}

function rubricIn(file: string): [string, Load] {
  const load: Load = async (given) =>
    (await import("./rubric/rubric-scorer.js")).loadRubricScorer(packagePath("rubrics", file), given);
  return [file.replace(/\.yaml$/, ""), load];
}

function similarityBy(name: SimilarityName): [string, Load] {
  const load: Load = async (given) =>
    (await import("./similarity/similarity-scorer.js")).similarityScorer(name, given);
  return [name, load];
}
