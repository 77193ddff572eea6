/** The figures of a run of `compare`. */
import { groupBy } from "../../base/group-by.js";
import { countsOf } from "../../base/lists.js";
import { type Pair, SIDES } from "../../records/pair.js";
import type { RunFrame } from "../../runs/summary.js";
import { tidy } from "../../stats/describe.js";
import { hasFailed } from "./decide/votes.js";
import { type Game, type Leaderboard, leaderboard } from "./leaderboard.js";
import type { Decision } from "./pair-spool.js";
import { type JudgedPair, type PairStatistics, pairStatistics, type Rate } from "./pair-statistics.js";

/** Of each kind of breakdown, the largest. */
const MOST_GROUPS = 50;
const DIFFICULTIES = ["easy", "medium", "hard"];

type Groups = Record<string, PairStatistics>;

export interface CompareFigures {
  /** The headline figures, in the shape that every command gives them. */
  metrics: Record<
    string,
    { n: number; unscored: number; mean: number | null; low: number | null; high: number | null }
  >;
  /** With several judges, of their majority vote. */
  overall: PairStatistics;
  by_difficulty: Groups;
  by_author: Groups;
  by_kind: Groups;
  /** By what decided: "evidence", "judge" or "scores"; and "open" for pairs that `--evidence` left to no judge. */
  by_decider: Groups;
  /** Each member of a panel, on the pairs that it was asked about. */
  judges?: Groups;
  /** Of the rows that hold lists of answers: those in which every right answer beat every wrong one. */
  best_of_n?: Rate;
  leaderboard?: Leaderboard;
  /** Why pairs have no winner. */
  causes: Record<string, number>;
}

export interface CompareGate {
  threshold: number;
  passed: boolean;
  figure: "accuracy" | "win_rate_a";
  /** With whatever has no verdict, failed or was skipped counted as lost. */
  value: number;
  /** Why a metric of `-m` fails it, whatever the value. */
  reason?: string;
}

/** The `summary.json` of `compare`. A dry run has no figures. */
export interface CompareSummary extends RunFrame, Partial<CompareFigures> {
  command: "compare";
  pairs: number;
  tasks: number;
  /** What gave the verdicts: judges' names or, with `-m`, metrics'. */
  decided_by: { evidence: boolean; judges: string[]; metrics: string[] };
  gate?: CompareGate;
}

/** All that the figures need of a pair, without its text. */
export type DecidedPair = JudgedPair &
  Pick<Pair, "kind" | "model_a" | "model_b" | "difficulty" | "group"> &
  Pick<Decision, "winner" | "by" | "cause"> &
  Pick<Game, "unscored"> & { judges?: Record<string, JudgedPair> };

export function toDecidedPair(pair: Pair, decision: Decision): DecidedPair {
  const { task_id, label, kind, model_a, model_b, difficulty, group } = pair;
  const { winner, by, cause, judges, scores = {} } = decision;
  const lacking = SIDES.filter((side) => Object.values(scores).some((both) => both[side].value === null));
  const judged = ({ orders, replies, chance_a }: Omit<Decision, "by">): JudgedPair => ({
    ...{ task_id, label, orders, chance_a },
    replies: replies?.map((reply) => ({ cause: reply.cause })),
  });
  return {
    ...judged(decision),
    ...{ kind, model_a, model_b, difficulty, group, winner, by, cause },
    unscored: lacking.length === 1 ? lacking[0] : undefined,
    judges: judges && Object.fromEntries(Object.entries(judges).map(([name, own]) => [name, judged(own)])),
  };
}

export function measureDecisions(outcomes: DecidedPair[], seed: number): CompareFigures {
  const isPointwise = outcomes.some(({ by }) => by === "scores");
  const statistics = (pairs: JudgedPair[]): PairStatistics => {
    const all = pairStatistics(pairs, seed);
    // The paper breaks ties of scores at random.
    return isPointwise ? { ...all, accuracy: all.expected_accuracy } : all;
  };
  const overall = statistics(outcomes);
  const groups = (nameOf: (outcome: DecidedPair) => string | undefined): Groups => {
    const named = [...groupBy(outcomes, nameOf)].filter(([name]) => name !== undefined) as [
      string,
      DecidedPair[],
    ][];
    const largest = named.sort(([, one], [, other]) => other.length - one.length).slice(0, MOST_GROUPS);
    return Object.fromEntries(
      largest
        .sort(([one], [other]) => byName(one, other))
        .map(([name, pairs]) => [name, pairs.length === outcomes.length ? overall : statistics(pairs)]),
    );
  };
  const members = groupBy(
    outcomes.flatMap(({ judges = {} }) => Object.entries(judges)),
    ([name]) => name,
  );

  const headline = ({ n, value, low, high }: Rate, unscored: number): CompareFigures["metrics"][string] => ({
    n,
    unscored,
    mean: value,
    low,
    high,
  });
  return {
    metrics: {
      ...(overall.labelled > 0 && { accuracy: headline(overall.accuracy, overall.failed) }),
      win_rate_a: headline(overall.win_rate_a, overall.wins.none),
    },
    overall,
    by_difficulty: groups(({ difficulty }) => difficulty),
    by_author: groups(nameAuthors),
    by_kind: groups(({ kind }) => kind),
    by_decider: groups(({ by, cause }) => (cause === "no_judge" ? "open" : by)),
    judges:
      members.size > 0
        ? Object.fromEntries(
            [...members].map(([name, own]) => [name, statistics(own.map(([, pair]) => pair))]),
          )
        : undefined,
    best_of_n: bestOfN(outcomes, seed),
    leaderboard: leaderboard(outcomes, seed),
    causes: Object.fromEntries(countsOf(outcomes.flatMap(({ cause }) => cause ?? []))),
  };
}

function byName(one: string, other: string): number {
  const place = (name: string): number =>
    DIFFICULTIES.indexOf(name.toLowerCase()) + 1 || DIFFICULTIES.length + 1;
  return place(one) - place(other) || one.localeCompare(other, "en", { numeric: true });
}

export function nameAuthors({ model_a, model_b }: Pick<Pair, "model_a" | "model_b">): string | undefined {
  return model_a === model_b ? model_a : `${model_a ?? "?"} vs ${model_b ?? "?"}`;
}

function bestOfN(outcomes: DecidedPair[], seed: number): Rate | undefined {
  const listed = outcomes.filter(({ group, label }) => group !== undefined && label);
  const rows = [
    ...groupBy(listed, ({ task_id, model_a, group }) => JSON.stringify([task_id, model_a, group])).values(),
  ]
    .filter((pairs) => !pairs.some(hasFailed))
    .map(
      (pairs): JudgedPair => ({
        task_id: pairs[0]?.task_id,
        label: "a",
        orders: [pairs.every(({ winner, label }) => winner === label) ? "a" : "b"],
      }),
    );
  return rows.length > 0 ? pairStatistics(rows, seed).accuracy : undefined;
}

/** On accuracy where there are labels, and otherwise on how often `a` wins. `skipped` counts rows. */
export function checkGate(
  { overall, by_decider }: CompareFigures,
  threshold: number,
  skipped: number,
): CompareGate {
  const { labelled, accuracy, win_rate_a, failed, pairs } = overall;
  const callsOfPair = by_decider.scores ? 1 : 2;
  const value =
    labelled > 0
      ? accuracy.count / (accuracy.n + (failed / 2 + skipped) * callsOfPair)
      : win_rate_a.count / (pairs + skipped);
  return {
    threshold,
    passed: tidy(value) >= threshold,
    figure: labelled > 0 ? "accuracy" : "win_rate_a",
    value: tidy(value),
  };
}
