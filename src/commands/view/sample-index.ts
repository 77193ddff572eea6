/** A run whose report has a table that asks the server. The first page needs only `results.jsonl`, so the larger files are read after it. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import type { Block } from "../../report/blocks.js";
import type { Graded } from "../../runs/graded-code.js";
import { findCommand, readSummary, type StoredSummary } from "../../runs/open-run.js";
import { GIVEN_FILE, GRADED_FILE } from "../../runs/run-folder.js";
import { StoredRows } from "../../runs/stored-rows.js";
import type { Summary } from "../../runs/summary.js";
import { compareReport } from "../compare/report/blocks.js";
import { pairListing } from "../compare/report/listing.js";
import type { CompareSummary } from "../compare/summary.js";
import { probeReport } from "../probe/report/blocks.js";
import { probedPairListing, probedSampleListing } from "../probe/report/listing.js";
import type { ProbeSummary } from "../probe/summary.js";
import { scoreReport } from "../score/report/blocks.js";
import { ScoreColumns } from "../score/report/overview/score-columns.js";
import type { Identified, Listing } from "../score/report/samples/listing.js";
import { asListed, scoreListing } from "../score/report/samples/score-listing.js";
import { type LiveSamples, tableSection } from "../score/report/samples/section.js";
import { chooseLayout, type Layout } from "../score/report/samples/table.js";
import { ShownSamples } from "../score/report/shown-samples.js";
import { ifSame, listRows } from "../shared/listed-rows.js";
import { earlyReport } from "./early-report.js";
import { readStamp } from "./followed-run.js";
import type { RowIndex } from "./row-index.js";

const WITH_SCORE_PAGE = ["score", "rank", "test", "pairs"];
const MOST_TO_NAME_PICKS = 10_000;
const WITH_OWN_ROWS = ["compare", "probe"];

export interface SampleIndex {
  stamp: string;
  rows: RowIndex<unknown>;
  /** An early page has that of the first rows. */
  layout(isEarly: boolean): Layout;
  report(live: LiveSamples): Block[];
  /** `undefined` if there is no such line. */
  detail(line: number): Promise<string | undefined>;
}

/** An earlier `compare` or `probe` kept its code in `report.html` alone, so that file is what shows it. */
export function hasLiveTable(folder: string, summary: StoredSummary): boolean {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const command = findCommand(summary);
  const hasItsPage =
    WITH_SCORE_PAGE.includes(command) || (WITH_OWN_ROWS.includes(command) && has(GIVEN_FILE));
  return hasItsPage && summary.metrics !== undefined && has("results.jsonl");
}

export async function indexSamples(folder: string): Promise<SampleIndex> {
  const stamp = readStamp(folder);
  const stored = readSummary(folder);
  if (!stored || !hasLiveTable(folder, stored))
    throw new AssizeError(`${folder} no longer holds a scored run. Load the page again.`);

  async function index<Stored extends Identified, Given extends Identified>(
    listing: Listing<Stored, Given>,
    report: (table: Block, live: LiveSamples) => Block[],
    onRead?: (result: Stored, line: number) => void,
  ): Promise<SampleIndex> {
    const { rows, opener } = await listRows(listing, (name) => join(folder, name), onRead);
    // The page need not wait for this. If it fails, a row says so when it is opened.
    opener().catch(() => {});
    const first = chooseLayout(rows.kinds, listing);
    return {
      stamp,
      rows,
      layout: (isEarly) => (isEarly ? first : chooseLayout(rows.kinds, listing)),
      report: (live) => report(tableSection(listing, live), live),
      async detail(line) {
        const whole = (await opener())(line);
        return whole && listing.renderDetail(whole, false);
      },
    };
  }

  if (stored.command === "compare") {
    const summary = stored as unknown as CompareSummary;
    return index(pairListing(summary), (table) => compareReport(summary, table));
  }
  if (stored.command === "probe") {
    const summary = stored as unknown as ProbeSummary;
    const report = (table: Block): Block[] => probeReport(summary, table);
    return summary.input === "pairs"
      ? index(probedPairListing(summary), report)
      : index(probedSampleListing(summary), report);
  }
  const summary = stored as Summary;
  const listing = scoreListing(summary);
  const picker = new ShownSamples(listing.heads, summary.rank !== undefined);
  const columns = new ScoreColumns(Object.keys(summary.metrics));
  const graded = await openGradedIfNeeded(folder, summary);
  return index(
    listing,
    (table, live) =>
      live.isEarly
        ? earlyReport(summary, table)
        : scoreReport(summary, { shown: picker.list(), columns, live }),
    (result, line) => {
      const given = ifSame(graded?.at(line - 1), result);
      columns.offer(result, given?.cluster);
      // Of the samples that it chooses, a served page shows only the picks.
      if (summary.rank)
        picker.offer(asListed(result, summary), line, () => ({ code: "", problem: given?.problem }));
    },
  );
}

/** Only that file says which tasks are variants of others, and has the statements that name a pick's task. */
async function openGradedIfNeeded(
  folder: string,
  { metrics, rank, samples }: Summary,
): Promise<StoredRows<Graded> | undefined> {
  const path = join(folder, GRADED_FILE);
  const hasVariants = Object.values(metrics).some(({ clusters }) => clusters !== undefined);
  const namesPicks = rank !== undefined && samples <= MOST_TO_NAME_PICKS;
  return (hasVariants || namesPicks) && existsSync(path) ? StoredRows.scan<Graded>(path) : undefined;
}
