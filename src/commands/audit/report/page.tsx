import type { JSX } from "preact";
import { count, formatCount } from "../../../base/text.js";
import { htmlDocument } from "../../../report/document.js";
import { Figures, Findings, Notices, SkippedRows } from "../../../report/page-parts.js";
import { rankedScores } from "../findings.js";
import type { AuditSummary, ScoreAudit } from "../summary.js";
import { effortTables } from "./effort-tables.js";
import { CalibrationPlot, ConfusionTable } from "./plots.js";
import {
  ceilingTable,
  comparisonTable,
  correctedTable,
  describeAuditGate,
  detailTables,
  disagreementTable,
  groupTables,
  overviewTable,
} from "./tables.js";

export function auditPage(summary: AuditSummary): string {
  const { label, gate, ceiling, comparisons } = summary;
  return htmlDocument(
    "Assize audit",
    <main>
      <h1>Assize audit</h1>
      <p class="soft">
        {count(summary.samples, "sample")}, {formatCount(label.n)} with a label in “{label.name}”
        {label.pass_rate !== null && `, of which ${Math.round(100 * label.pass_rate)}% pass`}
      </p>
      <Notices run={summary} gateLines={gate && describeAuditGate(gate)} />
      <section>
        <h2>Can you trust it?</h2>
        <Findings findings={summary.findings} />
        <Figures {...overviewTable(summary)} />
        {comparisons.length > 0 && <Figures {...comparisonTable(summary)} />}
        {ceiling && <Figures {...ceilingTable(ceiling)} />}
      </section>
      {rankedScores(summary).map(([name, audit], at) => (
        <ScoreSection key={name} name={name} audit={audit} isOpen={at === 0} />
      ))}
      <SkippedRows skipped={summary.skipped} />
      <p class="soft">
        Intervals are at 95%, from {formatCount(summary.settings.draws)} draws of whole tasks. Assize{" "}
        {summary.assize_version}
      </p>
    </main>,
  );
}

function ScoreSection({
  name,
  audit,
  isOpen,
}: {
  name: string;
  audit: ScoreAudit;
  isOpen: boolean;
}): JSX.Element {
  const tables = [
    ...(audit.corrected ? [correctedTable(audit.corrected)] : []),
    ...effortTables(audit),
    ...detailTables(audit),
    ...groupTables(audit),
    disagreementTable(audit.disagreements),
  ];
  return (
    <section>
      <details open={isOpen}>
        <summary>
          <h2>{name}</h2>
        </summary>
        <div class="plots">
          <CalibrationPlot {...audit.calibration} />
          <ConfusionTable confusion={audit.confusion} agreement_on={audit.agreement_on} />
        </div>
        {tables
          .filter(({ rows, note }) => rows.length > 0 || note)
          .map((table) => (
            <Figures key={table.title} {...table} />
          ))}
      </details>
    </section>
  );
}
