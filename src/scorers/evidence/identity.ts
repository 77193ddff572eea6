/** A text that is the same for results that a test would not tell apart, so that samples are grouped in linear time. */
import type { Value } from "../../values/value.js";

export interface Likeness {
  /** A tuple is a list, and the key `1` is the key `"1"`. */
  isLoose: boolean;
  /** The statement lets the items of a result come in any order. */
  isUnordered: boolean;
}

const DIGITS = 4;
const NOISE = 1e-6;
/** Short decimals, such as 0.12345, would otherwise lie just where rounding parts two floats that are all but equal. */
const NUDGE = 1 + Math.SQRT2 * 1e-5;

export function identityOfValue(value: Value, likeness: Likeness): string {
  if (typeof value === "number") return identityOfFloat(value);
  if (typeof value === "bigint") return value.toString(16);
  if (typeof value === "boolean" && !likeness.isLoose) return value ? "1" : "0";
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof Uint8Array) return `b'${Buffer.from(value).toString("hex")}'`;
  const inner = likeness.isUnordered ? { ...likeness, isUnordered: false } : likeness;
  const all = (items: Value[], sorts = likeness.isUnordered): string[] => {
    const identities = items.map((item) => identityOfValue(item, inner));
    return sorts ? identities.sort() : identities;
  };
  if (Array.isArray(value)) return `[${all(value)}]`;
  switch (value.kind) {
    case "tuple":
      return likeness.isLoose ? `[${all(value.items)}]` : `(${all(value.items)})`;
    case "set":
      return `<${all(value.items, true)}>`;
    case "dict": {
      const keyOf = (key: Value): Value => (likeness.isLoose && typeof key !== "object" ? String(key) : key);
      return `{${all(
        value.entries.map(([key, item]) => [keyOf(key), item]),
        true,
      )}}`;
    }
    case "complex":
      return `${identityOfFloat(value.real)}+${identityOfFloat(value.imaginary)}j`;
    case "object":
      // Its text may hold an address.
      return `?${value.items ? all(value.items) : value.text.replace(/(0x|@)[\da-f]+/g, "")}`;
  }
}

export function identityOfOutput(output: string): string {
  const words = output.split(/\s+/).filter(Boolean);
  const identityOfWord = (word: string): string =>
    /^-?\d+\.\d+(e[-+]?\d+)?$/i.test(word) ? identityOfFloat(Number(word), 10) : word;
  return `>${words.map(identityOfWord).join(" ")}`;
}

function identityOfFloat(value: number, radix = 16): string {
  const whole = Math.round(value);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER && Math.abs(value - whole) <= NOISE)
    return BigInt(whole).toString(radix);
  return `~${(value * NUDGE).toExponential(DIGITS)}`;
}
