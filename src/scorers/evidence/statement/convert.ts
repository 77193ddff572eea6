/** Fits a value, in whatever notation it was written, to a declared type. */

import type { Type } from "../../../values/type.js";
import { isUndefined } from "../../../values/undefined.js";
import type { Value } from "../../../values/value.js";
import { isKind, isNumber, sequenceOf } from "../../../values/value-parts.js";

/** `undefined` if the type has no such value. */
export function convert(value: Value, type: Type): Value | undefined {
  if (isUndefined(value)) return value;
  switch (type.kind) {
    case "unknown":
      return value;
    case "nothing":
      return value === null ? null : undefined;
    case "boolean":
      return typeof value === "boolean" ? value : undefined;
    case "text":
      return typeof value === "string" ? value : undefined;
    case "character":
      return typeof value === "string" && [...value].length === 1 ? value : undefined;
    case "float":
      return isNumber(value) ? Number(value) : undefined;
    case "integer":
      return asInteger(value, type);
    case "optional":
      return value === null ? null : convert(value, type.item);
    case "union":
      return asOneOf(value, type.items);
    case "list":
      return allDefined(itemsIn(value)?.map((item) => convert(item, type.item)));
    case "set": {
      const items = allDefined(itemsIn(value)?.map((item) => convert(item, type.item)));
      return items && { kind: "set", items };
    }
    case "tuple": {
      const given = itemsIn(value);
      if (given?.length !== type.items.length) return undefined;
      const items = allDefined(type.items.map((item, at) => convert(given[at] as Value, item)));
      return items && { kind: "tuple", items };
    }
    case "map":
      return asMap(value, type);
  }
}

export function allDefined<T>(items: (T | undefined)[] | undefined): T[] | undefined {
  return items?.includes(undefined) ? undefined : (items as T[] | undefined);
}

/** Braces also hold the lists of C++, Java and Go, so `{}` is an empty one. */
function itemsIn(value: Value): Value[] | undefined {
  if (isKind(value, "dict")) return value.entries.length === 0 ? [] : undefined;
  return isKind(value, "set") ? value.items : sequenceOf(value);
}

function asInteger(value: Value, { bits, isUnsigned }: Type & { kind: "integer" }): bigint | undefined {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value)) return undefined;
  const integer = BigInt(value as bigint | number);
  if (bits === undefined) return integer;
  return integer === (isUnsigned ? BigInt.asUintN : BigInt.asIntN)(bits, integer) ? integer : undefined;
}

/** A choice that keeps the value's own kind comes first. */
function asOneOf(value: Value, choices: Type[]): Value | undefined {
  const fits = choices.map((choice) => convert(value, choice)).filter((fit) => fit !== undefined);
  const kindOf = (each: Value): unknown => (each as { kind?: string } | null)?.kind ?? typeof each;
  return fits.find((fit) => kindOf(fit) === kindOf(value)) ?? fits[0];
}

/** C++ writes a map as a list of pairs. */
function asMap(value: Value, type: Type & { kind: "map" }): Value | undefined {
  const pairs = isKind(value, "dict") ? value.entries : itemsIn(value)?.map(itemsIn);
  const entries = allDefined(
    pairs?.map((pair) =>
      pair?.length === 2
        ? allDefined([convert(pair[0] as Value, type.key), convert(pair[1] as Value, type.item)])
        : undefined,
    ),
  );
  return entries && { kind: "dict", entries: entries as [Value, Value][] };
}
