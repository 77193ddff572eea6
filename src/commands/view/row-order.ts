/** Sorts rows whose keys need not fit in memory. */
import { setImmediate } from "node:timers/promises";
import { TemporaryDatabase } from "../../store/temporary-database.js";
import type { SortKey } from "../score/report/samples/select.js";

const BATCH = 2000;

/** The rows' indexes in order. Those with equal keys stay as they were. */
export async function sortRows(
  size: number,
  keyAt: (index: number) => SortKey,
  isDescending: boolean,
): Promise<Uint32Array> {
  const db = new TemporaryDatabase("CREATE TEMP TABLE keys (key)");
  try {
    for (let from = 0; from < size; from += BATCH) {
      const keys = Array.from({ length: Math.min(BATCH, size - from) }, (_, at) => keyAt(from + at));
      db.run("INSERT INTO keys SELECT value FROM json_each(?)", [JSON.stringify(keys)]);
      await setImmediate();
    }
    const sorted = `SELECT rowid - 1 AS at FROM keys ORDER BY key ${isDescending ? "DESC" : "ASC"} NULLS LAST, rowid`;
    return Uint32Array.from(
      db.getJson<number[]>(`SELECT json_group_array(at) AS data FROM (${sorted})`) ?? [],
    );
  } finally {
    db.close();
  }
}
