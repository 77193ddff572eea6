import { skippedLines } from "../../../report/terminal-ending.js";
import { tableText } from "../../../report/terminal-table.js";
import { rankedScores } from "../findings.js";
import type { AuditSummary, ScoreAudit } from "../summary.js";
import { effortTables } from "./effort-tables.js";
import {
  comparisonTable,
  correctedTable,
  describeAuditGate,
  disagreementTable,
  groupTables,
  overviewTable,
} from "./tables.js";

const DISAGREEMENTS_EACH_WAY = 3;

/** The findings, every score's main figures, and the best score's breakdowns. The page has the rest. */
export function auditForTerminal(summary: AuditSummary): string {
  const [name, best] = rankedScores(summary)[0] as [string, ScoreAudit];
  const { disagreements, corrected } = best;
  const few = disagreements.filter(
    (_, at) =>
      at < DISAGREEMENTS_EACH_WAY ||
      at >= Math.max(DISAGREEMENTS_EACH_WAY, disagreements.length - DISAGREEMENTS_EACH_WAY),
  );
  const rates = corrected && correctedTable(corrected);
  const withoutMeanings = rates
    ? [{ ...rates, head: rates.head.slice(0, 2), rows: rates.rows.map((row) => row.slice(0, 2)) }]
    : [];
  const ofBest = [
    ...withoutMeanings,
    ...effortTables(best),
    ...groupTables(best),
    disagreementTable(few),
  ].map((table) => ({
    ...table,
    title: `${name}: ${table.title}`,
  }));
  const tables = [overviewTable(summary), comparisonTable(summary), ...ofBest].filter(
    ({ rows }) => rows.length > 0,
  );
  const closing = [
    ...skippedLines(summary.skipped),
    ...(summary.gate ? describeAuditGate(summary.gate) : []),
    ...(summary.nothing_scored ? [summary.nothing_scored] : []),
  ];
  return [summary.findings.join("\n"), ...tables.map(tableText), closing.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
