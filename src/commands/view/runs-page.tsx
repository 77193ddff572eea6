import type { JSX } from "preact";
import { count } from "../../base/text.js";
import { formatStart } from "../../report/run-wording.js";
import type { StoredSummary } from "../../runs/open-run.js";
import { DiffLinks } from "./diff-route.js";
import { viewDocument } from "./label-page.js";
import type { Labelling } from "./labelling.js";

export interface OpenRun {
  folder: string;
  summary: StoredSummary;
  /** Absent for a run that has no samples to label, such as an audit. */
  labelling?: Labelling;
}

export function runsPage(runs: OpenRun[]): string {
  return viewDocument(
    "Assize",
    <main class="home">
      <h1>Assize</h1>
      <DiffLinks runs={runs} />
      {runs.map((run, at) => (
        <Run key={run.folder} {...run} base={`/runs/${at + 1}`} />
      ))}
    </main>,
  );
}

function Run({ folder, summary, labelling, base }: OpenRun & { base: string }): JSX.Element {
  const facts = [
    summary.samples !== undefined && count(summary.samples, "sample"),
    Object.keys(summary.metrics ?? {}).join(", "),
    summary.started_at && formatStart(summary.started_at),
  ];
  return (
    <section>
      <h2>{folder}</h2>
      <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      <p>
        <a href={`${base}/report`}>Read the report</a>
        {labelling && (
          <>
            {" · "}
            <a href={`${base}/label`}>
              {labelling.queue.calibrates
                ? "Calibrate the scores"
                : "Label the samples, blind to their scores"}
            </a>
          </>
        )}
      </p>
    </section>
  );
}
