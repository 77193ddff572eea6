import type { Pair } from "../../../records/pair.js";
import { checkColumnsOf, PAIR_NAMES } from "../../../records/pair-names.js";
import { type PairDefaults, pairsOfRow } from "../../../records/pair-row.js";
import type { BadRow, Row } from "../../../records/row.js";
import { acceptRows, type PairInput, type SourceRow, sourceRows } from "./source-rows.js";

interface Reading {
  /** Looks up the entry of a tasks file. */
  task?: PairDefaults["task"];
  /** The input's rows, if they are already being read. */
  rows?: AsyncIterable<SourceRow | BadRow>;
}

/** Gives `accept` each pair of the files or named data sets, in order. Returns the rows that `--skip-invalid` passed over. */
export function readPairs(
  input: PairInput,
  accept: (pair: Pair, row: Row) => void,
  { task, rows = sourceRows(input) }: Reading = {},
): Promise<BadRow[]> {
  const columns = checkColumnsOf(PAIR_NAMES, input.columns);
  const counts = new Map<string, number>();
  const id = (taskId: string): string => {
    const earlier = counts.get(taskId) ?? 0;
    counts.set(taskId, earlier + 1);
    return `${taskId}#${earlier}`;
  };
  const { problem, language } = input;
  return acceptRows(rows, input, (row) => {
    for (const pair of pairsOfRow(row, columns, { id, model: row.source, problem, language, task }))
      accept(pair, row);
  });
}
