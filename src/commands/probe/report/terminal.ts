import { endingLines } from "../../../report/terminal-ending.js";
import { newTable } from "../../../report/terminal-table.js";
import { subjectsOf } from "../findings.js";
import type { Probed, ProbeSummary } from "../summary.js";
import {
  accuracyTable,
  describeNoise,
  describeProbed,
  describeProbeGate,
  describeVerdict,
  probeRows,
  rateParts,
  shiftParts,
  titleOf,
} from "./tables.js";

export function probeForTerminal(summary: ProbeSummary): string {
  const { gate, status } = summary;
  const lines = [
    `${status === "dry_run" ? "Dry run: " : ""}${describeProbed(summary)}`,
    ...subjectsOf(summary.metrics).flatMap(([name, probed]) => tablesOf(name, probed)),
    ...summary.findings,
    ...endingLines(summary, gate && describeProbeGate(gate)),
  ];
  return lines.join("\n");
}

function tablesOf(name: string, probed: Probed): string[] {
  const rows = probeRows(probed);
  const weighted = rows.some(({ own }) => own.expected_shift);
  const table = newTable(
    ["probe", "on"],
    ["n", "shift (95% interval)", ...(weighted ? ["expected"] : []), "flips", "repeat", "bias"],
  );
  for (const { probe, figures, group, own, isFirst } of rows)
    table.push([
      isFirst ? probe : "",
      group,
      own.n,
      shiftParts(own.shift).join(" ").trim(),
      ...(weighted ? [shiftParts(own.expected_shift)[0]] : []),
      rateParts(own.flip_rate)[0],
      describeNoise(own),
      isFirst ? describeVerdict(figures)[0] : "",
    ]);
  const accuracy = accuracyTable(probed);
  const gaps = newTable(accuracy.head.slice(0, 1), accuracy.head.slice(1));
  gaps.push(...accuracy.rows);
  return [
    titleOf(name, probed),
    table.toString(),
    ...(gaps.length > 0 ? [accuracy.title, gaps.toString()] : []),
  ];
}
