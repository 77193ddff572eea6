/** The rows of several files of pairs or of verdicts, and what is wrong with them. */
import { join } from "node:path";
import { AssizeError } from "../../../base/errors.js";
import {
  codeJudgeBenchFiles,
  namesCodeJudgeBench,
  splitOfFile,
} from "../../../datasets/codejudgebench/codejudgebench.js";
import { headerHints } from "../../../records/pair-names.js";
import { isFolder } from "../../../records/read/folder.js";
import { type RowSource, readRows } from "../../../records/read/read-rows.js";
import { type BadRow, InputError, isBad, MOST_PROBLEMS_SHOWN, type Row } from "../../../records/row.js";
import { defaultModel } from "../../../runs/load-input.js";
import { readSummary } from "../../../runs/open-run.js";
import { type Input, Reading } from "../../../runs/reading.js";

/** `columns` may name the fields of a pair or of a verdict. */
export interface PairInput extends Omit<Input, "columns"> {
  columns: Record<string, string | undefined>;
}

export interface SourceRow extends Row {
  /** The name of its split or its file. */
  source?: string;
}

export const PAIRS_FILE = "pairs.jsonl";

/** A run folder of `pairs` stands for its pairs, and one of `compare` for its verdicts. */
export function withRunsOpened<Given extends Pick<Input, "sources">>(input: Given): Given {
  const fileOf = (source: RowSource): RowSource => {
    if (typeof source !== "string" || !isFolder(source)) return source;
    const summary = readSummary(source, "Name a file in the folder.");
    if (summary && "decided_by" in summary) return join(source, "results.jsonl");
    return summary?.pairs ? join(source, PAIRS_FILE) : source;
  };
  return { ...input, sources: input.sources.map(fileOf) };
}

export async function* sourceRows(input: PairInput): AsyncGenerator<SourceRow | BadRow> {
  const sources: RowSource[] = [];
  for (const source of input.sources)
    sources.push(
      ...(namesCodeJudgeBench(source)
        ? await codeJudgeBenchFiles(source, input.progress, input.signal)
        : [source]),
    );
  for (const source of sources) {
    const isFile = typeof source === "string" && source !== "-";
    const name = isFile ? (splitOfFile(source) ?? defaultModel(source, sources)) : undefined;
    let isEmpty = true;
    for await (const row of readRows(source, "pairs", { ...input, columns: headerHints(input.columns) })) {
      isEmpty = false;
      yield isBad(row) ? row : { ...row, source: name };
    }
    if (isEmpty)
      throw new AssizeError(
        `${isFile ? source : "The input"} holds no rows. Check that it was written completely.`,
      );
  }
}

/** Gives each row to `accept`, which may throw a `RowProblem`. Returns the rows that `--skip-invalid` passed over. */
export async function acceptRows(
  rows: AsyncIterable<SourceRow | BadRow>,
  input: PairInput,
  accept: (row: SourceRow) => void,
): Promise<BadRow[]> {
  const reading = new Reading(input);
  const { skipped } = reading;
  let accepted = 0;
  await reading.each(rows, "The input", (row: SourceRow) => {
    accept(row);
    accepted++;
  });
  reading.unseenColumns.check();
  if (skipped.length > 0 && (!input.skipInvalid || accepted === 0))
    throw new InputError(skipped.slice(0, MOST_PROBLEMS_SHOWN), !input.skipInvalid);
  return skipped;
}
