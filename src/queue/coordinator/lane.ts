/** One need of a run: it is made known to the workers, and its jobs are sent and their answers read. */
import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { AssizeError } from "../../base/errors.js";
import { packageVersion } from "../../base/paths.js";
import { sha256 } from "../../base/text.js";
import { CallError } from "../../models/model.js";
import { type Board, demandBoard, workerBoard } from "../board.js";
import { pack, unpack } from "../pack.js";
import {
  type Answer,
  type Demand,
  type Failure,
  FORMAT_VERSION,
  type JobData,
  nameLane,
} from "../protocol.js";
import {
  type Lane,
  type LaneCache,
  type LaneOptions,
  type Need,
  type Payload,
  QueueFailure,
} from "../queue.js";
import { InFlight } from "./in-flight.js";
import { type Audience, Takers } from "./takers.js";

const STOPPED = new QueueFailure("stopped", "The run was stopped.");

export class OpenLane implements Lane<unknown, unknown, unknown> {
  readonly name: string;
  readonly stamps: ReadonlySet<string>;
  /** Settles when a worker has taken up the need, or none will. */
  readonly ready: Promise<void>;
  private readonly id = randomUUID();
  private readonly demand: Omit<Demand, "sidelined">;
  private readonly demands: Board<Demand>;
  private readonly takers: Takers;
  private readonly inFlight: InFlight;
  /** Aborted when no new job may be sent, with the error to give instead. */
  private readonly ended = new AbortController();
  private readonly forget = new AbortController();

  constructor(
    redis: Redis,
    need: Need,
    private readonly options: LaneOptions,
    audience: Audience,
  ) {
    const { purpose, warn, isFresh, stop, drop } = options;
    this.demand = { format_version: FORMAT_VERSION, assize_version: packageVersion(), need };
    this.name = nameLane(this.demand);
    this.demands = demandBoard(redis);
    this.takers = new Takers(workerBoard(redis), {
      lane: this.name,
      demand: this.id,
      purpose,
      warn,
      ...audience,
    });
    this.stamps = this.takers.stamps;
    this.inFlight = new InFlight(
      redis,
      this.name,
      this.id,
      ({ stamp }) => !isFresh && this.stamps.has(stamp),
    );
    this.ready = this.awaitTaker();
    const untilClosed = { signal: this.forget.signal };
    stop.addEventListener("abort", () => this.withdraw(), untilClosed);
    drop.addEventListener("abort", () => this.fail(STOPPED), untilClosed);
    if (stop.aborted) this.withdraw();
  }

  async send({ shared, item }: Payload<unknown, unknown>, cache?: LaneCache<unknown>): Promise<unknown> {
    const sharedText = shared === undefined ? undefined : pack(shared);
    const data = { demand: this.id, shared: sharedText && sha256(sharedText), item: pack(item) };
    // The same job has the same id in every run, so a run that was killed finds its answers again.
    const id = sha256(
      pack([FORMAT_VERSION, packageVersion(), this.options.identity, data.shared, data.item]),
    );
    const stored = cache?.get(id) as Answer | undefined;
    if (stored && this.stamps.has(stored.stamp)) return this.read(stored);
    const answer = await this.answerTo(id, data, sharedText);
    const result = this.read(answer);
    if (cache?.isFinal(result)) cache.put(id, answer);
    return result;
  }

  collect(job: string): void {
    // The next round tries again.
    this.inFlight.collect([job]).catch(() => {});
  }

  /** One round: a sign of life for the workers, and a look at the jobs that have no answer yet. */
  async tend(): Promise<void> {
    const { aborted: hasEnded, reason } = this.ended.signal;
    if (hasEnded) return this.inFlight.withdraw(reason);
    await Promise.all([this.announce(), this.takers.look(), this.inFlight.tend()]);
  }

  /** Ends the jobs in flight, and all later ones. */
  fail(error: QueueFailure): void {
    this.ended.abort(error);
    this.inFlight.fail(error);
  }

  async close(): Promise<void> {
    this.forget.abort();
    this.fail(STOPPED);
    await Promise.all([this.demands.remove(this.id), this.inFlight.close()]);
  }

  /** A job that fails through its worker's fault goes to the others, and counts as no attempt. */
  private async answerTo(id: string, data: JobData, sharedText: string | undefined): Promise<Answer> {
    for (;;) {
      this.ended.signal.throwIfAborted();
      const answer = await this.inFlight.send(id, data, sharedText);
      this.takers.stamps.add(answer.stamp);
      if (this.takers.sidelines.letsStand(answer)) return answer;
      // Now, or the worker would fail jobs until the next round.
      if (!this.ended.signal.aborted) this.announce().catch(() => {});
    }
  }

  private announce(): Promise<void> {
    return this.demands.post(this.id, { ...this.demand, sidelined: this.takers.sidelines.reasons() });
  }

  private async awaitTaker(): Promise<void> {
    const { signal } = this.ended;
    const ended = new Promise<never>((_, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
    const offered = this.announce().then(() => this.takers.awaitOffer(signal));
    await Promise.race([ended, offered]);
  }

  /** Workers start no job whose demand is gone, so whatever is not held by then never will be. */
  private withdraw(): void {
    this.ended.abort(STOPPED);
    this.demands
      .remove(this.id)
      .then(() => this.inFlight.withdraw(STOPPED))
      .catch(() => {});
  }

  private read(answer: Answer): unknown {
    for (const warning of answer.warnings) this.options.warn(warning);
    if ("failure" in answer) throw toError(answer.failure, answer.worker.name);
    return unpack(answer.result);
  }
}

/** A fault of the set-up is one worker's, so its message says whose. */
function toError({ kind, message, retryAfterMs }: Failure, worker: string): Error {
  const named = `${message} (on the worker ${worker})`;
  if (kind === "usage") return new AssizeError(named);
  if (kind === "unexpected") return new QueueFailure("worker", named);
  return new CallError(kind, kind === "setup" || kind === "quota" ? named : message, retryAfterMs);
}
