import { open } from "node:fs/promises";
import { AssizeError } from "../../../base/errors.js";
import { cannotConvert } from "./llama-config.js";

const BYTES_PER_VALUE: Record<string, number> = { F32: 4, F16: 2, BF16: 2 };
const MAX_HEADER_BYTES = 100e6;

export interface SourceTensor {
  name: string;
  shape: number[];
  /** `length` values, from the `start`th on. */
  read(start: number, length: number): Promise<Float32Array>;
}

export async function listTensors(path: string): Promise<SourceTensor[]> {
  const headerLength = Number((await readBytes(path, 0, 8)).readBigUInt64LE());
  if (headerLength > MAX_HEADER_BYTES)
    throw new AssizeError(`${path} is not a safetensors file. If it is a Git LFS pointer, run git lfs pull.`);
  const header: Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }> =
    JSON.parse((await readBytes(path, 8, headerLength)).toString());
  return Object.entries(header)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, { dtype, shape, data_offsets }]) => {
      const width = BYTES_PER_VALUE[dtype];
      if (!width) throw cannotConvert(`The tensor ${name} has the type ${dtype}`);
      const offset = 8 + headerLength + data_offsets[0];
      return {
        name,
        shape,
        read: async (start, length) =>
          toFloats(await readBytes(path, offset + start * width, length * width), dtype),
      };
    });
}

async function readBytes(path: string, start: number, length: number): Promise<Buffer> {
  const handle = await open(path);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, start);
    if (bytesRead < length) throw new AssizeError(`${path} ends too early. Download it again.`);
    return buffer;
  } finally {
    await handle.close();
  }
}

function toFloats({ buffer, byteOffset, length }: Buffer, dtype: string): Float32Array {
  if (dtype === "F32") return new Float32Array(buffer, byteOffset, length / 4);
  const halves = new Uint16Array(buffer, byteOffset, length / 2);
  const floats = new Float32Array(halves.length);
  const bits = new Uint32Array(floats.buffer);
  for (let at = 0; at < halves.length; at++) {
    // A bfloat16 is the upper half of a float32.
    if (dtype === "BF16") bits[at] = (halves[at] as number) << 16;
    else floats[at] = fromHalf(halves[at] as number);
  }
  return floats;
}

export function fromHalf(half: number): number {
  const exponent = (half >> 10) & 31;
  const fraction = half & 1023;
  const size = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return half & 0x8000 ? -size : size;
}
