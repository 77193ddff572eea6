/**
 * For a language whose programs are queries on a database. Its runner has two functions, `query` and `describe`, which
 * take a script, or `null` for the database file in the program's environment. `harness/README.md` has their results.
 */
export interface Queries {
  /** Whether a file is a database, and not a script. */
  holdsDatabase(path: string): boolean;
  /** The tables that a task's statement shows. */
  readStatement(statement: string): StatedDatabase;
  /** The statements of a reply that answer the task, without those that only demonstrate them. */
  chooseQuery(blocks: ReplyBlock[], task: { statement: string; schema: Schema }): string;
  /** The same for queries that differ only in layout, comments and the case of words. */
  normalise(code: string): string;
  /** Gives nothing unless the query itself, and not only a part of it, orders its rows. */
  readOrder(code: string): Order | undefined;
  /** Whether its result may change from one run to the next, as with the time of day. */
  isVolatile(code: string): boolean;
  findUses(codes: string[], schema: Schema): Uses;
  writeScript(tables: FilledTable[], views: View[]): string;
  /** The same database, read from its other end wherever a query leaves the order open. */
  reverseScript(script: string): string;
  showCell(cell: Cell): string;
  /** Why this error may be no fault of the query's, if it shows another dialect. */
  explainError(code: string, error: string, statement: string): string | undefined;
  /** Why a wrong result may be none either: the task is for another system, where the query means something else. */
  explainResult(code: string, statement: string): string | undefined;
  /** The table or column that this error says is not there. */
  findMissingName(error: string): { kind: "table" | "column"; name: string } | undefined;
  /** Well-known mistakes that the query seems to make, as sentences. */
  findPitfalls(code: string, statement: string): string[];
}

export type Cell = string | number | null;

export interface Schema {
  tables: Table[];
  views: View[];
}

export interface View {
  name: string;
  /** The statement that creates it. */
  definition: string;
}

export interface Table extends View {
  hasRows: boolean;
  columns: Column[];
  /** Sets of columns that no two rows share, the primary key first. */
  keys: string[][];
  links: Link[];
}

export interface Column {
  name: string;
  /** As it was declared. */
  type: string;
  isRequired: boolean;
  /** A few from the first rows, and whether any value comes twice there. */
  values: Cell[];
  repeats: boolean;
}

/** A column that holds another table's `key`. An empty `key` is that table's primary key. */
export interface Link {
  column: string;
  table: string;
  key: string;
}

export interface FilledTable {
  table: Table;
  columns: string[];
  rows: Cell[][];
}

export interface StatedDatabase {
  /** Empty if the statement shows no table. */
  script: string;
  /** The result that it shows for those tables. */
  expected?: Cell[][];
}

export interface ReplyBlock {
  code: string;
  /** Its fence's tag, and the prose before it. */
  introduction: string;
}

export interface Order {
  /** The query, with rows that tie in the order of their `width` columns. */
  breakTies(width: number, direction: "ascending" | "descending"): string;
  /** Where it keeps only some rows: how many it skips, and the order of all of them. */
  cut?: { skipped: number; whole: Order };
}

/** What some queries read of a database. Names of columns are in lower case. */
export interface Uses {
  tables: Table[];
  views: View[];
  /** Absent if they may depend on all, as with `*`. */
  columns?: Set<string>;
  /** By column: the values that it is compared with, and those that its constraints allow. */
  compared: Map<string, Cell[]>;
  allowed: Map<string, Cell[]>;
  joins: [ColumnName, ColumnName][];
  readsClock: boolean;
}

export interface ColumnName {
  table: string;
  column: string;
}
