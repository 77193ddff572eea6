/** Which pairs the page shows: first those that the judge got wrong or changed its mind on. */
import { shorten } from "../../../base/text.js";
import type { Pair } from "../../../records/pair.js";
import type { Decision } from "../pair-spool.js";

const MOST_OF_EACH = 30;
const LONGEST_TEXT = 6000;
const RESULTS = ["wrong", "flipped", "no verdict", "tie", "right", "decided"] as const;

export interface ShownPair {
  pair: Pair;
  decision: Decision;
  result: (typeof RESULTS)[number];
}

export class ShownPairs {
  private readonly kept = new Map(RESULTS.map((result) => [result, [] as ShownPair[]]));

  offer({ pair, decision }: Omit<ShownPair, "result">): void {
    const result = classify(pair, decision);
    const kept = this.kept.get(result) as ShownPair[];
    if (kept.length >= MOST_OF_EACH) return;
    const texts = Object.entries(pair).flatMap(([key, value]) =>
      typeof value === "string" ? [[key, shorten(value, LONGEST_TEXT)]] : [],
    );
    kept.push({ pair: { ...pair, ...Object.fromEntries(texts), columns: {} }, decision, result });
  }

  list(): ShownPair[] {
    return [...this.kept.values()].flat();
  }
}

function classify({ label }: Pair, { winner, orders }: Decision): ShownPair["result"] {
  if (winner === null) return "no verdict";
  if (winner === "tie") return orders.includes("a") || orders.includes("b") ? "flipped" : "tie";
  if (!label) return "decided";
  return winner === label ? "right" : "wrong";
}
