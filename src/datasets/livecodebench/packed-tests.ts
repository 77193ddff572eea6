/** LiveCodeBench packs its private tests: JSON, pickled as one string, compressed, in base64. */
import { isUtf8 } from "node:buffer";
import { inflateSync } from "node:zlib";
import { codeOf, RowProblem } from "../../base/errors.js";
import { MIB } from "../../base/limits.js";
import { MAX_UNPACKED_TESTS_BYTES } from "../../records/limits.js";

/** Opcodes that only keep the pickle's own books, with the bytes that follow each: PROTO, FRAME, the PUTs, MEMOIZE. */
const SKIPPED: Record<string, number> = { "\x80": 1, "\x95": 8, q: 1, r: 4, "\x94": 0 };
/** Opcodes of a string, with the bytes that hold its length. */
const STRINGS: Record<string, number> = { "\x8c": 1, X: 4, "\x8d": 8 };
/** A pickled string needs at most seven. */
const MOST_OPCODES = 10;

export function unpackTests(packed: string): string {
  try {
    const bytes = inflateSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_UNPACKED_TESTS_BYTES });
    return pickledString(bytes);
  } catch (error) {
    if (error instanceof RowProblem) throw error;
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE")
      throw new RowProblem(
        `unpacked, the tests are larger than the limit of ${MAX_UNPACKED_TESTS_BYTES / MIB} MiB. Keep fewer of them.`,
        true,
      );
    throw new RowProblem(
      "this is neither a JSON list nor packed tests (base64, zlib, pickle). Export it again.",
    );
  }
}

/** Reads a pickle that holds one string. Any other opcode, such as one that would call something, is refused. */
function pickledString(bytes: Buffer): string {
  let text: string | undefined;
  for (let at = 0, opcodes = 0; at < bytes.length && opcodes < MOST_OPCODES; opcodes++) {
    const opcode = String.fromCharCode(bytes[at++] as number);
    const [skipped, lengthSize] = [SKIPPED[opcode], STRINGS[opcode]];
    if (opcode === "." && text !== undefined) return text;
    if (skipped !== undefined) at += skipped;
    else if (lengthSize !== undefined && text === undefined) {
      const start = at + lengthSize;
      at = start + (lengthSize === 8 ? Number(bytes.readBigUInt64LE(at)) : bytes.readUIntLE(at, lengthSize));
      if (!isUtf8(bytes.subarray(start, at))) break;
      text = bytes.toString("utf8", start, at);
    } else if (opcode === "p" || (opcode === "V" && text === undefined)) {
      // Protocol 0 writes lines.
      const end = bytes.indexOf("\n", at);
      if (end < 0) break;
      if (opcode === "V") text = withoutRawEscapes(bytes.toString("latin1", at, end));
      at = end + 1;
    } else break;
  }
  throw new RowProblem(
    "the packed tests hold something other than one text, and were not unpickled. Write them as JSON.",
  );
}

function withoutRawEscapes(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|U([\da-fA-F]{8}))/g, (_, short, long) =>
    String.fromCodePoint(Number.parseInt(short ?? long, 16)),
  );
}
