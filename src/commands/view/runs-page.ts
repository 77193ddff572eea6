/** The list of runs, and the page that says what went wrong. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { count } from "../../base/text.js";
import {
  type Block,
  blocks,
  type Content,
  note,
  notice,
  section,
  sentence,
  title,
} from "../../report/blocks.js";
import { renderPage } from "../../report/page/document.js";
import { formatStart } from "../../report/run-wording.js";
import { joined, link, type Span } from "../../report/text.js";
import { canBeCompared } from "../../runs/diff/side.js";
import { findCommand, isSynthesized } from "../../runs/open-run.js";
import type { FollowedRun, OpenRun } from "./followed-run.js";
import { addressOfDiff, modelsIn, runChooser } from "./run-chooser.js";
import { hasLiveTable } from "./sample-index.js";

const MOST_MODELS = 12;

export const ALL_RUNS: Span = link("All runs", "/runs");

/** A folder that can no longer be read has its `problem` instead. */
type ListedRun = Pick<OpenRun, "folder"> & Partial<OpenRun> & { problem?: string };

export function listRuns(runs: FollowedRun[]): Promise<ListedRun[]> {
  return Promise.all(
    runs.map(({ folder, current }) => current().catch((error) => ({ folder, problem: messageOf(error) }))),
  );
}

export function runsPage(runs: ListedRun[]): string {
  return renderPage(blocks(title("Assize"), runChooser(runs), runs.map(runSection)));
}

/** `waysOn` are further ways to go on from there. */
export function problemPage(message: string, waysOn?: Content): string {
  return renderPage(blocks(title("Assize"), sentence(ALL_RUNS), notice(message, "bad"), waysOn));
}

function runSection(
  { folder, summary, labelling, problem = "" }: ListedRun,
  at: number,
  all: ListedRun[],
): Block {
  if (!summary) return section(folder, [notice(problem, "bad")]);
  const base = `/runs/${at + 1}`;
  const { pairs, input } = summary as { pairs?: unknown; input?: unknown };
  const isOfPairs = findCommand(summary) === "compare";
  const size = isOfPairs ? pairs : summary.samples;
  const facts = [
    summary.command ?? summary.kind,
    typeof size === "number" && count(size, isOfPairs || input === "pairs" ? "pair" : "sample"),
    !isOfPairs && Object.keys(summary.metrics ?? {}).join(", "),
    summary.started_at && formatStart(summary.started_at),
  ];
  const models = modelsIn(summary);
  const more = models.length > MOST_MODELS && ` and ${count(models.length - MOST_MODELS, "other model")}`;
  const toLabel = isSynthesized(summary)
    ? "Calibrate the scores"
    : "Label the samples, blind to their scores";
  const above = all[at - 1]?.summary;
  const links = [
    (hasLiveTable(folder, summary) || existsSync(join(folder, "report.html"))) &&
      link("Read the report", `${base}/report`),
    above &&
      canBeCompared(above, summary) &&
      link("Compare with the run above", addressOfDiff([{ run: at }, { run: at + 1 }])),
    labelling && link(toLabel, `${base}/label`),
  ];
  return section(folder, [
    models.length > 0 && sentence(models.slice(0, MOST_MODELS).join(", "), more),
    note(joined(facts, " · ")),
    sentence(joined(links, " · ")),
  ]);
}
