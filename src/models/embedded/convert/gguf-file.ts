import { open, rename, rm } from "node:fs/promises";
import { type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from "@huggingface/gguf";
import { codeOf, writeFailure } from "../../../base/errors.js";

const ALIGNMENT = 32;
const BLOCK = 32;
const BLOCK_BYTES = 34;
const TYPE_IDS = { F32: 0, Q8_0: 8 };

export type Metadata = Record<string, { value: unknown; type: GGUFValueType; subType?: GGUFValueType }>;

export const text = (value: string): Metadata[string] => ({ value, type: GGUFValueType.STRING });
export const integer = (value: number): Metadata[string] => ({ value, type: GGUFValueType.UINT32 });
export const float = (value: number): Metadata[string] => ({ value, type: GGUFValueType.FLOAT32 });
export const flag = (value: boolean): Metadata[string] => ({ value, type: GGUFValueType.BOOL });
export const list = (value: unknown[], of: "STRING" | "INT32" | "FLOAT32"): Metadata[string] => ({
  value,
  type: GGUFValueType.ARRAY,
  subType: GGUFValueType[of],
});

export interface Tensor {
  name: string;
  shape: number[];
  /** Its values in row order, a few whole rows at a time. */
  values(): AsyncIterable<Float32Array> | Iterable<Float32Array>;
}

/** Matrices are stored in 8 bits, and the rest as they are. */
export async function writeGguf(
  path: string,
  metadata: Metadata,
  tensors: Tensor[],
  onTensor: (done: number, total: number) => void,
): Promise<void> {
  const partial = `${path}.part`;
  try {
    const file = await open(partial, "w");
    try {
      await file.appendFile(header(metadata, tensors));
      for (const [index, tensor] of tensors.entries()) {
        for await (const values of tensor.values()) {
          await file.appendFile(
            typeOf(tensor) === "Q8_0"
              ? quantise(values)
              : Buffer.from(values.buffer, values.byteOffset, values.byteLength),
          );
        }
        await file.appendFile(padding(byteSize(tensor)));
        onTensor(index + 1, tensors.length);
      }
    } finally {
      await file.close();
    }
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw /^E[A-Z]+$/.test(codeOf(error)) ? writeFailure(error, path, "set ASSIZE_HOME") : error;
  }
}

function header(metadata: Metadata, tensors: Tensor[]): Buffer {
  const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
  const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
  const counts = {
    version: integer(3),
    tensor_count: { value: BigInt(tensors.length), type: GGUFValueType.UINT64 },
  };
  // The tensor table follows at once, and the padding comes after that.
  const parts = [serializeGgufMetadata({ ...counts, ...metadata } as GGUFTypedMetadata, { alignment: 1 })];
  let offset = 0;
  for (const tensor of tensors) {
    const { name, shape } = tensor;
    parts.push(
      u64(name.length),
      Buffer.from(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(TYPE_IDS[typeOf(tensor)]),
      u64(offset),
    );
    offset += byteSize(tensor) + padding(byteSize(tensor)).length;
  }
  const unpadded = Buffer.concat(parts);
  return Buffer.concat([unpadded, padding(unpadded.length)]);
}

function typeOf({ shape }: Tensor): keyof typeof TYPE_IDS {
  return shape.length === 2 && (shape[1] as number) % BLOCK === 0 ? "Q8_0" : "F32";
}

function byteSize(tensor: Tensor): number {
  const values = tensor.shape.reduce((product, length) => product * length, 1);
  return typeOf(tensor) === "Q8_0" ? (values / BLOCK) * BLOCK_BYTES : values * 4;
}

function padding(size: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (size % ALIGNMENT)) % ALIGNMENT);
}

/** Q8_0: each block of 32 values becomes a half-precision scale and 32 signed bytes. */
export function quantise(values: Float32Array): Buffer {
  const bytes = Buffer.alloc((values.length / BLOCK) * BLOCK_BYTES);
  for (let from = 0, to = 0; from < values.length; from += BLOCK, to += BLOCK_BYTES) {
    let largest = 0;
    for (let at = 0; at < BLOCK; at++) largest = Math.max(largest, Math.abs(values[from + at] as number));
    bytes.writeUInt16LE(toHalf(largest / 127), to);
    const factor = largest > 0 ? 127 / largest : 0;
    for (let at = 0; at < BLOCK; at++)
      bytes[to + 2 + at] = Math.floor((values[from + at] as number) * factor + 0.5);
  }
  return bytes;
}

/** For values that are not negative. A fraction that rounds up to 2 carries into the exponent by itself. */
function toHalf(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return Math.min(0x7bff, ((exponent + 14) << 10) + Math.round(value * 2 ** (10 - exponent)));
}
