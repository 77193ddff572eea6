import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { AssizeError, readFailure } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import { countLineBreaks, withUnixLineEnds } from "../../base/text.js";
import { MAX_SETTINGS_BYTES } from "../limits.js";
import { collectChunks, peekChunks } from "./chunks.js";
import type { ReadOptions } from "./options.js";

type DecodeOptions = Pick<ReadOptions, "encoding" | "warn">;

/** Bytes to text with `\n` line ends and no byte-order mark. */
export async function* decodeText(
  bytes: AsyncIterable<Buffer>,
  file: string,
  options: DecodeOptions,
): AsyncGenerator<string> {
  const { head, all } = await peekChunks(bytes, 256);
  const encoding = wideEncoding(Buffer.concat(head)) ?? options.encoding;
  const chunks = encoding ? decodeAs(all, encoding) : decodeUtf8OrWindows(all, file, options);
  let started = false;
  let afterReturn = false;
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const skipFirst: boolean = started ? afterReturn && chunk[0] === "\n" : chunk[0] === "\ufeff";
    started = true;
    afterReturn = chunk.endsWith("\r");
    yield withUnixLineEnds(skipFirst ? chunk.slice(1) : chunk);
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

function wideEncoding(head: Buffer): string | undefined {
  const start = head.toString("hex", 0, 4);
  if (start === "fffe0000") return "utf-32le";
  if (start.startsWith("fffe")) return "utf-16le";
  if (start.startsWith("feff")) return "utf-16be";
  // Without a mark, UTF-16 shows as a zero beside nearly every ASCII byte.
  const sample = head.subarray(0, 256);
  const zeros = (parity: number): number =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zeros(1) > sample.length / 4 && zeros(0) < sample.length / 16) return "utf-16le";
  return zeros(0) > sample.length / 4 && zeros(1) < sample.length / 16 ? "utf-16be" : undefined;
}

// Some Node versions decode Windows-1252 as Latin-1, which loses curly quotes and the euro sign.
async function loadIconv(): Promise<typeof import("iconv-lite")> {
  return (await import("iconv-lite")).default;
}

async function* decodeAs(bytes: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<string> {
  const iconv = await loadIconv();
  if (!iconv.encodingExists(encoding)) {
    throw new AssizeError(
      `--encoding ${encoding} is not known. Try a name such as utf-8, windows-1251, shift_jis or gbk.`,
    );
  }
  const decoder = iconv.getDecoder(encoding);
  for await (const chunk of bytes) yield decoder.write(chunk);
  yield decoder.end() ?? "";
}

/** Decides line by line, so the first odd byte may come anywhere in a stream, and files joined by `cat` work. */
async function* decodeUtf8OrWindows(
  bytes: AsyncIterable<Buffer>,
  file: string,
  options: DecodeOptions,
): AsyncGenerator<string> {
  let line = 1;
  let warned = false;
  for await (const chunk of cutBetweenCharacters(bytes)) {
    if (isUtf8(chunk)) {
      const text = chunk.toString();
      line += countLineBreaks(text);
      yield text;
      continue;
    }
    const iconv = await loadIconv();
    const decodeLine = (latin1: string): string => {
      const piece = Buffer.from(latin1, "latin1");
      const valid = isUtf8(piece);
      if (!valid && !warned) {
        warned = true;
        options.warn(
          `${file}, line ${line} is not UTF-8 and was read as Windows-1252. If that is wrong, pass --encoding.`,
        );
      }
      line += countLineBreaks(latin1);
      return valid ? piece.toString() : iconv.decode(piece, "windows-1252");
    };
    yield chunk
      .toString("latin1")
      .split(/(?<=\n)/)
      .map(decodeLine)
      .join("");
  }
}

async function* cutBetweenCharacters(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  for await (const next of bytes) {
    const chunk = held.length > 0 ? Buffer.concat([held, next]) : next;
    // A UTF-8 character is at most four bytes, and only its first has both high bits set.
    const tail = Math.max(0, chunk.length - 3);
    const lead = chunk.subarray(tail).findLastIndex((byte) => byte >= 0xc0);
    const cut = lead < 0 ? chunk.length : tail + lead;
    held = chunk.subarray(cut);
    yield chunk.subarray(0, cut);
  }
  yield held;
}
