import { type Decision, decisions } from "../../compare/pair-spool.js";
import type { CompareSummary } from "../../compare/summary.js";
import type { Pair } from "../../records/pair.js";
import { ShownPairs } from "../../report/compare/shown.js";
import { writeRunFolder } from "../../runs/run-folder.js";
import type { Spool } from "../../store/spool.js";
import type { CompareOptions } from "./options.js";

/** One line of `results.jsonl`. The input's other columns stand beside these. */
export interface PairResult
  extends Pick<
      Pair,
      "id" | "task_id" | "kind" | "label" | "language" | "model_a" | "model_b" | "difficulty" | "group"
    >,
    Decision {
  [column: string]: unknown;
}

const OWN_KEYS = new Set([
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
]);

function resultOf(pair: Pair, { winner, orders, by, ...details }: Decision): PairResult {
  const { id, task_id, kind, label, language, model_a, model_b, difficulty, group, columns } = pair;
  const carried = Object.entries(columns).map(([name, value]) => [
    OWN_KEYS.has(name) ? `input_${name}` : name,
    value,
  ]);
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
    ...Object.fromEntries(carried),
    ...details,
  };
}

/** One pass over the results: into the run folder, into memory, or both. */
export async function deliverPairs(
  summary: CompareSummary,
  spool: Spool,
  { out, keepResults }: CompareOptions,
): Promise<PairResult[]> {
  const kept: PairResult[] = [];
  const shown = new ShownPairs();
  function* lines(): Generator<string> {
    for (const entry of decisions(spool)) {
      const line = JSON.stringify(resultOf(entry.pair, entry.decision));
      if (keepResults !== false) kept.push(JSON.parse(line));
      shown.offer(entry);
      yield `${line}\n`;
    }
  }
  if (out === undefined) for (const _line of lines());
  else {
    const { comparePage } = await import("../../report/compare/page.js");
    writeRunFolder(out, {
      "results.jsonl": lines,
      "report.html": () => [comparePage(summary, shown.list())],
      "summary.json": () => [`${JSON.stringify(summary, null, 2)}\n`],
    });
  }
  return kept;
}
