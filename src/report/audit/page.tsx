import type { JSX } from "preact";
import { rankedScores } from "../../audit/findings.js";
import type { AuditSummary, ScoreAudit } from "../../audit/summary.js";
import { count } from "../../base/text.js";
import { htmlDocument, SkippedRows, Warnings } from "../document.js";
import { effortTables } from "../effort-tables.js";
import type { TextTable } from "../text-table.js";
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
        {count(summary.samples, "sample")}, {label.n.toLocaleString("en-US")} with a label in “{label.name}”
        {label.pass_rate !== null && `, of which ${Math.round(100 * label.pass_rate)}% pass`}
      </p>
      {gate && <p class={gate.passed ? "notice good" : "notice bad"}>{describeAuditGate(gate).join(" ")}</p>}
      <Warnings warnings={summary.warnings} />
      <section>
        <h2>Can you trust it?</h2>
        <ul class="findings">
          {summary.findings.map((finding) => (
            <li key={finding}>{finding}</li>
          ))}
        </ul>
        <Figures {...overviewTable(summary)} />
        {comparisons.length > 0 && <Figures {...comparisonTable(summary)} />}
        {ceiling && <Figures {...ceilingTable(ceiling)} />}
      </section>
      {rankedScores(summary).map(([name, audit], at) => (
        <ScoreSection key={name} name={name} audit={audit} isOpen={at === 0} />
      ))}
      <SkippedRows skipped={summary.skipped} />
      <p class="soft">
        Intervals are at 95%, from {summary.settings.draws.toLocaleString("en-US")} draws of whole tasks.
        Assize {summary.assize_version}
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

export function Figures({ title, head, rows, note }: TextTable): JSX.Element {
  const classOf = (column: number): string | undefined =>
    /Meaning|reason|Result/.test(head[column] ?? "") && column > 0 ? "words" : undefined;
  return (
    <div class="scroll">
      <h3>{title}</h3>
      {rows.length > 0 && (
        <table class={head[0] === "Statistic" ? "explained" : undefined}>
          <thead>
            <tr>
              {head.map((text, column) => (
                <th key={text} class={classOf(column)}>
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([first, ...rest]) => (
              <tr key={first}>
                <th scope="row">{first}</th>
                {rest.map((text, column) => (
                  <td
                    key={head[column + 1]}
                    class={classOf(column + 1) ?? (text.includes(" to ") ? "interval" : undefined)}
                  >
                    {text}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {note && <p class="note prose">{note}</p>}
    </div>
  );
}
