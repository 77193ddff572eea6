/** A declared type, in terms common to all languages. */
export type Type =
  /** `bits` is absent where there is no bound. */
  | { kind: "integer"; bits?: number; isUnsigned?: boolean }
  | { kind: "float"; bits: 32 | 64 }
  | { kind: "boolean" | "text" | "character" | "nothing" | "unknown" }
  | { kind: "list" | "set" | "optional"; item: Type }
  | { kind: "tuple" | "union"; items: Type[] }
  | { kind: "map"; key: Type; item: Type };

/** A type by its own name, which tells a HashMap from a TreeMap, and may be a program's own class. */
export interface WrittenType {
  /** With its package, as written. Forms without a name are "Union", "tuple", "array", "*" and the like. */
  name: string;
  parts: WrittenType[];
}

export const UNKNOWN: Type = { kind: "unknown" };
/** JavaScript's `number`: `1` stays an integer and `1.5` a float. */
export const NUMBER: Type = { kind: "union", items: [{ kind: "integer" }, { kind: "float", bits: 64 }] };

/** It, or a part of it, is unknown. */
export function isVague(type: Type): boolean {
  if ("items" in type) return type.items.some(isVague);
  return "item" in type ? isVague(type.item) : type.kind === "unknown";
}

/** The type with `change` made to each part that holds no others. A map's keys stay as they are. */
export function withScalars(type: Type, change: (scalar: Type) => Type): Type {
  if ("items" in type) return { ...type, items: type.items.map((item) => withScalars(item, change)) };
  return "item" in type ? { ...type, item: withScalars(type.item, change) } : change(type);
}
