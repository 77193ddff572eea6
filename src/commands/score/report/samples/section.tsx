/** The table, in the report of any command that has one. */
import type { JSX } from "preact";
import { capitalised, count } from "../../../../base/text.js";
import { type Block, component } from "../../../../report/blocks.js";
import { PageText } from "../../../../report/page/text.js";
import { joined, link } from "../../../../report/text.js";
import type { Summary } from "../../../../runs/summary.js";
import type { Shown } from "../shown-samples.js";
import { outcomeAddress } from "./address.js";
import { renderDetail } from "./detail.js";
import { compareWithLabels, type Entry, toEntry } from "./entries.js";
import type { Shape } from "./listing.js";
import { scoreListing } from "./score-listing.js";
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
  /** Not all rows have been read. The page asks for itself again, and takes in what was missing. */
  isEarly: boolean;
  layout: Layout;
  canBeLabelled: boolean;
}

export interface Embeddable {
  entry: Entry;
  detail: string;
}

/** The rows for a page that has no server. */
interface Embedding {
  /** The most telling first. They are taken while there is room. */
  rows(): Iterable<Embeddable>;
  total: number;
  /** Which rows those are, if they are not all. */
  describeChoice(layout: Layout): string;
}

export function tableSection(shape: Shape, source: LiveSamples | Embedding): Block {
  const live = "base" in source ? source : undefined;
  const element = (
    <section
      id="samples"
      data-noun={shape.noun}
      data-base={live?.base}
      data-stamp={live?.stamp}
      data-early={live?.isEarly ? "yes" : undefined}
    >
      <h2>{capitalised(shape.noun)}s</h2>
      {live?.canBeLabelled && (
        <p>
          <a href={`${live.base}/label`}>Label the samples, blind to their scores</a>
        </p>
      )}
      {"base" in source ? <Browser layout={source.layout} /> : <Embedded shape={shape} {...source} />}
    </section>
  );
  return component(element, { style: TABLE_STYLE, script: TABLE_SCRIPT, callsServer: live !== undefined });
}

/** That of `score`. */
export function samplesSection(summary: Summary, shown: Shown[], live?: LiveSamples): Block {
  const metrics = Object.keys(summary.metrics);
  function* rows(): Generator<Embeddable> {
    for (const sample of shown.toSorted((a, b) => a.worth - b.worth))
      yield {
        entry: toEntry(sample.line, sample.result, sample.code, metrics),
        detail: renderDetail(sample),
      };
  }
  const describeChoice = ({ outcomes, hasGrades, models }: Layout): string =>
    [
      outcomes.includes("best") && "picks",
      outcomes.includes("unscored") && "unscored ones",
      (hasGrades || outcomes.some((word) => DISAGREEMENTS.includes(word))) && "disagreements",
      `the lowest on ${metrics[0]}`,
      models.length > 1 && "with a share for each model",
    ]
      .filter(Boolean)
      .join(", ");
  return tableSection(scoreListing(summary), live ?? { rows, total: summary.samples, describeChoice });
}

function Browser({ layout }: { layout: Layout }): JSX.Element {
  const links = layout.telling.map((outcome) => link(outcome, outcomeAddress(outcome)));
  return (
    <>
      {links.length > 0 && (
        <p>
          <PageText text={["Show only: ", joined(links, " · ")]} />
        </p>
      )}
      <SampleBrowser layout={layout} />
    </>
  );
}

/** Each sample waits in a template, which costs the browser no layout. */
function Embedded({ shape, rows, total, describeChoice }: Embedding & { shape: Shape }): JSX.Element {
  const kept = thoseThatFit(rows());
  const entries = kept.map(({ entry }) => entry);
  compareWithLabels(entries, shape.heads);
  const layout = chooseLayout(entries, shape);
  return (
    <>
      {kept.length < total && (
        <p class="notice warn">
          This file holds {kept.length} of the {count(total, shape.noun)}: {describeChoice(layout)}. To search
          them all, run <code>assize view</code> on this folder.
        </p>
      )}
      <Browser layout={layout} />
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

/** They come back in input order. */
function thoseThatFit(rows: Iterable<Embeddable>): Embeddable[] {
  const kept = [];
  let room = MOST_BYTES;
  for (const { entry, detail } of rows) {
    const bytes = Buffer.byteLength(detail) + Buffer.byteLength(entry.text);
    if (bytes > room && room < MOST_BYTES / 2) break;
    if (bytes > room) continue;
    room -= bytes;
    kept.push({ entry, detail });
  }
  return kept.sort((a, b) => a.entry.line - b.entry.line);
}
