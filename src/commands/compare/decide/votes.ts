/** From calls to verdicts: repeats and panels vote within each order, and the two orders must then agree. */
import type { Choice, OrderVerdict, PairVerdict } from "../../../records/pair.js";
import { isUnfinished } from "../../../records/score.js";
import { mean, tidy } from "../../../stats/describe.js";

/** An order that recorded verdicts do not have. It counts neither for nor against a judge. */
export const NOT_ASKED: OrderVerdict = { choice: null, cause: "not_asked" };

/** The call failed or was never made, and another run could still get its verdict. */
export function hasFailed({ cause }: Pick<OrderVerdict, "cause">): boolean {
  return isUnfinished({ cause });
}

/** Ties and missing verdicts abstain, and a split vote is a tie. */
function majority(all: OrderVerdict[]): OrderVerdict {
  const votes = all.filter(({ cause }) => cause !== NOT_ASKED.cause);
  // A majority of half the calls could change when the run is resumed.
  const failed = votes.find(hasFailed);
  const cast = votes.filter(({ choice }) => choice !== null);
  if (failed || cast.length === 0 || votes.length === 1) return failed ?? votes[0] ?? NOT_ASKED;
  const [forA, forB] = ["a", "b"].map((side) => cast.filter(({ choice }) => choice === side).length) as [
    number,
    number,
  ];
  const choice: Choice = forA === forB ? "tie" : forA > forB ? "a" : "b";
  const reason =
    cast.find((vote) => vote.choice === choice)?.reason ?? `The vote was split, ${forA} to ${forB}.`;
  return { choice, chance_a: meanChance(cast), reason };
}

export function overRepeats(repeats: OrderVerdict[]): OrderVerdict {
  return {
    ...majority(repeats),
    repeats: repeats.length > 1 ? repeats.map(({ choice }) => choice) : undefined,
  };
}

export function verdictOfOrders(replies: [OrderVerdict, OrderVerdict]): PairVerdict {
  const orders: PairVerdict["orders"] = [replies[0].choice, replies[1].choice];
  const asked = replies.filter(({ cause }) => cause !== NOT_ASKED.cause);
  const missing = asked.find(hasFailed) ?? asked.find(({ choice }) => choice === null);
  const [one, other = one] = asked;
  if (missing || !one) {
    const { cause, reason } = missing ?? NOT_ASKED;
    return { winner: null, orders, cause, reason, replies };
  }
  const agree = one.choice === other?.choice;
  return {
    winner: agree ? one.choice : "tie",
    orders,
    reason: agree ? undefined : "The verdict changed when the answers changed places.",
    chance_a: asked.length === 2 ? meanChance(asked) : undefined,
    replies,
  };
}

/** The judges' verdicts must have `replies`. */
export function verdictOfPanel(members: [judge: string, verdict: PairVerdict][]): PairVerdict {
  const [only, ...others] = members;
  if (only && others.length === 0) return only[1];
  const inOrder = (order: 0 | 1): OrderVerdict =>
    majority(members.map(([, { replies }]) => replies?.[order] ?? NOT_ASKED));
  return { ...verdictOfOrders([inOrder(0), inOrder(1)]), judges: Object.fromEntries(members) };
}

function meanChance(votes: OrderVerdict[]): number | undefined {
  const chances = votes.flatMap(({ chance_a }) => chance_a ?? []);
  return chances.length === votes.length ? tidy(mean(chances)) : undefined;
}
