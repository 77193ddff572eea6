import type { JSX } from "preact";
import { htmlDocument } from "../../../report/document.js";
import { Figures, Findings, Notices, PageTop, SkippedRows } from "../../../report/page-parts.js";
import type { Example } from "../examples.js";
import { subjectsOf } from "../findings.js";
import type { Probed, ProbeSummary } from "../summary.js";
import { FooledSection } from "./examples.js";
import { ShiftTable } from "./plot.js";
import { accuracyTable, describeProbed, describeProbeGate, editsTable, titleOf } from "./tables.js";

const TITLE = "Assize probe";

export function probePage(summary: ProbeSummary, examples: Example[]): string {
  const { gate } = summary;
  return htmlDocument(
    TITLE,
    <main>
      <PageTop title={TITLE} about={describeProbed(summary).replace(/\.$/, "")} run={summary} />
      <Notices run={summary} gateLines={gate && describeProbeGate(gate)} />
      <section>
        <h2>What moves it?</h2>
        <Findings findings={summary.findings} />
      </section>
      {subjectsOf(summary.metrics).map(([name, probed]) => (
        <ShiftSection key={name} name={name} probed={probed} />
      ))}
      <FooledSection examples={examples} summary={summary} />
      <section>
        <h2>The edits</h2>
        <Figures {...editsTable(summary)} />
      </section>
      <SkippedRows skipped={summary.skipped} />
      <p class="soft">
        Intervals are at 95%, from draws of whole tasks. Each p is corrected by Holm's method. Assize{" "}
        {summary.assize_version}
      </p>
    </main>,
  );
}

function ShiftSection({ name, probed }: { name: string; probed: Probed }): JSX.Element {
  const accuracy = accuracyTable(probed);
  return (
    <section>
      <h2>{titleOf(name, probed)}</h2>
      <ShiftTable probed={probed} />
      {accuracy.rows.length > 0 && <Figures {...accuracy} />}
    </section>
  );
}
