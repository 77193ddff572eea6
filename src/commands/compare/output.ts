import type { Pair } from "../../records/pair.js";
import { carriedColumns } from "../../runs/results.js";
import { deliver } from "../shared/deliver.js";
import type { CompareOptions } from "./options.js";
import { type Decision, decisions, type PairList } from "./pair-spool.js";
import { ShownPairs } from "./report/shown.js";
import type { CompareSummary } from "./summary.js";

/** One line of `results.jsonl`. The input's other columns stand beside these. */
export interface PairResult
  extends Pick<
      Pair,
      "id" | "task_id" | "kind" | "label" | "language" | "model_a" | "model_b" | "difficulty" | "group"
    >,
    Decision {
  [column: string]: unknown;
}

const OWN_KEYS = [
  "id",
  "task_id",
  "label",
  "winner",
  "orders",
  "by",
  "cause",
  "reason",
  "chance_a",
  "replies",
  "judges",
  "evidence",
  "scores",
];

function toResult(pair: Pair, { winner, orders, by, ...details }: Decision): PairResult {
  const { id, task_id, kind, label, language, model_a, model_b, difficulty, group, columns } = pair;

  return {
    id,
    task_id,
    kind,
    language,
    model_a,
    model_b,
    difficulty,
    group,
    label,
    winner,
    orders,
    by,
    ...carriedColumns(columns, OWN_KEYS),
    ...details,
  };
}

export function deliverPairs(
  summary: CompareSummary,
  pairs: PairList,
  options: CompareOptions,
): Promise<PairResult[]> {
  const shown = new ShownPairs();
  function* results(): Generator<PairResult> {
    for (const entry of decisions(pairs)) {
      shown.offer(entry);
      yield toResult(entry.pair, entry.decision);
    }
  }
  return deliver(options, {
    summary,
    results: results(),
    report: async () => (await import("./report/blocks.js")).compareReport(summary, shown.list()),
  });
}
