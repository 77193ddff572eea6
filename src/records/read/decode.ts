import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { AssizeError, readFailure } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import { withUnixLineEnds } from "../../base/text.js";
import { MAX_SETTINGS_BYTES } from "../limits.js";
import { collectChunks, peekChunks } from "./chunks.js";
import type { ReadOptions } from "./options.js";

type DecodeOptions = Pick<ReadOptions, "encoding" | "warn">;

interface Decoder {
  write(chunk: Buffer): string;
  end(): string | undefined;
}

/** With UTF-8, these are what Excel and Notepad write. Guesses at further encodings would misread short files. */
const MARKED = /^UTF-(16|32)/;
const CODE_PAGE = "windows-1252";
const BYTES_TO_TELL_BY = 2048;

/** Bytes to text with `\n` line ends and no byte-order mark. */
export async function* decodeText(
  bytes: AsyncIterable<Buffer>,
  file: string,
  options: DecodeOptions,
): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const text of decode(bytes, file, options)) {
    if (text === "") continue;
    yield withUnixLineEnds(afterReturn && text[0] === "\n" ? text.slice(1) : text);
    afterReturn = text.endsWith("\r");
  }
}

/** A small file that is read whole: a rubric, the configuration, `.env`. */
export async function readSettingsFile(path: string): Promise<string> {
  try {
    const text = await collectChunks(
      decodeText(createReadStream(path), path, { warn: () => {} }),
      MAX_SETTINGS_BYTES,
    );
    if (text) return text.join("");
  } catch (error) {
    throw readFailure(error, path);
  }
  throw new AssizeError(
    `${path} is larger than the limit of ${MAX_SETTINGS_BYTES / MIB} MiB for such a file.`,
  );
}

async function* decode(
  bytes: AsyncIterable<Buffer>,
  file: string,
  options: DecodeOptions,
): AsyncGenerator<string> {
  const { all: chunks } = await peekChunks(bytes, 0);
  for await (const first of chunks) {
    // A large file's first accent may come late, and ASCII reads the same whatever follows it.
    if (!options.encoding && isAscii(first)) {
      yield first.toString();
      continue;
    }
    const { head, all: rest } = await peekChunks(chunks, BYTES_TO_TELL_BY);
    const decoder = await decoderFor(Buffer.concat([first, ...head]), file, options);
    yield decoder.write(first);
    for await (const chunk of rest) yield decoder.write(chunk);
    yield decoder.end() ?? "";
  }
}

async function decoderFor(start: Buffer, file: string, { encoding, warn }: DecodeOptions): Promise<Decoder> {
  const from = Math.max(
    0,
    start.findIndex((byte) => byte > 0x7f),
  );
  const fitting = (await import("chardet"))
    .analyse(start.subarray(from, from + BYTES_TO_TELL_BY))
    .map(({ name }) => name);
  const found = (from === 0 && fitting.find((name) => MARKED.test(name))) || encoding;
  if (!found && fitting.includes("UTF-8")) return strictUtf8(file);
  if (!found) warn(`${file} is not UTF-8 and was read as Windows-1252. If that is wrong, pass --encoding.`);
  // Some Node versions decode Windows-1252 as Latin-1, which loses curly quotes and the euro sign.
  const { default: iconv } = await import("iconv-lite");
  if (iconv.encodingExists(found ?? CODE_PAGE)) return iconv.getDecoder(found ?? CODE_PAGE);
  throw new AssizeError(
    `--encoding ${encoding} is not known. Try a name such as utf-8, windows-1251, shift_jis or gbk.`,
  );
}

/** A damaged character in a sample's code would change its grade. */
function strictUtf8(file: string): Decoder {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const read = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new AssizeError(
        `${file} starts as UTF-8, and has bytes that are not. Save it in one encoding, or pass --encoding utf-8 to read those as \ufffd.`,
      );
    }
  };
  return { write: read, end: read };
}
