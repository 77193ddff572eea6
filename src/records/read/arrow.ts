import {
  CompressionType,
  type DataType,
  type Field,
  setCompressionCodec,
  Type,
  tableFromIPC,
} from "@uwdata/flechette";
import { decompressZstd } from "hyparquet-compressors";
import lz4 from "lz4js";
import { MIB } from "../../base/limits.js";
import type { Floats } from "../../values/memory-value.js";
import { MAX_WHOLE_BYTES } from "../limits.js";
import { brokenFile, type RowOrBad } from "../row.js";
import type { ReadOptions } from "./options.js";
import { plainRow } from "./plain-value.js";
import type { Seekable } from "./seekable.js";

const CONTINUATION = -1;
const RECORD_BATCH = 3;
/** A message opens with the continuation mark and its header's length. */
const FRAME = 8;
const VALUES = { useBigInt: true, useDate: true, useMap: true };

type Read = Seekable["read"];

/** Arrow streams and files (Feather too), one record batch at a time. */
export async function* readArrow(
  source: Seekable,
  file: string,
  options: ReadOptions,
): AsyncGenerator<RowOrBad> {
  // The decoders copy, since typed arrays need their bytes aligned.
  setCompressionCodec(CompressionType.LZ4_FRAME, {
    decode: (bytes) => Uint8Array.from(lz4.decompress(bytes)),
    encode: lz4.compress,
  });
  setCompressionCodec(CompressionType.ZSTD, {
    decode: (bytes) => decompressZstd(bytes).slice(),
    encode: (bytes) => bytes,
  });
  let row = 0;
  const read: Read = (start, length) => {
    if (length <= MAX_WHOLE_BYTES) return source.read(start, length);
    throw brokenFile(
      { file },
      `a record batch is larger than the limit of ${MAX_WHOLE_BYTES / MIB} MiB. Write the file in smaller batches.`,
    );
  };
  const isFile = (await read(0, 6)).toString() === "ARROW1";
  // Each batch is decoded as a small stream of its own, after the schema and the dictionaries so far.
  const preamble: Buffer[] = [];
  for await (const message of (isFile ? fileMessages : streamMessages)(read, source.size)) {
    if (headerOf(message.subarray(FRAME)).type !== RECORD_BATCH) preamble.push(message);
    else {
      const table = tableFromIPC([...preamble, message], VALUES);
      const floats = floatsOfFields(table.schema.fields);
      for (const values of table) yield plainRow(values, { file, row: ++row }, options.maxRowSize, floats);
    }
  }
}

function floatsOfFields(fields: Field[]): Floats {
  return { isFloat: false, fields: new Map(fields.map(({ name, type }) => [name, floatsOf(type)])) };
}

function floatsOf(type: DataType): Floats {
  if (type.typeId === Type.Struct) return floatsOfFields(type.children);
  const item = "children" in type ? type.children[0]?.type : undefined;
  // A map is a list of keys and values.
  const inner = type.typeId === Type.Map && item?.typeId === Type.Struct ? item.children[1]?.type : item;
  return inner ? floatsOf(inner) : { isFloat: type.typeId === Type.Float };
}

async function* streamMessages(read: Read, size: number): AsyncGenerator<Buffer> {
  for (let at = 0; at < size; ) {
    const headerLength = (await read(at, FRAME)).readInt32LE(4);
    if (headerLength === 0) return;
    const message = await read(
      at,
      FRAME + headerLength + headerOf(await read(at + FRAME, headerLength)).bodyLength,
    );
    at += message.length;
    yield message;
  }
}

/** Only the footer gives a file's order: Polars writes dictionaries last, and its schema without a frame. */
async function* fileMessages(read: Read, size: number): AsyncGenerator<Buffer> {
  if ((await read(size - 6, 6)).toString() !== "ARROW1") throw new Error("it ends too early");
  const footerLength = (await read(size - 10, 4)).readInt32LE();
  const footer = await read(size - 10 - footerLength, footerLength);
  const blocks = [...blocksOf(footer, 2), ...blocksOf(footer, 3)];
  if (blocks.length === 0) return;
  const schema = await read(8, blocks.reduce((first, { start }) => Math.min(first, start), size) - 8);
  const frame = Buffer.from(Int32Array.of(CONTINUATION, schema.length).buffer);
  yield schema.readInt32LE() === CONTINUATION ? schema : Buffer.concat([frame, schema]);
  for (const { start, length } of blocks) yield await read(start, length);
}

/** Where a field of a FlatBuffer's root table stands, or 0 if it is absent. */
function fieldAt(bytes: Buffer, field: number): number {
  const table = bytes.readUInt32LE();
  const offsets = table - bytes.readInt32LE(table);
  const offset =
    4 + 2 * field < bytes.readUInt16LE(offsets) ? bytes.readUInt16LE(offsets + 4 + 2 * field) : 0;
  return offset && table + offset;
}

function headerOf(message: Buffer): { type: number; bodyLength: number } {
  const [type, bodyLength] = [fieldAt(message, 1), fieldAt(message, 3)];
  return {
    type: type && message.readUInt8(type),
    bodyLength: bodyLength && Number(message.readBigInt64LE(bodyLength)),
  };
}

function* blocksOf(footer: Buffer, field: number): Generator<{ start: number; length: number }> {
  const pointer = fieldAt(footer, field);
  if (pointer === 0) return;
  const list = pointer + footer.readUInt32LE(pointer);
  for (let at = list + 4, left = footer.readUInt32LE(list); left > 0; at += 24, left--) {
    yield {
      start: Number(footer.readBigInt64LE(at)),
      length: footer.readInt32LE(at + 8) + Number(footer.readBigInt64LE(at + 16)),
    };
  }
}
