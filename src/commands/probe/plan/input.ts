/** `probe` looks at the first row before it knows which reader to use, so its input must be readable twice. */
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { writeFailure } from "../../../base/errors.js";
import type { RowSource } from "../../../records/read/read-rows.js";

export async function withRereadable<T>(
  sources: RowSource[],
  signal: AbortSignal | undefined,
  use: (sources: RowSource[]) => Promise<T>,
): Promise<T> {
  const [first = [], ...others] = sources;
  if (typeof first !== "string") {
    const rows: object[] = [];
    for await (const row of first) rows.push(row);
    return use([rows, ...others]);
  }
  const stats = first === "-" ? undefined : statSync(first, { throwIfNoEntry: false });
  if (first !== "-" && !stats?.isFIFO() && !stats?.isSocket()) return use(sources);

  const folder = mkdtempSync(join(tmpdir(), "assize-probe-"));
  try {
    const copy = join(folder, first === "-" ? "stdin" : basename(first));
    await pipeline(first === "-" ? process.stdin : createReadStream(first), createWriteStream(copy), {
      signal,
    }).catch((error) => {
      throw writeFailure(error, "the run's temporary file", "set TMPDIR");
    });
    return await use([copy, ...others]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
