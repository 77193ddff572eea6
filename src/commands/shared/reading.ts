import type { Feedback } from "../../base/feedback.js";
import { MIB } from "../../base/limits.js";
import { checkColumnMap } from "../../records/field-names.js";
import { DEFAULT_MAX_ROW_MIB } from "../../records/limits.js";
import type { ReadOptions } from "../../records/read/options.js";
import type { ReadingOptions } from "./options.js";

export function readingOf(
  { columns = {}, maxRowMib = DEFAULT_MAX_ROW_MIB, encoding, sheet, skipInvalid = false }: ReadingOptions,
  { warn }: Feedback,
): ReadOptions & { skipInvalid: boolean } {
  return {
    columns: checkColumnMap(columns),
    maxRowSize: maxRowMib * MIB,
    encoding,
    sheet,
    skipInvalid,
    warn,
  };
}

/** The inputs that are files or names, and not rows. */
export function pathsAmong(...sources: unknown[]): string[] {
  return sources.flat().filter((source) => typeof source === "string");
}
