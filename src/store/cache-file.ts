import { existsSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { AssizeError, messageOf, writeFailure } from "../base/errors.js";
import { Shelf } from "../base/shelf.js";

const FORMAT_VERSION = 1;
const LOCK_WAIT_MS = 30_000;

/** Apart, so that executions, which cost only time, can be deleted without touching what was paid for. */
const LAYOUTS = {
  replies: { file: "cache.sqlite", column: "reply" },
  executions: { file: "executions.sqlite", column: "result" },
};

export type CacheKind = keyof typeof LAYOUTS;

export interface Cache {
  readonly path: string;
  get(key: string): unknown;
  /** Returns once the value would survive the death of the process. */
  put(key: string, value: unknown): void;
  size(): number;
  clear(): void;
  close(): void;
}

/** Results by the hash of all that affects them. Several processes may have it open at once. */
export async function openCache(folder: string, kind: CacheKind): Promise<Cache> {
  const { file, column } = LAYOUTS[kind];
  const path = join(folder, file);
  const explain = (error: unknown): AssizeError =>
    /not a database|malformed/i.test(messageOf(error))
      ? new AssizeError(
          `The cache ${path} is damaged (${messageOf(error)}). Move it away, or set ASSIZE_CACHE_DIR.`,
        )
      : writeFailure(error, `the cache ${path}`, "set ASSIZE_CACHE_DIR");
  const guarded = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw explain(error);
    }
  };
  const db = guarded(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return new Database(path);
  });
  await setUp(db, path, kind).catch((error) => {
    db.close();
    throw explain(error);
  });
  const select = db.prepare(`SELECT ${column} AS json FROM ${kind} WHERE key = ?`);
  const insert = db.prepare(`INSERT OR REPLACE INTO ${kind} (key, ${column}, stored_at) VALUES (?, ?, ?)`);
  return {
    path,
    get: (key) =>
      guarded(() => {
        const row = select.get([key]) as { json: string } | undefined;
        return row && JSON.parse(row.json);
      }),
    put: (key, value) => void guarded(() => insert.run([key, JSON.stringify(value), Date.now()])),
    size: () => guarded(() => (db.prepare(`SELECT count(*) AS n FROM ${kind}`).get([]) as { n: number }).n),
    clear: () => void guarded(() => db.exec(`DELETE FROM ${kind}; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)),
    close: () => void db.close(),
  };
}

type OpenFiles = Shelf<Omit<Cache, "close"> & { close(): Promise<void> }>;
const openFiles: Record<CacheKind, OpenFiles> = { replies: new Shelf(), executions: new Shelf() };

/** As `openCache`, but the file stays open for the next run, since a closed one holds its descriptors until it is collected. */
export async function borrowCache(folder: string, kind: CacheKind): Promise<Cache> {
  const path = resolve(folder, LAYOUTS[kind].file);
  if (!existsSync(path)) return openCache(folder, kind);
  // One that has been replaced since is opened anew.
  const key = JSON.stringify([path, statSync(path).ino]);
  const { value, giveBack } = await openFiles[kind].borrow(key, async () => {
    const cache = await openCache(folder, kind);
    return { ...cache, close: async () => cache.close() };
  });
  return { ...value, close: () => void giveBack() };
}

async function setUp(db: Database.Database, path: string, kind: CacheKind): Promise<void> {
  db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`);
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(50)) {
    try {
      const { user_version: version } = db.prepare("PRAGMA user_version").get([]) as { user_version: number };
      if (version > FORMAT_VERSION) {
        throw new AssizeError(
          `The cache ${path} was written by a newer Assize. Upgrade, or set ASSIZE_CACHE_DIR.`,
        );
      }
      db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      // Writing at once shows a full or read-only disk before anything is paid for.
      db.exec(`CREATE TABLE IF NOT EXISTS ${kind} (key TEXT PRIMARY KEY, ${LAYOUTS[kind].column} TEXT NOT NULL, stored_at INTEGER NOT NULL);
        PRAGMA user_version = ${FORMAT_VERSION}`);
      return;
    } catch (error) {
      // Switching to WAL ignores the busy timeout, and two new runs can race for it.
      if (!/locked|busy/i.test(messageOf(error)) || Date.now() > deadline) throw error;
    }
  }
}
