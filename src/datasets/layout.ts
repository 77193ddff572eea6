/** What a data set's or a tool's own columns mean. */
import { parseListCell } from "../records/read/list-cell.js";
import type { RowColumns } from "../records/row-columns.js";

export interface Program {
  text: string;
  label?: unknown;
  language?: string;
}

export interface Meaning {
  /** Fields under Assize's names. Those that the row itself fills stay as they are. */
  fields: Record<string, unknown>;
  /** The model's answers. */
  answers?: { field: "code" | "completion"; programs: Program[] };
  /** People's programs, which are the samples of a row that holds no answer. */
  solutions?: Program[];
  /** Columns that all this replaces, and that are too large or too secret to carry through. */
  replaces?: string[];
  /** The exact text of a field that holds values. */
  exact?(field: string): string | undefined;
}

/** Gives nothing for a row that lacks its columns. */
export type Layout = (columns: RowColumns) => Meaning | undefined;

/** A list or an object, which tables and some data sets write as text. */
export function structureIn(column: unknown): unknown {
  return typeof column === "string" ? (parseListCell(column, true) ?? column) : column;
}
