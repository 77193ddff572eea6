import { count } from "../../base/text.js";
import { type Block, blocks, note, section, sentence, title } from "../../report/blocks.js";
import { renderPage } from "../../report/page/document.js";
import { formatStart } from "../../report/run-wording.js";
import { joined, link } from "../../report/text.js";
import { canBeCompared } from "../../runs/diff/side.js";
import { isSynthesized, type StoredSummary } from "../../runs/open-run.js";
import type { Labelling } from "./labelling.js";

export interface OpenRun {
  folder: string;
  summary: StoredSummary;
  /** Absent for a run that has no samples to label, such as an audit. */
  labelling?(): Promise<Labelling>;
}

export function runsPage(runs: OpenRun[]): string {
  const [first, ...others] = runs;
  const comparisons = others.map(
    ({ folder, summary }, at) =>
      first &&
      canBeCompared(first.summary, summary) &&
      sentence(link(`Side by side: ${first.folder} and ${folder}`, `/diff/1/${at + 2}`)),
  );
  return renderPage(blocks(title("Assize"), comparisons, runs.map(runSection)));
}

function runSection({ folder, summary, labelling }: OpenRun, at: number): Block {
  const base = `/runs/${at + 1}`;
  const facts = [
    summary.samples !== undefined && count(summary.samples, "sample"),
    Object.keys(summary.metrics ?? {}).join(", "),
    summary.started_at && formatStart(summary.started_at),
  ];
  const toLabel = isSynthesized(summary)
    ? "Calibrate the scores"
    : "Label the samples, blind to their scores";
  return section(folder, [
    note(joined(facts, " · ")),
    sentence(
      joined([link("Read the report", `${base}/report`), labelling && link(toLabel, `${base}/label`)], " · "),
    ),
  ]);
}
