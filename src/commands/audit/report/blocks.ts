import { count, formatCount } from "../../../base/text.js";
import {
  type Block,
  type Content,
  fold,
  group,
  heading,
  list,
  note,
  only,
  section,
} from "../../../report/blocks.js";
import { runReport } from "../../../report/run.js";
import { limitLine } from "../../../report/run-wording.js";
import type { Table } from "../../../report/table.js";
import { strong } from "../../../report/text.js";
import { rankedScores } from "../findings.js";
import type { FindCode } from "../input/kept-code.js";
import type { AuditSummary, ScoreAudit } from "../summary.js";
import { disagreementBlocks } from "./disagreements.js";
import { calibrationChart, confusionTable } from "./plots.js";
import { ceilingTable, correctedTable, detailTables, formatShort } from "./statistics.js";
import { comparisonTable, effortTable, overviewTable, rankingTable, sliceTables } from "./tables.js";

/** The terminal has the findings, every score's main figures, and the best score's breakdowns. */
export function auditReport(summary: AuditSummary, findCode?: FindCode): Block[] {
  const { samples, label, gate, ceiling, findings, settings } = summary;
  const passing = label.pass_rate === null ? "" : `, of which ${Math.round(100 * label.pass_rate)}% pass`;
  return runReport(summary, {
    title: "Assize audit",
    about: `${count(samples, "sample")}, ${formatCount(label.n)} with a label in “${label.name}”${passing}`,
    gate: gate && describeGate(gate),
    body: [
      section("Can you trust it?", [
        list(findings, { hasLead: true }),
        overviewTable(summary),
        comparisonTable(summary),
        only("page", ceiling && orWhyNot(ceilingTable(ceiling))),
      ]),
      rankedScores(summary).map(([name, audit], at) =>
        section(undefined, [fold(strong(name), breakdowns(audit, label, findCode), { isOpen: at === 0 })], {
          subject: name,
        }),
      ),
    ],
    method: `Intervals are at 95%, from ${formatCount(settings.draws)} draws of whole tasks.`,
  });
}

function breakdowns(audit: ScoreAudit, label: AuditSummary["label"], findCode?: FindCode): Content[] {
  const { calibration, corrected, effort, ranking, slices = {}, disagreements } = audit;
  return [
    only("page", group("sides", calibrationChart(calibration), confusionTable(audit))),
    only("page", disagreementBlocks(disagreements, label, findCode)),
    corrected && orWhyNot(correctedTable(corrected)),
    effort && effortTable(effort),
    only("page", detailTables(audit).map(orWhyNot)),
    ranking && orWhyNot(rankingTable(ranking)),
    sliceTables(slices),
    only("terminal", disagreementBlocks(disagreements, label)),
  ];
}

/** Of a table with no rows, a page still has the note that says why. */
function orWhyNot(table: Table): Content {
  return table.rows.length > 0 ? table : table.note && only("page", heading(table.title), note(table.note));
}

function describeGate({ threshold, statistic, scores }: NonNullable<AuditSummary["gate"]>): string[] {
  return Object.entries(scores).map(([name, { value, passed }]) =>
    limitLine(
      passed,
      `the ${statistic === "auc" ? "AUC" : "Kendall's tau"} of ${name} is ${value === null ? "undefined" : `${formatShort(value)}, counting unscored samples as guesses`}`,
      threshold,
    ),
  );
}
