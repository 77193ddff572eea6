import { MAX_NESTING, rowTooDeep } from "../base/limits.js";
import type { Value } from "./value.js";
import { dictOf, setOf } from "./value-parts.js";

/** Where a file's schema has floats, looking through its lists and maps. */
export interface Floats {
  isFloat: boolean;
  /** Of a struct. */
  fields?: Map<string, Floats>;
}

/** A JavaScript value as a test's. A whole number is an integer, unless `floats` says otherwise. */
export function valueOfMemory(given: unknown, floats?: Floats, depth = 0): Value {
  if (depth > MAX_NESTING) throw rowTooDeep();
  if (typeof given === "number")
    return !floats?.isFloat && Number.isSafeInteger(given) && !Object.is(given, -0) ? BigInt(given) : given;
  if (typeof given === "string" || typeof given === "boolean" || typeof given === "bigint") return given;
  if (typeof given !== "object" || given === null) return null;
  if (given instanceof Uint8Array) return given;
  if (given instanceof Date) return given.toJSON();
  const inner = (item: unknown, within = floats): Value => valueOfMemory(item, within, depth + 1);
  if (given instanceof Float64Array || given instanceof Float32Array) return [...given];
  if (Array.isArray(given) || ArrayBuffer.isView(given))
    return Array.from(given as unknown[], (item) => inner(item));
  if (given instanceof Set) return setOf([...given].map((item) => asKey(inner(item))));
  if (given instanceof Map)
    return dictOf([...given].map(([key, item]) => [asKey(inner(key, { isFloat: false })), inner(item)]));
  return {
    kind: "dict",
    entries: Object.entries(given).flatMap(([key, item]): [Value, Value][] =>
      item === undefined ? [] : [[key, inner(item, floats?.fields?.get(key) ?? floats)]],
    ),
  };
}

/** JavaScript has no tuples, and a list cannot be a key. */
function asKey(value: Value): Value {
  return Array.isArray(value) ? { kind: "tuple", items: value.map(asKey) } : value;
}
