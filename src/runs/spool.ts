import { mostFrequent } from "../base/lists.js";
import { sha256 } from "../base/text.js";
import type { NamedDatabase } from "../records/database.js";
import type { Fields } from "../records/sample.js";
import type { Score } from "../records/score.js";
import type { Answer } from "../replies/answer.js";
import { PackedValues } from "../store/packed-values.js";
import { TemporaryDatabase } from "../store/temporary-database.js";

/** A sample as it waits on disk: its own fields only, since its task's are stored once. */
export interface Spooled {
  /** Its position in the input. */
  seq: number;
  file: string;
  fields: Fields & { id: string; task_id: string; model: string };
  /** Inferred on reading, for the results. */
  language?: string;
  isLanguageStated?: boolean;
  /** The task that its own is a variant of. Intervals resample the two together. */
  cluster?: string;
}

/** Its `raw` and its `code` are left out where they repeat the sample's text. */
type Stored = Spooled & { answer?: Partial<Answer> };
type Names = Pick<Head, "model" | "cluster">;

export interface Head extends Pick<Spooled, "seq" | "cluster"> {
  taskId: string;
  model: string;
}

export interface ItemPlace extends Pick<Spooled, "seq" | "language"> {
  taskId: string;
}

/** A call to a judge, with the samples that it is about: none if it is about the whole task. */
interface SpooledCall<T> {
  /** Absent if it is about the whole run. */
  taskId?: string;
  seqs: number[];
  call: T;
}

export type Order = "input" | "task" | "slow tasks first" | "shuffled samples" | "shuffled tasks";

const ORDER_BY: Record<Order, string> = {
  input: "seq",
  task: "first_seq, seq",
  "slow tasks first": "task NOT IN slow, first_seq, seq",
  "shuffled samples": "samples.lot, seq",
  "shuffled tasks": "groups.lot, first_seq, seq",
};

const HEAD = `'[' || seq || ',' || task || ',' || names || ']' AS data`;

// A `place` is that of the row's value in the blocks, which hold all long texts of samples and calls.
const SCHEMA = `
  CREATE TEMP TABLE tasks (task TEXT PRIMARY KEY, data TEXT);
  CREATE TEMP TABLE groups (task TEXT PRIMARY KEY, first_seq INTEGER, lot INTEGER, size INTEGER);
  CREATE TEMP TABLE samples (seq INTEGER PRIMARY KEY, task TEXT, lot INTEGER, place INTEGER, names TEXT);
  CREATE TEMP TABLE blocks (number INTEGER PRIMARY KEY, size INTEGER, bytes BLOB);
  CREATE TEMP TABLE results (seq INTEGER, slot INTEGER, data TEXT, PRIMARY KEY (seq, slot));
  CREATE TEMP TABLE calls (seq INTEGER, metric INTEGER, turn INTEGER, place INTEGER, PRIMARY KEY (seq, metric, turn)) WITHOUT ROWID;
  CREATE TEMP TABLE slow (task TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TEMP TABLE kept (task TEXT PRIMARY KEY, data TEXT);
  CREATE TEMP TABLE lines (line INTEGER PRIMARY KEY, seq INTEGER UNIQUE);
  CREATE TEMP TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID`;

/** A run's samples and scores on disk, so that they can be grouped, shuffled and written back in little memory. */
export class Spool {
  /** The languages that samples, their tasks or the user state. */
  readonly statedLanguages = new Set<string>();
  private readonly languageCounts = new Map<string, number>();
  /** Those that samples in a query language name, by what names them. */
  readonly databases = new Map<string, NamedDatabase>();
  /** The tasks that others are variants of. */
  readonly varied = new Set<string>();
  /** What was found in a sample's reply when it was read. A copy of its fields, which may differ, has none. */
  readonly answers = new WeakMap<Spooled["fields"], Answer>();
  private readonly db = new TemporaryDatabase(SCHEMA);
  private readonly packed = new PackedValues(this.db, "blocks");
  private lastTask: { id: string; fields: Fields | undefined } | undefined;
  private lastSize: { id: string; size: number } | undefined;
  private hasTasks = false;

  constructor(private readonly seed: number) {}

  putTask(id: string, fields: Fields): void {
    this.db.run("INSERT OR REPLACE INTO tasks VALUES (?, ?)", [keyOf(id), JSON.stringify(fields)]);
    this.lastTask = undefined;
    this.hasTasks = true;
  }

  task(id: string): Fields | undefined {
    if (!this.hasTasks) return undefined;
    if (this.lastTask?.id !== id)
      this.lastTask = { id, fields: this.db.getJson("SELECT data FROM tasks WHERE task = ?", [keyOf(id)]) };
    return this.lastTask.fields;
  }

  /** In the order of the tasks file. */
  *tasks(): Generator<Fields> {
    for (const { data } of this.db.rows<{ data: string }>("SELECT data FROM tasks ORDER BY rowid"))
      yield JSON.parse(data);
  }

  /** How many tasks were given apart from the samples. */
  knownTasks(): number {
    return (this.db.get("SELECT count(*) AS tasks FROM tasks") as { tasks: number }).tasks;
  }

  /** Its samples may take long. If they came last, one would still be running when the other workers have nothing left. */
  markSlow(id: string): void {
    this.db.run("INSERT OR IGNORE INTO slow VALUES (?)", [keyOf(id)]);
  }

  /** How many samples the task has so far. */
  sizeOf(id: string): number {
    if (this.lastSize?.id !== id) {
      const group = this.db.get<{ size: number }>("SELECT size FROM groups WHERE task = ?", [keyOf(id)]);
      this.lastSize = { id, size: group?.size ?? 0 };
    }
    return this.lastSize.size;
  }

  add(sample: Spooled, answer?: Answer): void {
    const { seq, fields, language, cluster } = sample;
    if (cluster !== undefined) this.varied.add(cluster);
    if (language && sample.isLanguageStated) this.statedLanguages.add(language);
    const ifOther = (text: string): string | undefined => (text === textOf(fields) ? undefined : text);
    const brief = answer && { ...answer, raw: ifOther(answer.raw), code: ifOther(answer.code) };
    this.addItem(
      { seq, taskId: fields.task_id, language },
      { ...sample, answer: brief },
      { model: fields.model, cluster },
    );
  }

  /** The commonest language, and those that are stated. A stray reply in another must not hold up the run. */
  mainLanguages(): string[] {
    const commonest = mostFrequent(this.languageCounts);
    return commonest === undefined
      ? [...this.statedLanguages]
      : [...new Set([commonest, ...this.statedLanguages])];
  }

  /** A command whose work is not on samples spools items of its own. They are grouped, drawn and counted as samples are. */
  addItem({ seq, taskId, language }: ItemPlace, item: unknown, names?: Names): void {
    const task = keyOf(taskId);
    if (this.lastSize?.id === taskId) this.lastSize.size++;
    if (language) this.languageCounts.set(language, (this.languageCounts.get(language) ?? 0) + 1);
    this.db.run("INSERT INTO groups VALUES (?, ?, ?, 1) ON CONFLICT DO UPDATE SET size = size + 1", [
      task,
      seq,
      this.lot(task),
    ]);
    const values = [seq, task, this.lot(`sample ${seq}`), this.packed.put(item), JSON.stringify(names ?? {})];
    this.db.run("INSERT INTO samples VALUES (?, ?, ?, ?, ?)", values);
  }

  /** Keeps a seeded choice of tasks. It depends on their ids alone, so other files of the same tasks get the same choice. */
  keepTasks(howMany: number): void {
    this.lastSize = undefined;
    this.db.run(
      "DELETE FROM groups WHERE task NOT IN (SELECT task FROM groups ORDER BY lot LIMIT CAST(? AS INTEGER))",
      [howMany],
    );
  }

  /** The same choice, among tasks that need not have samples. */
  drawn(taskIds: string[], howMany: number): Set<string> {
    const lots = taskIds.map((id) => ({ id, lot: this.lot(keyOf(id)) })).sort((a, b) => a.lot - b.lot);
    return new Set(lots.slice(0, howMany).map(({ id }) => id));
  }

  /** Keeps the first samples, in input order, of the tasks that are left. */
  keepFirst(howMany: number): void {
    this.lastSize = undefined;
    this.db.run(
      "DELETE FROM samples WHERE seq NOT IN (SELECT seq FROM samples JOIN groups USING (task) ORDER BY seq LIMIT CAST(? AS INTEGER))",
      [howMany],
    );
    this.db.run("DELETE FROM groups WHERE task NOT IN (SELECT task FROM samples)");
    this.db.run(
      "UPDATE groups SET size = kept.size FROM (SELECT task, count(*) AS size FROM samples GROUP BY task) AS kept WHERE kept.task = groups.task",
    );
  }

  totals(): { samples: number; tasks: number } {
    const { samples, tasks } = this.db.get(
      "SELECT total(size) AS samples, count(*) AS tasks FROM groups",
    ) as { samples: number; tasks: number };
    return { samples, tasks };
  }

  *samples(order: Order): Generator<Spooled> {
    for (const { item } of this.items<Stored>(order)) yield this.withoutAnswer(item);
  }

  *items<Item>(order: Order): Generator<{ seq: number; item: Item }> {
    for (const { seq, place } of this.inOrder<{ seq: number; place: number }>(order, "seq, place"))
      yield { seq, item: this.packed.get(place) };
  }

  /** Quicker than `samples`, since it reads none of their texts. */
  *heads(order: Order): Generator<Head> {
    for (const { data } of this.inOrder<{ data: string }>(order, HEAD)) {
      const [seq, taskId, { model, cluster }] = JSON.parse(data);
      yield { seq, taskId, model, cluster };
    }
  }

  /** Gives the line of a kept sample in the results, from 1. */
  numberLines(): (seq: number) => number {
    this.db.run("DELETE FROM lines");
    this.db.run("INSERT INTO lines (seq) SELECT seq FROM samples JOIN groups USING (task) ORDER BY seq");
    return (seq) => (this.db.get("SELECT line FROM lines WHERE seq = ?", [seq]) as { line: number }).line;
  }

  sample(seq: number): Spooled {
    const { place } = this.db.get("SELECT place FROM samples WHERE seq = ?", [seq]) as { place: number };
    return this.withoutAnswer(this.packed.get(place));
  }

  putScore(seq: number, metric: number, score: Score): void {
    this.putResult(seq, metric, score);
  }

  score(seq: number, metric: number): Score {
    return this.result(seq, metric);
  }

  /** An item has any number of slots for results. A sample's scores are in those from 0, by metric. */
  putResult(seq: number, slot: number, result: unknown): void {
    this.db.run("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", [seq, slot, JSON.stringify(result)]);
  }

  result<Result>(seq: number, slot: number): Result {
    return this.db.getJson("SELECT data FROM results WHERE seq = ? AND slot = ?", [seq, slot]) as Result;
  }

  /** `place` sets the order in which they are read back. */
  putCall<T>(place: [seq: number, metric: number, turn: number], call: SpooledCall<T>): void {
    this.db.run("INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?)", [...place, this.packed.put(call)]);
  }

  hasCalls(): boolean {
    return this.db.get("SELECT 1 FROM calls LIMIT 1") !== undefined;
  }

  *calls<T>(): Generator<SpooledCall<T>> {
    const sql = "SELECT place FROM calls ORDER BY seq, metric, turn";
    for (const { place } of this.db.rows<{ place: number }>(sql)) yield this.packed.get(place);
  }

  /** What a scorer keeps of a task until the end of the run. */
  putKept(taskId: string, value: unknown): void {
    this.db.run("INSERT OR REPLACE INTO kept VALUES (?, ?)", [keyOf(taskId), JSON.stringify(value)]);
  }

  /** In the order of the input. */
  *kept<T>(): Generator<T> {
    const sql = "SELECT task FROM kept JOIN groups USING (task) ORDER BY first_seq";
    for (const { task } of this.db.rows<{ task: string }>(sql))
      yield this.db.getJson("SELECT data FROM kept WHERE task = ?", [task]) as T;
  }

  /** True the first time a key is given in this run. */
  isNew(key: string): boolean {
    return this.db.run("INSERT OR IGNORE INTO seen VALUES (?)", [key]) > 0;
  }

  close(): void {
    this.db.close();
  }

  private inOrder<T>(order: Order, columns: string): Generator<T> {
    return this.db.rows(
      `SELECT ${columns} FROM samples JOIN groups USING (task) ORDER BY ${ORDER_BY[order]}`,
    );
  }

  private withoutAnswer({ answer, ...sample }: Stored): Spooled {
    const text = textOf(sample.fields);
    if (answer) this.answers.set(sample.fields, { code: text, raw: text, ...answer });
    return sample;
  }

  private lot(name: string): number {
    return Number.parseInt(sha256(`${this.seed} ${name}`).slice(0, 12), 16);
  }
}

function textOf({ code, completion }: Fields): string {
  return code ?? completion ?? "";
}

/** The driver cuts text at a NUL and cannot carry half a surrogate pair; JSON escapes both. */
function keyOf(id: string): string {
  return JSON.stringify(id);
}
