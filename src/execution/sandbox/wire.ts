/** Values as bytes; `harness/README.md` has the format. */
import type { Value } from "../../values/value.js";
import { bigIntOf, bytesOfText, digitsOfInteger, integerOfDigits, textOfBytes } from "./wire-scalars.js";

/** Python itself writes no deeper. */
const DEEPEST = 2000;
const HASHED_BYTES = 41;
const PYTHON_MARK = "(\x03\0\0\0.";
const SEQUENCES = { "(": "tuple", "<": "set", ">": "set" } as const;

/** The bytes are not a value. Only a sample that writes to the harness's descriptor can cause that. */
export class Garbled extends Error {}

/** "marshal" differs in how it writes large integers and foreign objects. */
export type WireFormat = "common" | "marshal";

export function encodeValue(value: Value, format: WireFormat): Buffer {
  return encodeFrames([value], format).subarray(4);
}

/** Each after its length. */
export function encodeFrames(values: Value[], format: WireFormat): Buffer {
  let buffer = Buffer.allocUnsafe(256);
  let at = 0;
  const reserve = (room: number): void => {
    if (at + room > buffer.length) buffer = Buffer.concat([buffer], 2 * (at + room));
  };
  const open = (tag: string, room: number): void => {
    reserve(1 + room);
    buffer[at++] = tag.charCodeAt(0);
  };
  const counted = (tag: string, count: number, bytes?: Uint8Array): void => {
    open(tag, 4 + (bytes?.length ?? 0));
    at = buffer.writeInt32LE(count, at);
    if (bytes) buffer.set(bytes, at);
    at += bytes?.length ?? 0;
  };
  const sized = (tag: string, bytes: Uint8Array): void => counted(tag, bytes.length, bytes);
  const sequence = (tag: string, items: Value[]): void => {
    counted(tag, items.length);
    for (const item of items) write(item);
  };
  const write = (item: Value): void => {
    if (item === null) open("N", 0);
    else if (typeof item === "boolean") open(item ? "T" : "F", 0);
    else if (typeof item === "bigint") {
      if (item >= -2147483648n && item <= 2147483647n) counted("i", Number(item));
      else if (format !== "marshal") sized("D", Buffer.from(String(item)));
      else {
        const digits = digitsOfInteger(item < 0n ? -item : item);
        counted("l", (digits.length / 2) * (item < 0n ? -1 : 1), digits);
      }
    } else if (typeof item === "number") {
      open("g", 8);
      at = buffer.writeDoubleLE(item, at);
    } else if (typeof item === "string") sized("u", bytesOfText(item));
    else if (item instanceof Uint8Array) sized("s", item);
    else if (Array.isArray(item)) sequence("[", item);
    else if (item.kind === "object") sized("?", Buffer.from(item.text));
    else if (item.kind === "complex") {
      open("y", 16);
      at = buffer.writeDoubleLE(item.imaginary, buffer.writeDoubleLE(item.real, at));
    } else if (item.kind === "dict") {
      open("{", 0);
      for (const entry of item.entries) entry.forEach(write);
      open("0", 0);
    } else sequence(item.kind === "tuple" ? "(" : "<", item.items);
  };
  for (const value of values) {
    reserve(4);
    at += 4;
    const start = at;
    write(value);
    buffer.writeUInt32LE(at - start, start - 4);
  }
  return buffer.subarray(0, at);
}

export function decodeValue(bytes: Buffer): Value {
  let at = 0;
  const skip = (size: number): number => {
    if (size < 0 || at + size > bytes.length) throw new Garbled();
    at += size;
    return at - size;
  };
  const integer = (): number => bytes.readInt32LE(skip(4));
  const float = (): number => bytes.readDoubleLE(skip(8));
  const slice = (size: number): Buffer => bytes.subarray(skip(size), at);
  const items = (depth: number): Value[] => {
    const list: Value[] = [];
    for (let left = integer(); left > 0; left--) list.push(read(depth + 1));
    return list;
  };
  const read = (depth: number): Value => {
    if (depth > DEEPEST) throw new Garbled();
    const tag = String.fromCharCode(bytes[skip(1)] as number);
    switch (tag) {
      case "N":
        return null;
      case "T":
      case "F":
        return tag === "T";
      case "i":
        return bigIntOf(integer());
      case "D": {
        const text = slice(integer()).toString("latin1");
        if (!/^-?\d+$/.test(text)) throw new Garbled();
        return BigInt(text);
      }
      case "l": {
        const count = integer();
        return integerOfDigits(bytes, skip(2 * Math.abs(count)), count);
      }
      case "g":
        return float();
      case "y":
        return { kind: "complex", real: float(), imaginary: float() };
      case "u":
        return textOfBytes(slice(integer()));
      case "s":
        return new Uint8Array(slice(integer()));
      case "?":
        return { kind: "object", text: slice(integer()).toString() };
      case "!": {
        const size = Math.round(float() / 2 ** 20);
        return {
          kind: "object",
          text: `a value of ${size} MiB with the hash ${slice(32).toString("hex", 0, 6)}`,
        };
      }
      case ".":
        return { kind: "object", text: "Ellipsis" };
      case "[":
        return items(depth);
      case "(":
      case "<":
      case ">":
        return sequenceOf(SEQUENCES[tag], items(depth));
      case "{": {
        const entries: [Value, Value][] = [];
        while (bytes[at] !== 0x30) entries.push([read(depth + 1), read(depth + 1)]);
        at++;
        return { kind: "dict", entries };
      }
      default:
        throw new Garbled();
    }
  };
  const value = read(0);
  if (at !== bytes.length) throw new Garbled();
  return value;
}

/** In bytes, also of a value that was too large to send. */
export function sizeOfValue(bytes: Buffer): number {
  return bytes.length === HASHED_BYTES && (bytes[0] === 0x21 || bytes[0] === 0x23)
    ? bytes.readDoubleLE(1)
    : bytes.length;
}

export function holdsForeignObject(bytes: Buffer, format: WireFormat): boolean {
  // The search spares decoding nearly every value.
  if (!bytes.includes(format === "marshal" ? PYTHON_MARK : "?")) return false;
  const holds = (value: Value): boolean => {
    if (typeof value !== "object" || value === null || value instanceof Uint8Array) return false;
    if (Array.isArray(value)) return value.some(holds);
    if (value.kind === "object" || value.kind === "complex") return value.kind === "object";
    return holds(value.kind === "dict" ? value.entries : value.items);
  };
  return holds(decodeValue(bytes));
}

/** Python cannot write the tag `?`, and sends the tuple (..., text, items) in its place. */
function sequenceOf(kind: "tuple" | "set", items: Value[]): Value {
  const [first, text, yielded] = items;
  const isMarked =
    typeof first === "object" && first !== null && "text" in first && first.text === "Ellipsis";
  if (!isMarked || typeof text !== "string") return { kind, items };
  return { kind: "object", text, items: (yielded as { items?: Value[] } | null)?.items };
}
