import { RowProblem } from "../base/errors.js";
import { MIB } from "../base/limits.js";

/** JavaScript strings end near 512 MiB, and a row is escaped once on its way to the spool. */
export const HIGHEST_MAX_ROW_MIB = 256;
/** For what cannot be streamed: a workbook once unpacked, one Arrow batch, one Parquet row group. */
export const MAX_WHOLE_BYTES = 1024 * MIB;
export const MAX_UNPACKED_TESTS_BYTES = 256 * MIB;
export const MAX_IMAGE_BYTES = 20 * MIB;
export const MAX_IMAGES = 20;
export const MAX_SETTINGS_BYTES = 1 * MIB;
/** How far down a table's header may stand, under titles and notes. */
export const MAX_ROWS_ABOVE_HEADER = 50;

export function rowTooLarge(limit: number): RowProblem {
  return new RowProblem(
    `the row is larger than the limit of ${limit / MIB} MiB. Look for a quote or bracket that never closes, or raise --max-row-mib.`,
    true,
  );
}
