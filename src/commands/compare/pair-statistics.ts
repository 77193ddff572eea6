/** How a judge did on pairs. Every rate has its counts, and an interval that resamples whole tasks. */
import { type Choice, type OrderVerdict, otherSide, type Side, worthTo } from "../../records/pair.js";
import {
  bootstrap,
  drawnRate,
  drawsWithin,
  numberTasks,
  type Statistic,
  statisticOf,
} from "../../stats/bootstrap.js";
import { tidy } from "../../stats/describe.js";
import { signFlip } from "../../stats/paired-tests.js";
import { hasFailed, NOT_ASKED, verdictOfOrders } from "./decide/votes.js";

/** Draws times tasks, which keeps a huge run's intervals to about a second. */
const MOST_STEPS = 5e6;

/** A line of `compare`'s results is one. */
export interface JudgedPair {
  /** Pairs without one are taken to be independent. */
  task_id?: string;
  label?: Side;
  /** The verdicts with `a` shown first and with `b` shown first. `null` is no verdict; `undefined`, an order that was not asked. */
  orders: readonly (Choice | null | undefined)[];
  /** Their causes tell a call that failed from a reply without a verdict. */
  replies?: readonly Pick<OrderVerdict, "cause">[];
  chance_a?: number;
}

export interface Rate extends Statistic {
  count: number;
  n: number;
}

const RATES = [
  "accuracy",
  "accuracy_right_first",
  "accuracy_right_second",
  "both_right",
  "strict_accuracy",
  "expected_accuracy",
  "accuracy_by_chance",
  "consistency",
  "first_rate",
  "no_verdict_rate",
  "stated_tie_rate",
  "tie_rate",
  "win_rate_a",
] as const;
export type PairRateName = (typeof RATES)[number];

/** docs/compare.md defines each rate. */
export interface PairStatistics extends Record<PairRateName, Rate> {
  pairs: number;
  tasks: number;
  labelled: number;
  /** Calls that failed or were never made. No rate counts them. */
  failed: number;
  wins: Record<Choice | "none", number>;
  /** `accuracy_right_first` less `accuracy_right_second`. */
  position_gap: Statistic;
  /** The chance of a `first_rate` this far from a half, if place did not matter. `null` unless every pair was asked in both orders. */
  position_p: number | null;
}

/**
 * The figures of `compare`, from verdicts recorded anywhere.
 *
 * @example
 * pairStatistics([{ label: "a", orders: ["a", "a"] }, { label: "b", orders: ["a", "b"] }]).accuracy.value; // 0.75
 */
export function pairStatistics(pairs: readonly JudgedPair[], seed = 0): PairStatistics {
  const { taskOfRow, tasks } = numberTasks(pairs.map(({ task_id }, at) => task_id ?? at));
  const sums = RATES.map(() => ({
    counts: new Float64Array(tasks),
    sizes: new Float64Array(tasks),
    count: 0,
    n: 0,
  }));
  const wins = { a: 0, b: 0, tie: 0, none: 0 };
  let failed = 0;
  for (const [at, pair] of pairs.entries()) {
    const task = taskOfRow[at] as number;
    const calls = readCalls(pair);
    const { winner } = verdictOfOrders(calls);
    wins[winner ?? "none"]++;
    failed += calls.filter(hasFailed).length;
    tallyPair(pair, calls, winner, (name, worth) => {
      const sum = sums[RATES.indexOf(name)] as (typeof sums)[number];
      (sum.counts[task] as number) += Number(worth);
      (sum.sizes[task] as number)++;
      sum.count += Number(worth);
      sum.n++;
    });
  }
  const drawn = bootstrap(tasks, { draws: drawsFor(tasks), seed }, (timesDrawn) => {
    const rates = Object.fromEntries(
      sums.map(({ counts, sizes, n }, at) => [
        RATES[at],
        n === 0 ? Number.NaN : drawnRate(counts, sizes, timesDrawn),
      ]),
    ) as Record<PairRateName, number>;
    return { ...rates, gap: rates.accuracy_right_first - rates.accuracy_right_second };
  });
  const rates = sums.map(({ count, n, sizes }, at) => {
    const name = RATES[at] as PairRateName;
    const rate = { ...statisticOf(drawn[name], "no pair has what it needs"), count, n };
    return [name, withRoomAtEnds(rate, sizes.filter(Boolean).length)];
  });
  const { counts, sizes } = sums[RATES.indexOf("first_rate")] as (typeof sums)[number];
  const leads = Array.from(counts, (firsts, task) => 2 * firsts - (sizes[task] as number));
  const isBalanced = pairs.every((pair) => readCalls(pair).every(({ cause }) => cause !== NOT_ASKED.cause));
  return {
    pairs: pairs.length,
    tasks,
    labelled: pairs.filter(({ label }) => label).length,
    failed,
    wins,
    ...(Object.fromEntries(rates) as Record<PairRateName, Rate>),
    position_gap: statisticOf(drawn.gap, "it needs labelled pairs in both orders"),
    position_p: isBalanced ? tidy(signFlip(leads, drawsFor(tasks), seed)) : null,
  };
}

/** Resampling sees no doubt in a rate of 0 or 1, so there the interval is Clopper and Pearson's for that many tasks. */
function withRoomAtEnds(rate: Rate, tasks: number): Rate {
  if (rate.low === null || (rate.value !== 0 && rate.value !== 1)) return rate;
  const least = 0.025 ** (1 / tasks);
  return rate.value === 1 ? { ...rate, low: tidy(least) } : { ...rate, high: tidy(1 - least) };
}

export function drawsFor(stepsOfDraw: number): number {
  return drawsWithin(MOST_STEPS, stepsOfDraw);
}

function readCalls({ orders, replies, label }: JudgedPair): [OrderVerdict, OrderVerdict] {
  const isValid =
    Array.isArray(orders) && orders.every((choice) => ["a", "b", "tie", null, undefined].includes(choice));
  if (!isValid || !["a", "b", null, undefined].includes(label))
    throw new RangeError(
      'Each pair needs `orders` of "a", "b", "tie" or null, and may have a `label` of "a" or "b".',
    );
  const call = (order: number): OrderVerdict =>
    orders[order] === undefined ? NOT_ASKED : { choice: orders[order], cause: replies?.[order]?.cause };
  return [call(0), call(1)];
}

function tallyPair(
  { label, chance_a }: JudgedPair,
  calls: [OrderVerdict, OrderVerdict],
  winner: Choice | null,
  add: (name: PairRateName, worth: number | boolean) => void,
): void {
  const answered = calls.filter((call) => call.cause !== NOT_ASKED.cause && !hasFailed(call));
  for (const [order, call] of calls.entries()) {
    if (!answered.includes(call)) continue;
    const first = order === 0 ? "a" : "b";
    add("no_verdict_rate", call.choice === null);
    add("stated_tie_rate", call.choice === "tie");
    if (call.choice === first || call.choice === otherSide(first)) add("first_rate", call.choice === first);
    if (!label) continue;
    add("accuracy", call.choice === label);
    add(label === first ? "accuracy_right_first" : "accuracy_right_second", call.choice === label);
  }
  if (answered.length === 0 || calls.some(hasFailed)) return;
  add("tie_rate", winner === "tie");
  if (winner) add("win_rate_a", worthTo("a", winner));
  if (answered.length === 2) add("consistency", winner !== null && calls[0].choice === calls[1].choice);
  if (!label) return;
  add("strict_accuracy", winner === label);
  add("expected_accuracy", worthTo(label, winner));
  if (answered.length === 2) add("both_right", winner === label);
  if (chance_a !== undefined)
    add("accuracy_by_chance", worthTo(label, chance_a === 0.5 ? "tie" : chance_a > 0.5 ? "a" : "b"));
}
