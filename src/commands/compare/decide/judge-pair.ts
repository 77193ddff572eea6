import { NoReply } from "../../../models/brake.js";
import type { Judge } from "../../../models/judge.js";
import { JUDGE } from "../../../models/options.js";
import {
  mirrored,
  type OrderVerdict,
  type Pair,
  type PairVerdict,
  type Side,
} from "../../../records/pair.js";
import type { Recorder } from "../../../runs/transcripts.js";
import { tidy } from "../../../stats/describe.js";
import type { View } from "../options.js";
import { readVerdict } from "../verdicts/read-verdict.js";
import { type PromptOptions, pairRequest } from "./pair-prompt.js";
import { inView } from "./views.js";
import { overRepeats, verdictOfOrders, verdictOfPanel } from "./votes.js";

export interface PairJudging extends PromptOptions {
  /** What the judge sees of each answer. The default is "raw". */
  view?: View;
  /** How many times each order is asked; the majority decides. */
  repeat?: number;
  /** The number of the first of those calls. Another number gets a reply of its own to the same prompt. */
  firstRepeat?: number;
  /** Keeps the calls. */
  recorder?: Recorder;
  /** Of `probe`, for the calls that are kept. */
  arm?: string;
}

/** Asks in both orders. A call that fails gives an order with a cause, and never throws. */
async function judgePair(pair: Pair, judge: Judge, options: PairJudging): Promise<PairVerdict> {
  const shown = await inView(pair, options.view);
  const ask = (first: Side): Promise<OrderVerdict> =>
    judgeOrder(
      shown,
      options.recorder?.listenTo(judge, { arm: options.arm, first }) ?? judge,
      first,
      options,
    );
  return verdictOfOrders(await Promise.all([ask("a"), ask("b")]));
}

/** Asks each of one or more judges. Their majority decides each order. */
export async function judgeByPanel(pair: Pair, judges: Judge[], options: PairJudging): Promise<PairVerdict> {
  const members = judges.map(
    async (judge): Promise<[string, PairVerdict]> => [judge.name, await judgePair(pair, judge, options)],
  );
  return verdictOfPanel(await Promise.all(members));
}

/** One order alone, with the side `first` shown first. The choice names the pair's own sides. */
async function judgeOrder(
  pair: Pair,
  judge: Judge,
  first: Side,
  options: PairJudging,
): Promise<OrderVerdict> {
  const { repeat = JUDGE.repeat.default, firstRepeat = 0 } = options;
  const request = pairRequest(pair, first, options);
  const answers = `${pair.a}\n${pair.b}`;
  const once = async (index: number): Promise<OrderVerdict> => {
    try {
      const reply = await judge.ask(request, {
        repeat: firstRepeat + index,
        usable: (earlier) => readVerdict(earlier, answers).choice !== null,
      });
      return asSides(readVerdict(reply, answers), first);
    } catch (error) {
      if (error instanceof NoReply) return { choice: null, cause: error.why, reason: error.message };
      throw error;
    }
  };
  return overRepeats(await Promise.all(Array.from({ length: repeat }, (_, index) => once(index))));
}

/** From a verdict on the places to one on the pair's sides. */
export function asSides(verdict: OrderVerdict, first: Side): OrderVerdict {
  if (first === "a") return verdict;
  const { choice, chance_a } = verdict;
  return {
    ...verdict,
    choice: mirrored(choice),
    chance_a: chance_a === undefined ? undefined : tidy(1 - chance_a),
  };
}
