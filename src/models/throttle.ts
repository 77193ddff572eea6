import { setTimeout as sleep } from "node:timers/promises";

/** Limits the calls in flight, first come first served. A rate limit halves the limit; successes win it back. */
export class Throttle {
  private limit: number;
  private active = 0;
  private pausedUntil = 0;
  private nextStart = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly most: number,
    /** The least time between the starts of two calls. */ private readonly gapMs = 0,
  ) {
    this.limit = most;
  }

  /** Runs `action` in its turn. Once `stop` is aborted, nobody waits out a pause. */
  async run<T>(action: () => Promise<T>, stop: AbortSignal): Promise<T> {
    await new Promise<void>((resolve) => {
      this.waiting.push(resolve);
      this.admit();
    });
    while (this.msToWait() > 0 && !stop.aborted) {
      await pause(this.msToWait(), stop);
      // The limit may have dropped while this call held its place.
      if (this.active > Math.floor(this.limit)) {
        this.active--;
        await new Promise<void>((resolve) => this.waiting.unshift(resolve));
      }
    }
    this.nextStart = Date.now() + this.gapMs;
    try {
      return await action();
    } finally {
      this.active--;
      this.admit();
    }
  }

  slowDown(pauseMs: number): void {
    // The refusals of one burst count once.
    if (Date.now() >= this.pausedUntil) this.limit = Math.max(1, this.limit / 2);
    this.pausedUntil = Math.max(this.pausedUntil, Date.now() + pauseMs);
  }

  speedUp(): void {
    this.limit = Math.min(this.most, this.limit + 0.25 / this.limit);
  }

  private msToWait(): number {
    return Math.max(0, Math.max(this.pausedUntil, this.nextStart) - Date.now());
  }

  private admit(): void {
    while (this.active < Math.floor(this.limit) && this.waiting.length > 0) {
      this.active++;
      this.waiting.shift()?.();
    }
  }
}

/** The milliseconds between calls that keep to so many a minute. */
export function gapFor(rpm: number | undefined): number {
  return rpm === undefined ? 0 : 60_000 / rpm;
}

/** Sleeps, and wakes early if `stop` is aborted. */
export async function pause(ms: number, stop: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal: stop }).catch(() => {});
}
