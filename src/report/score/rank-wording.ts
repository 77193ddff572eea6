/** What the terminal and the page say of the picks of `rank`. */

import { count } from "../../base/text.js";
import type { PickQuality, RankSummary } from "../../runs/picks.js";
import type { Statistic } from "../../stats/bootstrap.js";
import { formatPercent, formatRange } from "../text-table.js";

export interface QualityTable {
  head: [string, string, string];
  rows: [string, string, string][];
}

export function qualityTable(quality: PickQuality): QualityTable {
  const ofLabel = quality.pass_fail ? formatPercent : (value: number): string => value.toFixed(2);
  const row = (name: string, figure: Statistic, format = ofLabel): [string, string, string] => [
    name,
    figure.value === null ? "–" : format(figure.value),
    formatRange(figure, format),
  ];
  return {
    head: [
      `by the labels of ${count(quality.tasks, "task")}`,
      quality.pass_fail ? "pass rate" : "mean label",
      "95% interval",
    ],
    rows: [
      row("a random pick", quality.random),
      row("these picks", quality.picked),
      row("the best possible pick", quality.best_possible),
      row("share of the gap closed", quality.gap_closed, formatPercent),
    ],
  };
}

export function notesOnRank({ tied, unscored }: RankSummary): string[] {
  return [
    tied > 0 && `In ${count(tied, "task")}, several samples are equally good, and the first is the pick.`,
    unscored > 0 && `In ${count(unscored, "task")}, no sample has a score, and the first is the pick.`,
  ].filter((note) => note !== false);
}
