/** The summary as a comment on a pull request. */

import { count } from "../../../base/text.js";
import type { Score } from "../../../records/score.js";
import {
  type Block,
  blocks,
  type Content,
  fold,
  list,
  section,
  sentence,
  title,
} from "../../../report/blocks.js";
import { renderMarkdown } from "../../../report/markdown.js";
import { describeSize, describeStop, describeUsage } from "../../../report/run-wording.js";
import { named, quoted, strong, type Text } from "../../../report/text.js";
import type { MetricSummary, Summary } from "../../../runs/summary.js";
import { rounded } from "../../../stats/describe.js";
import { changesTable } from "../../diff/report/section.js";
import { diffRows } from "../../diff/report/wording.js";
import { meansTable } from "../report/means-table.js";
import { describeStandings } from "../report/overview/standings.js";
import { notesOnPassAtK, passAtKTable } from "../report/pass-tables.js";
import { notesOnRank, picksTable, type ShownPick } from "../report/picks.js";
import { describeGate, describeScale, notesOn } from "../report/wording.js";
import { findBar, holdAgainstBar, type Passes } from "./standing.js";

/** GitHub takes 65,536 characters. The rest is left for what a workflow adds. */
export const MOST_BYTES = 60_000;
const MOST_MODELS = 10;
const MOST_NOTES = 10;
const MOST_SAMPLES = 10;
const MOST_PICKS = 20;
const BYTES_FOR_PICKS = 15_000;
const MOST_GATE_LINES = 30;

export function* markdownSummary(summary: Summary, results: Passes): Generator<string> {
  // Averages and picks of a half-answered batch would mislead.
  const isPending = summary.stopped?.cause === "pending";
  const metrics = isPending ? [] : Object.entries(summary.metrics);
  const head = renderMarkdown(blocks(opening(summary), !isPending && picks(summary, results)));
  let size = Buffer.byteLength(head);
  yield head;
  for (const [at, [name, metric]] of metrics.entries()) {
    const text = `\n${renderMarkdown(blocks(figures(name, metric, summary), samplesToRead(name, summary, results)))}`;
    size += Buffer.byteLength(text);
    if (size > MOST_BYTES) {
      yield `\n${count(metrics.length - at, "more metric")} did not fit. The run folder has all of them.\n`;
      return;
    }
    yield text;
  }
}

function opening(summary: Summary): Block[] {
  const { gate, diff, stopped, nothing_scored, skipped, rank, warnings, usage } = summary;
  const outcome =
    (stopped && "incomplete") ??
    (gate && `the gate ${gate.passed ? "passed" : "failed"}`) ??
    (nothing_scored && "nothing was scored");
  const cost = usage.calls + usage.cached > 0 ? ` ${describeUsage(summary)}` : "";
  return [
    title(outcome ? `Assize: ${outcome}` : "Assize"),
    sentence(`${describeSize(summary)}.${cost}`),
    list([
      stopped && describeStop(stopped),
      nothing_scored,
      ...(gate && stopped?.cause !== "pending" ? describeGate(gate, summary).slice(0, MOST_GATE_LINES) : []),
      ...(diff?.notes.slice(0, MOST_GATE_LINES) ?? []),
      skipped.length > 0 && `Skipped: ${count(skipped.length, "bad row")}.`,
      ...(rank ? notesOnRank(rank) : []),
      ...warnings.slice(0, MOST_NOTES).map((warning) => `Warning: ${warning}`),
    ]),
  ];
}

function picks({ rank, tasks }: Summary, results: Passes): Content {
  if (!rank) return undefined;
  const [found, models]: [ShownPick[], Set<string>] = [[], new Set()];
  let [line, room] = [0, BYTES_FOR_PICKS];
  for (const result of results()) {
    line++;
    if (models.size < 2) models.add(result.model);
    if (!result.best || found.length === MOST_PICKS || room < 0) continue;
    // A cell is one line here, so it says what decided, and little more.
    const decided = result.decided && { reason: result.decided.reason.split("\n", 2).join("\n") };
    const pick = { result: { ...result, decided }, line };
    found.push(pick);
    room -= Buffer.byteLength(renderMarkdown([picksTable([pick], 1, true)]));
  }
  return section(`Picks, by ${rank.by.join(", then ")}`, [picksTable(found, tasks, models.size > 1)]);
}

function figures(name: string, metric: MetricSummary, { diff }: Summary): Block {
  const notes = [
    ...(metric.ranking ? [describeStandings(name, metric).join(" ")] : []),
    ...notesOn(metric),
    ...notesOnPassAtK(metric, MOST_MODELS),
  ];
  return section(
    [named(name), metric.scale && ` (${describeScale(metric)})`],
    [
      meansTable([{ name, metric }], { most: MOST_MODELS }),
      passAtKTable(metric, MOST_MODELS),
      list(notes.slice(0, MOST_NOTES)),
      diff && {
        ...changesTable(diffRows(diff).filter((row) => row.metric === name)),
        title: "Against the baseline",
      },
    ],
  );
}

/** The lowest scores that miss the bar, and the first samples with no verdict. */
function samplesToRead(name: string, summary: Summary, results: Passes): Content {
  const bar = findBar(summary, name);
  const lowest: { value: number; line: Text }[] = [];
  const unscored: Text[] = [];
  const totals = { passed: 0, low: 0, "no verdict": 0 };
  for (const { id, model, scores } of results()) {
    const standing = holdAgainstBar(scores[name] as Score, bar);
    const line = (mark: Text): Text => [
      named(id),
      " by ",
      named(model),
      ", ",
      mark,
      standing.reason && [": ", quoted(standing.reason)],
    ];
    totals[standing.kind]++;
    if (standing.kind === "no verdict") {
      if (unscored.length < MOST_SAMPLES) unscored.push(line(standing.cause));
    } else if (standing.kind === "low" && standing.value < (lowest[MOST_SAMPLES - 1]?.value ?? Infinity)) {
      lowest.push({ value: standing.value, line: line(strong(String(rounded(standing.value, 3)))) });
      lowest.sort((a, b) => a.value - b.value).splice(MOST_SAMPLES);
    }
  }
  return [
    folded(
      `with a low score, where it must be ${bar.wording}`,
      totals.low,
      lowest.map(({ line }) => line),
    ),
    folded("with no verdict", totals["no verdict"], unscored),
  ];
}

function folded(which: string, total: number, lines: Text[]): Content {
  const shown = total > lines.length ? ` (${lines.length} shown)` : "";
  return total > 0 && fold(`${count(total, "sample")} ${which}${shown}`, [list(lines)]);
}
