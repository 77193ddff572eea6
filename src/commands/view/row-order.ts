/** Sorts rows whose keys need not fit in memory. */
import { setImmediate } from "node:timers/promises";
import { writeFailure } from "../../base/errors.js";
import type { SortKey } from "../score/report/samples/select.js";

const BATCH = 2000;

/** The rows' indexes in order. Those with equal keys stay as they were. */
export async function sortRows(
  size: number,
  keyAt: (index: number) => SortKey,
  isDescending: boolean,
): Promise<Uint32Array> {
  const { default: Database } = await import("libsql");
  const db = new Database(":memory:");
  try {
    // SQLite makes a file for these only when they outgrow its cache, and deletes it itself.
    db.exec("PRAGMA temp_store = FILE; CREATE TEMP TABLE keys (key); PRAGMA temp.journal_mode = OFF");
    const insert = db.prepare("INSERT INTO keys SELECT value FROM json_each(?)");
    for (let from = 0; from < size; from += BATCH) {
      const keys = Array.from({ length: Math.min(BATCH, size - from) }, (_, at) => keyAt(from + at));
      insert.run([JSON.stringify(keys)]);
      await setImmediate();
    }
    const sorted = `SELECT rowid - 1 AS at FROM keys ORDER BY key ${isDescending ? "DESC" : "ASC"} NULLS LAST, rowid`;
    const { list } = db.prepare(`SELECT json_group_array(at) AS list FROM (${sorted})`).get([]) as {
      list: string;
    };
    return Uint32Array.from(JSON.parse(list));
  } catch (error) {
    throw error instanceof Database.SqliteError
      ? writeFailure(error, "a temporary file", "set TMPDIR")
      : error;
  } finally {
    db.exec("DROP TABLE IF EXISTS keys");
    db.close();
  }
}
