/** Every sample of a scored run. What the table searches is in memory, and the rest is read when a row opens. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { AssizeError } from "../../base/errors.js";
import { addToGroup } from "../../base/group-by.js";
import { isRecord } from "../../base/text.js";
import { isChecked } from "../../records/check.js";
import type { Result } from "../../records/score.js";
import type { Graded } from "../../runs/graded-code.js";
import {
  type Extent,
  findCommand,
  RUN_AGAIN,
  readSummary,
  rowAt,
  type StoredSummary,
  storedRows,
} from "../../runs/open-run.js";
import { CALLS_FILE, GRADED_FILE } from "../../runs/run-folder.js";
import type { Summary } from "../../runs/summary.js";
import type { StoredCall } from "../../runs/transcripts.js";
import { ScoreColumns } from "../score/report/overview/score-columns.js";
import type { Opened } from "../score/report/samples/detail.js";
import { compareWithLabels, type Entry, toEntry } from "../score/report/samples/entries.js";
import { chooseLayout, type Layout } from "../score/report/samples/table.js";
import { MOST_CALLS, type Transcript } from "../score/report/samples/transcript.js";
import { clipped, type Shown, ShownSamples } from "../score/report/shown-samples.js";
import { readStamp } from "./followed-run.js";

const RESULTS_FILE = "results.jsonl";
const WITH_SCORE_PAGE = ["score", "rank", "test", "pairs"];
const LONGEST_TEXT = 200_000;

export interface SampleIndex {
  stamp: string;
  summary: Summary;
  entries: Entry[];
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
  const entries: Entry[] = [];
  const places: { result: Extent; graded?: Extent }[] = [];
  const allGraded = existsSync(gradedPath) ? storedRows<Graded>(gradedPath) : undefined;
  try {
    for await (const { row, extent } of storedRows<Result>(resultsPath)) {
      const line = entries.length + 1;
      if (!isRecord(row.scores) || [row.id, row.task_id, row.model].some((name) => typeof name !== "string"))
        throw new AssizeError(`${resultsPath}: row ${line} is not a scored sample. ${RUN_AGAIN}`);
      const next = await allGraded?.next();
      // If either file was edited, no code and no calls are better than another sample's.
      const graded = next && !next.done && isSameSample(next.value.row, row) ? next.value : undefined;
      // An input's own column may have this name.
      const result = { ...row, best: summary.rank && row.best };
      const code = (graded && shownText(result, graded.row)) ?? "";
      entries.push(toEntry(line, result, code, metrics));
      places.push({ result: extent, graded: graded?.extent });
      columns.offer(result, graded?.row.cluster);
      picker.offer(result, line, () => ({ code }));
    }
  } finally {
    await allGraded?.return(undefined);
  }
  compareWithLabels(entries, summary);

  // The page need not wait for this. If it fails, a row says so when it is opened.
  const transcripts = indexCalls(join(folder, CALLS_FILE));
  transcripts.catch(() => {});
  async function opened(line: number): Promise<Opened | undefined> {
    const place = places[line - 1];
    if (!place) return undefined;
    const result = await rowAt<Result>(resultsPath, place.result);
    const graded = place.graded && (await rowAt<Graded>(gradedPath, place.graded));
    if (allGraded && !graded) return { result };
    const transcript = await (await transcripts)(line, result.task_id);
    if (!graded) return { result, transcript };
    return { result, transcript, ...clipped({ ...graded, code: shownText(result, graded) }, LONGEST_TEXT) };
  }
  return {
    stamp,
    summary,
    entries,
    layout: chooseLayout(entries, metrics),
    shown: picker.list(),
    columns,
    opened,
  };
}

function isSameSample(graded: Graded, { id, task_id, model }: Result): boolean {
  return graded.id === id && graded.task_id === task_id && (graded.model ?? model) === model;
}

function shownText({ scores }: Result, { answer, code }: Graded): string {
  return answer !== undefined && Object.values(scores).some(isChecked) ? answer : code;
}

async function indexCalls(path: string): Promise<(line: number, taskId: string) => Promise<Transcript>> {
  // By line, or by task.
  const extents = new Map<number | string | undefined, Extent[]>();
  if (existsSync(path))
    for await (const { row, extent } of storedRows<StoredCall>(path))
      for (const key of row.lines ?? [row.task_id]) addToGroup(extents, key, extent);
  return async (line, taskId) => {
    const all = [...(extents.get(line) ?? []), ...(extents.get(taskId) ?? [])];
    const calls = await Promise.all(
      all.slice(0, MOST_CALLS).map((extent) => rowAt<StoredCall>(path, extent)),
    );
    return { calls: calls.map((call) => ({ ...call, isOfTask: !call.lines })), total: all.length };
  };
}
