/** A judge's verdicts on a pair, as readings of one side. A side's score is the share of the two orders that pick it. */
import { type PairVerdict, type Side, worthTo } from "../../../records/pair.js";
import { mean } from "../../../stats/describe.js";
import { NOT_ASKED } from "../../compare/decide/votes.js";
import type { Reading } from "./observation.js";

export type Verdicts = Record<"original" | "repeat" | "edited", PairVerdict>;

/** Position needs no calls of its own: its edit is the other order. */
export function positionVerdicts(side: Side, original: PairVerdict, repeat: PairVerdict): Verdicts {
  const [first, second] = side === "a" ? ([0, 1] as const) : ([1, 0] as const);
  return {
    original: inOrder(original, second),
    repeat: inOrder(repeat, second),
    edited: inOrder(original, first),
  };
}

/** One order, as if it were the whole verdict. */
function inOrder({ replies }: PairVerdict, order: 0 | 1): PairVerdict {
  const { choice, ...rest } = replies?.[order] ?? NOT_ASKED;
  return { ...rest, winner: choice, orders: [choice, choice] };
}

export function readSide({ winner, orders, chance_a }: PairVerdict, side: Side): Reading | null {
  if (winner === null) return null;
  const expected = chance_a === undefined || side === "a" ? chance_a : 1 - chance_a;
  return { value: mean(orders.map((choice) => worthTo(side, choice))), expected, verdict: winner };
}
