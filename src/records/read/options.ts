import type { ColumnMap } from "../field-names.js";

export interface ReadOptions {
  columns: ColumnMap;
  /** The largest row, in characters. */
  maxRowSize: number;
  /** Overrides the detection of a text file's encoding. */
  encoding?: string;
  /** The sheet of a workbook; by default, the first that holds samples. */
  sheet?: string;
  warn(message: string): void;
}
