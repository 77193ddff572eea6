import type { Pair } from "../../records/pair.js";
import { carriedColumns } from "../../runs/results.js";
import { GIVEN_FILE } from "../../runs/run-folder.js";
import { callsFile } from "../../runs/transcripts.js";
import { deliver } from "../shared/deliver.js";
import { givenLine } from "./given-pair.js";
import type { CompareOptions } from "./options.js";
import { type Decision, decisions, type PairList, type PairResult } from "./pair-spool.js";
import type { CompareSummary } from "./summary.js";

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
  function* results(): Generator<PairResult> {
    for (const { pair, decision } of decisions(pairs)) yield toResult(pair, decision);
  }
  function* given(): Generator<string> {
    for (const { item } of pairs.items("input")) yield givenLine(item.pair);
  }
  return deliver(options, {
    summary,
    results: results(),
    own: { [GIVEN_FILE]: given, ...callsFile(pairs.spool) },
    async report(pathOf) {
      const [{ compareReport }, { pairListing }, { embeddedTable }] = await Promise.all([
        import("./report/blocks.js"),
        import("./report/listing.js"),
        import("../shared/listed-rows.js"),
      ]);
      return compareReport(summary, await embeddedTable(pairListing(summary), pathOf));
    },
  });
}
