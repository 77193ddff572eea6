import type { Value } from "./value.js";

/**
 * A value as JavaScript has it. An integer is a number where that is exact, a tuple is an array, and a dict is an
 * object if all its keys are text. What JavaScript has no form for stays as it is.
 */
export function toPlain(value: Value): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map(toPlain);
  if (value.kind === "tuple") return value.items.map(toPlain);
  if (value.kind === "set") return new Set(value.items.map(toPlain));
  if (value.kind !== "dict") return value;
  const entries = value.entries.map(([key, item]) => [toPlain(key), toPlain(item)] as const);
  return entries.every(([key]) => typeof key === "string") ? Object.fromEntries(entries) : new Map(entries);
}
