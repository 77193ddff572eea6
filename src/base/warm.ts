/** What the runs of a server share: the scorers' state, the models and the cost limit, and a hold on the sandbox. */
import { setMaxListeners } from "node:events";

export class Warm {
  private readonly life = new AbortController();
  private readonly kept = new Map<string, Promise<{ close?(): unknown }>>();
  /** Aborted when the server stops. What is kept must heed this, and not the signals of the run that opened it. */
  readonly signal: AbortSignal = this.life.signal;

  constructor(
    readonly warn: (message: string) => void,
    /** Files that no sample may be able to read. */
    readonly secrets: string[],
  ) {
    setMaxListeners(0, this.signal);
  }

  /** Opens it for the first run that asks. A failure is not kept, so the next run tries again. */
  keep<T extends object>(key: string, open: () => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    if (!this.kept.has(key)) {
      const opened = open();
      this.kept.set(key, opened);
      opened.catch(() => this.kept.delete(key));
    }
    return this.kept.get(key) as Promise<T>;
  }

  /** Ends whatever is still being downloaded or built. */
  stop(): void {
    this.life.abort();
  }

  async close(): Promise<void> {
    this.stop();
    await Promise.allSettled([...this.kept.values()].map(async (opened) => (await opened).close?.()));
  }
}
