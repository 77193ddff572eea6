import { formatCount, shorten } from "../../../base/text.js";
import { figure, formatInterval, formatPercent } from "../../../report/figures.js";
import { column, intervalColumn, type Table, table } from "../../../report/table.js";
import type { Leaderboard } from "../leaderboard.js";
import type { PairRateName, PairStatistics, Rate } from "../pair-statistics.js";
import type { CompareFigures, CompareSummary } from "../summary.js";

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

type Groups = Record<string, PairStatistics>;

export function compareTables(summary: Compared): Table[] {
  const {
    by_decider,
    by_difficulty,
    by_author,
    by_kind,
    judges = {},
    leaderboard,
    decided_by,
    overall,
  } = summary;
  const several = (groups: Groups): Groups => (Object.keys(groups).length > 1 ? groups : {});
  const ofGroups = [
    groupTable("By what decided", "decided by", decided_by.evidence ? by_decider : {}, summary),
    groupTable("Each judge alone", "judge", judges, summary),
    groupTable("By kind", "kind", several(by_kind), summary),
    groupTable("By difficulty", "difficulty", several(by_difficulty), summary),
    groupTable("By author", "author", several(by_author), summary),
  ];
  const first = ofGroups.find(({ rows }) => rows.length > 0);
  if (first && decided_by.metrics.length === 0 && overall.accuracy_right_first.n > 0)
    first.note = KEY_TO_COLUMNS;
  return [overallTable(summary), ...(leaderboard ? [leaderboardTable(leaderboard)] : []), ...ofGroups];
}

function overallTable({ overall, decided_by, best_of_n, leaderboard }: Compared): Table {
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
  return table(
    rates.filter(([, { n }]) => n > 0),
    [
      column("figure", ([title]) => title),
      column("count", ([, { count, n }]) => `${formatCount(count)} of ${formatCount(n)}`),
      column("rate", ([, { value }]) => formatPercent(value)),
      intervalColumn(([, rate]) => formatInterval(rate, formatPercent)),
    ],
    { title: "Overall" },
  );
}

function groupTable(title: string, head: string, groups: Groups, { overall, decided_by }: Compared): Table {
  const details: Partial<Record<PairRateName, string>> =
    decided_by.metrics.length > 0
      ? { strict_accuracy: "strict", tie_rate: "ties" }
      : {
          accuracy_right_first: "right 1st",
          accuracy_right_second: "right 2nd",
          both_right: "both",
          consistency: "same",
          no_verdict_rate: "no verdict",
        };
  const measured = (Object.keys(details) as PairRateName[]).filter((name) => overall[name].n > 0);
  return table(
    Object.entries(groups),
    [
      column(head, ([name]) => name),
      column("pairs", ([, { pairs }]) => pairs),
      overall.labelled > 0
        ? column("accuracy", ([, { accuracy }]) => figure(accuracy, formatPercent))
        : column("win rate of a", ([, { win_rate_a }]) => figure(win_rate_a, formatPercent)),
      ...measured.map((name) =>
        column<[string, PairStatistics]>(details[name], ([, own]) => formatPercent(own[name].value)),
      ),
    ],
    { title },
  );
}

function leaderboardTable({ models, smoothed, could_lead }: Leaderboard): Table {
  const whole = (value: number): string => value.toFixed(0);
  const rivals = shorten(could_lead.join(", "), 200);
  return table(
    models,
    [
      column("model", ({ model }) => model),
      column("rating", ({ rating }) => whole(rating.value ?? 0)),
      intervalColumn(({ rating }) => formatInterval(rating, whole)),
      column("wins", ({ wins }) => wins),
      column("ties", ({ ties }) => ties),
      column("losses", ({ losses }) => losses),
      column("no verdict", ({ no_verdict }) => no_verdict),
    ],
    {
      title: "Leaderboard (Bradley-Terry)",
      note: [
        rivals &&
          `No leader can be named: pairs that have no verdict, or were never compared, could put ${rivals} first. `,
        "A lead of 100 points means winning 64% of the time.",
        smoothed && " Some models never won or never met, so half a win was added each way.",
      ],
    },
  );
}
