/** The metrics that a request may choose from, by name alone. */
import type { Warm } from "../../base/warm.js";
import type { Scorer } from "../../runs/scorer.js";
import { builtInMetrics, defaultMetric } from "../../scorers/built-in.js";
import { loadScorers } from "../../scorers/load-scorers.js";
import type { ScoringOptions } from "./options.js";

export interface Menu {
  names: string[];
  defaults: string[];
  /** Each of `chosen` must be among `names`. */
  scorersFor(chosen: string[]): Promise<Scorer[]>;
}

/** A scorer holds nothing of a run, so all requests share it. */
export async function openMenu(options: ScoringOptions, warm: Warm): Promise<Menu> {
  const started = await loadScorers([options.metrics ?? defaultMetric(options)].flat(), options);
  const defaults = started.map(({ name }) => name);
  const scorersNamed = async (name: string): Promise<Scorer[]> =>
    defaults.includes(name)
      ? started.filter((scorer) => scorer.name === name)
      : warm.keep(`metric ${name}`, () => loadScorers([name], options));
  return {
    names: [...new Set([...builtInMetrics(), ...defaults])],
    defaults,
    scorersFor: async (chosen) => (await Promise.all(chosen.map(scorersNamed))).flat(),
  };
}
