import type { Result } from "../records/score.js";
import { explainPick } from "./pick-reason.js";
import type { Picks } from "./picks.js";
import type { Scorer } from "./scorer.js";
import type { Spool, Spooled } from "./spool.js";

const OWN_KEYS = ["id", "task_id", "model", "language", "label", "scores"];

/** The lines of `results.jsonl`, in input order. `best` are the positions that `rank` picked. */
export function* results(
  spool: Spool,
  scorers: Pick<Scorer, "name">[],
  best?: Picks["best"],
): Generator<{ result: Result; spooled: Spooled }> {
  const ownKeys = best ? [...OWN_KEYS, "best", "decided", "doubt"] : OWN_KEYS;
  const metrics = scorers.map(({ name }) => name);
  for (const spooled of spool.samples("input")) {
    const { id, task_id, model, label, columns } = spooled.fields;
    const pick = best?.get(spooled.seq);
    const scores = Object.fromEntries(
      scorers.map(({ name }, metric) => [name, spool.score(spooled.seq, metric)]),
    );
    yield {
      spooled,
      result: {
        id,
        task_id,
        model,
        language: spooled.language,
        label,
        best: pick && true,
        decided: pick && explainPick(spooled.seq, pick.lead, spool, metrics),
        doubt: pick?.doubt,
        ...carriedColumns(columns, ownKeys),
        scores,
      },
    };
  }
}

/** The input's columns, for a line of results. One that has the name of a key of that line is kept as `input_NAME`. */
export function carriedColumns<Columns extends object>(columns: Columns, ownKeys: string[]): Columns {
  return Object.fromEntries(
    Object.entries(columns).map(([name, value]) => [ownKeys.includes(name) ? `input_${name}` : name, value]),
  ) as Columns;
}
