import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { MIB } from "../../base/limits.js";
import { withUnixLineEnds } from "../../base/text.js";
import { MAX_WHOLE_BYTES } from "../limits.js";
import { brokenFile, isBad, type RowOrBad } from "../row.js";
import { collectChunks } from "./chunks.js";
import type { ReadOptions } from "./options.js";
import { plainRow } from "./plain-value.js";
import { findHeader, noHeader, rowMaker } from "./table.js";

/** A sheet's XML has to fit in one JavaScript string. */
const MAX_UNPACKED_BYTES = MAX_WHOLE_BYTES / 4;

export async function* readXlsx(
  bytes: AsyncIterable<Buffer>,
  file: string,
  options: ReadOptions,
): AsyncGenerator<RowOrBad> {
  const sheets = await readWorkbook(await loadWorkbook(bytes, file), { trim: false });
  const allowed = sheets.filter(({ sheet }) => options.sheet === undefined || sheet === options.sheet);
  if (allowed.length === 0) {
    throw brokenFile(
      { file },
      `there is no sheet "${options.sheet}". Its sheets are: ${sheets.map(({ sheet }) => sheet).join(", ")}.`,
    );
  }
  const [table, ...others] = allowed
    .flatMap(({ sheet, data }) => {
      const header = findHeader(data, options.columns);
      return header ? [{ sheet, data, ...header }] : [];
    })
    .sort((a, b) => b.fields - a.fields);
  if (!table) throw noHeader(file, (allowed[0]?.data[0] ?? []).join(", "));
  const { sheet, data, index } = table;
  if (others.length > 0) {
    options.warn(
      `${file}: read the sheet "${sheet}" and not ${others.map((other) => `"${other.sheet}"`).join(", ")}. Choose with --sheet.`,
    );
  }
  const makeRow = rowMaker(data[index] as unknown[], { file, sheet, row: index + 1 }, options);
  for (let at = index + 1; at < data.length; at++) {
    const row = makeRow((data[at] as unknown[]).map(unescapeCell), { file, sheet, row: at + 1 });
    if (row)
      yield isBad(row) ? row : { ...plainRow(row.values, row.place, options.maxRowSize), fromTable: true };
  }
}

async function loadWorkbook(bytes: AsyncIterable<Buffer>, file: string): Promise<Buffer> {
  const tooLarge = brokenFile(
    { file },
    `the workbook unpacks to more than the limit of ${MAX_UNPACKED_BYTES / MIB} MiB. Save it as CSV, which is streamed.`,
  );
  const chunks = await collectChunks(bytes, MAX_UNPACKED_BYTES);
  if (!chunks) throw tooLarge;
  const zip = Buffer.concat(chunks);
  let unpacked = 0;
  let isWorkbook = false;
  unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      unpacked += originalSize;
      isWorkbook ||= name.startsWith("xl/");
      return false;
    },
  });
  if (!isWorkbook)
    throw brokenFile(
      { file },
      "this is a zip archive but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.",
    );
  if (unpacked > MAX_UNPACKED_BYTES) throw tooLarge;
  return zip;
}

/** Excel stores control characters, such as the carriage return in pasted code, as `_x000D_`. */
function unescapeCell(cell: unknown): unknown {
  if (typeof cell !== "string") return cell;
  return withUnixLineEnds(
    cell.replace(/_x(00[01][\dA-F]|005F)_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
  );
}
