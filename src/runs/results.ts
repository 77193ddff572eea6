import type { Result } from "../records/score.js";
import type { Picks } from "./picks.js";
import type { Scorer } from "./scorer.js";
import type { Spool, Spooled } from "./spool.js";

const OWN_KEYS = new Set(["id", "task_id", "model", "language", "label", "scores"]);

/** The lines of `results.jsonl`, in input order. `best` are the positions that `rank` picked. */
export function* results(
  spool: Spool,
  scorers: Pick<Scorer, "name">[],
  best?: Picks["best"],
): Generator<{ result: Result; spooled: Spooled }> {
  for (const spooled of spool.samples("input")) {
    const { id, task_id, model, label, columns } = spooled.fields;
    const carried = Object.entries(columns).map(([name, value]) => [
      OWN_KEYS.has(name) || (best && (name === "best" || name === "doubt")) ? `input_${name}` : name,
      value,
    ]);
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
        best: best?.has(spooled.seq) || undefined,
        doubt: best?.get(spooled.seq),
        ...Object.fromEntries(carried),
        scores,
      },
    };
  }
}
