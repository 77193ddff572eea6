import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeFailure } from "../../base/errors.js";

export interface Seekable {
  size: number;
  read(start: number, length: number): Promise<Buffer<ArrayBuffer>>;
  close(): Promise<void>;
}

/** Random access to a file, or to a pipe or gzip stream by way of a temporary copy. */
export async function openSeekable(source: string | AsyncIterable<Buffer>): Promise<Seekable> {
  const handle = typeof source === "string" ? await open(source) : await temporaryCopy(source);
  const { size } = await handle.stat();
  return {
    size,
    async read(start, length) {
      if (start < 0 || length < 0 || start + length > size) throw new Error("it ends too early");
      const buffer = Buffer.alloc(length);
      await handle.read(buffer, 0, length, start);
      return buffer;
    },
    close: () => handle.close(),
  };
}

async function temporaryCopy(bytes: AsyncIterable<Buffer>): Promise<FileHandle> {
  const path = join(tmpdir(), `assize-${randomUUID()}`);
  const fail = (error: unknown): never => {
    throw writeFailure(error, `a temporary file in ${tmpdir()}`, "set TMPDIR");
  };
  const handle = await open(path, "wx+", 0o600).catch(fail);
  try {
    // Unlinked while open, so that not even a killed run leaves it behind.
    await unlink(path);
    for await (const chunk of bytes) await handle.appendFile(chunk).catch(fail);
    return handle;
  } catch (error) {
    await handle.close();
    throw error;
  }
}
