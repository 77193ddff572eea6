/** Work that is not the scoring of samples, such as pairs to decide. It waits in the spool, and each item gets one result. */
import { type Ending, type Pace, type Step, schedule, type Trouble, troubleFrom } from "./schedule.js";
import type { ItemPlace, Order, Spool } from "./spool.js";

const SLOT = 0;

export interface Work<Item, Result> {
  /** For the reason of an item that threw. */
  name: string;
  /** Whether it calls a model. */
  isPaid: boolean;
  run(item: Item, seq: number): Promise<Result>;
  /** The result of an item whose work threw, or was never paid for. */
  without(trouble: Trouble): Result;
}

export class WorkList<Item, Result extends Ending> {
  constructor(readonly spool: Spool) {}

  add(place: ItemPlace, item: Item): void {
    this.spool.addItem(place, item);
  }

  items(order: Order): Generator<{ seq: number; item: Item }> {
    return this.spool.items(order);
  }

  put(seq: number, result: Result): void {
    this.spool.putResult(seq, SLOT, result);
  }

  /** In input order, once every item has one. */
  *results(): Generator<{ item: Item; result: Result }> {
    for (const { seq, item } of this.items("input")) yield { item, result: this.spool.result(seq, SLOT) };
  }

  workThrough(work: Work<Item, Result>, pace: Pace): Promise<void> {
    return schedule(() => this.steps(work, pace.shuffle ? "shuffled samples" : "task"), pace);
  }

  private *steps({ name, isPaid, run, without }: Work<Item, Result>, order: Order): Generator<Step> {
    for (const { seq, item } of this.items(order))
      yield {
        run: async () => {
          const result = await run(item, seq).catch((error) => without(troubleFrom(error, name)));
          return () => {
            this.put(seq, result);
            return [result];
          };
        },
        leaveUnpaid: isPaid ? (trouble) => this.put(seq, without(trouble)) : undefined,
      };
  }
}
