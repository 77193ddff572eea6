import { AssizeError } from "../../../base/errors.js";
import { isRecord, shorten } from "../../../base/text.js";
import type { ReadOptions } from "../../../records/read/options.js";
import { type RowSource, readRows } from "../../../records/read/read-rows.js";
import { atPlace, type BadRow, hasSeenEnough, InputError, isBad, type Row } from "../../../records/row.js";
import { lookUp } from "../../shared/grades.js";

export interface TableOptions extends ReadOptions {
  skipInvalid: boolean;
  /** Collects the bad rows that were passed over. */
  skipped: BadRow[];
}

/** Hands each row to `accept`. `wanted` are the flags' columns: each must turn up in some row. */
export async function readTable(
  source: RowSource,
  wanted: [flag: string, name: string][],
  options: TableOptions,
  accept: (row: Row) => void,
): Promise<void> {
  const file = typeof source === "string" ? source : "rows";
  // The readers find a header, and tell rows from wrappers, by known fields; here these columns stand in for them.
  const [code, label] = wanted.map(([, name]) => name);
  const unseen = new Map(wanted.map(([flag, name]) => [name, flag]));
  const problems: BadRow[] = [];
  let names: string[] | undefined;
  for await (const row of readRows(source, file, {
    ...options,
    columns: { ...options.columns, ...(code && { code }), ...(label && { label }) },
  })) {
    if (!isBad(row)) {
      names ??= [
        ...Object.keys(isRecord(row.values.scores) ? row.values.scores : {}),
        ...Object.keys(row.values),
      ];
      for (const name of unseen.keys()) if (lookUp(row.values, name) !== undefined) unseen.delete(name);
    }
    const bad = isBad(row) ? row : atPlace(row.place, () => accept(row));
    if (bad) problems.push(bad);
    if (bad && !options.skipInvalid && hasSeenEnough(problems)) break;
  }
  if (problems.length > 0 && !options.skipInvalid) throw new InputError(problems);
  if (!names) throw new AssizeError(`${file} holds no rows. Check that it was written completely.`);
  for (const [name, flag] of unseen)
    throw new AssizeError(
      `${flag} ${name}: ${file} has no such column or metric. It has: ${shorten(names.join(", "), 300)}.`,
    );
  for (const problem of problems) options.skipped.push(problem);
}
