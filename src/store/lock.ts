import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { messageOf, writeFailure } from "../base/errors.js";

/**
 * Lets one process at a time download or build `path`. SQLite's file lock is used because the system
 * releases it when its holder dies, which a lock file that merely exists cannot offer.
 */
export async function withLock<T>(path: string, signal: AbortSignal, action: () => Promise<T>): Promise<T> {
  let db: Database.Database;
  try {
    mkdirSync(dirname(path), { recursive: true });
    db = new Database(`${path}.lock`);
  } catch (error) {
    throw writeFailure(error, dirname(path), "set ASSIZE_HOME");
  }
  try {
    while (!tryToLock(db, path)) await sleep(200, undefined, { signal });
    try {
      return await action();
    } finally {
      db.exec("ROLLBACK");
    }
  } finally {
    db.close();
  }
}

function tryToLock(db: Database.Database, path: string): boolean {
  try {
    db.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    return true;
  } catch (error) {
    if (/locked|busy/i.test(messageOf(error))) return false;
    throw writeFailure(error, dirname(path), "set ASSIZE_HOME");
  }
}
