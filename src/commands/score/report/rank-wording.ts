/** What the terminal and the page say of the picks of `rank`. */

import { count } from "../../../base/text.js";
import type { Doubt } from "../../../records/score.js";
import { formatPercent, formatRange } from "../../../report/text-table.js";
import type { PickQuality, RankSummary } from "../../../runs/picks.js";
import type { Statistic } from "../../../stats/bootstrap.js";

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

export const DOUBTS: Record<Doubt["cause"], string> = {
  unscored: "cannot tell: no score",
  not_run: "another might be better",
  all_wrong: "all are wrong",
  tied: "cannot tell: a tie",
};

export function notesOnRank({ tied, unscored, not_run, all_wrong }: RankSummary): string[] {
  const notes: [tasks: number, words: string][] = [
    [unscored, "the pick has no score, so rank cannot tell whether it is the best"],
    [not_run, "a sample could not be run or scored, so another might be better than the pick"],
    [all_wrong, "every sample is proved wrong, the pick too"],
    [tied, "the best samples tie, so rank cannot tell them apart, and the first is the pick"],
  ];
  return notes
    .filter(([tasks]) => tasks > 0)
    .map(([tasks, words]) => `In ${count(tasks, "task")}, ${words}.`);
}
