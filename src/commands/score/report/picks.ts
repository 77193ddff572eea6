/** The picks of `rank`. */
import { count, shorten } from "../../../base/text.js";
import type { Doubt } from "../../../records/score.js";
import { type Block, note, section, withLead } from "../../../report/blocks.js";
import { formatInterval, formatPercent, formatValue } from "../../../report/figures.js";
import { column, type Table, table } from "../../../report/table.js";
import { named, soft, strong, toned } from "../../../report/text.js";
import type { PickQuality, RankSummary } from "../../../runs/picks.js";
import type { Shown } from "./shown-samples.js";

const MOST_PICKS = 50;
const DOUBTS: Record<Doubt["cause"], string> = {
  unscored: "cannot tell: no score",
  not_run: "another might be better",
  all_wrong: "all are wrong",
  tied: "cannot tell: a tie",
};

export function picksSection(rank: RankSummary, shown: Shown[], tasks: number): Block {
  const picks = shown.flatMap(({ result }) => (result.best ? [result] : [])).slice(0, MOST_PICKS);
  const [first = ""] = rank.by;
  return section(
    ["Picks ", soft(`by ${rank.by.join(", then ")}`)],
    [
      withLead(
        rank.labels && qualityTable(rank.labels),
        table(
          picks,
          [
            column("best sample", ({ id }) => shorten(id, 80)),
            column("model", ({ model }) => shorten(model, 40), { holds: "names" }),
            picks.some(({ doubt }) => doubt) &&
              column("doubt", ({ doubt }) => doubt && DOUBTS[doubt.cause], {
                holds: "names",
                only: "terminal",
              }),
            ...rank.by.map((name) =>
              column<Shown["result"]>(named(name), ({ scores }) =>
                strong(scores[name]?.value?.toFixed(3) ?? "unscored"),
              ),
            ),
            column(
              "reason",
              ({ doubt, scores }) => [
                doubt && toned(`${doubt.reason} `, "warn"),
                shorten(scores[first]?.reason ?? "", 300),
              ],
              { holds: "words", only: "page" },
            ),
          ],
          { note: picks.length < tasks && 'The other picks have "best": true in results.jsonl.' },
        ),
      ),
      notesOnRank(rank).map(note),
    ],
  );
}

function qualityTable({ pass_fail, tasks, random, picked, best_possible, gap_closed }: PickQuality): Table {
  const ofLabel = pass_fail ? formatPercent : (value: number): string => value.toFixed(2);
  return table(
    [
      { name: "a random pick", ...random, format: ofLabel },
      { name: "these picks", ...picked, format: ofLabel },
      { name: "the best possible pick", ...best_possible, format: ofLabel },
      { name: "share of the gap closed", ...gap_closed, format: formatPercent },
    ],
    [
      column(`by the labels of ${count(tasks, "task")}`, ({ name }) => name),
      column(pass_fail ? "pass rate" : "mean label", ({ value, format }) =>
        strong(formatValue(value, format)),
      ),
      column("95% interval", (row) => formatInterval(row, row.format)),
    ],
  );
}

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
