/** Every sample of a scored run. The first page needs only `results.jsonl`, so the larger files are read after it. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { lazy } from "../../base/lazy.js";
import { isRecord } from "../../base/text.js";
import { isChecked } from "../../records/check.js";
import type { Result } from "../../records/score.js";
import type { Graded } from "../../runs/graded-code.js";
import { findCommand, RUN_AGAIN, readSummary, type StoredSummary } from "../../runs/open-run.js";
import { CALLS_FILE, GRADED_FILE } from "../../runs/run-folder.js";
import { StoredRows } from "../../runs/stored-rows.js";
import type { Summary } from "../../runs/summary.js";
import { ScoreColumns } from "../score/report/overview/score-columns.js";
import type { Opened } from "../score/report/samples/detail.js";
import { toEntry, toRow } from "../score/report/samples/entries.js";
import { chooseLayout, type Layout } from "../score/report/samples/table.js";
import { clipped, type Shown, ShownSamples } from "../score/report/shown-samples.js";
import { indexCalls } from "./call-index.js";
import { readStamp } from "./followed-run.js";
import { indexRows, type RowIndex } from "./row-index.js";

const RESULTS_FILE = "results.jsonl";
const WITH_SCORE_PAGE = ["score", "rank", "test", "pairs"];
const LONGEST_TEXT = 200_000;

export interface SampleIndex {
  stamp: string;
  summary: Summary;
  rows: RowIndex<Result>;
  layout: Layout;
  /** For the parts of the page above the table. */
  shown: Shown[];
  columns: ScoreColumns;
  /** `undefined` if there is no such line. */
  opened(line: number): Promise<Opened | undefined>;
}

/** Whether its page is that of `score`. */
export function isScored(folder: string, summary: StoredSummary): boolean {
  const hasItsPage = WITH_SCORE_PAGE.includes(findCommand(summary));
  return hasItsPage && summary.metrics !== undefined && existsSync(join(folder, RESULTS_FILE));
}

export async function indexSamples(folder: string): Promise<SampleIndex> {
  const stamp = readStamp(folder);
  const stored = readSummary(folder);
  if (!stored || !isScored(folder, stored))
    throw new AssizeError(`${folder} no longer holds a scored run. Load the page again.`);
  const summary = stored as Summary;
  const [resultsPath, gradedPath] = [join(folder, RESULTS_FILE), join(folder, GRADED_FILE)];
  const metrics = Object.keys(summary.metrics);
  const picker = new ShownSamples(
    Object.entries(summary.metrics).map(([name, { scale }]) => ({ name, scale })),
    summary.rank !== undefined,
  );
  const columns = new ScoreColumns(metrics);
  const allGraded = lazy(async () =>
    existsSync(gradedPath) ? StoredRows.scan<Graded>(gradedPath) : undefined,
  );
  const allCalls = lazy(() => indexCalls(join(folder, CALLS_FILE)));
  // Only that file says which tasks are variants of others.
  const hasVariants = Object.values(summary.metrics).some(({ clusters }) => clusters !== undefined);
  const variants = hasVariants ? await allGraded() : undefined;
  // An input's own column may have this name.
  const asListed = (result: Result): Result =>
    result.best && !summary.rank ? { ...result, best: undefined } : result;

  const rows = await indexRows<Result, Graded>({
    path: resultsPath,
    metrics: Object.values(summary.metrics),
    onRead(result, line) {
      const { id, task_id, model, scores } = result;
      if (!isRecord(scores) || [id, task_id, model].some((name) => typeof name !== "string"))
        throw new AssizeError(`${resultsPath}: row ${line} is not a scored sample. ${RUN_AGAIN}`);
      columns.offer(result, ifSame(variants?.at(line - 1), result)?.cluster);
      picker.offer(asListed(result), line, () => ({ code: "" }));
    },
    toRow: (result, line) => toRow(line, asListed(result), metrics),
    beside: allGraded,
    textOf: (result, line, graded) =>
      toEntry(line, asListed(result), shownText(result, ifSame(graded, result)), metrics).text,
  });
  // The page need not wait for these. If one fails, a row says so when it is opened.
  allGraded()
    .then(allCalls)
    .catch(() => {});

  async function opened(line: number): Promise<Opened | undefined> {
    const result = rows.stored.at(line - 1);
    if (!result) return undefined;
    const file = await allGraded();
    const graded = ifSame(file?.at(line - 1), result);
    if (file && !graded) return { result };
    const transcript = (await allCalls())(line, result.task_id);
    if (!graded) return { result, transcript };
    return { result, transcript, ...clipped({ ...graded, code: shownText(result, graded) }, LONGEST_TEXT) };
  }
  const layout = chooseLayout(rows.kinds, metrics);
  return { stamp, summary, rows, layout, shown: picker.list(), columns, opened };
}

/** If either file was edited, no code and no calls are better than another sample's. */
function ifSame(graded: Graded | undefined, { id, task_id, model }: Result): Graded | undefined {
  return graded?.id === id && graded.task_id === task_id && (graded.model ?? model) === model
    ? graded
    : undefined;
}

function shownText({ scores }: Result, graded?: Graded): string {
  const hasChecks = graded?.answer !== undefined && Object.values(scores).some(isChecked);
  return (hasChecks ? graded.answer : graded?.code) ?? "";
}
