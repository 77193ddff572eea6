/** The metrics that a request may choose from, by name alone. */

import type { Warm } from "../../base/warm.js";
import type { RunStart, Scorer } from "../../runs/scorer.js";
import { builtInMetrics, loadScorers } from "../../scorers/load-scorers.js";
import { defaultMetric } from "../score/score.js";
import type { ScoringOptions } from "./options.js";

/** These keep the state of a run, so each request gets its own. */
const OF_ONE_RUN = ["verdict", "evidence", "tests"];

export interface Menu {
  names: string[];
  defaults: string[];
  /** For the option `metrics`. Each of `chosen` must be among `names`. */
  metricsFor(chosen: string[]): Promise<(string | Scorer)[]>;
}

export async function openMenu(options: ScoringOptions, warm: Warm): Promise<Menu> {
  const load = (metrics: (string | Scorer)[]): Promise<Scorer[]> =>
    loadScorers(metrics, { ...options, reference: options.reference ?? true });
  const given = [options.metrics ?? defaultMetric(options)].flat();
  const words = given.flatMap((metric) => (typeof metric === "string" ? metric.trim().split(/\s*,\s*/) : []));
  const started = await load(given);
  const own = new Map(
    started.filter(({ name }) => !words.includes(name)).map((scorer) => [scorer.name, scorer]),
  );
  const metricFor = async (name: string): Promise<string | Scorer> => {
    if (OF_ONE_RUN.includes(name) && !own.has(name)) return name;
    return warm.keep(`metric ${name}`, async () =>
      setUpOnce(own.get(name) ?? ((await load([name]))[0] as Scorer), warm),
    );
  };
  return {
    names: [...new Set([...builtInMetrics(), ...own.keys()])],
    defaults: started.map(({ name }) => name),
    metricsFor: (chosen) => Promise.all(chosen.map(metricFor)),
  };
}

/** Requests overlap, so the end of one must not tear down a scorer that another is using. */
function setUpOnce(scorer: Scorer, warm: Warm): Scorer {
  const setUp = async (run: RunStart): Promise<void> => {
    await warm.keep(`set-up of ${scorer.name}`, async () => {
      const feedback = { ...run.feedback, warn: warm.warn };
      await scorer.setUp?.({ ...run, feedback, signal: warm.signal, abandoned: warm.signal });
      return { close: () => scorer.tearDown?.() };
    });
  };
  // A proxy and not a copy, since a scorer may be an instance of a class.
  return new Proxy(Object.create(scorer), {
    get(_, key) {
      if (key === "setUp") return setUp;
      if (key === "tearDown" || key === "close") return undefined;
      const member = Reflect.get(scorer, key);
      return typeof member === "function" ? member.bind(scorer) : member;
    },
  });
}
