import { groupBy } from "../../../base/group-by.js";
import { printable } from "../../../base/printable.js";
import { count, shorten } from "../../../base/text.js";
import { isChecked } from "../../../records/check.js";
import type { Score } from "../../../records/score.js";
import { endingLines } from "../../../report/terminal-ending.js";
import { cell, newTable } from "../../../report/terminal-table.js";
import {
  describeGate,
  describeStage,
  formatInterval,
  formatScore,
  notesOn,
  partsOf,
  rankedModels,
  scaleOf,
} from "../../../report/wording.js";
import { OUTCOMES } from "../../../runs/pass-tally.js";
import type { RankSummary } from "../../../runs/picks.js";
import type { MetricSummary, PairsSummary, Summary } from "../../../runs/summary.js";
import type { Stats } from "../../../runs/tally.js";
import { diffLines } from "../../diff/report/terminal.js";
import { type CheckTable, checkTables, notesOnChecks } from "./check-wording.js";
import { describeStandings } from "./overview/standings.js";
import { describePairs, pairRows } from "./pairs-wording.js";
import { formatChance, formatPassedTests, notesOnPassAtK, passTable } from "./pass-wording.js";
import { DOUBTS, notesOnRank, qualityTable } from "./rank-wording.js";
import { separationTable } from "./separation-wording.js";
import type { Shown } from "./shown-samples.js";

const MOST_MODELS = 30;
const MOST_VERDICTS = 8;
const REASON_WIDTH = 56;
const MOST_CHECKS = 30;
const MOST_PICKS = 20;
const MOST_SAMPLES_IN_FULL = 3;

interface Note {
  /** The metric's. */
  name: string;
  text: string;
}

export function scoreForTerminal(summary: Summary, shown: Shown[]): string {
  const lines =
    summary.status === "dry_run"
      ? [`Dry run: ${count(summary.samples, "sample")} of ${count(summary.tasks, "task")} can be scored.`]
      : scoreLines(summary, shown);
  const { diff, gate } = summary;
  lines.push(...standingLines(summary));
  if (summary.rank) lines.push(...rankLines(summary.rank, shown, summary.tasks));
  if (summary.pairs) lines.push(...pairLines(summary.pairs));
  const verdicts = [...(diff ? diffLines(diff) : []), ...(gate ? describeGate(gate, summary) : [])];
  lines.push(...endingLines(summary, verdicts));
  return lines.join("\n");
}

function scoreLines(summary: Summary, shown: Shown[]): string[] {
  const table = newTable(["metric", "model"], ["n", "unscored", "mean", "95% interval"]);
  const notes: Note[] = [];
  for (const [name, metric] of Object.entries(summary.metrics)) {
    const figures = (stats: Stats): string[] => [
      String(stats.n),
      String(stats.unscored),
      formatScore(stats.mean, metric),
      formatInterval(stats, metric),
    ];
    const models = rankedModels(metric);
    const rows = models.slice(0, MOST_MODELS).map(([model, stats]) => [cell(model), ...figures(stats)]);
    if (models.length > 1) rows.push(["all models", ...figures(metric)]);
    rows.push(...partsOf(metric).map(([part, stats]) => [`  ${cell(part)}`, ...figures(stats)]));
    table.push(...rows.map((row, at) => [at === 0 ? cell(title(name, metric)) : "", ...row]));
    if (models.length > MOST_MODELS)
      notes.push({
        name,
        text: `the other ${count(models.length - MOST_MODELS, "model")} are in summary.json.`,
      });
    for (const text of [...notesOnChecks(metric), ...notesOn(metric), ...notesOnPassAtK(metric, MOST_MODELS)])
      notes.push({ name, text });
  }
  // For a file or two, the reason is what the user came for.
  const staged = Object.keys(summary.metrics).find((name) => summary.metrics[name]?.stages);
  const reasons =
    summary.samples <= MOST_SAMPLES_IN_FULL
      ? shown.flatMap(reasonLines)
      : staged && !summary.rank
        ? [verdictTable(staged, shown, summary.samples)]
        : [];
  const passTables = Object.entries(summary.metrics).flatMap(([name, metric]) =>
    metric.outcomes
      ? [outcomeTable(name, metric), ...passAtKTable(name, metric)]
      : checkTables(metric, MOST_MODELS).map(checkTable),
  );
  const separations = Object.values(summary.metrics).flatMap(separationLines);
  return [table.toString(), ...passTables, ...separations, ...reasons, ...noteLines(notes)];
}

/** What holds for several metrics is said once. */
function noteLines(notes: Note[]): string[] {
  return Array.from(
    groupBy(notes, ({ text }) => text),
    ([text, same]) => `${same.map(({ name }) => name).join(", ")}: ${text}`,
  );
}

/** Whether the order of the models in the table is more than noise, in the report's words. */
function standingLines({ metrics }: Summary): string[] {
  return Object.entries(metrics).flatMap(([name, metric]) =>
    metric.ranking ? [describeStandings(name, metric).join(" ").trim()] : [],
  );
}

function separationLines(metric: MetricSummary): string[] {
  const { head = [], rows = [] } = separationTable(metric) ?? {};
  const table = newTable(head.slice(0, 1), head.slice(1));
  table.push(...rows);
  return rows.length > 0 ? [table.toString()] : [];
}

function reasonLines({ result }: Shown): string[] {
  return Object.entries(result.scores).map(([name, score]) => {
    const stage = describeStage(score);
    const plain = score.value === null ? "unscored" : Number(score.value.toFixed(3));
    const value = stage ? `${score.value?.toFixed(3)} (stage: ${stage})` : plain;
    return `${cell(result.id)}: ${name} ${value}. ${shorten(score.reason ?? "", 600)}`.concat(
      checkLines(score),
    );
  });
}

function checkLines(score: Score): string {
  const unmet = isChecked(score) ? score.checks.filter(({ passed }) => !passed).slice(0, MOST_CHECKS) : [];
  const lines = unmet.map(({ text, passed, reason, line }) => {
    const words = `${text.replace(/\.$/, "")}: ${reason}`.replace(/\s+/g, " ");
    return `\n  ${passed === null ? "open" : "broken"}${line ? `, line ${line}` : ""}: ${shorten(words, 240)}`;
  });
  return lines.join("");
}

function checkTable({ title, head, rows }: CheckTable): string {
  const table = newTable(head.slice(0, 1), head.slice(1));
  table.push(
    ...rows.map(([label, ...figures]) => [
      cell(label),
      ...figures.map((figure) => figure.join(head.includes("CSR") ? "\n" : "  ")),
    ]),
  );
  return `${title}:\n${table.toString()}`;
}

function verdictTable(name: string, shown: Shown[], total: number): string {
  const all = shown.map(({ result }) => ({ id: result.id, score: result.scores[name] as Score }));
  const worth = ({ score }: (typeof all)[number]): number => score.value ?? 2;
  const rows = all.sort((a, b) => worth(a) - worth(b)).slice(0, MOST_VERDICTS);
  const table = newTable(
    [total <= MOST_VERDICTS ? "sample" : "lowest samples", cell(name), "stage", "reason"],
    [],
  );
  for (const { id, score } of rows) {
    const reason = shorten(printable(score.reason ?? "").replace(/\s+/g, " "), 240);
    table.push([
      cell(id),
      score.value?.toFixed(3) ?? "unscored",
      cell(describeStage(score) ?? ""),
      wrapped(reason),
    ]);
  }
  return table.toString();
}

function wrapped(text: string): string {
  return (text.match(new RegExp(`\\S.{0,${REASON_WIDTH - 1}}(?= |$)|\\S{${REASON_WIDTH}}`, "gu")) ?? []).join(
    "\n",
  );
}

function pairLines(pairs: PairsSummary): string[] {
  const table = newTable(["kind", "author"], ["pairs"]);
  table.push(...pairRows(pairs));
  return [describePairs(pairs), ...(pairs.total > 0 ? [table.toString()] : [])];
}

function rankLines(rank: RankSummary, shown: Shown[], tasks: number): string[] {
  const picks = shown.filter(({ result }) => result.best).slice(0, MOST_PICKS);
  const hasDoubts = picks.some(({ result }) => result.doubt);
  const table = newTable(
    ["best sample", "model", ...(hasDoubts ? ["doubt"] : [])],
    rank.by.map((name) => cell(name)),
  );
  for (const { id, model, doubt, scores } of picks.map(({ result }) => result))
    table.push([
      cell(id),
      cell(model),
      ...(hasDoubts ? [doubt ? DOUBTS[doubt.cause] : ""] : []),
      ...rank.by.map((name) => scores[name]?.value?.toFixed(3) ?? "unscored"),
    ]);
  const lines = [table.toString()];
  if (picks.length < tasks) lines.push('The other picks have "best": true in results.jsonl.');
  if (rank.labels) {
    const { head, rows } = qualityTable(rank.labels);
    const quality = newTable(head.slice(0, 1), head.slice(1));
    quality.push(...rows);
    lines.push(quality.toString());
  }
  return [...lines, ...notesOnRank(rank)];
}

function outcomeTable(name: string, metric: MetricSummary): string {
  const [hasUnscored, hasDetails] = [metric.unscored > 0, metric.total !== undefined];
  const table = newTable(
    [cell(name)],
    [...OUTCOMES, ...(hasUnscored ? ["unscored"] : []), ...(hasDetails ? ["tests passed"] : [])],
  );
  for (const [model, stats] of rankedModels(metric).slice(0, MOST_MODELS)) {
    const counts = OUTCOMES.map((outcome) => stats.outcomes?.[outcome] ?? 0);
    if (hasUnscored) counts.push(stats.unscored);
    table.push([cell(model), ...counts, ...(hasDetails ? [formatPassedTests(stats)] : [])]);
  }
  return table.toString();
}

function passAtKTable(name: string, metric: MetricSummary): string[] {
  const { columns, rows } = passTable(metric, MOST_MODELS);
  // Scripts search the output for "pass@1", and mean the closing lines of `test`.
  const sizes = columns.map((column) => column.replace("pass@", "k = "));
  const table = newTable([`${cell(name)}: pass@k`, "suites"], sizes);
  for (const { model, suites, isFirst, passAtK } of rows) {
    const chances = columns.map((column) => Object.values(formatChance(passAtK[column])).join(" ").trim());
    table.push([isFirst ? cell(model) : "", cell(suites), ...chances]);
  }
  return columns.length > 0 ? [table.toString()] : [];
}

function title(name: string, metric: MetricSummary): string {
  return metric.scale ? `${name} (${scaleOf(metric)})` : name;
}
