import { existsSync } from "node:fs";
import { AssizeError } from "../base/errors.js";
import type { Scorer } from "../runs/scorer.js";
import { BUILT_IN, builtInMetrics, type MetricOptions } from "./built-in.js";
import { forRun } from "./inherit.js";
import { loadRubricScorer } from "./rubric/rubric-scorer.js";
import { checkScorer, loadScript } from "./script.js";

/** From `-m`: built-in names, paths of rubrics and scripts, and a library caller's own scorers. */
export async function loadScorers(metrics: (string | Scorer)[], options: MetricOptions): Promise<Scorer[]> {
  const wanted = metrics.flatMap<string | Scorer>((metric) =>
    typeof metric === "string" && !existsSync(metric)
      ? metric
          .split(",")
          .map((name) => name.trim())
          .filter(Boolean)
      : [metric],
  );
  const scorers: Scorer[] = [];
  for (const metric of new Set(wanted)) {
    const given =
      typeof metric === "string"
        ? await loadScorer(metric, options)
        : checkScorer(metric, "The scorer in `metrics`");
    const scorer = await forRun(given, options);
    if (scorers.some(({ name }) => name === scorer.name))
      throw new AssizeError(`Two metrics are called "${scorer.name}". Change the name in one of them.`);
    scorers.push(scorer);
  }
  if (scorers.length === 0)
    throw new AssizeError(`Name at least one metric: ${builtInMetrics().join(", ")}.`);
  return scorers;
}

export function isScript(metric: string): boolean {
  return /\.[cm]?js$/i.test(metric);
}

export async function loadScorer(metric: string, options: MetricOptions): Promise<Scorer> {
  if (isScript(metric)) return loadScript(metric);
  if (/\.ya?ml$/i.test(metric)) return loadRubricScorer(metric, options);
  const load = BUILT_IN.get(metric);
  if (load) return load(options);
  throw new AssizeError(
    `There is no metric "${metric}". Choose ${builtInMetrics().join(", ")}, or the path of a .yaml rubric or a .js scorer.`,
  );
}
