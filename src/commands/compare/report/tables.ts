/** The figures of `compare` as sentences and tables of text, for the terminal and the page alike. */

import { count, formatCount, shorten } from "../../../base/text.js";
import { CAUSES } from "../../../records/score.js";
import { gateLine, limitLine } from "../../../report/run-wording.js";
import type { TextTable } from "../../../report/text-table.js";
import { formatPercent, formatRange } from "../../../report/text-table.js";
import type { Statistic } from "../../../stats/bootstrap.js";
import { FEW_TASKS } from "../../../stats/clustered-mean.js";
import type { Leaderboard } from "../leaderboard.js";
import type { PairRateName, PairStatistics, Rate } from "../pair-statistics.js";
import type { CompareFigures, CompareGate, CompareSummary } from "../summary.js";

export type Compared = CompareSummary & CompareFigures;

const BY_JUDGE: [PairRateName, string][] = [
  ["accuracy", "Accuracy"],
  ["accuracy_right_first", "with the right answer first"],
  ["accuracy_right_second", "with the right answer second"],
  ["both_right", "Right in both orders"],
  ["accuracy_by_chance", "Right by token probabilities"],
  ["consistency", "Same verdict in both orders"],
  ["first_rate", "Chose the answer shown first"],
  ["no_verdict_rate", "No verdict"],
];
const BY_SCORES: [PairRateName, string][] = [
  ["expected_accuracy", "Accuracy, a tie as half"],
  ["strict_accuracy", "Accuracy, a tie as wrong"],
  ["tie_rate", "Ties"],
];
const KEY_TO_COLUMNS =
  "Right 1st and 2nd: the accuracy by where the right answer stood. Both: right in both orders. Same: the same verdict in both. summary.json has their intervals.";
const PAIR_CAUSES: Record<string, string> = {
  ...CAUSES,
  unreadable: "a reply states no verdict",
  truncated: "a reply was cut off before its verdict; raise --max-tokens",
  no_judge: "running the two left it open, and there is no judge",
};

function withInterval(rate: Statistic): string {
  return rate.low === null
    ? formatPercent(rate.value)
    : `${formatPercent(rate.value)} (${formatRange(rate, (value) => (100 * value).toFixed(1))})`;
}

export function describeRun({
  pairs,
  tasks,
  decided_by: { evidence, judges, metrics },
}: CompareSummary): string {
  const panel = judges.length > 1 ? `the majority of ${count(judges.length, "judge")}` : judges[0];
  const deciders =
    metrics.length > 0
      ? metrics.map((name) => `their scores of ${name}`)
      : [evidence && "running them", panel];
  return `${count(pairs, "pair")} of ${count(tasks, "task")}, compared by ${deciders.filter(Boolean).join(", then ")}`;
}

export function compareTables(summary: Compared): TextTable[] {
  const { by_decider, by_difficulty, by_author, by_kind, judges = {}, leaderboard, decided_by } = summary;
  const several = (groups: Record<string, PairStatistics>): typeof groups =>
    Object.keys(groups).length > 1 ? groups : {};
  const tables = [
    overallTable(summary),
    ...(leaderboard ? [leaderboardTable(leaderboard)] : []),
    groupTable("By what decided", "Decided by", decided_by.evidence ? by_decider : {}, summary),
    groupTable("Each judge alone", "Judge", judges, summary),
    groupTable("By kind", "Kind", several(by_kind), summary),
    groupTable("By difficulty", "Difficulty", several(by_difficulty), summary),
    groupTable("By author", "Author", several(by_author), summary),
  ];
  const filled = tables.filter(({ rows }) => rows.length > 0);
  const first = filled.find(({ head }) => head.includes("Right 1st"));
  return filled.map((table) => (table === first ? { ...table, note: KEY_TO_COLUMNS } : table));
}

function overallTable({ overall, decided_by, best_of_n, leaderboard }: Compared): TextTable {
  const byJudge = decided_by.judges.length > 0 ? BY_JUDGE : BY_JUDGE.slice(0, 1);
  const rates = (decided_by.metrics.length > 0 ? BY_SCORES : byJudge).map(([name, title]): [string, Rate] => [
    title,
    overall[name],
  ]);
  if (decided_by.metrics.length === 0 && overall.stated_tie_rate.count > 0)
    rates.push(["Called it a tie", overall.stated_tie_rate]);
  if (best_of_n) rates.push(["Best of N: every pair of a row right", best_of_n]);
  if (overall.labelled < overall.pairs && (leaderboard?.models.length ?? 0) <= 2)
    rates.push(["Win rate of a, a tie as half", overall.win_rate_a]);
  return {
    title: "Overall",
    head: ["Figure", "Count", "Rate", "95% interval"],
    rows: rates
      .filter(([, { n }]) => n > 0)
      .map(([title, rate]) => [
        title,
        `${formatCount(rate.count)} of ${formatCount(rate.n)}`,
        formatPercent(rate.value),
        formatRange(rate, formatPercent),
      ]),
  };
}

function groupTable(
  title: string,
  heading: string,
  groups: Record<string, PairStatistics>,
  { overall, decided_by }: Compared,
): TextTable {
  const details: [PairRateName, string][] =
    decided_by.metrics.length > 0
      ? [
          ["strict_accuracy", "Strict"],
          ["tie_rate", "Ties"],
        ]
      : [
          ["accuracy_right_first", "Right 1st"],
          ["accuracy_right_second", "Right 2nd"],
          ["both_right", "Both"],
          ["consistency", "Same"],
          ["no_verdict_rate", "No verdict"],
        ];
  const [lead, leadTitle] =
    overall.labelled > 0 ? (["accuracy", "Accuracy"] as const) : (["win_rate_a", "Win rate of a"] as const);
  const columns = details.filter(([name]) => overall[name].n > 0);
  return {
    title,
    head: [heading, "Pairs", leadTitle, ...columns.map(([, head]) => head)],
    rows: Object.entries(groups).map(([name, own]) => [
      name,
      formatCount(own.pairs),
      withInterval(own[lead]),
      ...columns.map(([rate]) => formatPercent(own[rate].value)),
    ]),
  };
}

function leaderboardTable({ models, smoothed, could_lead }: Leaderboard): TextTable {
  const whole = (value: number): string => value.toFixed(0);
  const rivals = shorten(could_lead.join(", "), 200);
  const doubt =
    rivals &&
    `No leader can be named: pairs that have no verdict, or were never compared, could put ${rivals} first. `;
  return {
    title: "Leaderboard (Bradley-Terry)",
    head: ["Model", "Rating", "95% interval", "Wins", "Ties", "Losses", "No verdict"],
    rows: models.map(({ model, rating, wins, ties, losses, no_verdict }) => [
      model,
      whole(rating.value ?? 0),
      formatRange(rating, whole),
      ...[wins, ties, losses, no_verdict].map(formatCount),
    ]),
    note: `${doubt}A lead of 100 points means winning 64% of the time.${smoothed ? " Some models never won or never met, so half a win was added each way." : ""}`,
  };
}

/** What a reader must know to take the figures rightly. */
export function compareFindings({ overall, by_decider, judges, decided_by, causes }: Compared): string[] {
  const { wins, failed, tasks } = overall;
  const { evidence, judge } = by_decider;
  const findings = [
    `a won ${formatCount(wins.a)}, b won ${formatCount(wins.b)}, ${formatCount(wins.tie)} tied, and ${formatCount(wins.none)} had no verdict.`,
  ];
  if (decided_by.evidence) {
    const { count: right = 0, n = 0 } = evidence?.strict_accuracy ?? {};
    const decided = evidence ? evidence.pairs - evidence.wins.none : 0;
    findings.push(
      `Running them decided ${count(decided, "pair")} with no model${n > 0 ? `, and ${formatCount(right)} of the ${formatCount(n)} with a label rightly` : ""}.`,
    );
  }
  for (const [name, own] of Object.entries(judges ?? (judge ? { "The judge": judge } : {})))
    findings.push(...positionBias(name, own));
  for (const [cause, pairs] of Object.entries(causes))
    findings.push(
      `No verdict on ${count(pairs, "pair")} (${cause})${Object.hasOwn(PAIR_CAUSES, cause) ? `: ${PAIR_CAUSES[cause]}` : ""}.`,
    );
  if (failed > 0)
    findings.push(
      `${count(failed, "call")} failed or never started. No rate counts them, for or against the judge.`,
    );
  if (tasks > 1 && tasks < FEW_TASKS)
    findings.push(`With only ${tasks} tasks, the intervals are probably too narrow.`);
  return findings;
}

/** Where only one order was asked, the labels say what an even-handed judge would have done. */
function positionBias(
  name: string,
  { first_rate, position_gap, position_p, tasks }: PairStatistics,
): string[] {
  const { low, high } = position_gap;
  const isGapClear = tasks >= FEW_TASKS && ((low ?? 0) > 0 || (high ?? 0) < 0);
  if (position_p === null ? !isGapClear : position_p >= 0.05) return [];
  const favoursFirst = position_p === null ? (low ?? 0) > 0 : (first_rate.value ?? 0) > 0.5;
  return [
    `${name} favours the answer shown ${favoursFirst ? "first" : "second"}: it chose the first in ${withInterval(first_rate)} of its choices.`,
  ];
}

export function describeCompareGate({ passed, figure, value, threshold, reason }: CompareGate): string[] {
  if (reason) return [gateLine(false, reason)];
  const what = figure === "accuracy" ? "the accuracy" : "the win rate of a";
  return [
    limitLine(
      passed,
      `${what} is ${Number(value.toFixed(4))}, counting whatever has no verdict as lost`,
      threshold,
    ),
  ];
}
