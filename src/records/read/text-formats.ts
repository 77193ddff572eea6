/** Tells JSON, tables and source code apart by their content. The file's name only breaks ties. */
import { fieldOfName } from "../field-names.js";
import { rowTooLarge } from "../limits.js";
import { brokenFile, type RowOrBad } from "../row.js";
import { collectChunks, peekChunks } from "./chunks.js";
import { NOT_DATA, readJson } from "./json.js";
import type { ReadOptions } from "./options.js";
import { noHeader } from "./table.js";

const HEAD_SIZE = 65_536;
const TABLE_NAME = /\.(csv|tsv|xlsx?)(\.gz)?$/i;
const JSON_NAME = /\.(jsonl?|ndjson)(\.gz)?$/i;
const UNTELLING_NAME = /(^|[\\/])[^.\\/]*$|\.(txt|dat|data|out|log|gz|parquet|arrow)$/i;

export async function* readText(
  chunks: AsyncIterable<string>,
  file: string,
  options: ReadOptions,
): AsyncGenerator<RowOrBad> {
  const { head: parts, all } = await peekChunks(chunks, HEAD_SIZE);
  const head = parts.join("").slice(0, HEAD_SIZE);
  const namesData = TABLE_NAME.test(file) || JSON_NAME.test(file);
  const mayBeData = namesData || UNTELLING_NAME.test(file);
  if (head.trim() === "" && head.length < HEAD_SIZE && mayBeData) return;

  const lines = head.split("\n");
  if (lines[0]?.includes("\0")) throw notText(file);
  const start = lines.findIndex((line) => line.trim() !== "" && !NOT_DATA.test(line));
  const opening = lines
    .slice(start, start + 3)
    .join("\n")
    .trimStart();
  const holdsFieldKey = [...head.matchAll(/"([\w -]{1,40})"\s*:/g)].some(([, key]) =>
    fieldOfName(key as string, options.columns),
  );
  // Rows under a line of some program's log are still rows; the reader will name that line.
  const hasRows =
    lines.filter((line) => /^\{["']/.test(line)).length * 2 >= lines.filter(Boolean).length &&
    /^\{["']/m.test(head);
  if (
    (/^(\[\s*)?\{\s*"/.test(opening) && (mayBeData || holdsFieldKey)) ||
    ((hasRows || /^\[\s*\[\s*"/.test(opening)) && mayBeData)
  )
    return yield* readJson(all, file, options);

  const { findDialect, readDelimited } = await import("./delimited.js");
  const dialect = findDialect(head, options.columns);
  // A line of code such as `code,` or `id, prompt` can look like a header; a real one comes first or names a data file.
  const isTable =
    dialect &&
    (namesData ||
      (dialect.fields > 1 && (mayBeData || (dialect.index === 0 && !/[=(]/.test(lines[0] ?? "")))) ||
      (mayBeData && dialect.index === 0));
  if (isTable) return yield* readDelimited(all, file, dialect, options);
  if (TABLE_NAME.test(file)) throw noHeader(file, lines[Math.max(start, 0)] ?? "");
  if (JSON_NAME.test(file)) return yield* readJson(all, file, options);
  if (head.includes("\0")) throw notText(file);
  const source = await collectChunks(all, options.maxRowSize);
  if (!source) throw brokenFile({ file }, rowTooLarge(options.maxRowSize).message);
  yield { place: { file }, values: { id: file, code: source.join("") } };
}

function notText(file: string): Error {
  return brokenFile(
    { file },
    "this is not a format that can be read. Use JSON Lines, JSON, CSV, TSV, xlsx, Parquet, Arrow or source code. For UTF-16 without a byte-order mark, pass --encoding utf-16.",
  );
}
