/** JavaScript's `undefined`, which is not `null`. Its harness reads and writes it like this, when asked to. */
import type { Value } from "./value.js";
import { isKind } from "./value-parts.js";

export const UNDEFINED: Value = { kind: "object", text: "undefined" };

export function isUndefined(value: Value | undefined): boolean {
  return isKind(value, "object") && value.text === "undefined";
}

/** `undefined` becomes `null`, for a task that does not tell them apart. */
export function withNull(value: Value): Value {
  return mapped(value, (part) => (isUndefined(part) ? null : part));
}

/** As in a test, a property that is `undefined` is as good as none. */
export function withoutUndefinedProperties(value: Value): Value {
  return mapped(value, (part) =>
    isKind(part, "dict") ? { ...part, entries: part.entries.filter(([, item]) => !isUndefined(item)) } : part,
  );
}

function mapped(value: Value, change: (part: Value) => Value): Value {
  const inner = (part: Value): Value => mapped(part, change);
  if (Array.isArray(value)) return value.map(inner);
  if (isKind(value, "tuple") || isKind(value, "set")) return { ...value, items: value.items.map(inner) };
  if (!isKind(value, "dict")) return change(value);
  return change({ ...value, entries: value.entries.map(([key, item]) => [key, inner(item)]) });
}
