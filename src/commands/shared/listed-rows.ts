/** A run folder's files as the rows of the table: all of them for `view`, and the most telling for `report.html`. */

import { existsSync } from "node:fs";
import { AssizeError } from "../../base/errors.js";
import { addToGroup } from "../../base/group-by.js";
import { lazy } from "../../base/lazy.js";
import type { Block } from "../../report/blocks.js";
import { RUN_AGAIN } from "../../runs/open-run.js";
import { CALLS_FILE, type PathOf } from "../../runs/run-folder.js";
import { StoredRows } from "../../runs/stored-rows.js";
import type { Identified, Listing, Whole } from "../score/report/samples/listing.js";
import { type Embeddable, tableSection } from "../score/report/samples/section.js";
import { indexCalls } from "../view/call-index.js";
import { indexRows, type RowIndex } from "../view/row-index.js";

const MOST_EMBEDDED = 500;
/** For each that the other rows get. */
const TURNS_FOR_TELLING = 3;

interface ListedRows<Stored, Given> {
  rows: RowIndex<Stored>;
  /** Reads the larger files, once. Its function gives `undefined` if there is no such line. */
  opener(): Promise<(line: number) => Whole<Stored, Given> | undefined>;
}

/** `onRead` sees each line once, in order. */
export async function listRows<Stored extends Identified, Given extends Identified>(
  listing: Listing<Stored, Given>,
  pathOf: PathOf,
  onRead?: (result: Stored, line: number) => void,
): Promise<ListedRows<Stored, Given>> {
  const [path, givenPath] = [pathOf("results.jsonl"), pathOf(listing.givenFile)];
  const allGiven = lazy(async () => (existsSync(givenPath) ? StoredRows.scan<Given>(givenPath) : undefined));
  const rows = await indexRows<Stored, Given>({
    path,
    metrics: listing.heads,
    onRead,
    toRow(result, line) {
      if (typeof result.id !== "string" || typeof result.task_id !== "string" || !listing.isValid(result))
        throw new AssizeError(`${path}: row ${line} is not a scored ${listing.noun}. ${RUN_AGAIN}`);
      return listing.toRow(result, line);
    },
    beside: allGiven,
    textOf: (result, line, given) => listing.textOf(result, line, ifSame(given, result)),
  });
  const opener = lazy(async () => {
    const file = await allGiven();
    const callsOf = await indexCalls(pathOf(CALLS_FILE), listing.mostCalls);
    return (line: number): Whole<Stored, Given> | undefined => {
      const result = rows.stored.at(line - 1);
      if (!result) return undefined;
      const given = ifSame(file?.at(line - 1), result);
      return file && !given ? { result } : { result, given, transcript: callsOf(line, result.task_id) };
    };
  });
  return { rows, opener };
}

/** If either file was edited, no code and no calls are better than another sample's. */
export function ifSame<Given extends Identified>(
  given: Given | undefined,
  { id, task_id, model }: Identified,
): Given | undefined {
  return given?.id === id && given.task_id === task_id && (given.model ?? model) === model
    ? given
    : undefined;
}

/** The table for `report.html`. Each model has a pile of rows for each telling outcome, and the piles take turns. */
export async function embeddedTable<Stored extends Identified, Given extends Identified>(
  listing: Listing<Stored, Given>,
  pathOf: PathOf,
): Promise<Block> {
  const { telling = [] } = listing;
  const piles = new Map<string, { turn: number; line: number }[]>();
  const { rows, opener } = await listRows(listing, pathOf, (result, line) => {
    const { outcomes, model } = listing.toRow(result, line);
    const kind = telling.find((outcome) => outcomes.includes(outcome));
    const size = piles.get(`${kind} ${model}`)?.length ?? 0;
    if (size < MOST_EMBEDDED)
      addToGroup(piles, `${kind} ${model}`, { turn: kind ? size : (size + 1) * TURNS_FOR_TELLING, line });
  });
  await rows.whole;
  const chosen = [...piles.values()]
    .flat()
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST_EMBEDDED);
  const open = await opener();
  function* embeddable(): Generator<Embeddable> {
    for (const { line } of chosen) {
      const whole = open(line) as Whole<Stored, Given>;
      const text = listing.textOf(whole.result, line, whole.given);
      yield {
        entry: { ...listing.toRow(whole.result, line), text },
        detail: listing.renderDetail(whole, true),
      };
    }
  }
  return tableSection(listing, {
    rows: embeddable,
    total: rows.stored.length,
    describeChoice: (layout) =>
      `some of each kind${layout.telling.length > 0 ? `, most of all “${layout.telling.join("”, “")}”` : ""}`,
  });
}
