/** A test's argument or result, exactly. A `bigint` is an integer and a `number` is a float, so `1` is not `1.0`. */
export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint8Array
  | Value[]
  | { kind: "tuple"; items: Value[] }
  | { kind: "set"; items: Value[] }
  | Dict
  | { kind: "complex"; real: number; imaginary: number }
  | ForeignObject;

export interface Dict {
  kind: "dict";
  entries: [Value, Value][];
}

/** Something that a program returned and that is no plain value. It equals nothing. */
interface ForeignObject {
  kind: "object";
  /** How its language shows it. */
  text: string;
  /** What it yields, if it is an iterator or a view. */
  items?: Value[];
}
