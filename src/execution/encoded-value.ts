import { createHash } from "node:crypto";
import type { Value } from "../values/value.js";
import { decodeValue, Garbled, holdsForeignObject, sizeOfValue, type WireFormat } from "./sandbox/wire.js";

const TAG = { nothing: 0x4e, float: 0x67, list: 0x5b, tuple: 0x28, digest: 0x23 };
const FLOAT_BYTES = 9;
const SEQUENCE_HEAD_BYTES = 5;

/** A value as a harness sent it. Most are only compared with another, which needs no decoding. */
export class EncodedValue {
  constructor(
    readonly bytes: Buffer,
    readonly format: WireFormat,
  ) {}

  /** Gives nothing for a digest, and for bytes that a sample wrote in the harness's place. */
  read(): Value | undefined {
    try {
      return decodeValue(this.bytes);
    } catch (error) {
      if (error instanceof Garbled) return undefined;
      throw error;
    }
  }

  /** In bytes, also of a value that came as its digest. */
  get size(): number {
    return sizeOfValue(this.bytes);
  }

  get isDigest(): boolean {
    return this.bytes[0] === TAG.digest;
  }

  get isNull(): boolean {
    return this.bytes[0] === TAG.nothing;
  }

  /** A float, or a sequence of nothing else. */
  isMadeOfFloats(): boolean {
    const { bytes } = this;
    if (bytes[0] !== TAG.list && bytes[0] !== TAG.tuple) return bytes[0] === TAG.float;
    for (let at = SEQUENCE_HEAD_BYTES; at < bytes.length; at += FLOAT_BYTES)
      if (bytes[at] !== TAG.float) return false;
    return bytes.length > SEQUENCE_HEAD_BYTES;
  }

  holdsForeignObject(): boolean {
    return !this.isDigest && holdsForeignObject(this.bytes, this.format);
  }

  /** As a harness would send it. */
  toDigest(): EncodedValue {
    if (this.isDigest) return this;
    const head = Buffer.alloc(1 + 8, TAG.digest);
    head.writeDoubleLE(this.bytes.length, 1);
    return new EncodedValue(
      Buffer.concat([head, createHash("sha256").update(this.bytes).digest()]),
      this.format,
    );
  }

  /** Values that differ here may still be equal, as 1 and 1.0 are. */
  hasSameBytes(other: EncodedValue): boolean {
    return this.isDigest || other.isDigest
      ? this.toDigest().bytes.equals(other.toDigest().bytes)
      : this.bytes.equals(other.bytes);
  }
}
