import { sum, tidy } from "../stats/describe.js";
import type { Reply } from "./model.js";

/** Tokens and `cost` cover every reply behind the results, so they are the same after a resume. */
export interface UsageTotals {
  /** Calls made by this command; in a dry run, those it would make. */
  calls: number;
  /** Replies taken from the cache. */
  cached: number;
  input_tokens: number;
  output_tokens: number;
  reasoning_tokens: number;
  /** In US dollars; `null` when a price is unknown. */
  cost: number | null;
  /** The part of `cost` that this command paid. */
  spent: number | null;
}

export interface JudgeUsage extends UsageTotals {
  answered_by: string[];
  /** The settings that were really sent with its latest reply. */
  sent?: Record<string, unknown>;
}

export function emptyUsage(): JudgeUsage {
  return {
    calls: 0,
    cached: 0,
    input_tokens: 0,
    output_tokens: 0,
    reasoning_tokens: 0,
    cost: 0,
    spent: 0,
    answered_by: [],
  };
}

export function addReply(
  totals: JudgeUsage,
  reply: Reply,
  cost: number | null,
  source: "calls" | "cached",
): void {
  totals[source]++;
  totals.input_tokens += reply.usage.input;
  totals.output_tokens += reply.usage.output;
  totals.reasoning_tokens += reply.usage.reasoning ?? 0;
  totals.cost = addCosts([totals.cost, cost]);
  if (source === "calls") totals.spent = addCosts([totals.spent, cost]);
  if (reply.answeredBy && !totals.answered_by.includes(reply.answeredBy))
    totals.answered_by.push(reply.answeredBy);
  totals.sent = reply.sent ?? totals.sent;
}

export function totalUsage(judges: UsageTotals[]): UsageTotals {
  const total = (key: Exclude<keyof UsageTotals, "cost" | "spent">): number =>
    sum(judges.map((usage) => usage[key]));
  return {
    calls: total("calls"),
    cached: total("cached"),
    input_tokens: total("input_tokens"),
    output_tokens: total("output_tokens"),
    reasoning_tokens: total("reasoning_tokens"),
    cost: addCosts(judges.map(({ cost }) => cost)),
    spent: addCosts(judges.map(({ spent }) => spent)),
  };
}

function addCosts(costs: (number | null)[]): number | null {
  return costs.includes(null) ? null : tidy(sum(costs as number[]));
}
