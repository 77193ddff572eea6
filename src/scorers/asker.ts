/** Puts one question to one judge, as often as `--repeat` says. A failed call is noted, and never thrown. */
import { NoReply } from "../models/brake.js";
import type { Judge } from "../models/judge.js";
import type { ModelRequest, Reply } from "../models/model.js";
import type { Score } from "../records/score.js";

export class Asker {
  /** The last failure that another run could mend. */
  unfinished: Score["unfinished"];

  constructor(
    readonly judge: Judge,
    private readonly repeat: number,
  ) {}

  /** One reading for each reply that came. `isUsable` tells `--retry-unscored` which to ask for again. */
  async ask<T>(
    request: ModelRequest,
    read: (reply: Reply) => T,
    isUsable: (reading: T) => boolean,
  ): Promise<T[]> {
    const once = async (repeat: number): Promise<T[]> => {
      try {
        return [read(await this.judge.ask(request, { repeat, usable: (reply) => isUsable(read(reply)) }))];
      } catch (error) {
        if (!(error instanceof NoReply)) throw error;
        if (error.why !== "no_judge") this.unfinished = { cause: error.why, reason: error.message };
        return [];
      }
    };
    return (await Promise.all(Array.from({ length: this.repeat }, (_, index) => once(index)))).flat();
  }
}
