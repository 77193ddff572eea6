/** The picks of `rank`. */

import { count, shorten } from "../../../base/text.js";
import { isMadeUpTaskId } from "../../../records/sample.js";
import { type Block, note, only, section, sentence, withLead } from "../../../report/blocks.js";
import { formatInterval, formatPercent, formatValue } from "../../../report/figures.js";
import { column, intervalColumn, type Table, table } from "../../../report/table.js";
import { link, named, soft, strong, type Text } from "../../../report/text.js";
import type { PickQuality, RankSummary } from "../../../runs/picks.js";
import { sampleAddress } from "./samples/address.js";
import { whyPicked } from "./samples/why-picked.js";
import type { Shown } from "./shown-samples.js";

const MOST_PICKS = 50;

/** A result with `best`, and its place. */
export type ShownPick = Pick<Shown, "result" | "line" | "problem">;

export function picksSection(rank: RankSummary, shown: Shown[], tasks: number): Block {
  const picks = shown.filter(({ result }) => result.best).slice(0, MOST_PICKS);
  const hasModels = new Set(shown.map(({ result }) => result.model)).size > 1;
  const sole = tasks === 1 && picks[0]?.result;
  const name = sole
    ? `The pick is ${shorten(sole.id, 80)}${hasModels ? ` by ${shorten(sole.model, 200)}` : ""}`
    : "Picks";
  const order = `${sole ? "on" : "by"} ${rank.by.join(", then ")}`;
  return section(
    [`${name} `, soft(order)],
    [
      only("terminal", sentence(`\n${name}, ${order}`)),
      withLead(rank.labels && qualityTable(rank.labels), picksTable(picks, tasks, hasModels)),
      tasks > 1 && notesOnRank(rank).map(note),
    ],
  );
}

export function picksTable(picks: ShownPick[], tasks: number, hasModels: boolean): Table {
  const elsewhere = 'The other picks have "best": true in results.jsonl.';
  const rest: Text = [
    { text: "The table of samples has the other picks, under the outcome “best”.", only: "page" },
    { text: elsewhere, only: "terminal" },
    { text: elsewhere, only: "markdown" },
  ];
  return table(
    picks,
    [
      column("task", nameTask),
      column("best sample", ({ result, line }) => link(shorten(result.id, 80), sampleAddress(line)), {
        holds: "names",
      }),
      hasModels && column("model", ({ result }) => named(result.model), { holds: "names" }),
      column("why", ({ result }) => whyPicked(result), { holds: "words" }),
    ],
    { note: picks.length < tasks && rest },
  );
}

function nameTask({ result: { task_id }, problem }: ShownPick): string {
  return shorten(isMadeUpTaskId(task_id) && problem ? problem.trim().replace(/\s+/g, " ") : task_id, 80);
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
      intervalColumn((row) => formatInterval(row, row.format)),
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
