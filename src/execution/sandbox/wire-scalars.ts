/** Python's huge integers and its texts, in linear time. */
import { isUtf8 } from "node:buffer";

const LONE_SURROGATE = /(\p{Surrogate})/u;
/** So many of Python's digits always fit a double. */
const DIGITS_OF_DOUBLE = 3;
const SURROGATE_BYTES = /(\xed[\xa0-\xbf][\x80-\xbf])/;

/** Regroups little-endian digits of one width into another. */
function regroup(digits: ArrayLike<number>, from: number, to: number, out: Uint8Array | Uint16Array): void {
  let held = 0;
  let bits = 0;
  let next = 0;
  for (let at = 0; at < digits.length; at++) {
    held |= ((digits[at] as number) & ((1 << from) - 1)) << bits;
    for (bits += from; bits >= to; bits -= to) {
      out[next++] = held & ((1 << to) - 1);
      held >>>= to;
    }
  }
  out[next] = held;
}

export function digitsOfInteger(magnitude: bigint): Uint8Array {
  const hex = magnitude.toString(16);
  const bytes = Buffer.from(hex.length % 2 === 0 ? hex : `0${hex}`, "hex").reverse();
  const digits = new Uint16Array(Math.floor((bytes.length * 8) / 15) + 1);
  regroup(bytes, 8, 15, digits);
  return new Uint8Array(digits.buffer, 0, 2 * (digits.findLastIndex(Boolean) + 1));
}

const wide = new DataView(new ArrayBuffer(8));

/** Of a safe integer. `BigInt()` calls into the runtime, which takes several times as long. */
export function bigIntOf(integer: number): bigint {
  wide.setUint32(0, integer >>> 0, true);
  wide.setInt32(4, Math.floor(integer / 2 ** 32), true);
  return wide.getBigInt64(0, true);
}

/** `count` digits of 15 bits lie at `start`. Its sign is the integer's. */
export function integerOfDigits(data: Buffer, start: number, count: number): bigint {
  const end = start + 2 * Math.abs(count);
  if (Math.abs(count) <= DIGITS_OF_DOUBLE) {
    let size = 0;
    for (let at = end - 2; at >= start; at -= 2) size = size * 2 ** 15 + (data.readUInt16LE(at) & 0x7fff);
    return bigIntOf(count < 0 ? -size : size);
  }
  const bytes = Buffer.alloc(end - start + 1);
  regroup(new Uint16Array(new Uint8Array(data.subarray(start, end)).buffer), 15, 8, bytes);
  const size = BigInt(`0x${bytes.reverse().toString("hex")}`);
  return count < 0 ? -size : size;
}

/** UTF-8, but half a surrogate pair is kept, as Python keeps it. */
export function bytesOfText(text: string): Buffer {
  if (!LONE_SURROGATE.test(text)) return Buffer.from(text);
  const parts = text.split(LONE_SURROGATE).map((part, at) => {
    const unit = part.charCodeAt(0);
    return at % 2 === 0 ? Buffer.from(part) : Buffer.of(0xed, 0x80 | ((unit >> 6) & 63), 0x80 | (unit & 63));
  });
  return Buffer.concat(parts);
}

export function textOfBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const parts = bytes.toString("latin1").split(SURROGATE_BYTES);
  return parts
    .map((part, at) =>
      at % 2 === 0
        ? Buffer.from(part, "latin1").toString()
        : String.fromCharCode(0xd000 | ((part.charCodeAt(1) & 63) << 6) | (part.charCodeAt(2) & 63)),
    )
    .join("");
}
