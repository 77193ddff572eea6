import { CompressionType, setCompressionCodec, tableFromIPC } from "@uwdata/flechette";
import { decompressZstd } from "hyparquet-compressors";
import lz4 from "lz4js";
import { MAX_WHOLE_BYTES, MIB } from "../limits.js";
import { brokenFile, type RowOrBad } from "../row.js";
import type { ReadOptions } from "./options.js";
import { plainRow } from "./plain-value.js";
import type { Seekable } from "./seekable.js";

const CONTINUATION = -1;
const RECORD_BATCH = 3;
const VALUES = { useBigInt: true, useDate: true, useMap: true };

/** Arrow streams and files (Feather too), one record batch at a time. */
export async function* readArrow(
  source: Seekable,
  file: string,
  options: ReadOptions,
): AsyncGenerator<RowOrBad> {
  setCompressionCodec(CompressionType.LZ4_FRAME, {
    decode: (bytes) => Uint8Array.from(lz4.decompress(bytes)),
    encode: lz4.compress,
  });
  setCompressionCodec(CompressionType.ZSTD, {
    decode: (bytes) => decompressZstd(bytes),
    encode: (bytes) => bytes,
  });
  let row = 0;
  for await (const bytes of batches(source, file)) {
    for (const values of tableFromIPC(bytes, VALUES))
      yield plainRow(values, { file, row: ++row }, options.maxRowSize);
  }
}

/** Each batch as a small stream of its own: the schema and dictionaries so far, then the batch. */
async function* batches(source: Seekable, file: string): AsyncGenerator<Uint8Array[]> {
  const read = (start: number, length: number): Promise<Buffer> => {
    if (length <= MAX_WHOLE_BYTES) return source.read(start, length);
    throw brokenFile(
      { file },
      `a record batch is larger than the limit of ${MAX_WHOLE_BYTES / MIB} MiB. Write the file in smaller batches.`,
    );
  };
  const isFile = (await read(0, 6)).toString() === "ARROW1";
  let at = isFile ? 8 : 0;
  if ((await read(at, 4)).readInt32LE() !== CONTINUATION) {
    // Some writers frame a file's messages in their own way, and only its footer finds them.
    yield [await read(0, source.size)];
    return;
  }
  const preamble: Buffer[] = [];
  while (at < source.size) {
    const frame = await read(at, 8);
    const headerLength = frame.readInt32LE(4);
    if (frame.readInt32LE() !== CONTINUATION || headerLength === 0) return;
    const { type, bodyLength } = messageHeader(await read(at + 8, headerLength));
    const message = await read(at, 8 + headerLength + bodyLength);
    at += message.length;
    if (type === RECORD_BATCH) yield [...preamble, message];
    else preamble.push(message);
  }
}

/** Two fields of the FlatBuffers table `Message`, found through its table of offsets. */
function messageHeader(bytes: Buffer): { type: number; bodyLength: number } {
  const table = bytes.readUInt32LE();
  const offsets = table - bytes.readInt32LE(table);
  const offsetOf = (field: number): number =>
    4 + 2 * field < bytes.readUInt16LE(offsets) ? bytes.readUInt16LE(offsets + 4 + 2 * field) : 0;
  const [type, bodyLength] = [offsetOf(1), offsetOf(3)];
  return {
    type: type && bytes.readUInt8(table + type),
    bodyLength: bodyLength && Number(bytes.readBigInt64LE(table + bodyLength)),
  };
}
