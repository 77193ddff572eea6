/** The page of a large run while its samples are still being read. It says only what the summary alone can. */
import { type Block, notice, section } from "../../report/blocks.js";
import { runReport } from "../../report/run.js";
import { describeSize } from "../../report/run-wording.js";
import type { Summary } from "../../runs/summary.js";
import { meansTable } from "../score/report/means-table.js";
import { MOST_IN_ANSWER } from "../score/report/overview/answer-section.js";
import { describeGate } from "../score/report/wording.js";

export function earlyReport(summary: Summary, table: Block): Block[] {
  const means = Object.entries(summary.metrics).map(([name, stored]) => {
    // The summary of an earlier version does not say in which order its models stand.
    const isOrdered = stored.ranking || Object.keys(stored.models).length < 2;
    const metric = isOrdered ? stored : { ...stored, models: { "all models": stored } };
    return section(name, [meansTable([{ name, metric }], { most: MOST_IN_ANSWER })]);
  });
  return runReport(summary, {
    title: "Assize report",
    about: describeSize(summary),
    gate: summary.gate && describeGate(summary.gate, summary),
    body: [
      notice("The samples are still being read. The rest of the report and more filters will appear here."),
      means,
    ],
    appendix: table,
    method: "Means leave unscored samples out.",
  });
}
