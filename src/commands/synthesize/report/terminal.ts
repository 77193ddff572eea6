import { count, shorten } from "../../../base/text.js";
import { endingLines } from "../../../report/terminal-ending.js";
import { tableText } from "../../../report/terminal-table.js";
import type { SynthesisSummary } from "../summary.js";
import {
  balanceTable,
  describeCalibration,
  describeDiscards,
  describeRules,
  describeShortfall,
  describeSynthesis,
  ON_THE_LABELS,
} from "./wording.js";

const MOST_LEFT_OUT = 10;

export function synthesisForTerminal(summary: SynthesisSummary): string {
  const { seeds, status } = summary;
  const discards = describeDiscards(summary.rules);
  const lines = [
    describeSynthesis(summary),
    ...(summary.programs > 0
      ? [
          tableText(balanceTable(summary)),
          ON_THE_LABELS,
          describeRules(summary),
          describeCalibration(summary),
        ]
      : []),
    discards && `Steps thrown away: ${discards}.`,
    ...leftOutLines(seeds.left_out),
    ...describeShortfall(summary).map((line) => `Shortfall: ${line}`),
    ...endingLines(summary),
    status === "dry_run" &&
      summary.model &&
      "That is the least: leading steps, and steps that are thrown away, take more calls.",
  ];
  return lines.filter(Boolean).join("\n");
}

function leftOutLines(leftOut: SynthesisSummary["seeds"]["left_out"]): string[] {
  if (leftOut.length === 0) return [];
  const listed = leftOut.slice(0, MOST_LEFT_OUT);
  return [
    `Left out ${count(leftOut.length, "seed")}:`,
    ...listed.map(({ id, reason }) => `  ${shorten(`${id}: ${reason}`.replace(/\s+/g, " "), 200)}`),
    ...(leftOut.length > listed.length ? ["  The rest are listed in summary.json."] : []),
  ];
}
