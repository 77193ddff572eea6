/** The summary as a comment on a pull request. */

import { count, formatCount } from "../../../base/text.js";
import type { Score } from "../../../records/score.js";
import { describeStop, describeUsage } from "../../../report/run-wording.js";
import {
  describeGate,
  formatInterval,
  formatScore,
  notesOn,
  rankedModels,
  scaleOf,
} from "../../../report/wording.js";
import type { MetricSummary, Summary } from "../../../runs/summary.js";
import { diffRows, formatChange, formatChangeInterval } from "../../diff/report/wording.js";
import { describeStandings } from "../report/overview/standings.js";
import { formatChance, notesOnPassAtK, passTable } from "../report/pass-wording.js";
import { notesOnRank } from "../report/rank-wording.js";
import { codeCell, codeSpan, prose } from "./markdown-text.js";
import { barOf, type Passes, standingOf } from "./standing.js";

/** GitHub takes 65,536 characters. The rest is left for what a workflow adds. */
const MOST_BYTES = 60_000;
const MOST_MODELS = 10;
const MOST_NOTES = 10;
const MOST_SAMPLES = 10;
const MOST_GATE_LINES = 30;

export function* markdownSummary(summary: Summary, results: Passes): Generator<string> {
  const metrics = Object.entries(summary.metrics);
  const head = blocks(opening(summary));
  let size = Buffer.byteLength(head);
  yield head;
  for (const [at, [name, metric]] of metrics.entries()) {
    const section = `\n${blocks([...figures(name, metric), changes(name, summary), ...samplesToRead(name, summary, results)])}`;
    size += Buffer.byteLength(section);
    if (size > MOST_BYTES) {
      yield `\n${count(metrics.length - at, "more metric")} did not fit. The run folder has all of them.\n`;
      return;
    }
    yield section;
  }
}

function opening(summary: Summary): string[] {
  const { gate, diff, stopped, nothing_scored, skipped, rank, warnings, samples, tasks, usage } = summary;
  const outcome =
    (stopped && "incomplete") ??
    (gate && `the gate ${gate.passed ? "passed" : "failed"}`) ??
    (nothing_scored && "nothing was scored");
  const cost = usage.calls + usage.cached > 0 ? ` ${describeUsage(summary)}` : "";
  return [
    outcome ? `## Assize: ${outcome}` : "## Assize",
    `${count(samples, "sample")} of ${count(tasks, "task")}.${cost}`,
    list([
      ...(stopped ? [describeStop(stopped)] : []),
      ...(nothing_scored ? [nothing_scored] : []),
      ...(gate ? describeGate(gate, summary).slice(0, MOST_GATE_LINES) : []),
      ...(diff?.notes.slice(0, MOST_GATE_LINES) ?? []),
      ...(skipped.length > 0 ? [`Skipped: ${count(skipped.length, "bad row")}.`] : []),
      ...(rank ? notesOnRank(rank) : []),
      ...warnings.slice(0, MOST_NOTES).map((warning) => `Warning: ${warning}`),
    ]),
  ];
}

function figures(name: string, metric: MetricSummary): string[] {
  const models = rankedModels(metric);
  const rows = models
    .slice(0, MOST_MODELS)
    .map(([model, stats]) => [
      codeCell(model),
      formatScore(stats.mean, metric),
      formatInterval(stats, metric),
      formatCount(stats.n),
      formatCount(stats.unscored),
    ]);
  const notes = [
    ...(metric.ranking ? [describeStandings(name, metric).join(" ").trim()] : []),
    ...(models.length > MOST_MODELS
      ? [`These are the first ${MOST_MODELS} of ${models.length} models.`]
      : []),
    ...notesOn(metric),
    ...notesOnPassAtK(metric, MOST_MODELS),
  ];
  return [
    `### ${codeSpan(name)}${metric.scale ? ` (${scaleOf(metric)})` : ""}`,
    table(["Model", "Mean", "95% interval", "n", "Unscored"], rows),
    passAtK(metric),
    list(notes.slice(0, MOST_NOTES)),
  ];
}

function changes(name: string, { diff }: Summary): string {
  const rows = (diff ? diffRows(diff) : []).filter(({ metric }) => metric === name);
  if (rows.length === 0) return "";
  return table(
    ["Against the baseline", "Before", "After", "Change", "95% interval", "Verdict"],
    rows.map((row) => [
      codeCell(row.model ?? name),
      ...[row.before, row.after].map((value) => formatScore(value, row)),
      formatChange(row.change.mean),
      formatChangeInterval(row.change),
      row.verdict,
    ]),
  );
}

function passAtK(metric: MetricSummary): string {
  const { columns, rows } = passTable(metric, MOST_MODELS);
  if (columns.length === 0) return "";
  return table(
    ["Model and tests", ...columns.map((name) => prose(name))],
    rows.map(({ model, suites, passAtK: chances }) => [
      `${codeCell(model)} ${prose(suites)}`,
      ...columns.map((name) => Object.values(formatChance(chances[name])).join(" ").trim()),
    ]),
  );
}

/** The lowest scores that miss the bar, and the first samples with no verdict. */
function samplesToRead(name: string, summary: Summary, results: Passes): string[] {
  const bar = barOf(summary, name);
  const lowest: { value: number; line: string }[] = [];
  const unscored: string[] = [];
  const totals = { passed: 0, low: 0, "no verdict": 0 };
  for (const { id, model, scores } of results()) {
    const standing = standingOf(scores[name] as Score, bar);
    const line = (mark: string): string =>
      `- ${codeSpan(id)} by ${codeSpan(model)}, ${mark}${standing.reason && `: ${codeSpan(standing.reason, 300)}`}`;
    totals[standing.kind]++;
    if (standing.kind === "no verdict") {
      if (unscored.length < MOST_SAMPLES) unscored.push(line(prose(standing.cause, 40)));
    } else if (standing.kind === "low" && standing.value < (lowest[MOST_SAMPLES - 1]?.value ?? Infinity)) {
      lowest.push({ value: standing.value, line: line(`**${Number(standing.value.toFixed(3))}**`) });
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

function folded(which: string, total: number, lines: string[]): string {
  if (total === 0) return "";
  const title = `${count(total, "sample")} ${which}${total > lines.length ? ` (${lines.length} shown)` : ""}`;
  return `<details><summary>${title}</summary>\n\n${lines.join("\n")}\n\n</details>`;
}

function table(head: string[], rows: string[][]): string {
  const rule = head.map((_, at) => (at === 0 ? ":--" : "--:"));
  return [head, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function list(sentences: string[]): string {
  return sentences.map((sentence) => `- ${prose(sentence)}`).join("\n");
}

function blocks(parts: string[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
