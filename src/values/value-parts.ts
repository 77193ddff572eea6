/** Builds containers, and looks into them. */

import { RowProblem } from "../base/errors.js";
import type { Policy } from "./policy.js";
import { exactLiteral, showValue } from "./show-value.js";
import type { Value } from "./value.js";

type Tagged = Extract<Value, { kind: string }>;

export function isKind<Kind extends Tagged["kind"]>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Tagged, { kind: Kind }> {
  return typeof value === "object" && value !== null && "kind" in value && value.kind === kind;
}

/** The items of a list or a tuple. */
export function sequenceOf(value: Value | undefined): Value[] | undefined {
  return Array.isArray(value) ? value : isKind(value, "tuple") ? value.items : undefined;
}

/** What a loop over the value would yield in Python. */
export function itemsOf(value: Value): Value[] | undefined {
  if (typeof value === "string") return [...value];
  if (isKind(value, "dict")) return value.entries.map(([key]) => key);
  return isKind(value, "set") ? value.items : sequenceOf(value);
}

/** The items of a container, and both the keys and the values of a map. */
export function partsOf(value: Value): Value[] | undefined {
  if (typeof value === "string") return undefined;
  return isKind(value, "dict") ? value.entries.flat() : itemsOf(value);
}

/** Of equal items, the first stays. */
export function setOf(items: Value[]): Value {
  const distinct = new Map<string, Value>();
  for (const item of items) {
    const identity = identityAsKey(item);
    if (!distinct.has(identity)) distinct.set(identity, item);
  }
  return { kind: "set", items: [...distinct.values()] };
}

/** A repeated key keeps its first place and its last value. */
export function dictOf(entries: [Value, Value][]): Value {
  const distinct = new Map<string, [Value, Value]>();
  for (const [key, item] of entries) {
    const identity = identityAsKey(key);
    distinct.set(identity, [distinct.get(identity)?.[0] ?? key, item]);
  }
  return { kind: "dict", entries: [...distinct.values()] };
}

/** The same for keys that Python takes as one, such as 1, 1.0 and True. */
function identityAsKey(key: Value): string {
  if (typeof key === "string") return `${key.length}:${key}`;
  if (typeof key === "boolean" || typeof key === "bigint" || Number.isInteger(key))
    return `#${BigInt(key as boolean | bigint | number).toString(16)}`;
  if (isKind(key, "tuple")) return `(${key.items.map(identityAsKey).join()})`;
  if (Array.isArray(key) || isKind(key, "dict") || isKind(key, "set"))
    throw new RowProblem(`${showValue(key, 40)} cannot be a key or an item of a set. Make it a tuple.`);
  return exactLiteral(key);
}

export function isNumber(value: Value | undefined): value is bigint | number {
  return typeof value === "bigint" || typeof value === "number";
}

/** Such as "list", "dict" or "bigint". */
export function kindOf(value: Value): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "list";
  if (value instanceof Uint8Array) return "bytes";
  return typeof value === "object" ? value.kind : typeof value;
}

/** The number that a value counts as, if any. */
export function numberOf(value: Value, policy: Policy): bigint | number | undefined {
  if (isNumber(value)) return value;
  if (typeof value === "boolean") return policy.booleansAreNumbers ? BigInt(value) : undefined;
  const isReal = typeof value === "object" && value !== null && "real" in value && value.imaginary === 0;
  return isReal ? value.real : undefined;
}
