import { count, formatCount } from "../../../base/text.js";
import { CAUSES } from "../../../records/score.js";
import { type Block, list, only, section, sentence, withLead } from "../../../report/blocks.js";
import { formatFigure, formatPercent } from "../../../report/figures.js";
import { runReport } from "../../../report/run.js";
import { gateLine, limitLine, notesOnFewTasks } from "../../../report/run-wording.js";
import { rounded } from "../../../stats/describe.js";
import type { CompareGate, CompareSummary } from "../summary.js";
import { positionFindings } from "./position.js";
import { type Compared, compareTables } from "./tables.js";

const PAIR_CAUSES: Record<string, string> = {
  ...CAUSES,
  unreadable: "a reply states no verdict",
  truncated: "a reply was cut off before its verdict; raise --max-tokens",
  no_judge: "running the two left it open, and there is no judge",
};

/** A page ends with `table`. */
export function compareReport(summary: CompareSummary, table?: Block): Block[] {
  const { status, gate } = summary;
  return runReport(summary, {
    title: "Assize comparison",
    about: describeRun(summary),
    gate: gate && describeGate(gate),
    body: status === "dry_run" ? dryRun(summary) : figures(summary as Compared),
    appendix: table,
    method: "Intervals are at 95%, and resample whole tasks.",
  });
}

function dryRun({ pairs, tasks, decided_by }: CompareSummary): Block {
  return list([
    `Dry run: ${count(pairs, "pair")} of ${count(tasks, "task")} can be compared.`,
    decided_by.evidence && "Nothing was run, so every pair is counted as left to the judge.",
  ]);
}

function figures(summary: Compared): Block {
  return section("Findings", [
    only("terminal", sentence(`${describeRun(summary)}.`)),
    withLead(list(listFindings(summary), { hasLead: true }), compareTables(summary)),
  ]);
}

function describeRun({ pairs, tasks, decided_by: { evidence, judges, metrics } }: CompareSummary): string {
  const panel = judges.length > 1 ? `the majority of ${count(judges.length, "judge")}` : judges[0];
  const deciders =
    metrics.length > 0
      ? metrics.map((name) => `their scores of ${name}`)
      : [evidence && "running them", panel];
  return `${count(pairs, "pair")} of ${count(tasks, "task")}, compared by ${deciders.filter(Boolean).join(", then ")}`;
}

/** What a reader must know to take the figures rightly. */
function listFindings(summary: Compared): string[] {
  const { overall, by_decider, decided_by, causes } = summary;
  const { wins, failed, tasks } = overall;
  const { evidence } = by_decider;
  const { accuracy } = overall;
  const findings = [
    ...(accuracy.n > 0 ? [`By the labels, the accuracy is ${formatFigure(accuracy, formatPercent)}.`] : []),
    `a won ${formatCount(wins.a)}, b won ${formatCount(wins.b)}, ${formatCount(wins.tie)} tied, and ${formatCount(wins.none)} had no verdict.`,
  ];
  if (decided_by.evidence) {
    const { count: right = 0, n = 0 } = evidence?.strict_accuracy ?? {};
    const decided = evidence ? evidence.pairs - evidence.wins.none : 0;
    findings.push(
      `Running them decided ${count(decided, "pair")} with no model${n > 0 ? `, and ${formatCount(right)} of the ${formatCount(n)} with a label rightly` : ""}.`,
    );
  }
  findings.push(...positionFindings(summary));
  for (const [cause, pairs] of Object.entries(causes))
    findings.push(
      `No verdict on ${count(pairs, "pair")} (${cause})${Object.hasOwn(PAIR_CAUSES, cause) ? `: ${PAIR_CAUSES[cause]}` : ""}.`,
    );
  if (failed > 0)
    findings.push(
      `${count(failed, "call")} failed or never started. No rate counts them, for or against the judge.`,
    );
  return [...findings, ...notesOnFewTasks(tasks)];
}

function describeGate({ passed, figure, value, threshold, reason }: CompareGate): string[] {
  if (reason) return [gateLine(false, reason)];
  const what = figure === "accuracy" ? "the accuracy" : "the win rate of a";
  return [
    limitLine(passed, `${what} is ${rounded(value, 4)}, counting whatever has no verdict as lost`, threshold),
  ];
}
