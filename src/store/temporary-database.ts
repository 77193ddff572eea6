import Database from "libsql";
import { writeFailure } from "../base/errors.js";

// SQLite makes the file behind TEMP tables only when they outgrow its cache, and deletes it as soon as it
// opens it, so a killed process leaves nothing behind.
const SET_UP = `
  PRAGMA temp_store = FILE;
  PRAGMA temp.page_size = 8192;
  PRAGMA temp.journal_mode = OFF;`;

/** Tables for what need not fit in memory. `schema` must make them as TEMP. */
export class TemporaryDatabase {
  private readonly db = new Database(":memory:");
  private readonly statements = new Map<string, Database.Statement>();

  constructor(schema: string) {
    guarded(() => this.db.exec(`${SET_UP} ${schema}; BEGIN`));
  }

  /** Gives how many rows it changed. */
  run(sql: string, values: unknown[] = []): number {
    return guarded(() => this.prepared(sql).run(values).changes);
  }

  get<T>(sql: string, values: unknown[] = []): T | undefined {
    return guarded(() => this.prepared(sql).get(values) as T | undefined);
  }

  /** Of a query that gives JSON as `data`. */
  getJson<T>(sql: string, values: unknown[] = []): T | undefined {
    const row = this.get<{ data: string }>(sql, values);
    return row && JSON.parse(row.data);
  }

  *rows<T>(sql: string): Generator<T> {
    const rows = guarded(() => this.db.prepare(sql).iterate([]));
    for (let next = guarded(() => rows.next()); !next.done; next = guarded(() => rows.next()))
      yield next.value as T;
  }

  close(): void {
    try {
      // The driver keeps the file until its statements are collected. A change of place deletes it now.
      this.db.exec("COMMIT; PRAGMA temp_store = MEMORY");
    } catch {
      // A query is still open, or the disk is full.
    }
    this.db.close();
  }

  private prepared(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

function guarded<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw writeFailure(error, "the run's temporary file", "set TMPDIR");
  }
}
