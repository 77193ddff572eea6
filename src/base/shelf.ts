/** Keeps what is slow to open, such as a sandbox or a model, for the next run of this process. */

/** After this long without a user, it is closed. */
const IDLE_MS = 5 * 60_000;

/** While nobody uses it, it must not keep the process alive. */
interface Closable {
  close(): Promise<void>;
}

export interface Loan<T> {
  value: T;
  /** `isLast` says that no further run is expected, so it closes unless another has it. */
  giveBack(isLast?: boolean): Promise<void>;
}

interface Entry<T> {
  opened: Promise<T>;
  users: number;
  expiry?: NodeJS.Timeout;
}

const shelves = new Set<Shelf<Closable>>();

/** Any number of runs may borrow the same thing at once. Of the things that nobody uses, it holds only one. */
export class Shelf<T extends Closable> {
  private readonly entries = new Map<string, Entry<T>>();
  private readonly closing = new Set<Promise<void>>();

  /** `key` covers all that `open` depends on. A failure is not kept, so the next run tries again. */
  async borrow(key: string, open: () => Promise<T>): Promise<Loan<T>> {
    shelves.add(this);
    // A thread that just ended would leave its processes behind as zombies.
    process.off("beforeExit", release).once("beforeExit", release);
    // The old one goes first, since two models may not fit in memory.
    const entry = this.entries.get(key) ?? { opened: this.closeIdle().then(open), users: 0 };
    this.entries.set(key, entry);
    entry.users++;
    clearTimeout(entry.expiry);
    const value = await entry.opened.catch((error) => {
      if (this.entries.get(key) === entry) this.entries.delete(key);
      throw error;
    });
    const leave = async (isLast: boolean): Promise<void> => {
      if (--entry.users > 0) return;
      entry.expiry = setTimeout(() => void this.closeIdle(), IDLE_MS).unref();
      await this.closeIdle(isLast ? undefined : entry);
    };
    let left: Promise<void> | undefined;
    return { value, giveBack: (isLast = false) => (left ??= leave(isLast)) };
  }

  async closeIdle(spared?: Entry<T>): Promise<void> {
    for (const [key, entry] of this.entries) {
      if (entry.users > 0 || entry === spared) continue;
      this.entries.delete(key);
      clearTimeout(entry.expiry);
      const closed = entry.opened.then((value) => value.close()).catch(() => {});
      this.closing.add(closed);
      void closed.then(() => this.closing.delete(closed));
    }
    await Promise.all(this.closing);
  }
}

/**
 * Closes the sandbox and unloads the local model that earlier calls left ready, unless a call is using them.
 * They also close after five idle minutes, and never keep the process alive.
 */
export async function release(): Promise<void> {
  await Promise.all([...shelves].map((shelf) => shelf.closeIdle()));
}
