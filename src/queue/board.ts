/** Notices that vanish unless they are posted again and again. Redis keeps the time, so machines' clocks need not agree. */
import type { Redis } from "ioredis";
import type { ZodType } from "zod";
import { tryParseJson } from "../base/text.js";
import { DEMAND, type Demand, LEASE_MS, PREFIX, PRESENCE, type Presence } from "./protocol.js";

export class Board<Notice> {
  private readonly index: string;

  constructor(
    private readonly redis: Redis,
    name: string,
    private readonly form: ZodType<Notice>,
  ) {
    this.index = `${PREFIX}:${name}`;
  }

  keyOf(id: string): string {
    return `${this.index}:${id}`;
  }

  async post(id: string, notice: Notice): Promise<void> {
    await Promise.all([
      this.redis.set(this.keyOf(id), JSON.stringify(notice), "PX", LEASE_MS),
      this.redis.sadd(this.index, id),
    ]);
  }

  async remove(id: string): Promise<void> {
    await Promise.all([this.redis.del(this.keyOf(id)), this.redis.srem(this.index, id)]);
  }

  /** Passes over what is no notice, so that a stray key stops nobody. */
  async read(): Promise<Map<string, Notice>> {
    const ids = await this.redis.smembers(this.index);
    const texts = ids.length === 0 ? [] : await this.redis.mget(ids.map((id) => this.keyOf(id)));
    const gone = ids.filter((_, at) => texts[at] === null);
    if (gone.length > 0) await this.redis.srem(this.index, gone);
    const notices = new Map<string, Notice>();
    for (const [at, id] of ids.entries()) {
      const { data } = this.form.safeParse(tryParseJson(texts[at] ?? ""));
      if (data) notices.set(id, data);
    }
    return notices;
  }
}

export const demandBoard = (redis: Redis): Board<Demand> => new Board(redis, "demands", DEMAND);
export const workerBoard = (redis: Redis): Board<Presence> => new Board(redis, "workers", PRESENCE);
