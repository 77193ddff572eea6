import { AssizeError } from "../base/errors.js";
import { checkOptions } from "../options/check.js";
import type { PlainName } from "../records/metric-names.js";
import type { Scorer } from "../runs/scorer.js";
import { inheriting } from "../scorers/inherit.js";
import { isScript, loadScorer } from "../scorers/load-scorers.js";
import { METRIC_OPTIONS, type MetricOptions } from "./options.js";

/**
 * A built-in metric, or the one in a rubric's or a script's file. These options win over those of a run that uses it.
 *
 * @example
 * const base = { ...(await metric("tests", { baseOnly: true })), name: "base" };
 * await score(samples, { metrics: [base, "tests"] });
 */
export async function metric<const Name extends string>(
  name: Name,
  options: MetricOptions = {},
): Promise<Scorer & { name: [PlainName<Name>] extends [never] ? string : Name }> {
  if (typeof name !== "string") throw new AssizeError('metric() takes a name, such as "tests", or a path.');
  checkOptions("metric", METRIC_OPTIONS, options);
  const made = await loadScorer(name, options);
  const scorer = isScript(name) ? made : inheriting(made, options, (all) => loadScorer(name, all));
  return scorer as Scorer & { name: never };
}
