/** The jobs that were sent and have no answer yet. The run remembers them, so Redis need not: what it loses is sent again. */
import { Queue as BullQueue } from "bullmq";
import type { Redis } from "ioredis";
import { troubleIn } from "../connection.js";
import { type Answer, type JobData, KEYS, PREFIX, SHARED_SECONDS } from "../protocol.js";
import { QueueFailure } from "../queue.js";

/** After a restart of Redis, a worker needs a moment to say again which jobs it holds. */
const MISSES_BEFORE_RESENDING = 3;

interface Sent {
  data: JobData;
  answer: Promise<Answer>;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
  /** Until then, an answer in Redis may be an old one. */
  isQueued: boolean;
  /** Rounds in a row in which Redis had no trace of it. */
  misses: number;
}

export class InFlight {
  private readonly jobs = new Map<string, Sent>();
  private readonly shared = new Map<string, string>();
  /** Answers that were handed on. They are deleted a round later, when the cache has them. */
  private delivered: string[] = [];
  private readonly queue: BullQueue<JobData>;

  constructor(
    private readonly redis: Redis,
    lane: string,
    private readonly demand: string,
    /** Whether a result that an earlier run left behind will do. */
    private readonly mayReuse: (earlier: Answer) => boolean,
  ) {
    this.queue = new BullQueue<JobData>(lane, {
      connection: redis,
      prefix: PREFIX,
      skipWaitingForReady: true,
      streams: { events: { maxLen: 10 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: { age: 60 } },
    }).on("error", () => {});
  }

  send(id: string, data: JobData, sharedText: string | undefined): Promise<Answer> {
    const known = this.jobs.get(id);
    if (known) return known.answer;
    const sent = { data, isQueued: false, misses: 0 } as Sent;
    sent.answer = new Promise<Answer>((resolve, reject) => Object.assign(sent, { resolve, reject }));
    this.jobs.set(id, sent);
    this.start(id, sent, sharedText).catch((error) =>
      this.take(id)?.reject(new QueueFailure("redis", `Redis did not take a job: ${troubleIn(error)}`)),
    );
    return sent.answer;
  }

  /** Hands on the answers that are there. */
  async collect(ids: string[]): Promise<void> {
    const awaited = ids.flatMap((id) => {
      const sent = this.jobs.get(id);
      return sent?.isQueued ? [{ id, sent }] : [];
    });
    if (awaited.length === 0) return;
    const texts = await this.redis.mget(awaited.map(({ id }) => KEYS.answer(id)));
    for (const [at, { id, sent }] of awaited.entries()) {
      const text = texts[at];
      if (text && this.jobs.get(id) === sent) this.deliver(id, JSON.parse(text));
    }
  }

  async tend(): Promise<void> {
    await this.clearAway();
    await Promise.all((await this.unheld()).map((id) => this.chase(id)));
  }

  /** Takes back the jobs that no worker holds. */
  async withdraw(error: unknown): Promise<void> {
    const ids = await this.unheld();
    for (const id of ids) this.take(id)?.reject(error);
    await Promise.all(ids.map((id) => this.queue.remove(id)));
  }

  fail(error: unknown): void {
    for (const id of this.jobs.keys()) this.take(id)?.reject(error);
  }

  async close(): Promise<void> {
    await Promise.all([this.clearAway(), this.queue.close()]);
  }

  private async start(id: string, sent: Sent, sharedText: string | undefined): Promise<void> {
    const { shared: digest } = sent.data;
    const isNew = digest !== undefined && !this.shared.has(digest);
    if (isNew) this.shared.set(digest, sharedText as string);
    const [text] = await Promise.all([this.redis.get(KEYS.answer(id)), isNew && this.share(digest)]);
    const earlier: Answer | undefined = text ? JSON.parse(text) : undefined;
    if (earlier && "result" in earlier && this.mayReuse(earlier)) return this.deliver(id, earlier);
    if (earlier) await this.redis.del(KEYS.answer(id));
    sent.isQueued = true;
    await this.enqueue(id, sent);
  }

  private async enqueue(id: string, { data }: Sent): Promise<void> {
    await this.queue.add("job", data, { jobId: id });
  }

  private async share(digest: string): Promise<void> {
    await this.redis.set(
      KEYS.shared(this.demand, digest),
      this.shared.get(digest) as string,
      "EX",
      SHARED_SECONDS,
    );
  }

  private deliver(id: string, answer: Answer): void {
    if ("result" in answer) this.delivered.push(id);
    this.take(id)?.resolve(answer);
  }

  private take(id: string): Sent | undefined {
    const sent = this.jobs.get(id);
    this.jobs.delete(id);
    return sent;
  }

  /** In this order, since a worker stores its answer before it lets go of a job. */
  private async unheld(): Promise<string[]> {
    const ids = [...this.jobs].flatMap(([id, { isQueued }]) => (isQueued ? [id] : []));
    const holders = ids.length === 0 ? [] : await this.redis.mget(ids.map(KEYS.held));
    await this.collect(ids);
    // A worker that was given up has answered after all, and the job may be waiting for another.
    await Promise.all(ids.filter((id) => !this.jobs.has(id)).map((id) => this.queue.remove(id)));
    return ids.filter((id, at) => !holders[at] && this.jobs.get(id)?.isQueued);
  }

  /** BullMQ itself moves on the jobs of a dead worker. This is for those that are no longer in it. */
  private async chase(id: string): Promise<void> {
    const state = await this.queue.getJobState(id);
    const sent = this.jobs.get(id);
    if (!sent) return;
    if (state === "failed") {
      const reason = (await this.queue.getJob(id))?.failedReason;
      await this.queue.remove(id);
      this.take(id)?.reject(new QueueFailure("worker", `No worker finished the job: ${reason}.`));
    }
    sent.misses = state === "unknown" ? sent.misses + 1 : 0;
    if (sent.misses < MISSES_BEFORE_RESENDING) return;
    sent.misses = 0;
    const { shared: digest } = sent.data;
    if (digest && !(await this.redis.expire(KEYS.shared(this.demand, digest), SHARED_SECONDS)))
      await this.share(digest);
    await this.enqueue(id, sent);
  }

  private async clearAway(): Promise<void> {
    const inUse = new Set([...this.jobs.values()].map(({ data }) => data.shared));
    const unused = [...this.shared.keys()].filter((digest) => !inUse.has(digest));
    for (const digest of unused) this.shared.delete(digest);
    const answered = this.delivered.splice(0).filter((id) => !this.jobs.has(id));
    const keys = [...answered.map(KEYS.answer), ...unused.map((digest) => KEYS.shared(this.demand, digest))];
    if (keys.length > 0) await this.redis.del(keys);
  }
}
