import {
  cachedAsyncBuffer,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { MIB } from "../../base/limits.js";
import type { Floats } from "../../values/memory-value.js";
import { MAX_WHOLE_BYTES } from "../limits.js";
import { brokenFile, type RowOrBad } from "../row.js";
import type { ReadOptions } from "./options.js";
import { plainRow } from "./plain-value.js";
import type { Seekable } from "./seekable.js";

const SLICE_BYTES = 4 * MIB;

/** Reads one slice of a row group at a time. */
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
  const floats = floatsOf(parquetSchema(metadata));
  let row = 0;
  for (const group of metadata.row_groups) {
    // Without `utf8: false`, binary columns such as images would be mangled into text.
    const reading = { file: cachedAsyncBuffer(buffer), metadata, compressors, utf8: false };
    for (const rows of slicesOf(group))
      for (const values of await parquetReadObjects({ ...reading, rowStart: row, rowEnd: row + rows }))
        yield plainRow(values, { file, row: ++row }, options.maxRowSize, floats);
  }
}

/** How many rows each slice has. Most writers put a million rows in one group. */
function slicesOf({ columns, num_rows, total_byte_size }: RowGroup): number[] {
  const [rows, bytes] = [Number(num_rows), Number(total_byte_size)];
  const nested = columns.flatMap(({ meta_data }) => (meta_data?.path_in_schema[1] ? meta_data : []));
  const nestedBytes = nested.reduce((total, column) => total + Number(column.total_uncompressed_size), 0);
  // Nested columns are decoded whole for every slice, so large ones allow only a few.
  const slices = Math.min(Math.ceil(bytes / SLICE_BYTES), Math.floor(bytes / nestedBytes));
  if (!(slices > 1 && rows > slices)) return [rows];
  const size = Math.ceil(rows / slices);
  return Array.from({ length: Math.ceil(rows / size) }, (_, at) => Math.min(size, rows - at * size));
}

function floatsOf({ element, children }: SchemaTree): Floats {
  const [first] = children;
  if (!first) return { isFloat: element.type === "DOUBLE" || element.type === "FLOAT" };
  const kind = element.converted_type ?? element.logical_type?.type;
  // Lists and maps hold one repeated group, whose last child is the item or the value.
  if (kind === "LIST" || kind === "MAP") return floatsOf(first.children.at(-1) ?? first);
  return { isFloat: false, fields: new Map(children.map((child) => [child.element.name, floatsOf(child)])) };
}
