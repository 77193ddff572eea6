/** Values as text: shortened for messages, or whole. */
import { shorten } from "../base/text.js";
import { textOfComplex, textOfFloat } from "./number-text.js";
import type { Value } from "./value.js";

/** A literal is written as in Python, which can tell all values apart. */
export type Notation = "literal" | "json";
/** "dumps" is JSON in ASCII alone, with every key a text. */
type Style = Notation | "dumps";

/** Finding the leading digits of anything larger takes too long for a message. */
const HUGE = 10n ** 5000n;
const LAST_DIGITS = 10;
const PYTHON_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** At most `maxLength` characters. It looks only at as much of the value as it shows. */
export function showValue(value: Value, maxLength: number, notation: Notation = "literal"): string {
  const shown = shorten(write(value, notation, maxLength), maxLength);
  return shown.replace(/[\ud800-\udbff]…$/, "…");
}

/** What Python's `json.dumps` writes. Tuples and sets are lists; bytes and complex numbers, which it refuses, are texts. */
export function exactJson(value: Value): string {
  return write(value, "dumps", Number.POSITIVE_INFINITY);
}

/** Python's `repr`, which `parseLiteral` reads back. */
export function exactLiteral(value: Value): string {
  return write(value, "literal", Number.POSITIVE_INFINITY);
}

/** Past `room` characters, the text may be incomplete. */
function write(value: Value, notation: Style, room: number): string {
  if (room < 0) return "";
  const isLiteral = notation === "literal";
  if (value === null) return isLiteral ? "None" : "null";
  if (typeof value === "boolean") return isLiteral ? (value ? "True" : "False") : String(value);
  if (typeof value === "bigint") return writeInteger(value, room);
  if (typeof value === "number")
    return isLiteral || Number.isFinite(value) ? textOfFloat(value) : String(value);
  if (typeof value === "string") return writeText(value.slice(0, room + 1), notation);
  const listed = (items: Value[]): string =>
    writeEach(items, room, (item, left) => write(item, notation, left));
  if (Array.isArray(value)) return `[${listed(value)}]`;
  const asText = (text: string): string => (notation === "dumps" ? writeText(text, notation) : text);
  if (value instanceof Uint8Array) {
    const bytes = Buffer.from(value.subarray(0, room + 1)).toString("latin1");
    return asText(`b${writePythonText(bytes, /[^ -~]|[\\'"]/g)}`);
  }
  switch (value.kind) {
    case "tuple":
      return isLiteral
        ? `(${listed(value.items)}${value.items.length === 1 ? "," : ""})`
        : `[${listed(value.items)}]`;
    case "set":
      if (!isLiteral) return `[${listed(value.items)}]`;
      return value.items.length === 0 ? "set()" : `{${listed(value.items)}}`;
    case "dict":
      return `{${writeEach(value.entries, room, (entry, left) => writeEntry(entry, notation, left))}}`;
    case "complex":
      return asText(textOfComplex(value.real, value.imaginary));
    case "object":
      return asText(value.text.slice(0, room + 1));
  }
}

function writeEach<T>(items: T[], room: number, writeOne: (item: T, room: number) => string): string {
  const parts: string[] = [];
  let left = room - 1;
  for (const item of items) {
    if (left < 0) break;
    const part = writeOne(item, left);
    parts.push(part);
    left -= part.length + 2;
  }
  return parts.join(", ") + (parts.length < items.length ? ", …" : "");
}

function writeEntry([key, item]: [Value, Value], notation: Style, room: number): string {
  let name = write(key, notation, room);
  if (notation === "dumps" && !name.startsWith('"')) name = writeText(name, notation);
  return `${name}: ${write(item, notation, room - name.length - 2)}`;
}

function writeInteger(value: bigint, room: number): string {
  const size = value < 0n ? -value : value;
  if (size < HUGE || !Number.isFinite(room)) return String(value);
  const hex = size.toString(16);
  const log = Math.log10(Number.parseInt(hex.slice(0, 12), 16) + 1) + (hex.length - 12) * Math.log10(16);
  const digits = (Math.floor(log + 1e-9) + 1).toLocaleString("en-US");
  const last = String(size % 10n ** BigInt(LAST_DIGITS)).padStart(LAST_DIGITS, "0");
  return `${value < 0n ? "-" : ""}…${last} (about ${digits} digits)`;
}

function writeText(text: string, notation: Style): string {
  if (notation === "literal") return writePythonText(text, /(?! )[\p{C}\p{Z}\\'"]/gu);
  const json = JSON.stringify(text);
  return json.replace(
    notation === "dumps" ? /[^ -~]/g : /[\x7f-\x9f\u2028\u2029]/g,
    (char) => `\\u${hexOf(char, 4)}`,
  );
}

function writePythonText(text: string, special: RegExp): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(special, (char) => {
    if (char === quote || char === "\\") return `\\${char}`;
    if (char === '"' || char === "'") return char;
    if (char.length > 1) return `\\U${hexOf(char, 8)}`;
    return PYTHON_ESCAPES[char] ?? (char <= "\xff" ? `\\x${hexOf(char, 2)}` : `\\u${hexOf(char, 4)}`);
  });
  return quote + body + quote;
}

function hexOf(char: string, digits: number): string {
  return (char.codePointAt(0) as number).toString(16).padStart(digits, "0");
}
