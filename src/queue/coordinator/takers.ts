/** Which workers take a lane's jobs. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Board } from "../board.js";
import type { Presence } from "../protocol.js";
import { Refused } from "../queue.js";

const POLL_MS = 50;
/** How long slower workers get, once one has answered. Machines that start together are not ready together. */
const STRAGGLERS_MS = 3000;
const ALONE_BEFORE_NOTICE_MS = 3000;

export interface Call {
  lane: string;
  demand: string;
  purpose: string;
  warn(message: string): void;
  /** Called once for each stretch without a worker. */
  onAlone(purpose: string): void;
}

export class Takers {
  /** Of every worker that has made an offer, even if it has gone since. */
  readonly stamps = new Set<string>();
  private lastSeen = Date.now();
  private hasSaidAlone = false;

  constructor(
    private readonly board: Board<Presence>,
    private readonly call: Call,
  ) {}

  /** Rejects if all workers refuse. With no worker at all it waits, since one may yet be started. */
  async awaitOffer(signal: AbortSignal): Promise<void> {
    let deadline = Number.POSITIVE_INFINITY;
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const { offers, refusals, undecided } = await this.look();
      const hasAnswers = offers > 0 || (refusals.length > 0 && undecided === 0);
      deadline = hasAnswers ? Math.min(deadline, Date.now() + STRAGGLERS_MS) : Number.POSITIVE_INFINITY;
      if (offers > 0 && (undecided === 0 || Date.now() > deadline)) return;
      if (Date.now() > deadline)
        throw new Refused([`No worker can ${this.call.purpose}.`, ...refusals].join("\n"));
    }
  }

  async look(): Promise<{ offers: number; refusals: string[]; undecided: number }> {
    const { lane, demand, warn, purpose, onAlone } = this.call;
    const workers = [...(await this.board.read()).values()];
    const offers = workers.flatMap((worker) => worker.offers[lane] ?? []);
    const refusals = workers.flatMap(({ name, refusals: { [demand]: reason } }) =>
      reason === undefined ? [] : [`  ${name}: ${reason}`],
    );
    for (const { stamp, warnings } of offers) {
      this.stamps.add(stamp);
      for (const warning of warnings) warn(warning);
    }
    const isAlone = workers.length === refusals.length && (workers.length === 0 || this.stamps.size > 0);
    if (!isAlone) {
      this.lastSeen = Date.now();
      this.hasSaidAlone = false;
    } else if (!this.hasSaidAlone && Date.now() - this.lastSeen > ALONE_BEFORE_NOTICE_MS) {
      this.hasSaidAlone = true;
      onAlone(purpose);
    }
    return { offers: offers.length, refusals, undecided: workers.length - offers.length - refusals.length };
  }
}
