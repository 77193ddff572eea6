import type { Feedback } from "../../base/feedback.js";
import { MIB } from "../../base/limits.js";
import { checkColumnMap } from "../../records/field-names.js";
import type { ReadOptions } from "../../records/read/options.js";
import { READING, type ReadingOptions } from "./options.js";

export function toReadOptions(
  {
    columns = {},
    maxRowMib = READING.maxRowMib.default,
    encoding,
    sheet,
    skipInvalid = false,
  }: ReadingOptions,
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
