/** Texts that are the same for values that count as the same, so that values are grouped in linear time. */
import type { Policy } from "./policy.js";
import type { Value } from "./value.js";
import { isKind, numberOf } from "./value-parts.js";

/** How the two things that have no exact text are written. */
interface Precision {
  float(value: number): string;
  object(value: Extract<Value, { kind: "object" }>, write: (items: Value[]) => string): string;
}

const DIGITS = 4;
const NOISE = 1e-6;
/** Short decimals, such as 0.12345, would otherwise lie just where rounding parts two floats that are all but equal. */
const NUDGE = 1 + Math.SQRT2 * 1e-5;

let objectsSeen = 0;

const EXACT: Precision = {
  float: (value) => (Number.isInteger(value) ? BigInt(value).toString(16) : `~${value}`),
  object: () => `?${objectsSeen++}`,
};
const ROUGH: Precision = {
  float: (value) => roundedFloat(value, 16),
  // Its text may hold an address.
  object: ({ items, text }, write) => `?${items ? write(items) : text.replace(/(0x|@)[\da-f]+/g, "")}`,
};

/** The same for just those values that are exactly equal, as the keys of a map must be. */
export function exactIdentity(value: Value, policy: Policy): string {
  return identity(value, policy, EXACT);
}

/** The same for results that a test would not tell apart: floats are rounded, and objects go by how they look. */
export function roughIdentity(value: Value, policy: Policy): string {
  return identity(value, policy, ROUGH);
}

/** A rough identity for what a program printed, in which spaces do not count. */
export function outputIdentity(output: string): string {
  const words = output.split(/\s+/).filter(Boolean);
  const rounded = words.map((word) =>
    /^-?\d+\.\d+(e[-+]?\d+)?$/i.test(word) ? roundedFloat(Number(word), 10) : word,
  );
  return `>${rounded.join(" ")}`;
}

/** Under a loose policy every plain key is a text, as in JSON. */
export function asKey(key: Value, { isLoose }: Policy): Value {
  return isLoose && (typeof key !== "object" || key === null) ? String(key) : key;
}

/** The list that a map counts as under the policy, or else the value itself. */
export function asList(value: Value, { listsAreMaps }: Policy): Value {
  if (!listsAreMaps || !isKind(value, "dict")) return value;
  return value.entries.every(([key], at) => String(key) === String(at))
    ? value.entries.map(([, item]) => item)
    : value;
}

function identity(given: Value, policy: Policy, precision: Precision): string {
  const value = asList(given, policy);
  const number = numberOf(value, policy);
  if (number !== undefined) return typeof number === "bigint" ? number.toString(16) : precision.float(number);
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof Uint8Array) return `b'${Buffer.from(value).toString("hex")}'`;
  const inner = policy.isUnordered ? { ...policy, isUnordered: false } : policy;
  const each = (items: Value[]): string[] => items.map((item) => identity(item, inner, precision));
  const sorted = (items: Value[]): string => each(items).sort().join();
  const listed = (items: Value[]): string => (policy.isUnordered ? sorted(items) : each(items).join());
  if (Array.isArray(value)) return `[${listed(value)}]`;
  switch (value.kind) {
    case "tuple":
      return policy.isLoose ? `[${listed(value.items)}]` : `(${listed(value.items)})`;
    case "set":
      return `<${sorted(value.items)}>`;
    case "dict":
      return `{${sorted(value.entries.map(([key, item]) => [asKey(key, policy), item]))}}`;
    case "complex":
      return `${precision.float(value.real)}+${precision.float(value.imaginary)}j`;
    case "object":
      return precision.object(value, listed);
  }
}

function roundedFloat(value: number, radix: number): string {
  const whole = Math.round(value);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER && Math.abs(value - whole) <= NOISE)
    return BigInt(whole).toString(radix);
  return `~${(value * NUDGE).toExponential(DIGITS)}`;
}
