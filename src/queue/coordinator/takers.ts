/** Which workers take a lane's jobs. */

import { setTimeout as sleep } from "node:timers/promises";
import { shell } from "../../base/shell.js";
import { shownAddress } from "../address.js";
import type { Board } from "../board.js";
import type { Presence } from "../protocol.js";
import { Refused } from "../queue.js";
import { Sidelines } from "./sidelines.js";

const POLL_MS = 50;
/** How long slower workers get, once one has answered. Machines that start together are not ready together. */
const STRAGGLERS_MS = 3000;
/** How long the run waits in silence: with no worker, and for one that is getting ready. */
const SILENCE_MS = { alone: 3000, gettingReady: 15_000 };

export interface Audience {
  /** The queue's. */
  url: string;
  /** For news that is no part of the run's record, such as that it is waiting. */
  notify(message: string): void;
}

interface Wanted extends Audience {
  lane: string;
  demand: string;
  purpose: string;
  warn(message: string): void;
}

interface Roll {
  offers: number;
  refusals: string[];
  /** The names of the workers that have not answered yet. */
  undecided: string[];
}

export class Takers {
  /** Of every worker that has made an offer or given an answer, even if it has gone since. */
  readonly stamps = new Set<string>();
  readonly sidelines: Sidelines;
  private waiting?: { why: keyof typeof SILENCE_MS; since: number; isSaid: boolean };

  constructor(
    private readonly board: Board<Presence>,
    private readonly wanted: Wanted,
  ) {
    this.sidelines = new Sidelines(wanted.warn);
  }

  /** Rejects if all workers refuse. With no worker at all it waits, since one may yet be started. */
  async awaitOffer(signal: AbortSignal): Promise<void> {
    let deadline = Number.POSITIVE_INFINITY;
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const { offers, refusals, undecided } = await this.look();
      const hasAnswers = offers > 0 || (refusals.length > 0 && undecided.length === 0);
      deadline = hasAnswers ? Math.min(deadline, Date.now() + STRAGGLERS_MS) : Number.POSITIVE_INFINITY;
      if (offers > 0 && (undecided.length === 0 || Date.now() > deadline)) return;
      if (Date.now() > deadline)
        throw new Refused([`No worker can ${this.wanted.purpose}.`, ...refusals].join("\n"));
    }
  }

  async look(): Promise<Roll> {
    const { lane, demand, warn } = this.wanted;
    const roll: Roll = { offers: 0, refusals: [], undecided: [] };
    const willing: string[] = [];
    for (const [id, { name, offers, refusals }] of await this.board.read()) {
      const [offer, refusal] = [offers[lane], refusals[demand]];
      if (offer) {
        roll.offers++;
        this.stamps.add(offer.stamp);
        for (const warning of offer.warnings) warn(warning);
      } else if (refusal === undefined) roll.undecided.push(name);
      else roll.refusals.push(`  ${name}: ${refusal}`);
      if (offer || refusal === undefined) willing.push(id);
    }
    this.sidelines.update(willing);
    this.explainWait(roll);
    return roll;
  }

  /** Once for each stretch in which no job can start. */
  private explainWait({ offers, refusals, undecided }: Roll): void {
    const { purpose, url, notify } = this.wanted;
    const isAboutToBeRefused = this.stamps.size === 0 && refusals.length > 0 && undecided.length === 0;
    if (offers > 0 || isAboutToBeRefused) {
      this.waiting = undefined;
      return;
    }
    const why = undecided.length > 0 ? "gettingReady" : "alone";
    if (this.waiting?.why !== why) this.waiting = { why, since: Date.now(), isSaid: false };
    if (this.waiting.isSaid || Date.now() - this.waiting.since < SILENCE_MS[why]) return;
    this.waiting.isSaid = true;
    notify(
      why === "alone"
        ? `Waiting for a worker to ${purpose}. Start one with: ${shell`assize worker --queue ${shownAddress(url)}`}`
        : `Waiting for ${undecided.join(", ")} to get ready to ${purpose}.`,
    );
  }
}
