import { isUtf8 } from "node:buffer";
import { RowProblem } from "../../base/errors.js";
import { MAX_NESTING, rowTooDeep } from "../../base/limits.js";
import { isRecord } from "../../base/text.js";
import { type Floats, valueOfMemory } from "../../values/memory-value.js";
import { exactLiteral } from "../../values/show-value.js";
import { rowTooLarge } from "../limits.js";
import { atPlace, type Place, type RowOrBad } from "../row.js";

/** A row from a binary format or from a caller's memory, as plain JSON values and within the limits. */
export function plainRow(row: unknown, place: Place, maxRowSize: number, floats?: Floats): RowOrBad {
  let size = 0;
  const plain = (value: unknown, depth: number): unknown => {
    if (depth > MAX_NESTING) throw rowTooDeep();
    size += typeof value === "string" || value instanceof Uint8Array ? value.length : 1;
    if (size > maxRowSize) throw rowTooLarge(maxRowSize);
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value === "number" && !Number.isFinite(value))
      return Number.isNaN(value) ? null : String(value);
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Date) return value.toJSON();
    if (value instanceof Uint8Array) return Buffer.from(value).toString(isUtf8(value) ? "utf8" : "base64");
    if (Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value))
      return Array.from(value as unknown[], (item) => plain(item, depth + 1));
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, depth + 1)]));
  };
  return atPlace(place, () => {
    const values = plain(row, 0);
    if (!isRecord(values)) throw new RowProblem("a row should be an object such as { problem, code }.");
    const exact = (column: string): string => {
      const value = row instanceof Map ? row.get(column) : (row as Record<string, unknown>)[column];
      return exactLiteral(valueOfMemory(value, floats?.fields?.get(column)));
    };
    return { place, values, exact };
  });
}
