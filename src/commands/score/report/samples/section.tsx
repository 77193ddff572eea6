import type { JSX } from "preact";
import { formatCount } from "../../../../base/text.js";
import { type Block, component } from "../../../../report/blocks.js";
import type { Summary } from "../../../../runs/summary.js";
import type { Shown } from "../shown-samples.js";
import { renderDetail } from "./detail.js";
import { compareWithLabels, type Entry, toEntry } from "./entries.js";
import { TABLE_SCRIPT } from "./script.js";
import { DISAGREEMENTS } from "./stances.js";
import { TABLE_STYLE } from "./style.js";
import { chooseLayout, type Layout, renderRows, SampleBrowser } from "./table.js";

/** For the samples of one `report.html`. */
const MOST_BYTES = 12 * 2 ** 20;

/** Where a served page gets its rows. */
export interface LiveSamples {
  /** The run's address on the server. */
  base: string;
  /** Tells this run from a later one in the same folder. */
  stamp: string;
  layout: Layout;
  canBeLabelled: boolean;
}

export function samplesSection(summary: Summary, shown: Shown[], live?: LiveSamples): Block {
  const assets = { style: TABLE_STYLE, script: TABLE_SCRIPT, callsServer: live !== undefined };
  return component(<Samples summary={summary} shown={shown} live={live} />, assets);
}

function Samples(props: { summary: Summary; shown: Shown[]; live?: LiveSamples }): JSX.Element {
  const { summary, shown, live } = props;
  return (
    <section id="samples" data-base={live?.base} data-stamp={live?.stamp}>
      <h2>Samples</h2>
      {live?.canBeLabelled && (
        <p>
          <a href={`${live.base}/label`}>Label the samples, blind to their scores</a>
        </p>
      )}
      {live ? <SampleBrowser layout={live.layout} /> : <Embedded summary={summary} shown={shown} />}
    </section>
  );
}

/** Each sample waits in a template, which costs the browser no layout. */
function Embedded({ summary, shown }: { summary: Summary; shown: Shown[] }): JSX.Element {
  const metrics = Object.keys(summary.metrics);
  const kept = thoseThatFit(shown, metrics);
  const entries = kept.map(({ entry }) => entry);
  compareWithLabels(entries, summary);
  const layout = chooseLayout(entries, metrics);
  return (
    <>
      {kept.length < summary.samples && (
        <p class="notice warn">
          This file holds {kept.length} of the {formatCount(summary.samples)} samples:{" "}
          {layout.outcomes.includes("best") && "picks, "}
          {layout.outcomes.includes("unscored") && "unscored ones, "}
          {(layout.hasGrades || layout.outcomes.some((word) => DISAGREEMENTS.includes(word))) &&
            "disagreements, "}
          the lowest on {metrics[0]}
          {layout.models.length > 1 && ", with a share for each model"}. To search them all, run{" "}
          <code>assize view</code> on this folder.
        </p>
      )}
      <SampleBrowser layout={layout} />
      {kept.map(({ entry, detail }) => (
        <template
          key={entry.line}
          data-entry={JSON.stringify(entry)}
          dangerouslySetInnerHTML={{
            __html: `<table>${renderRows([entry], layout)}</table>${detail}`,
          }}
        />
      ))}
    </>
  );
}

/** The most telling get room first. They come back in input order. */
function thoseThatFit(shown: Shown[], metrics: string[]): { entry: Entry; detail: string }[] {
  const kept = [];
  let room = MOST_BYTES;
  for (const sample of shown.toSorted((a, b) => a.worth - b.worth)) {
    const entry = toEntry(sample.line, sample.result, sample.code, metrics);
    const detail = renderDetail(sample);
    const bytes = Buffer.byteLength(detail) + Buffer.byteLength(entry.text);
    if (bytes > room && room < MOST_BYTES / 2) break;
    if (bytes > room) continue;
    room -= bytes;
    kept.push({ entry, detail });
  }
  return kept.sort((a, b) => a.entry.line - b.entry.line);
}
