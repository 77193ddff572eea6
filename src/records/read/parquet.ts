import { parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { MAX_WHOLE_BYTES, MIB } from "../limits.js";
import { brokenFile, type RowOrBad } from "../row.js";
import type { ReadOptions } from "./options.js";
import { plainRow } from "./plain-value.js";
import type { Seekable } from "./seekable.js";

/** Reads one row group at a time. */
export async function* readParquet(
  source: Seekable,
  file: string,
  options: ReadOptions,
): AsyncGenerator<RowOrBad> {
  const buffer = {
    byteLength: source.size,
    slice: async (start: number, end: number = source.size): Promise<ArrayBuffer> =>
      (await source.read(start, end - start)).buffer,
  };
  const metadata = await parquetMetadataAsync(buffer);
  if (metadata.row_groups.some((group) => group.total_byte_size > MAX_WHOLE_BYTES)) {
    throw brokenFile(
      { file },
      `a row group is larger than the limit of ${MAX_WHOLE_BYTES / MIB} MiB. Write the file with a smaller row_group_size.`,
    );
  }
  let row = 0;
  for (const group of metadata.row_groups) {
    const range = { rowStart: row, rowEnd: row + Number(group.num_rows) };
    // Without `utf8: false`, binary columns such as images would be mangled into text.
    for (const values of await parquetReadObjects({
      file: buffer,
      metadata,
      compressors,
      utf8: false,
      ...range,
    })) {
      yield plainRow(values, { file, row: ++row }, options.maxRowSize);
    }
  }
}
